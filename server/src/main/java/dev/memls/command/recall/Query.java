package dev.memls.command.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.memory.Format;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.Scope;
import dev.memls.search.Fact;
import dev.memls.search.Search;
import dev.memls.search.TagRanking;
import dev.memls.search.UsageLog;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds entries by tags, by text, or both. */
public final class Query {
  static final String SESSION =
      "The session whose memory is read too. The default is MEMLS_SESSION.";
  static final String AGENT = "The agent whose memory is read too. The default is MEMLS_AGENT.";
  static final String NO_MODEL =
      "The model for search by meaning does not load on this system, so only words were compared.";

  private static final int DEFAULT_LIMIT = 25;

  /** Few questions have more answers, and each one costs an agent tokens. */
  private static final int ANSWER_LIMIT = 5;

  /** So many of a query's first entries count as used. */
  private static final int USED = 5;

  /** The order of the entries that match. */
  public enum Sort {
    SCORE,
    RECENCY,
    USAGE
  }

  /** A tag among words, with or without brackets, in any case and perhaps half typed. */
  private static final Pattern TYPED_TAG =
      Pattern.compile(
          "(?i)(?<![^\\s\\]])\\[?("
              + String.join("|", Tag.NAMESPACES.keySet())
              + "):([\\w-]*+)\\]?");

  /**
   * Options of {@code query}.
   *
   * @param typed whether the text comes from a search box: it may hold tags, and only facts are
   *     wanted
   */
  public record Options(
      @Option(
              value =
                  "What to look for, in plain words. With neither text nor tags, entries are listed.",
              positional = true)
          @Nullable String text,
      @Option(
              value = "The wanted tags, such as area:auth or kind:gotcha. With text, they filter.",
              label = "TAG,…")
          List<String> tags,
      @Option(
              value = "ranked (most wanted tags first; the default), any (file order) or all.",
              label = "HOW")
          TagRanking.@Nullable Match match,
      @Option(
              value =
                  "The most entries to give, besides scope:core. The default is 25, or 5 for a hybrid search of several words.",
              label = "N")
          @Nullable Integer limit,
      @Option("List each tag with the number of its entries.") boolean listTags,
      @Option(
              value = "hybrid (words and meaning; the default), words, meaning or substring.",
              label = "HOW")
          Search.@Nullable Mode mode,
      @Option(value = "score (the default), recency or usage.", label = "BY") @Nullable Sort sort,
      @Option(value = "Only entries of this type or kind, such as feedback.", label = "TYPE")
          @Nullable String type,
      @Option(
              value = "Read only these of project, global, session:NAME, agent:NAME and federated.",
              label = "SCOPE,…")
          List<String> scope,
      @Option(value = SESSION, label = "NAME") @Nullable String session,
      @Option(value = AGENT, label = "NAME") @Nullable String agent,
      @Option("Do not count the results as used.") boolean uncounted,
      boolean typed) {}

