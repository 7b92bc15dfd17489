package dev.memls.mention;

import static java.util.Comparator.comparingInt;

import dev.memls.memory.Entry;
import dev.memls.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An entry with what its claims depend on.
 *
 * @param context the headings, bullets and lead-in above it, outermost first
 * @param folder that of the memory file
 */
record Passage(Entry entry, List<Entry> context, String folder) {
  /** Each attempt ends where the next would start, so openers that never close cost little. */
  private static final Pattern NOT_PROSE =
      Pattern.compile("<!--(?:(?!<!--).)*?-->|(?<=\\])\\([^)\\]\\s]*+\\)", Pattern.DOTALL);

  /** Every mention, in order. Those at one place become one, with the readings of both. */
  List<Mention> mentions() {
    Stream<Mention> all =
        entry.shape() == Entry.Shape.CODE
            ? BlockMentions.in(this)
            : entry.shape() == Entry.Shape.LINK_DEFINITION
                ? Stream.empty()
                : Stream.of(
                        ValueMentions.in(this),
                        Counts.in(this),
                        DependencyMentions.in(this),
                        PathMentions.in(this),
                        BlockMentions.inCodeSpans(this),
                        BlockMentions.inProse(this),
                        NameMentions.in(this),
                        EchoMentions.in(this))
                    .flatMap(found -> found);
    var byPlace = new LinkedHashMap<Span, Mention>();
    all.forEach(
        mention ->
            byPlace.merge(
                mention.span(),
                mention,
                (first, second) ->
                    new Mention(
                        first.span(),
                        Stream.concat(first.readings().stream(), second.readings().stream())
                            .distinct()
                            .toList())));
    return byPlace.values().stream()
        .sorted(comparingInt(mention -> mention.span().start()))
        .toList();
  }

  /** Where {@link #text} starts in the file. */
  int start() {
    return entry.fact().start();
  }

  /** The fact, with spaces in place of comments and link destinations. */
  String text() {
    String fact = entry.source(entry.fact());
    return fact.contains("<!--") || fact.contains("](")
        ? NOT_PROSE.matcher(fact).replaceAll(found -> " ".repeat(found.group().length()))
        : fact;
  }

  Span span(MatchResult inText, int group) {
    return Span.of(inText, group).shift(start());
  }

  boolean isCode(Span span) {
    return entry.codeSpans().stream().anyMatch(span::overlaps);
  }
}
