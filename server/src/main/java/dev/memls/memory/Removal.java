package dev.memls.memory;

import dev.memls.memory.block.BlockLines;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes one passage out of a file, so that what stays reads as it did. */
public record Removal(MemoryFile file, Entry entry) {

  public static List<Edit> ofAll(MemoryFile file, Stream<Entry> entries) {
    return entries.flatMap(entry -> new Removal(file, entry).edits().stream()).toList();
  }

  public List<Edit> edits() {
    return switch (entry.shape()) {
      case LINE -> ofLine();
      case HEADING -> List.of(Edit.delete(withBlankLineAfter(section())));
      case CODE -> List.of(Edit.delete(withBlankLineAfter(entry.span())));
      default -> List.of(ofPassage());
    };
  }

  /**
   * The passages that go with it, each on one line. Without its heading, a section would pass for
   * part of the one above.
   */
  public List<String> children() {
    Stream<Entry> under =
        switch (entry.shape()) {
          case LINE, CODE ->
              block().parts().stream().filter(line -> entry.whole().contains(line.span()));
          case HEADING ->
              file.passages().stream().filter(passage -> section().contains(passage.span()));
          default -> nestedPassages().stream();
        };
    return under
        .filter(passage -> !passage.span().equals(entry.span()))
        .map(passage -> Words.oneLine(file.document().masked(passage.span())))
        .toList();
  }

  private Span section() {
    return file.document().sections().of(entry);
  }

  private Entry block() {
    return file.passageAt(entry.span().start()).orElseThrow();
  }

  /** Of the blank lines on both sides, one stays. */
  private Span withBlankLineAfter(Span span) {
    Text text = file.text();
    Span lines = text.wholeLines(span);
    int first = text.lineOf(lines.start());
    boolean blankAbove = first == 0 || text.line(first - 1).isBlank();
    return blankAbove && text.line(text.lineOf(lines.end())).isBlank()
        ? new Span(lines.start(), text.wholeLines(Span.at(lines.end())).end())
        : lines;
  }

  /** A block with no other line goes whole. */
  private List<Edit> ofLine() {
    List<Entry> lines = block().parts();
    if (lines.stream().allMatch(line -> entry.whole().contains(line.span()))) {
      return new Removal(file, block()).edits();
    }
    var edits = new ArrayList<>(List.of(Edit.delete(file.text().wholeLines(entry.whole()))));
    String drawing = drawingOf(entry);
    int column = Math.max(drawing.lastIndexOf('└'), drawing.lastIndexOf('`'));
    if (column >= 0) {
      edits.addAll(newLastBranch(column, drawing.charAt(column)));
    }
    return edits;
  }

  private String drawingOf(Entry line) {
    return line.source(new Span(line.span().start(), line.fact().start()));
  }

  /** When a folder's last name goes, the branch above it ends the trunk. */
  private List<Edit> newLastBranch(int column, char corner) {
    var edits = new ArrayList<Edit>();
    Text text = file.text();
    for (int line = text.lineOf(entry.span().start()) - 1;
        text.lineStart(line) > block().span().start();
        line--) {
      String drawing = BlockLines.drawingOf(text.line(line));
      if (column >= drawing.length() || "│├|".indexOf(drawing.charAt(column)) < 0) {
        break;
      }
      boolean branch = drawing.startsWith("├", column) || drawing.startsWith("|-", column);
      int at = text.lineStart(line) + column;
      edits.add(new Edit(new Span(at, at + 1), branch ? String.valueOf(corner) : " "));
      if (branch) {
        return edits;
      }
    }
    return List.of();
  }

  /**
   * The edit that takes out an entry, its details and its ignore comments. Tagged entries under it
   * move up.
   */
  private Edit ofPassage() {
    Span lines = file.text().wholeLines(entry.whole());
    int first = file.text().lineOf(lines.start());
    while (first > 0 && Ignores.isComment(file.text().line(first - 1).strip())) {
      first--;
    }
    var kept = new StringBuilder();
    int keptUpTo = 0;
    for (Entry nested : file.document().passagesOf(file.document().blockAt(lines.start()))) {
      if (file.isTagged(nested)
          && nested.depth() > entry.depth()
          && entry.whole().contains(nested.span())
          && nested.span().start() >= keptUpTo) {
        int outdent =
            file.text().columnOf(nested.span().start())
                - file.text().columnOf(entry.span().start());
        kept.append(
            file.text()
                .wholeLines(nested.whole())
                .in(file.text().content())
                .replaceAll("(?m)^[ \\t]{0," + Math.max(0, outdent) + "}", ""));
        keptUpTo = nested.whole().end();
      }
    }
    var removed = new Span(file.text().lineStart(first), lines.end());
    return new Edit(
        removed, kept.isEmpty() && keepsApart(removed) ? file.text().newline() : kept.toString());
  }

  private List<Entry> nestedPassages() {
    if (!entry.hasDetails()) {
      return List.of();
    }
    var taken = new ArrayList<Entry>();
    int keptUpTo = entry.span().end();
    for (Entry nested : file.document().passagesOf(file.document().blockAt(entry.span().start()))) {
      if (nested.span().start() >= keptUpTo && entry.whole().contains(nested.span())) {
        if (file.isTagged(nested)) {
          keptUpTo = nested.whole().end();
        } else {
          taken.add(nested);
        }
      }
    }
    return taken;
  }

  /**
   * Whether the lines on either side would be read as one: a paragraph and more text, or a
   * paragraph and the rule that makes it a heading.
   */
  private boolean keepsApart(Span lines) {
    String next = file.text().line(file.text().lineOf(lines.end()));
    return lines.start() > 0
        && lines.end() < file.text().length()
        && !next.isBlank()
        && !next.matches("\\s*+[-*+] ++[^-*\\s].*")
        && file.passageAt(lines.start() - 1)
            .filter(before -> before.shape() == Entry.Shape.PARAGRAPH)
            .isPresent();
  }
}
