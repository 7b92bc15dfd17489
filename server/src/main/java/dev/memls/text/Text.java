package dev.memls.text;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Immutable text with its lines, which count from 0 and end at LF, CRLF or CR. */
public final class Text {
  private final String content;
  private final int[] starts;

  private final @Nullable Origin origin;

  /** The text before the edit that made this one, and the span that the edit replaced. */
  private record Origin(WeakReference<Text> text, Span replaced) {}

  public Text(String content) {
    this(content, lineStarts(content), null);
  }

  private Text(String content, int[] starts, @Nullable Origin origin) {
    this.content = content;
    this.starts = starts;
    this.origin = origin;
  }

  /**
   * The text after an edit. Only the lines around it are scanned, plus one in case a CR joins an
   * LF.
   */
  public Text with(Edit edit) {
    String edited = Edit.apply(content, List.of(edit));
    int growth = edited.length() - content.length();
    int first = Math.max(0, lineOf(edit.span().start()) - 1);
    int after = lineOf(edit.span().end()) + 1;
    int[] middle = lineStarts(edited.substring(starts[first], lineStart(after) + growth));
    int kept = Math.max(0, starts.length - after - 1);
    int[] all = Arrays.copyOf(starts, first + middle.length + kept);
    for (int i = 0; i < middle.length; i++) {
      all[first + i] = starts[first] + middle[i];
    }
    for (int i = 0; i < kept; i++) {
      all[first + middle.length + i] = starts[after + 1 + i] + growth;
    }
    return new Text(edited, all, new Origin(new WeakReference<>(this), edit.span()));
  }

  /** A small edit that makes this text of an earlier one. */
  public Edit editSince(Text earlier) {
    if (origin == null || !origin.text.refersTo(earlier)) {
      return Edit.between(earlier.content, content);
    }
    Span replaced = origin.replaced;
    String put = content.substring(replaced.start(), replaced.end() + length() - earlier.length());
    return Edit.between(replaced.in(earlier.content), put).shift(replaced.start());
  }

  private static int[] lineStarts(String content) {
    int[] starts = new int[16 + content.length() / 32];
    int count = 1;
    int lf = content.indexOf('\n');
    int cr = content.indexOf('\r');
    while (lf >= 0 || cr >= 0) {
      int next = (cr >= 0 && (lf < 0 || cr + 1 < lf) ? cr : lf) + 1;
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count++] = next;
      lf = lf >= 0 && lf < next ? content.indexOf('\n', next) : lf;
      cr = cr >= 0 && cr < next ? content.indexOf('\r', next) : cr;
    }
    return Arrays.copyOf(starts, count);
  }

  public String content() {
    return content;
  }

  public int length() {
    return content.length();
  }

  /** Counts the empty line after a final line break, as editors do. */
  public int lineCount() {
    return starts.length;
  }

  public int lineOf(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 2;
  }

  public int columnOf(int offset) {
    return offset - starts[lineOf(offset)];
  }

  /** Where a line starts; past the last line, the end of the text. */
  public int lineStart(int line) {
    return line < starts.length ? starts[line] : content.length();
  }

  /** Where a line ends, before its line break. */
  public int lineEnd(int line) {
    if (line + 1 >= starts.length) {
      return content.length();
    }
    int end = starts[line + 1] - 1;
    return end > starts[line] && content.startsWith("\r\n", end - 1) ? end - 1 : end;
  }

  public Span lineSpan(int line) {
    return new Span(lineStart(line), lineEnd(line));
  }

  public String line(int line) {
    return lineSpan(line).in(content);
  }

  /** The offset of a position, clamped to the end of its line and of the text. */
  public int offset(int line, int column) {
    Span span = lineSpan(Math.max(line, 0));
    return span.start() + Math.min(Math.max(column, 0), span.length());
  }

  /** The whole lines that a span lies on, with the last line break. */
  public Span wholeLines(Span span) {
    return new Span(lineStart(lineOf(span.start())), lineStart(lineOf(span.end()) + 1));
  }

  /** The line break that new lines should have: the first one in the text, else LF. */
  public String newline() {
    return starts.length > 1 ? content.substring(lineEnd(0), starts[1]) : "\n";
  }

  /** An edit that adds whole lines at the end, also where the last line has no line break. */
  public Edit append(String lines) {
    boolean open = lineStart(starts.length - 1) < content.length();
    return Edit.insert(
        content.length(), ((open ? "\n" : "") + lines + "\n").replace("\n", newline()));
  }
}
