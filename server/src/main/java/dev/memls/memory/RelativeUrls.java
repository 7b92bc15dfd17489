package dev.memls.memory;

import dev.memls.text.Span;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;

/**
 * Finds the URLs of links, images and HTML that are read from their file's folder. Not all are
 * citations: one in HTML is none, nor is an image in a link's label.
 */
public final class RelativeUrls {
  private static final Pattern DESTINATION = Pattern.compile("\\]\\(\\s*+<?+");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s([\\w:-]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s>]++))");
  private static final Pattern URL_ATTRIBUTE = Pattern.compile("(?i)href|src|srcset|poster");

  /** In a list such as {@code a.png 1x, b.png 2x}, a URL and its size. */
  private static final Pattern CANDIDATE = Pattern.compile("[^\\s,]\\S*+(?:(?<!,)[^,]*+)?");

  /** It has no scheme, and starts neither at a root nor in the file itself. */
  private static final Pattern RELATIVE =
      Pattern.compile("(?![A-Za-z][A-Za-z0-9+.-]*+:)[^\\s/#?\"')>]");

  private final String source;

  private RelativeUrls(String source) {
    this.source = source;
  }

  /** Where each starts. */
  public static List<Integer> in(Document document) {
    return IntStream.range(0, document.blockCount())
        .flatMap(i -> in(document.block(i)).map(start -> start + document.blockStart(i)))
        .boxed()
        .toList();
  }

  private static IntStream in(Block block) {
    String source = block.source();
    return block.isFrontMatter() || block.isTooLong()
        ? IntStream.empty()
        : new RelativeUrls(source)
            .under(BlockReader.parse(source))
            .filter(start -> RELATIVE.matcher(source).region(start, source.length()).lookingAt());
  }

  private IntStream under(Node node) {
    Span span = BlockReader.extent(source, node);
    if (node instanceof HtmlInline || node instanceof HtmlBlock) {
      return find(ATTRIBUTE, span).flatMapToInt(this::inAttribute);
    }
    IntStream inside =
        Stream.iterate(node.getFirstChild(), child -> child != null, Node::getNext)
            .flatMapToInt(this::under);
    if (!(node instanceof Link || node instanceof Image)) {
      return inside;
    }
    Node last = node.getLastChild();
    int afterLabel = last == null ? span.start() : BlockReader.extent(source, last).end();
    return IntStream.concat(
        inside,
        find(DESTINATION, new Span(Math.max(span.start(), afterLabel), span.end()))
            .limit(1)
            .mapToInt(MatchResult::end));
  }

  private IntStream inAttribute(MatchResult attribute) {
    String name = attribute.group(1);
    if (!URL_ATTRIBUTE.matcher(name).matches()) {
      return IntStream.empty();
    }
    int group = attribute.start(2) >= 0 ? 2 : attribute.start(3) >= 0 ? 3 : 4;
    return find(CANDIDATE, Span.of(attribute, group))
        .limit(name.equalsIgnoreCase("srcset") ? Long.MAX_VALUE : 1)
        .mapToInt(MatchResult::start);
  }

  private Stream<MatchResult> find(Pattern pattern, Span span) {
    return pattern.matcher(source).region(span.start(), span.end()).results();
  }
}
