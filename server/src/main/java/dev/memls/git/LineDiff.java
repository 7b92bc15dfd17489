package dev.memls.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.jspecify.annotations.Nullable;

/** Git's histogram diff, on lines. */
public final class LineDiff {
  /** Lines {@code [oldStart, oldEnd)} became lines {@code [newStart, newEnd)}, counted from 0. */
  public record Hunk(int oldStart, int oldEnd, int newStart, int newEnd) {}

  private LineDiff() {}

  public static List<Hunk> hunks(List<String> before, List<String> after) {
    return diff(raw(before), raw(after)).stream()
        .map(
            (Edit edit) ->
                new Hunk(edit.getBeginA(), edit.getEndA(), edit.getBeginB(), edit.getEndB()))
        .toList();
  }

  /**
   * Every line after a space, a minus or a plus. A change of indentation shows only if it is the
   * only one.
   */
  public static String marked(List<String> before, List<String> after) {
    var result = new StringBuilder();
    int next = 0;
    for (Hunk hunk : hunksOfText(before, after)) {
      mark(result, ' ', after.subList(next, hunk.newStart));
      mark(result, '-', before.subList(hunk.oldStart, hunk.oldEnd));
      mark(result, '+', after.subList(hunk.newStart, hunk.newEnd));
      next = hunk.newEnd;
    }
    return mark(result, ' ', after.subList(next, after.size())).toString();
  }

  /**
   * The same with only the lines that changed, and one on either side. {@code after} starts at
   * {@code line} of its file.
   */
  public static String changed(List<String> before, List<String> after, String path, int line) {
    var result = new StringBuilder();
    List<Hunk> hunks = hunksOfText(before, after);
    int shown = -1;
    for (int i = 0; i < hunks.size(); i++) {
      Hunk hunk = hunks.get(i);
      int from = Math.max(Math.max(0, shown), hunk.newStart - 1);
      if (from > shown) {
        result.append("@@ ").append(path).append(':').append(line + from).append('\n');
      }
      mark(result, ' ', after.subList(from, hunk.newStart));
      mark(result, '-', before.subList(hunk.oldStart, hunk.oldEnd));
      mark(result, '+', after.subList(hunk.newStart, hunk.newEnd));
      shown =
          Math.min(
              hunk.newEnd + 1, i + 1 < hunks.size() ? hunks.get(i + 1).newStart : after.size());
      mark(result, ' ', after.subList(hunk.newEnd, shown));
    }
    return result.toString();
  }

  private static List<Hunk> hunksOfText(List<String> before, List<String> after) {
    List<Hunk> hunks =
        hunks(
            before.stream().map(String::strip).toList(),
            after.stream().map(String::strip).toList());
    return hunks.isEmpty() ? hunks(before, after) : hunks;
  }

  private static StringBuilder mark(StringBuilder result, char sign, List<String> lines) {
    lines.forEach(line -> result.append(sign).append(line).append('\n'));
    return result;
  }

  /** A unified diff of one file. A side is null where the file is not there. */
  public static String unified(String path, @Nullable String before, @Nullable String after) {
    var old = new RawText(requireNonNullElse(before, "").getBytes(UTF_8));
    var now = new RawText(requireNonNullElse(after, "").getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    try (var formatter = new DiffFormatter(out)) {
      formatter.format(diff(old, now), old, now);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String from = before == null ? "/dev/null" : "a/" + path;
    String to = after == null ? "/dev/null" : "b/" + path;
    return "--- " + from + "\n+++ " + to + "\n" + out.toString(UTF_8);
  }

  private static EditList diff(RawText before, RawText after) {
    return new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after);
  }

  private static RawText raw(List<String> lines) {
    return new RawText((lines.isEmpty() ? "" : String.join("\n", lines) + "\n").getBytes(UTF_8));
  }
}
