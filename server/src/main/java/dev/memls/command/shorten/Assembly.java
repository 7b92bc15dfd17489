package dev.memls.command.shorten;

import dev.memls.memo.Cache;
import dev.memls.memory.Entry;
import dev.memls.memory.PassageTree.Node;
import dev.memls.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file, put together from passages of several. Neighbours keep the space between
 * them.
 */
final class Assembly {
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
    text.append(from.file().path().equals(path) ? lines : lines.replaceAll("\r\n?|\n", newline));
    lastFile = from;
    last = node;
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