  /**
   * The entries, best first.
   *
   * @param nearest where no entry stands out, the few that come closest
   * @param complete false while meaning is still being indexed, and the answer rests on words alone
   * @param wanted the tags that were found in a typed text
   * @param suggestions for each wanted tag that nothing has, the nearest that something has, or
   *     nothing
   */
  public record Hits(
      List<Hit> entries,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hit> nearest,
      boolean complete,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Set<String> wanted,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> suggestions,
      @Nullable String notice)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return nearest.isEmpty()
          ? lines(entries, "", place)
          : "No entry stands out. The nearest are weak matches, and may not answer:\n"
              + lines(nearest, "(weak) ", place);
    }

    private static String lines(List<Hit> hits, String mark, UnaryOperator<String> place) {
      return hits.stream()
          .map(
              hit ->
                  "%s: %s%s (entry %s)"
                      .formatted(hit.address(place), mark, hit.describe(), hit.handle()))
          .collect(joining("\n"));
    }

    @Override
    public List<String> remarks() {
      var remarks = new ArrayList<>(Stream.ofNullable(notice).toList());
      suggestions.forEach(
          (tag, near) ->
              remarks.add(
                  "No entry has the tag "
                      + tag
                      + "."
                      + (near.isEmpty() ? "" : " Did you mean " + near + "?")));
      if (entries.isEmpty() && nearest.isEmpty() && suggestions.isEmpty()) {
        remarks.add("No entry matches.");
      }
      if (!complete) {
        remarks.add("Meaning is still being indexed, so only words were compared.");
      }
      return remarks;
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

  public static Result run(Engine engine, Options options) {
    String given = requireNonNullElse(options.text, "");
    String text = (options.typed ? TYPED_TAG.matcher(given).replaceAll("") : given).strip();
    Stream<String> typedTags =
        TYPED_TAG
            .matcher(options.typed ? given : "")
            .results()
            .filter(tag -> !tag.group(2).isEmpty())
            .map(tag -> tag.group(1).toLowerCase(Locale.ROOT) + ":" + Words.slug(tag.group(2)))
            .filter(Tag::isWellFormed);
    Search.Mode mode = requireNonNullElse(options.mode, Search.Mode.HYBRID);
    boolean isQuestion = mode == Search.Mode.HYBRID && text.contains(" ");
    int limit =
        Arguments.positive(options.limit, isQuestion ? ANSWER_LIMIT : DEFAULT_LIMIT, "limit");
    Set<String> wanted = Arguments.tags(Stream.concat(options.tags.stream(), typedTags).toList());
    TagRanking.Match match = requireNonNullElse(options.match, TagRanking.Match.RANKED);
    if (!text.isEmpty()) {
      Search.expect(mode);
    }
    var recall =
        new Recall(
            engine,
            options.scope.isEmpty()
                ? Scope.merged(options.session, options.agent)
                : scopes(options));
    Predicate<Fact> eligible =
        fact ->
            (options.type == null || fact.isOfType(options.type))
                && !(options.typed && fact.file().format() == Format.CHECKPOINT);
    List<Fact> all =
        options.type == null && !options.typed
            ? recall.facts()
            : recall.facts().stream().filter(eligible).toList();
    if (options.listTags) {
      return new TagList(
          countTags(all).entrySet().stream()
              .map(tag -> new TagCount(tag.getKey(), tag.getValue()))
              .toList());
    }
    Search.Ranked ranked =
        text.isEmpty()
            ? new Search.Ranked(
                wanted.isEmpty() ? all : TagRanking.rank(all, wanted, match), true, false)
            : recall.find(
                text,
                mode,
                eligible.and(fact -> TagRanking.selects(fact, wanted, match)),
                limit,
                false);
    Stream<Fact> core =
        text.isEmpty() && !wanted.isEmpty() ? all.stream().filter(Fact::isCore) : Stream.empty();
    var usage = new UsageLog(engine.project().root());
    List<Fact> matches =
        sorted(ranked.facts(), requireNonNullElse(options.sort, Sort.SCORE), usage)
            .limit(limit)
            .toList();
    if (!options.uncounted && options.sort != Sort.USAGE && !(text.isEmpty() && wanted.isEmpty())) {
      usage.record(matches.subList(0, Math.min(USED, matches.size())));
    }
    return new Hits(
        Stream.concat(core, matches.stream()).map(recall::hit).toList(),
        ranked.nearest().stream().limit(limit).map(recall::hit).toList(),
        ranked.complete(),
        options.typed ? wanted : Set.of(),
        suggestions(recall.facts(), wanted),
        ranked.withoutModel() ? NO_MODEL : null);
  }

  private static List<String> scopes(Options options) {
    return Arguments.split(options.scope).stream()
        .map(
            scope ->
                switch (scope) {
                  case "session" -> withName(scope, options.session);
                  case "agent" -> withName(scope, options.agent);
                  default -> scope;
                })
        .toList();
  }

  private static String withName(String sort, @Nullable String name) {
    return name == null ? sort : sort + ":" + name;
  }

  private static Stream<Fact> sorted(List<Fact> facts, Sort sort, UsageLog usage) {
    return switch (sort) {
      case SCORE -> facts.stream();
      case RECENCY -> Recall.newestFirst(facts).stream();
      case USAGE -> facts.stream().sorted(Comparator.comparingLong(usage.counts()).reversed());
    };
  }

  private static SortedMap<String, Integer> countTags(List<Fact> facts) {
    var counts = new TreeMap<String, Integer>(PathText.BYTE_ORDER);
    facts.forEach(fact -> fact.tags().forEach(tag -> counts.merge(tag, 1, Integer::sum)));
    return counts;
  }

  private static Map<String, String> suggestions(List<Fact> facts, Set<String> wanted) {
    var suggestions = new LinkedHashMap<String, String>();
    for (String tag : wanted) {
      if (facts.stream().noneMatch(fact -> fact.tags().contains(tag))) {
        suggestions.put(tag, TagUsage.nearest(tag, countTags(facts)).orElse(""));
      }
    }
    return suggestions;
  }
}
