package dev.memls.memory;

import static java.util.stream.Collectors.joining;

import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file as whole lines, nested as its meaning is: under headings, bullets, lead-ins and the heads
 * of tables. Any choice of its nodes, with their ancestors, is well-formed Markdown.
 */
public final class PassageTree {
  private static final Pattern MARKS =
      Pattern.compile(
          "^[\\s>]*+(?:[-*+]\\s|\\d{1,9}+[.)]\\s|#{1,6}+\\s)?|<!--.*?-->|(?<=\\]\\(|@)(?:\\.{1,2}/)++|-{3,}+");

  /** One passage, or a run of lines that are none, with what stands under it. */
  public static final class Node {
    private final int gap;
    private final int first;
    private final int end;
    private final @Nullable Entry entry;
    private final String key;
    private final List<Node> children = new ArrayList<>();
    private @Nullable Node parent;

    private Node(int gap, int first, int end, @Nullable Entry entry, String key) {
      this.gap = gap;
      this.first = first;
      this.end = end;
      this.entry = entry;
      this.key = key;
    }

    /** The first of the blank lines above it or, with none, its own first line. From 0. */
    public int gap() {
      return gap;
    }

    public int first() {
      return first;
    }

    /** The line after its own last one. */
    public int end() {
      return end;
    }

    public Optional<Entry> entry() {
      return Optional.ofNullable(entry);
    }

    /** The same for the same words in any file, however they are marked, wrapped or pinned. */
    public String key() {
      return key;
    }

    /** The same only under the same parent. */
    public String placedKey() {
      return (parent == null ? "" : parent.key) + "\n" + key;
    }

    public List<Node> children() {
      return Collections.unmodifiableList(children);
    }

    /** Outermost first. */
    public List<Node> ancestors() {
      return parent == null
          ? List.of()
          : Stream.concat(parent.ancestors().stream(), Stream.of(parent)).toList();
    }

    /** Itself and all under it, in order. */
    public Stream<Node> all() {
      return Stream.concat(Stream.of(this), children.stream().flatMap(Node::all));
    }

    public boolean is(Entry.Shape shape) {
      return entry != null && entry.shape() == shape;
    }

    public boolean isItem() {
      return is(Entry.Shape.BULLET) || is(Entry.Shape.CHECKBOX);
    }

    /** Whether it says something, as a heading or a rule across the page does not. */
    public boolean isStatement() {
      return !is(Entry.Shape.HEADING) && key.codePoints().anyMatch(Character::isLetterOrDigit);
    }

    private boolean takes(Node later, boolean isTableHead) {
      if (entry == null) {
        return later.is(Entry.Shape.ROW);
      }
      if (is(Entry.Shape.HEADING)) {
        return later.entry == null
            || !later.is(Entry.Shape.HEADING)
            || later.entry.depth() > entry.depth();
      }
      boolean isIntroduced = later.isItem() || later.is(Entry.Shape.CODE) || isTableHead;
      return Document.isLeadIn(entry)
          && isIntroduced
          && later.entry().map(Entry::depth).orElse(entry.depth()) == entry.depth()
          && (children.isEmpty() || (children.get(0).isItem() && later.isItem()));
    }
  }

  private final Document document;
  private final Text text;
  private final List<Node> top = new ArrayList<>();
  private final Deque<Node> open = new ArrayDeque<>();
  private final Map<Integer, Entry> byLine = new HashMap<>();

  public PassageTree(Document document) {
    this.document = document;
    this.text = document.text();
    document
        .passages()
        .forEach(entry -> byLine.putIfAbsent(text.lineOf(entry.span().start()), entry));
    int line = FrontMatter.closingLine(text) + 1;
    while (line < text.lineCount()) {
      line = read(line);
    }
  }

  /** Without the front matter. A title has nothing under it, since copies seldom share theirs. */
  public List<Node> top() {
    return Collections.unmodifiableList(top);
  }

  public Stream<Node> all() {
    return top.stream().flatMap(Node::all);
  }

  /** Reads the next node, and gives the line after it. */
  private int read(int gap) {
    int first = gap;
    while (first < text.lineCount() && text.line(first).isBlank()) {
      first++;
    }
    int line = first;
    while (line < text.lineCount() && !text.line(line).isBlank() && !byLine.containsKey(line)) {
      line++;
    }
    Entry next = byLine.get(line);
    boolean isTableHead = line > first && next != null && next.shape() == Entry.Shape.ROW;
    // A comment directly above a passage is about it.
    Entry entry =
        line == first
                || (!isTableHead
                    && line == first + 1
                    && Ignores.isComment(text.line(first).strip()))
            ? next
            : null;
    int end = entry == null ? line : text.lineOf(entry.span().end()) + 1;
    if (end > first) {
      place(
          new Node(gap, first, end, entry, key(entry == null ? first : line, end, entry)),
          isTableHead);
    }
    return Math.max(end, gap + 1);
  }

  private String key(int first, int end, @Nullable Entry entry) {
    String lines =
        Words.asTheyLook(text.content().substring(text.lineStart(first), text.lineStart(end)));
    if (entry != null && entry.shape() == Entry.Shape.CODE) {
      return lines
          .stripIndent()
          .lines()
          .map(String::stripTrailing)
          .collect(joining("\r"))
          .replaceFirst("^(`{3,}+|~{3,}+)[^\r]*+", "```");
    }
    String words = Words.oneLine(MARKS.matcher(lines).replaceAll(""));
    return words.isEmpty()
        ? lines.strip().replace('\n', '\r')
        : Entry.plain(words).replace(" |", "|").replace("| ", "|");
  }

  private void place(Node node, boolean isTableHead) {
    while (!open.isEmpty()
        && !holds(open.getFirst(), node)
        && !open.getFirst().takes(node, isTableHead)) {
      open.removeFirst();
    }
    node.parent = open.peekFirst();
    (node.parent == null ? top : node.parent.children).add(node);
    if (node.entry == null ? isTableHead : !document.sections().isTitle(node.entry)) {
      open.addFirst(node);
    }
  }

  private boolean holds(Node item, Node later) {
    return item.isItem() && text.lineStart(later.first) < item.entry().orElseThrow().whole().end();
  }
}
