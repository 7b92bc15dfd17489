package dev.memls.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.memory.Conflict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeChunk;
import org.eclipse.jgit.merge.MergeResult;

/** Git's merge of three texts, by lines. */
public final class LineMerge {
  /** How a user wants conflicts marked. */
  public record Style(int markerSize, boolean showsBase) {
    public static final Style USUAL = new Style(Conflict.MARKER_SIZE, false);
  }

  private final MergeResult<RawText> result;

  public LineMerge(byte[] base, byte[] ours, byte[] theirs) {
    result =
        new MergeAlgorithm()
            .merge(
                RawTextComparator.DEFAULT,
                new RawText(base),
                new RawText(ours),
                new RawText(theirs));
  }

  public boolean isClean() {
    return !result.containsConflicts();
  }

  /** JGit's own formatter knows only markers of seven signs, and ends them with LF. */
  public byte[] bytes(Style style) {
    var out = new ByteArrayOutputStream();
    String newline = "\r\n".equals(result.getSequences().get(1).getLineDelimiter()) ? "\r\n" : "\n";
    for (MergeChunk chunk : result) {
      MergeChunk.ConflictState state = chunk.getConflictState();
      if (state == MergeChunk.ConflictState.BASE_CONFLICTING_RANGE && !style.showsBase) {
        continue;
      }
      String marker =
          switch (state) {
            case NO_CONFLICT -> "";
            case FIRST_CONFLICTING_RANGE -> "<".repeat(style.markerSize) + " ours" + newline;
            case BASE_CONFLICTING_RANGE -> "|".repeat(style.markerSize) + " base" + newline;
            case NEXT_CONFLICTING_RANGE -> "=".repeat(style.markerSize) + newline;
          };
      out.writeBytes(marker.getBytes(UTF_8));
      writeLines(out, chunk, marker.isEmpty() ? "" : newline);
      if (state == MergeChunk.ConflictState.NEXT_CONFLICTING_RANGE) {
        out.writeBytes((">".repeat(style.markerSize) + " theirs" + newline).getBytes(UTF_8));
      }
    }
    return out.toByteArray();
  }

  /** {@code closer} ends a file's last line if that has no line break. */
  private void writeLines(ByteArrayOutputStream out, MergeChunk chunk, String closer) {
    RawText text = result.getSequences().get(chunk.getSequenceIndex());
    try {
      for (int line = chunk.getBegin(); line < chunk.getEnd(); line++) {
        text.writeLine(out, line);
        boolean open = line == text.size() - 1 && text.isMissingNewlineAtEnd();
        out.write((open ? closer : "\n").getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
