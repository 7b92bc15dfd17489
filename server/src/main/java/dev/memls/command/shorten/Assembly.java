package dev.memls.command.shorten;

import dev.memls.memo.Cache;
import dev.memls.memory.Entry;
import dev.memls.memory.PassageTree.Node;
import dev.memls.text.Text;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file, put together from passages of several. Neighbours keep the space between
 * them.
 */
final class Assembly {
  private static final Pattern NUMBERED = Pattern.compile("\\s*+(\\d{1,9}+)[.)]\\s");

  /** The last number of a list, and whether it is no longer as it was written. */
  private record Count(int number, boolean isRedone) {}

  private final NavigableMap<Integer, Count> counts = new TreeMap<>();
  private final String path;
  private final String newline;
  private final StringBuilder text = new StringBuilder();
  private final Cache<MovedFile, Text> moved = new Cache<>();
  private @Nullable MovedFile lastFile;
  private @Nullable Node last;

  /** {@code start} is text that stands first. */
  Assembly(String path, String newline, String start) {
    this.path = path;
    this.newline = newline;
    text.append(start);
  }

  void add(MovedFile from, Node node) {
    Text source = moved.get(from, () -> from.textAt(path));
    boolean follows =
        last == null
            ? from.file().path().equals(path) && source.lineStart(node.gap()) == text.length()
            : from.equals(lastFile) && last.end() == node.gap();
    String lines =
        source
            .content()
            .substring(
                source.lineStart(follows ? node.gap() : node.first()),
                source.lineStart(node.end()));
    separate(!follows && !isOneBlockWithLast(node));
    lines = numbered(node, lines, follows);
    text.append(from.file().path().equals(path) ? lines : lines.replaceAll("\r\n?|\n", newline));
    lastFile = from;
    last = node;
  }

  /** Once items of a numbered list come from elsewhere or are left out, the rest is counted on. */
  private String numbered(Node node, String lines, boolean follows) {
    Matcher item = NUMBERED.matcher(lines);
    int depth = node.ancestors().size();
    boolean isNumbered = node.isItem() && item.lookingAt();
    counts.tailMap(depth, !isNumbered).clear();
    if (!isNumbered) {
      return lines;
    }
    Count before = counts.get(depth);
    int written = Integer.parseInt(item.group(1));
    var count =
        before != null && (before.isRedone || !follows)
            ? new Count(before.number + 1, true)
            : new Count(written, false);
    counts.put(depth, count);
    // A wider number would take what is nested out of the item.
    String number = String.valueOf(count.number);
    return number.length() == item.group(1).length()
        ? lines.substring(0, item.start(1)) + number + lines.substring(item.end(1))
        : lines;
  }

  /** Adds a paragraph of its own. */
  void add(String paragraph) {
    separate(true);
    text.append(paragraph).append(newline);
    lastFile = null;
    last = null;
  }

  private boolean isOneBlockWithLast(Node node) {
    return last != null && (node.is(Entry.Shape.ROW) || (node.isItem() && last.isItem()));
  }

  private void separate(boolean byBlankLine) {
    if (!text.isEmpty()) {
      text.append(text.charAt(text.length() - 1) == '\n' ? "" : newline)
          .append(byBlankLine ? newline : "");
    }
  }

  String text() {
    return text.isEmpty() || text.charAt(text.length() - 1) == '\n'
        ? text.toString()
        : text + newline;
  }
}
