package dev.memls.audit;

import static java.util.Comparator.comparingDouble;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.memls.claim.citation.Terms;
import dev.memls.claim.list.Member;
import dev.memls.claim.list.SetFinder;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.list.Listing;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.verdict.TouchedCode;
import dev.memls.verdict.Verdicts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the few passages that a change probably bears on, verified or not. */
public final class Bearing {
  /**
   * What ties a passage to a change. The weights are log odds, fitted to commits that changed code
   * and memory together. Those of a grown set and a plan are set by hand, since few such commits
   * had one.
   */
  private enum Tie {
    WENT(0.5, "It names what the change took out: %s."),
    TOUCHED_NAME(1.1, "The change is on lines with %s."),
    CHANGED_FILE(0.6, "It names a file that changed: %s."),
    SET_GREW(1.5, "Its list may now lack %s."),
    NEIGHBOUR(0.4, "Its list names neighbours of the new %s."),
    NEW_FILE(0.2, "A new file is named for its words: %s."),
    PLAN(1.5, "It tells of a plan, which the change may carry out."),
    CAME(0.2, "The change brings in its words: %s."),
    TOUCHED(1.9, "The change has its words: %s."),
    LIST(0.55, "");

    final double weight;
    final String reason;

    Tie(double weight, String reason) {
      this.weight = weight;
      this.reason = reason;
    }
  }

  /** How much of a tie there is, and by which words. */
  private record Strength(double amount, Collection<String> words) {}

  /**
   * A change that bears on one passage this surely is one that calls for edits, and weaker ties
   * count then.
   */
  private static final double SURE_SCORE = 2.05;

  private static final double LEAST_SCORE = 1.5;

  /** A longer list is too much to ask about as a whole. */
  private static final int MOST_LINES = 40;

  private static final int MOST_NAMED = 4;
  private static final Pattern CODE_LIKE = Pattern.compile(".*(?:[_\\d]|\\p{Ll}\\p{Lu}).*");

  private final Subject subject;
  private final MemoryFile file;
  private final TouchedCode change;
  private final ChangedWords words;
  private final List<Standing> all;
  private final Siblings siblings;
  private final Map<String, Long> passagesByStem;

  /** The doubts of {@code all} are those that the change brought about. */
  public Bearing(Subject subject, List<Standing> all, TouchedCode change, ChangedWords words) {
    this.subject = subject;
    this.file = subject.file();
    this.change = change;
    this.words = words;
    this.all = all;
    this.siblings = new Siblings(file);
    this.passagesByStem =
        all.stream()
            .flatMap(one -> Stems.of(one.entry().text()).stream())
            .collect(groupingBy(stem -> stem, counting()));
  }

  /** The likeliest first. One that lies in the list of a likelier one is left out. */
  public List<Suspect> suspects() {
    Map<Span, List<String>> grown = grownLists();
    List<Suspect> ranked =
        all.stream()
            .filter(one -> one.state() != State.INSTRUCTION)
            .map(
                one ->
                    one.doubts().isEmpty()
                        ? weigh(one, grown.getOrDefault(one.entry().span(), List.of()))
                        : ofDoubts(one))
            .filter(one -> one.score() >= LEAST_SCORE)
            .sorted(comparingDouble(one -> -one.score()))
            .toList();
    if (ranked.isEmpty() || ranked.get(0).score() < SURE_SCORE) {
      return List.of();
    }
    var kept = new ArrayList<Suspect>();
    for (Suspect next : ranked) {
      if (kept.stream().noneMatch(earlier -> earlier.span().contains(next.span()))) {
        kept.add(next);
      }
    }
    return kept;
  }

  private Suspect ofDoubts(Standing one) {
    return Suspect.ofDoubts(one, reach(one.entry()));
  }

  /** An item is put right, or one is added, with the rest of its list in view. */
  private Span reach(Entry entry) {
    List<Entry> list = siblings.of(entry);
    var whole = new Span(entry.span().start(), list.get(list.size() - 1).whole().end());
    return Stream.of(whole, entry.whole())
        .filter(
            span -> file.text().lineOf(span.end()) - file.text().lineOf(span.start()) < MOST_LINES)
        .findFirst()
        .orElse(entry.span());
  }

