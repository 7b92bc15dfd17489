package dev.memls.memory.block;

import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a directory tree or a shell block into lines that can each be true or false. */
public final class BlockLines {
  /** Indentation, and the drawing before a name in a tree. */
  private static final Pattern DRAWING =
      Pattern.compile("(?:[\\s\\u00a0─-╿]|[|`+\\\\]--++|\\|(?= ))*+");

  /**
   * One name of a tree, or one command with the lines that continue it.
   *
   * @param whole with all that hangs from it in a tree
   * @param text without indentation or drawing
   */
  public record Line(Span span, Span whole, Span text) {}

  private BlockLines() {}

  /** None for a sample of code, which is one passage. */
  public static List<Line> in(CodeBlock block) {
    boolean tree = !DirectoryTree.in(block).isEmpty();
    if (!tree && !block.isShell() && !block.isPlainText()) {
      return List.of();
    }
    var lines = new ArrayList<Line>();
    boolean continued = false;
    for (CodeBlock.Line line : block.lines()) {
      int from =
          tree
              ? drawingOf(line.text()).length()
              : line.text().length() - line.text().stripLeading().length();
      int end = line.start() + line.text().stripTrailing().length();
      if (continued) {
        Line first = lines.remove(lines.size() - 1);
        var span = new Span(first.span.start(), end);
        lines.add(new Line(span, span, new Span(first.text.start(), end)));
      } else if (line.start() + from < end) {
        var span = new Span(line.start(), end);
        lines.add(new Line(span, span, new Span(line.start() + from, end)));
      }
      continued = !tree && line.text().endsWith("\\");
    }
    return tree ? withChildren(lines) : lines;
  }

  public static String drawingOf(String line) {
    Matcher drawing = DRAWING.matcher(line);
    return drawing.lookingAt() ? drawing.group() : "";
  }

  private static List<Line> withChildren(List<Line> lines) {
    var nested = new ArrayList<Line>();
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      int last = i;
      while (last + 1 < lines.size() && column(lines.get(last + 1)) > column(line)) {
        last++;
      }
      nested.add(
          new Line(line.span, new Span(line.span.start(), lines.get(last).span.end()), line.text));
    }
    return nested;
  }

  private static int column(Line line) {
    return line.text.start() - line.span.start();
  }
}
