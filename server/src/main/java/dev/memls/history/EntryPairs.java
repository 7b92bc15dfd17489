package dev.memls.history;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Tells which entry of one version of a file is which of another, among those that have one
 * citation or name.
 */
final class EntryPairs {
  /** How much the surroundings count against an entry's own words. They only break ties. */
  private static final double SURROUNDINGS = 0.01;

  private final Map<Placed, Placed> pairs = new HashMap<>();
  private final Set<Placed> these;
  private final Set<Placed> others;

  private EntryPairs(List<Placed> these, List<Placed> others) {
    this.these = new LinkedHashSet<>(these);
    this.others = new LinkedHashSet<>(others);
  }

  /**
   * Pairs equal entries first, by their headings and neighbours where there are several, and then
   * the most alike.
   */
  static Map<Placed, Placed> of(List<Placed> these, List<Placed> others) {
    var all = new EntryPairs(these, others);
    Map<String, List<Placed>> othersByKey = byKey(others);
    byKey(these)
        .forEach((key, equal) -> all.pairEqual(equal, othersByKey.getOrDefault(key, List.of())));
    all.pairAlike(List.copyOf(all.these), List.copyOf(all.others));
    return all.pairs;
  }

  private static Map<String, List<Placed>> byKey(List<Placed> entries) {
    return entries.stream().collect(groupingBy(placed -> placed.entry().key()));
  }

  private void pairEqual(List<Placed> own, List<Placed> other) {
    if (own.size() == 1 && other.size() == 1) {
      pair(own.get(0), other.get(0));
      return;
    }
    pairBy(own, other, placed -> List.of(placed.surroundings(), placed.previous()));
    pairBy(own, other, Placed::surroundings);
    pairAlike(
        own.stream().filter(these::contains).toList(),
        other.stream().filter(others::contains).toList());
  }

  private void pairBy(List<Placed> own, List<Placed> other, Function<Placed, Object> trait) {
    Map<Object, ArrayDeque<Placed>> free =
        other.stream()
            .filter(others::contains)
            .collect(groupingBy(trait, toCollection(ArrayDeque::new)));
    for (Placed one : own) {
      ArrayDeque<Placed> same = these.contains(one) ? free.get(trait.apply(one)) : null;
      if (same != null && !same.isEmpty()) {
        pair(one, same.remove());
      }
    }
  }

  private void pairAlike(List<Placed> own, List<Placed> other) {
    record Worded(Placed placed, Set<String> words, Set<String> surroundings) {
      Worded(Placed placed) {
        this(placed, Words.of(placed.entry().key()), placed.surroundings());
      }
    }
    record Candidate(Placed one, Placed other, double likeness) {}
    if (own.isEmpty() || other.isEmpty()) {
      return;
    }
    List<Worded> free = other.stream().map(Worded::new).toList();
    own.stream()
        .map(Worded::new)
        .flatMap(
            a ->
                free.stream()
                    .map(
                        b ->
                            new Candidate(
                                a.placed,
                                b.placed,
                                Words.overlap(a.words, b.words)
                                    + SURROUNDINGS
                                        * Words.overlap(a.surroundings, b.surroundings))))
        .sorted(comparingDouble(candidate -> -candidate.likeness))
        .forEachOrdered(best -> pair(best.one, best.other));
  }

  private void pair(Placed one, Placed other) {
    if (these.contains(one) && others.remove(other)) {
      these.remove(one);
      pairs.put(one, other);
    }
  }
}
