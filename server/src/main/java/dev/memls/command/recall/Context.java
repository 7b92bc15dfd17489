package dev.memls.command.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.platform.Failure;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.search.Fact;
import dev.memls.search.Search;
import dev.memls.search.TagRanking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent should know at the start of its work, or after its history was compacted.
 *
 * @param entries those that the block holds
 * @param omitted how many lines each section lost to the budget or the cap
 */
public record Context(
    String context,
    int tokens,
    List<Hit> entries,
    Map<String, Integer> omitted,
    boolean complete,
    @JsonIgnore List<String> remarks)
    implements Result {
  private static final int DEFAULT_BUDGET = 2000;
  private static final int SLICE_BUDGET = 600;
  private static final int PER_SCOPE = 10;
  private static final int LONGEST_FACT = 600;

  /** Options of {@code context}. */
  public record Options(
      @Option(
              value = "The task, for which the best entries are added.",
              label = "TASK",
              positional = true)
          @Nullable String text,
      @Option(
              value =
                  "Give just a small slice for a helper: system memory, and the entries with these tags.",
              label = "TAG,…")
          List<String> tags,
      @Option(value = "The most tokens. The default is 2000, or 600 for a slice.", label = "N")
          @Nullable Integer budget,
      @Option(
              value = "The most entries for the task from each scope. The default is 10.",
              label = "N")
          @Nullable Integer limit,
      @Option(
              name = "for",
              takesSeveral = true,
              value = "Files or folders whose facts come first.",
              label = "PATH",
              kind = Option.Kind.PATH)
          @JsonProperty("for")
          List<String> about,
      @Option(value = Query.SESSION, label = "NAME") @Nullable String session,
      @Option(value = Query.AGENT, label = "NAME") @Nullable String agent) {
    public static final Options DEFAULT =
        new Options(null, List.of(), null, null, List.of(), null, null);
  }

  @Override
  public String text(UnaryOperator<String> place) {
    return context;
  }

  public static Context run(Engine engine, Options options) {
    return new Assembly(engine, options, fact -> false, fact -> true).assemble();
  }

  /**
   * For an agent whose hooks run. It lacks what the agent has {@code loaded}, and the recent facts
   * that cite code, which are told when that code is read.
   */
  public static Context without(Engine engine, Predicate<Fact> loaded) {
    Predicate<Fact> citesNothing =
        fact ->
            fact.entries().stream()
                .allMatch(
                    entry ->
                        entry.citations().stream()
                            .allMatch(citation -> citation.path().endsWith("/")));
    return new Assembly(engine, Options.DEFAULT, loaded, citesNothing).assemble();
  }

  /** Sections are filled in the order of their worth, so it is the last that the budget cuts. */
  private static final class Assembly {
    private final Engine engine;
    private final Options options;
    private final Predicate<Fact> loaded;
    private final Predicate<Fact> mayFill;
    private final Snapshot snapshot;
    private final Recall recall;
    private final Set<String> slice;
    private final int budget;
    private final ContextBlock block;
    private final List<Hit> included = new ArrayList<>();
    private final Set<String> said = new HashSet<>();

    Assembly(Engine engine, Options options, Predicate<Fact> loaded, Predicate<Fact> mayFill) {
      this.loaded = loaded;
      this.mayFill = mayFill;
      this.engine = engine;
      this.options = options;
      this.snapshot = engine.snapshot();
      this.recall = new Recall(engine, Scope.merged(options.session, options.agent));
      this.slice = Arguments.tags(options.tags);
      this.budget =
          Arguments.positive(
              options.budget, slice.isEmpty() ? DEFAULT_BUDGET : SLICE_BUDGET, "budget");
      if (budget < ContextBlock.SMALLEST_BUDGET) {
        throw Failure.cannot(
            "The budget must be at least " + ContextBlock.SMALLEST_BUDGET + " tokens.");
      }
      this.block = new ContextBlock(budget);
    }

    Context assemble() {
      for (Fact fact : listed(Store.SYSTEM_MEMORY)) {
        if (!recall.scope(fact).equals(Scope.FEDERATED) && isNew(fact)) {
          included.add(recall.hit(fact));
          block.add("System memory", recall.hit(fact).describe());
        }
      }
      if (slice.isEmpty()) {
        addStanding();
      }
      addAbout();
      Search.Ranked best = addBest();
      String text = block.render();
      var remarks = new ArrayList<String>();
      if (Checkpoint.tokens(text) > budget) {
        remarks.add("System memory is always given in full, and is over the budget by itself.");
      }
      if (best.withoutModel()) {
        remarks.add(Query.NO_MODEL);
      }
      return new Context(
          text, Checkpoint.tokens(text), included, block.omitted(), best.complete(), remarks);
    }

    private void addStanding() {
      listed(Store.RULES).stream().filter(this::isNew).forEach(fact -> offer("Rules", fact));
      List<String> always = snapshot.settings().alwaysLoad();
      recall.facts().stream()
          .filter(
              fact -> (fact.isCore() || !Collections.disjoint(always, fact.tags())) && isNew(fact))
          .forEach(fact -> offer("Core", fact));
      ProjectOverview.checkpoint(snapshot).forEach(line -> block.offer("Checkpoint", line));
      ProjectOverview.openWork(snapshot).forEach(line -> block.offer("Open work", line));
      ProjectOverview.project(snapshot).forEach(line -> block.offer("Project", line));
    }

    private void addAbout() {
      List<String> paths =
          options.about.stream().map(given -> Arguments.path(snapshot, given)).toList();
      Set<String> claimed =
          paths.stream()
              .flatMap(path -> engine.judge().in(snapshot).restingOn(path).stream())
              .map(claim -> claim.file().address(claim.entry()))
              .collect(toSet());
      recall.facts().stream()
          .filter(
              fact ->
                  !paths.isEmpty()
                      && fact.file().format() != Format.CHECKPOINT
                      && recall.isAbout(fact, claimed, paths)
                      && isNew(fact))
          .forEach(fact -> offer("About these files", fact));
    }

    private Search.Ranked addBest() {
      String task = requireNonNullElse(options.text, "").strip();
      Predicate<Fact> eligible =
          fact ->
              fact.file().format() != Format.CHECKPOINT
                  && TagRanking.selects(fact, slice, TagRanking.Match.ANY);
      int cap = Arguments.positive(options.limit, PER_SCOPE, "limit");
      Search.Ranked best =
          task.isEmpty()
              ? new Search.Ranked(withoutTask(eligible), true, false)
              : recall.find(task, Search.Mode.HYBRID, eligible, cap, false);
      var taken = new HashMap<String, Integer>();
      for (Fact fact : best.facts().stream().filter(this::isNew).toList()) {
        if (taken.merge(recall.scope(fact), 1, Integer::sum) <= cap) {
          offer("Entries", fact);
        } else {
          block.omit("Entries", 1);
        }
      }
      return best;
    }

    /** With no tags either, the newest tagged entries stand in for the best. */
    private List<Fact> withoutTask(Predicate<Fact> eligible) {
      List<Fact> facts = recall.facts();
      if (slice.isEmpty()) {
        return Recall.newestFirst(
            facts.stream().filter(fact -> !fact.tags().isEmpty() && mayFill.test(fact)).toList());
      }
      List<Fact> matches = TagRanking.rank(facts, slice, TagRanking.Match.RANKED);
      return Stream.concat(facts.stream().filter(eligible.and(Fact::isCore)), matches.stream())
          .toList();
    }

    private List<Fact> listed(String name) {
      return recall.facts().stream()
          .filter(fact -> fact.file().format() == Format.LIST && fact.file().name().equals(name))
          .filter(
              fact ->
                  fact.entries().stream().noneMatch(entry -> entry.isLabel() && entry.hasDetails()))
          .toList();
    }

    private boolean isNew(Fact fact) {
      return said.add(Entry.plain(fact.heading().orElse("") + "\n" + fact.text()))
          && !loaded.test(fact);
    }

    /** A long fact is cut before its marks are added, so that they stay. */
    private void offer(String heading, Fact fact) {
      Hit hit = recall.hit(fact.spelledOut(LONGEST_FACT));
      Hit shown = recall.hit(recall.withCitationsNow(fact).spelledOut(LONGEST_FACT));
      if (block.offer(
          heading,
          shown.describeFollowed()
              + (hit.evidence() != null && hit.evidence().needsReview()
                  ? " (entry " + hit.handle() + ")"
                  : "")
              + source(fact, hit))) {
        included.add(hit);
      }
    }

    /** Said where the fact is not from the store's own lists. */
    private static String source(Fact fact, Hit hit) {
      if (hit.path() != null) {
        return " (" + hit.scope() + ")";
      }
      Format format = fact.file().format();
      return format == Format.PAGE || format == Format.PROSE
          ? " (" + hit.address(path -> path) + ")"
          : "";
    }
  }
}