  /** By the first item of each list, the members that its set gained. */
  private Map<Span, List<String>> grownLists() {
    var grown = new HashMap<Span, List<String>>();
    Verdicts verdicts = subject.judge().in(subject.snapshot());
    for (Listing list : verdicts.listings(file)) {
      if (change.mayChange(list.names())) {
        verdicts
            .setOf(list)
            .map(match -> gained(match, list))
            .filter(not(List::isEmpty))
            .ifPresent(names -> grown.put(list.items().get(0).passage().span(), names));
      }
    }
    return grown;
  }

  private List<String> gained(SetFinder.Match match, Listing list) {
    Set<String> paths = match.set().restsOn(subject.code());
    if (paths.stream().noneMatch(change::has)) {
      return List.of();
    }
    Set<String> known = new HashSet<>(list.names().keys());
    match
        .set()
        .in(subject.code().at(change.base(), paths))
        .forEach(member -> known.add(member.key()));
    return match.members().stream()
        .filter(member -> !member.isAmong(known))
        .map(Member::name)
        .toList();
  }

  private Suspect weigh(Standing one, List<String> gained) {
    Entry entry = one.entry();
    String text = entry.text();
    Set<String> stems = Stems.of(text);
    Set<String> names = namesOf(entry);
    var ties = new EnumMap<Tie, Strength>(Tie.class);
    ties.put(Tie.WENT, any(names.stream().filter(words.went()::contains)));
    ties.put(Tie.TOUCHED_NAME, any(names.stream().filter(words.touchedNames()::contains)));
    ties.put(
        Tie.CHANGED_FILE,
        any(words.paths().stream().map(PathText::name).filter(name -> Terms.has(text, name))));
    ties.put(Tie.SET_GREW, any(gained.stream()));
    ties.put(Tie.NEIGHBOUR, any(words.added().stream().filter(path -> namesNeighbour(text, path))));
    ties.put(Tie.NEW_FILE, rare(stems, words.cameInNames()));
    Strength came = rare(stems, words.came());
    ties.put(Tie.CAME, came);
    ties.put(Tie.TOUCHED, rare(stems, words.touched()));
    ties.put(
        Tie.PLAN, new Strength(Signals.PLAN.matcher(text).find() ? came.amount : 0, List.of()));
    ties.put(Tie.LIST, new Strength(siblings.of(entry).size() > 2 ? 1 : 0, List.of()));
    ties.values().removeIf(tie -> tie.amount == 0);
    ToDoubleFunction<Map.Entry<Tie, Strength>> score =
        tie -> tie.getKey().weight * tie.getValue().amount;
    List<String> reasons =
        ties.entrySet().stream()
            .filter(tie -> !tie.getKey().reason.isEmpty())
            .sorted(comparingDouble(score).reversed())
            .limit(2)
            .map(
                tie ->
                    tie.getKey()
                        .reason
                        .formatted(
                            Words.list(
                                tie.getValue().words.stream().map(Markdown::code).toList(),
                                MOST_NAMED)))
            .toList();
    return new Suspect(
        one, reach(entry), reasons, ties.entrySet().stream().mapToDouble(score).sum());
  }

  /** Those that are spelt or set as code. */
  private static Set<String> namesOf(Entry entry) {
    Stream<String> marked =
        entry.codeSpans().stream()
            .map(entry::source)
            .filter(code -> !code.contains("/"))
            .flatMap(code -> ChangedWords.namesIn(code).stream())
            .filter(name -> !Stems.of(name).isEmpty());
    return Stream.concat(
            marked,
            ChangedWords.namesIn(entry.text()).stream().filter(CODE_LIKE.asMatchPredicate()))
        .collect(toCollection(TreeSet::new));
  }

  private boolean namesNeighbour(String text, String added) {
    return !text.contains(PathText.name(added))
        && text.contains("." + PathText.extension(added))
        && subject.code().entriesOf(PathText.folder(added)).stream()
            .anyMatch(
                name ->
                    PathText.extension(name).equals(PathText.extension(added))
                        && Terms.has(text, name));
  }

  private static Strength any(Stream<String> found) {
    List<String> some = found.distinct().toList();
    return new Strength(Math.log1p(some.size()), some);
  }

  /** A word counts for less the more passages have it, and the more words the change has. */
  private Strength rare(Set<String> stems, Set<String> ofChange) {
    List<String> shared = stems.stream().filter(ofChange::contains).toList();
    double sum =
        shared.stream()
            .mapToDouble(stem -> 1 / Math.sqrt(passagesByStem.getOrDefault(stem, 1L)))
            .sum();
    return new Strength(
        Math.log1p(4 * sum / Math.sqrt(stems.size() + 2.0) / Math.log(ofChange.size() + 4.0)),
        shared);
  }
}
