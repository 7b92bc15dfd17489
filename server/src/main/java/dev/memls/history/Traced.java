package dev.memls.history;

import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The part of a passage whose origin is wanted.
 *
 * @param text as it is written or, for a citation, what it cites
 * @param nearby the words around it, by which it is known again after reflowing or light editing
 */
public record Traced(String text, boolean isCitation, Set<String> nearby) {
  private static final int NEARBY_CHARS = 80;

  /** Comments and pins are no part of the sentence. */
  private static final Pattern ADDED_LATER = Pattern.compile("<!--.*?(?:-->|$)|@[0-9a-f]{8}\\b");

  public static Traced words(MemoryFile file, Span span) {
    return new Traced(span.in(file.text().content()), false, nearby(file.text(), span));
  }

  /** A citation is the same however it is written and pinned, and whatever its entry then says. */
  public static Traced citation(MemoryFile file, Citation citation) {
    return new Traced(citation.subject(), true, nearby(file.text(), citation.span()));
  }

  private static Set<String> nearby(Text text, Span span) {
    Span line = text.lineSpan(text.lineOf(span.start()));
    var around =
        new Span(
            Math.max(line.start(), span.start() - NEARBY_CHARS),
            Math.max(span.end(), Math.min(line.end(), span.end() + NEARBY_CHARS)));
    var words =
        new HashSet<>(Words.of(ADDED_LATER.matcher(around.in(text.content())).replaceAll(" ")));
    words.removeAll(Words.of(span.in(text.content())));
    return words;
  }

  /** Text that every file with it has. */
  String trace() {
    return isCitation ? PathText.stem(text.replaceFirst("[:#].*", "")) : text;
  }

  boolean isIn(Placed passage) {
    return isCitation ? passage.subjects().contains(text) : placesIn(passage).findAny().isPresent();
  }

  /** The share of the nearby words that stand near it in a passage that has it. */
  double likenessIn(Placed passage) {
    String source = passage.source();
    // Twice as far, since reflowing and padding move words apart.
    Stream<String> surroundings =
        isCitation
            ? Stream.of(source)
            : placesIn(passage)
                .mapToObj(
                    at ->
                        source.substring(
                            Math.max(0, at - 2 * NEARBY_CHARS),
                            Math.min(source.length(), at + text.length() + 2 * NEARBY_CHARS)));
    return surroundings
        .map(Words::of)
        .mapToDouble(
            there ->
                nearby.isEmpty()
                    ? 1
                    : (double) nearby.stream().filter(there::contains).count() / nearby.size())
        .max()
        .orElse(0);
  }

  private IntStream placesIn(Placed passage) {
    String source = passage.source();
    return IntStream.iterate(
            source.indexOf(text), at -> at >= 0, at -> source.indexOf(text, at + 1))
        .filter(at -> !isWordPart(source, at - 1) && !isWordPart(source, at + text.length()));
  }

  /** Scripts without spaces set a name right against their own letters. */
  private static boolean isWordPart(String source, int at) {
    return at >= 0
        && at < source.length()
        && source.charAt(at) < 128
        && Character.isLetterOrDigit(source.charAt(at));
  }
}
