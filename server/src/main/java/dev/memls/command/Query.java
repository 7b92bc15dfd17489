package dev.memls.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.Failure;
import dev.memls.evidence.Anchor;
import dev.memls.evidence.Status;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.Snapshot;
import dev.memls.search.Corpus;
import dev.memls.search.Fact;
import dev.memls.search.TagRanking;
import dev.memls.text.PathText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds entries by tags, by text, or both. */
public final class Query {
  private static final int DEFAULT_LIMIT = 25;

  /** Options of {@code query}. */
  public record Options(
      @Option(
              value = "What to look for. With neither text nor tags, entries are listed.",
              positional = true)
          @Nullable String text,
      @Option(value = "The wanted tags. With TEXT, they filter.", label = "TAG,…")
          List<String> tags,
      @Option(
              value = "ranked (most wanted tags first; the default), any (file order) or all.",
              label = "HOW")
          TagRanking.@Nullable Match match,
      @Option(
              value = "The most entries to give, besides scope:core. The default is 25.",
              label = "N")
          @Nullable Integer limit,
      @Option("List each tag with the number of its entries.") boolean listTags) {}

  /**
   * An entry that was found.
   *
   * @param text the fact, without tags or closing comment
   * @param evidence the worst status of its citations, if it has any
   */
  public record Hit(
      String file,
      int line,
      String scope,
      List<String> tags,
      String text,
      @Nullable Status evidence,
      @Nullable String id,
      @Nullable String provenance,
      @Nullable String type,
      @Nullable String updated) {
    static Hit of(Engine engine, Snapshot snapshot, Fact fact) {
      Status worst =
          fact.entries().stream()
              .flatMap(entry -> engine.evidence().anchors(snapshot, fact.file(), entry).stream())
              .map(Anchor::status)
              .max(Comparator.naturalOrder())
              .orElse(null);
      return new Hit(
          fact.file().path(),
          fact.line(),
          "project",
          fact.tags(),
          fact.text(),
          worst,
          fact.field("id").orElse(null),
          fact.field("provenance").orElse(null),
          fact.field("type").orElse(null),
          fact.field("updated").orElse(null));
    }

    /** The tags and the fact, with any reason to doubt it. */
    String describe() {
      return tags.stream().map(tag -> "[" + tag + "] ").collect(joining()) + withoutTags();
    }

    String withoutTags() {
      return text
          + (evidence != null && evidence.isDrift() ? " (evidence " + evidence + ")" : "")
          + ("hypothesis".equals(provenance) ? " (hypothesis)" : "");
    }
  }

  /**
   * The entries, best first.
   *
   * @param suggestions for each wanted tag that nothing has, the nearest that something has, or
   *     nothing
   */
  public record Hits(
      List<Hit> entries,
      boolean complete,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> suggestions)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return entries.stream()
          .map(hit -> place.apply(hit.file) + ":" + hit.line + ": " + hit.describe())
          .collect(joining("\n"));
    }

    @Override
    public List<String> remarks() {
      Stream<String> unused =
          suggestions.entrySet().stream()
              .map(
                  tag ->
                      "No entry has the tag "
                          + tag.getKey()
                          + "."
                          + (tag.getValue().isEmpty()
                              ? ""
                              : " Did you mean " + tag.getValue() + "?"));
      return Stream.concat(
              unused,
              entries.isEmpty() && suggestions.isEmpty()
                  ? Stream.of("No entry matches.")
                  : Stream.empty())
          .toList();
    }
  }

  /** A tag and the number of entries that have it. */
  public record TagCount(String tag, int count) {}

  /** Every tag, in byte order. */
  public record TagList(List<TagCount> tags) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return tags.stream().map(tag -> tag.tag + " " + tag.count).collect(joining("\n"));
    }
  }

  private Query() {}

  static Result run(Engine engine, Options options) {
    int limit = requireNonNullElse(options.limit, DEFAULT_LIMIT);
    if (limit < 1) {
      throw Failure.cannot("The limit must be a positive whole number.");
    }
    Set<String> wanted = wantedTags(options.tags);
    TagRanking.Match match = requireNonNullElse(options.match, TagRanking.Match.RANKED);
    Snapshot snapshot = engine.snapshot();
    Corpus corpus = engine.corpus(snapshot);
    if (options.listTags) {
      return new TagList(
          countTags(corpus).entrySet().stream()
              .map(tag -> new TagCount(tag.getKey(), tag.getValue()))
              .toList());
    }
    List<Fact> facts;
    if (options.text != null && !options.text.isBlank()) {
      facts =
          corpus.byWords(options.text, fact -> TagRanking.selects(fact, wanted, match)).stream()
              .limit(limit)
              .toList();
    } else {
      facts =
          wanted.isEmpty()
              ? corpus.facts().stream().limit(limit).toList()
              : TagRanking.rank(corpus.facts(), wanted, match, limit);
    }
    return new Hits(
        facts.stream().map(fact -> Hit.of(engine, snapshot, fact)).toList(),
        true,
        suggestions(corpus, wanted));
  }

  static Set<String> wantedTags(List<String> given) {
    return Arguments.split(given).stream()
        .map(
            tag ->
                Tag.normalise(tag)
                    .orElseThrow(
                        () -> Failure.cannot("\"" + tag + "\" is not a tag. " + Tag.fault(tag))))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static SortedMap<String, Integer> countTags(Corpus corpus) {
    var counts = new TreeMap<String, Integer>(PathText.BYTE_ORDER);
    corpus.facts().forEach(fact -> fact.tags().forEach(tag -> counts.merge(tag, 1, Integer::sum)));
    return counts;
  }

  private static Map<String, String> suggestions(Corpus corpus, Set<String> wanted) {
    var suggestions = new LinkedHashMap<String, String>();
    for (String tag : wanted) {
      if (corpus.facts().stream().noneMatch(fact -> fact.tags().contains(tag))) {
        suggestions.put(tag, TagUsage.nearest(tag, countTags(corpus)).orElse(""));
      }
    }
    return suggestions;
  }
}
