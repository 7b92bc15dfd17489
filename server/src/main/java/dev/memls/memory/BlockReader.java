package dev.memls.memory;

import dev.memls.memo.Lazy;
import dev.memls.platform.Limits;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Finds the passages of one block, with CommonMark. */
final class BlockReader {
  private static final Pattern COMMENT = Pattern.compile("<!--.*?(?:-->|\\z)", Pattern.DOTALL);

  private static final Lazy<Parser> PARSER =
      new Lazy<>(
          () ->
              Parser.builder()
                  .extensions(
                      List.of(
                          TablesExtension.create(),
                          StrikethroughExtension.builder().requireTwoTildes(true).build()))
                  .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
                  .maxOpenBlockParsers(Limits.MARKDOWN_DEPTH)
                  .maxInlineNesting(Limits.MARKDOWN_DEPTH)
                  .build());

  private final Entry.Source shared;
  private final String source;
  private final List<Entry> passages = new ArrayList<>();
  private final List<Span> comments = new ArrayList<>();

  private BlockReader(String source) {
    this.shared = Entry.Source.of(source);
    this.source = source;
  }

  static Block read(String source, boolean frontMatter) {
    var reader = new BlockReader(source);
    if (source.length() <= Limits.BLOCK_CHARS) {
      if (frontMatter) {
        reader.addComments(new Span(0, source.length()));
      } else if (isPlainBullet(source)) {
        Span span = new Span(0, source.stripTrailing().length());
        reader.addBullet(span, span, 2, 0, null);
      } else {
        reader.readChildren(parse(source), 0);
      }
    }
    return new Block(reader.shared, frontMatter, reader.passages, reader.comments);
  }

  static Node parse(String source) {
    return PARSER.get().parse(source);
  }

  /** Most entries are one line with no Markdown in it, and need no parser. */
  private static boolean isPlainBullet(String source) {
    if (source.length() < 4
        || !source.startsWith("- ")
        || !(source.charAt(2) == '[' || Character.isLetter(source.charAt(2)))) {
      return false;
    }
    int end = source.stripTrailing().length();
    for (int i = 2; i < end; i++) {
      char c = source.charAt(i);
      if (c == '\n'
          || c == '\r'
          || c == '`'
          || c == '<'
          || c == '~'
          || (c == '(' && source.charAt(i - 1) == ']')) {
        return false;
      }
    }
    return true;
  }

  private void readChildren(Node parent, int depth) {
    readFrom(parent.getFirstChild(), depth);
  }

  private void readFrom(@Nullable Node first, int depth) {
    for (Node node = first; node != null; node = node.getNext()) {
      if (node.getSourceSpans().isEmpty()) {
        continue;
      }
      Span span = extent(source, node);
      if (node instanceof ListItem) {
        readItem(node, span, depth);
      } else if (node instanceof Heading heading) {
        Span title =
            node.getFirstChild() == null
                ? Span.at(span.end())
                : new Span(
                    extent(source, node.getFirstChild()).start(),
                    extent(source, node.getLastChild()).end());
        add(
            Entry.Shape.HEADING,
            heading.getLevel(),
            span,
            span,
            title.start(),
            List.of(),
            title.start() <= title.end() ? title : span,
            node);
      } else if (node instanceof Paragraph
          || (node instanceof TableRow && node.getParent() instanceof TableBody)) {
        add(
            node instanceof Paragraph ? Entry.Shape.PARAGRAPH : Entry.Shape.ROW,
            depth,
            span,
            span,
            span.start(),
            List.of(),
            span,
            node);
      } else if (node instanceof FencedCodeBlock || node instanceof IndentedCodeBlock) {
        addWhole(Entry.Shape.CODE, depth, span, Entry.Inlines.NONE);
      } else if (node instanceof LinkReferenceDefinition) {
        addWhole(
            Entry.Shape.LINK_DEFINITION, depth, span, InlineReader.readDefinition(source, span));
      } else if (node instanceof HtmlBlock) {
        addComments(span);
      } else if (!(node instanceof TableHead)) {
        readChildren(node, depth);
      }
    }
  }

  private void readItem(Node item, Span whole, int depth) {
    Node first = item.getFirstChild();
    if (first == null) {
      addBullet(whole, whole, whole.end(), depth, null);
    } else if (first instanceof Paragraph || first instanceof LinkReferenceDefinition) {
      // CommonMark takes "[kind:x]: text" for a link definition. Here it is a tag and a fact.
      Span text = extent(source, first);
      addBullet(new Span(whole.start(), text.end()), whole, text.start(), depth, first);
      readFrom(first.getNext(), depth + 1);
    } else {
      readFrom(first, depth + 1);
    }
  }

  private void addBullet(Span span, Span whole, int bodyStart, int depth, @Nullable Node inlines) {
    boolean checkbox = TagReader.isCheckbox(source, bodyStart, span.end());
    List<Tag> tags = checkbox ? List.of() : TagReader.read(source, bodyStart, span.end());
    int factStart = tags.isEmpty() ? bodyStart : tags.get(tags.size() - 1).span().end();
    add(
        checkbox ? Entry.Shape.CHECKBOX : Entry.Shape.BULLET,
        depth,
        span,
        whole,
        bodyStart,
        tags,
        new Span(factStart, span.end()),
        inlines);
  }

  private void add(
      Entry.Shape shape,
      int depth,
      Span span,
      Span whole,
      int bodyStart,
      List<Tag> tags,
      Span text,
      @Nullable Node node) {
    Entry.Inlines inlines = InlineReader.read(source, text, node);
    comments.addAll(inlines.comments());
    Span fact = trim(source, text);
    for (int i = inlines.comments().size() - 1;
        i >= 0 && inlines.comments().get(i).end() == fact.end();
        i--) {
      fact = trim(source, new Span(fact.start(), inlines.comments().get(i).start()));
    }
    passages.add(
        new Entry(
            shared, new Entry.Passage(shape, depth, span, whole, bodyStart, tags, fact, inlines)));
  }

  private void addWhole(Entry.Shape shape, int depth, Span span, Entry.Inlines inlines) {
    passages.add(
        new Entry(
            shared,
            new Entry.Passage(shape, depth, span, span, span.start(), List.of(), span, inlines)));
  }

  private void addComments(Span html) {
    COMMENT
        .matcher(source)
        .region(html.start(), html.end())
        .results()
        .forEach(comment -> comments.add(Span.of(comment, 0)));
  }

  /** From a node's first character to its last. */
  static Span extent(String source, Node node) {
    List<SourceSpan> spans = node.getSourceSpans();
    if (spans.isEmpty()) {
      return Span.at(0);
    }
    SourceSpan last = spans.get(spans.size() - 1);
    return trim(
        source, new Span(spans.get(0).getInputIndex(), last.getInputIndex() + last.getLength()));
  }

  static Span trim(String source, Span span) {
    int start = span.start();
    int end = span.end();
    while (end > start && Character.isWhitespace(source.charAt(end - 1))) {
      end--;
    }
    while (start < end && Character.isWhitespace(source.charAt(start))) {
      start++;
    }
    return new Span(start, end);
  }
}
