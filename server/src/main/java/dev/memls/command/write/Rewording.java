package dev.memls.command.write;

import static java.util.stream.Collectors.joining;

import dev.memls.memory.Citation;
import dev.memls.memory.CitationParser;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.block.BlockLines;
import dev.memls.memory.block.CodeBlock;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Gives new text to a heading, a table row, a line of a block or a sample of code, and keeps the
 * marks around it.
 */
record Rewording(MemoryFile file, Entry entry) {
  private static final Pattern FENCE = Pattern.compile("(?:```|~~~).*", Pattern.DOTALL);

  /** It refuses a text that would not stay one passage of the same shape. */
  Edit to(String given) {
    String text = withOldPins(given.stripTrailing().replaceFirst("^(?:\\h*+\\R)++", ""));
    Span replaced = replaced(text);
    boolean keepsIndent =
        entry.shape() == Entry.Shape.CODE
            || (entry.shape() == Entry.Shape.LINE && replaced.equals(entry.span()));
    String margin =
        file.text()
            .line(file.text().lineOf(replaced.start()))
            .substring(0, file.text().columnOf(replaced.start()));
    var edit =
        new Edit(
            replaced,
            (keepsIndent ? text : text.strip())
                .lines()
                .collect(joining(file.text().newline() + margin.replaceAll("[^>\\t]", " "))));
    if (!outline(file.withText(Edit.apply(file.text().content(), List.of(edit))))
        .equals(outline(file))) {
      throw Failure.refused(
          "With this text, %s would no longer be one %s. Nothing was changed."
              .formatted(file.address(entry), noun()));
    }
    return edit;
  }

  /** A text may bring its own marks: a heading's, a tree's drawing, or a block's fences. */
  private Span replaced(String text) {
    return switch (entry.shape()) {
      case HEADING -> text.matches("#{1,6} .*") ? entry.span() : entry.fact();
      case LINE -> BlockLines.drawingOf(text).isBlank() ? entry.fact() : entry.span();
      case CODE -> FENCE.matcher(text).matches() ? entry.span() : lines();
      default -> entry.fact();
    };
  }

  private Span lines() {
    List<CodeBlock.Line> lines = CodeBlock.of(entry).lines();
    if (lines.isEmpty()) {
      throw Failure.refused(
          file.address(entry) + " is an empty block. Give the text with its fences.");
    }
    CodeBlock.Line last = lines.get(lines.size() - 1);
    return new Span(lines.get(0).start(), last.start() + last.text().length());
  }

  /** New words are no review, so a citation that stays keeps its pin. */
  private String withOldPins(String text) {
    String pinned = text;
    for (Citation citation : entry.citations()) {
      pinned =
          pinned.replace(
              "`" + CitationParser.withoutPin(citation.text()) + "`", "`" + citation.text() + "`");
    }
    return pinned;
  }

  /** The shapes of a file's passages, with the number of cells in each row. */
  private static List<String> outline(MemoryFile version) {
    return version.passages().stream()
        .map(
            passage ->
                passage.shape() + (passage.shape() == Entry.Shape.ROW ? " " + cells(passage) : ""))
        .toList();
  }

  private static int cells(Entry row) {
    return row.text().replaceAll("^\\||\\|$", "").split("(?<!\\\\)\\|", -1).length;
  }

  private String noun() {
    return switch (entry.shape()) {
      case ROW -> "row of " + Words.count(cells(entry), "cell") + ", with | between them";
      case HEADING -> "heading";
      case LINK_DEFINITION -> "link definition";
      default -> "part of a code block";
    };
  }
}
