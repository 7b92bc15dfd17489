package dev.memls.memory;

import dev.memls.text.Text;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Cuts a text into {@link Block}s by looking only at how lines start. It cuts only where CommonMark
 * would close every open block too, so each piece can be parsed alone.
 */
final class BlockSplitter {
  private static final int LONGEST_KEY_LINES = 200;

  private final Text text;
  private final String content;

  private BlockSplitter(Text text) {
    this.text = text;
    this.content = text.content();
  }

  /**
   * Where each block starts, from the one at {@code start} on. The last offset is the first that is
   * {@code enough}, else the length of the text.
   */
  static int[] cuts(Text text, int start, IntPredicate enough) {
    var splitter = new BlockSplitter(text);
    IntStream.Builder cuts = IntStream.builder().add(start);
    for (int cut = start; cut < text.length() && !enough.test(cut); cuts.add(cut)) {
      int frontMatter = cut == 0 ? frontMatterLines(text) : 0;
      cut =
          text.lineStart(frontMatter > 0 ? frontMatter : splitter.lineAfterBlock(text.lineOf(cut)));
    }
    return cuts.build().toArray();
  }

  /**
   * The first line whose block may end elsewhere after a change to a line, front matter aside. That
   * is the line above, unless the change may end a private key that begins further up.
   */
  static int firstUnsettled(Text text, int changed) {
    int from = text.lineStart(Math.max(0, changed - LONGEST_KEY_LINES));
    int key = text.content().substring(from, text.lineStart(changed)).indexOf("BEGIN");
    return key < 0 ? Math.max(0, changed - 1) : text.lineOf(from + key);
  }

  /** How many lines the front matter has, with both its rules; 0 if there is none. */
  static int frontMatterLines(Text text) {
    if (!text.line(0).stripTrailing().equals("---") || text.line(1).isBlank()) {
      return 0;
    }
    for (int line = 1; line < text.lineCount(); line++) {
      if (text.content().startsWith("---", text.lineStart(line))
          && text.line(line).stripTrailing().equals("---")) {
        return line + 1;
      }
    }
    return 0;
  }

  private int lineAfterBlock(int first) {
    int itemIndent = contentIndent(text.lineStart(first));
    boolean inList = itemIndent > 0;
    boolean closed = false;
    for (int line = first; line < text.lineCount(); line++) {
      int start = text.lineStart(line);
      int end = text.lineEnd(line);
      int at = start;
      while (at < end && (content.charAt(at) == ' ' || content.charAt(at) == '\t')) {
        at++;
      }
      if (at == end) {
        closed = true;
        continue;
      }
      if (line > first && at == start && (closed || interrupts(at, inList))) {
        return line;
      }
      int indent = content.charAt(start) == '\t' ? 4 : at - start;
      boolean topLevel = indent < 4 && (line == first || indent < itemIndent || itemIndent == 0);
      if (topLevel && line > first && contentIndent(at) > 0) {
        itemIndent = indent + contentIndent(at);
      }
      int last = topLevel ? lastLineOfLeaf(line, at) : -1;
      closed = last >= 0;
      line = last >= 0 ? last : lastLineOfPrivateKey(line, at, end);
    }
    return text.lineCount();
  }

  /** Whether a line that starts in the first column ends the paragraph before it. */
  private boolean interrupts(int at, boolean inList) {
    boolean item =
        contentIndent(at) > 0
            && (inList || (!Character.isDigit(content.charAt(at)) && !isLineEnd(at + 1)));
    return item
        || isHeading(at)
        || fenceLength(at) > 0
        || content.startsWith("<!--", at)
        || isConflictMarker(at)
        || (inList && content.startsWith("=======", at));
  }

  /** Where a heading, fence or comment that starts here ends; -1 for any other line. */
  private int lastLineOfLeaf(int line, int at) {
    int fence = fenceLength(at);
    if (fence > 0) {
      String closer = content.substring(at, at + fence);
      for (int next = line + 1; next < text.lineCount(); next++) {
        String candidate = text.line(next);
        String bare = candidate.strip();
        if (bare.startsWith(closer)
            && candidate.indexOf(closer) < 4
            && bare.replace(closer.substring(0, 1), "").isEmpty()) {
          return next;
        }
      }
      return text.lineCount();
    }
    if (content.startsWith("<!--", at)) {
      int close = content.indexOf("-->", at);
      return close < 0 ? text.lineCount() : text.lineOf(close);
    }
    return isHeading(at) || isConflictMarker(at) ? line : -1;
  }

  /** A key may hold blank lines, and must stay in one block to be masked whole. */
  private int lastLineOfPrivateKey(int line, int at, int end) {
    if (end - at < 20
        || !content.startsWith("-----", end - 5)
        || !text.line(line).contains("BEGIN")) {
      return line;
    }
    for (int next = line + 1; next < Math.min(text.lineCount(), line + LONGEST_KEY_LINES); next++) {
      if (text.line(next).contains("-----END")) {
        return next;
      }
    }
    return line;
  }

  /** The width of the list marker here, with its space; 0 if there is none. */
  private int contentIndent(int at) {
    if (charAt(at) == '-' && charAt(at + 1) == ' ') {
      return 2;
    }
    int marker = at;
    while (marker - at < 9 && Character.isDigit(charAt(marker))) {
      marker++;
    }
    boolean isMarker = (marker == at ? "-*+" : ".)").indexOf(charAt(marker)) >= 0;
    return isMarker && Character.isWhitespace(charAt(marker + 1)) ? marker - at + 2 : 0;
  }

  private boolean isHeading(int at) {
    int hashes = run(at, '#');
    return hashes >= 1 && hashes <= 6 && Character.isWhitespace(charAt(at + hashes));
  }

  private boolean isConflictMarker(int at) {
    return content.startsWith("<<<<<<< ", at) || content.startsWith(">>>>>>> ", at);
  }

  private int fenceLength(int at) {
    char c = charAt(at);
    int length = c == '`' || c == '~' ? run(at, c) : 0;
    if (length < 3) {
      return 0;
    }
    return c == '`' && content.substring(at + length, text.lineEnd(text.lineOf(at))).contains("`")
        ? 0
        : length;
  }

  private int run(int at, char c) {
    int end = at;
    while (charAt(end) == c) {
      end++;
    }
    return end - at;
  }

  private boolean isLineEnd(int at) {
    return charAt(at) == '\n' || charAt(at) == '\r';
  }

  private char charAt(int at) {
    return at < content.length() ? content.charAt(at) : '\n';
  }
}
