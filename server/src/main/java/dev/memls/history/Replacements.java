package dev.memls.history;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.memls.git.LineDiff;
import dev.memls.platform.Limits;
import dev.memls.text.Words;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Pairs the statements that one change brought with those that it took away at the same place: by
 * likeness first, and what is left by position.
 */
final class Replacements {
  /** How alike two passages are at least, if one is a rewording of the other. */
  private static final double REWORDED = 0.5;

  private record Pair(String now, String before, double likeness) {}

  private final Map<String, String> earlier = new HashMap<>();

  Replacements(CopyText before, CopyText after) {
    for (LineDiff.Hunk hunk : LineDiff.hunks(before.statements(), after.statements())) {
      Set<String> gone = onlyIn(before, hunk.oldStart(), hunk.oldEnd(), after);
      Set<String> come = onlyIn(after, hunk.newStart(), hunk.newEnd(), before);
      if ((long) gone.size() * come.size() <= Limits.REWORDING_PAIRS) {
        pairByLikeness(come, gone);
      }
      pairByPosition(come, gone, Replacements::isCode);
      pairByPosition(come, gone, not(Replacements::isCode));
    }
  }

  Optional<String> of(String key) {
    return Optional.ofNullable(earlier.get(key));
  }

  private static Set<String> onlyIn(CopyText text, int start, int end, CopyText other) {
    return text.statements().subList(start, end).stream()
        .filter(not(other::has))
        .collect(toCollection(LinkedHashSet::new));
  }

  private void pairByLikeness(Set<String> come, Set<String> gone) {
    Map<String, Set<String>> words =
        Stream.concat(come.stream(), gone.stream()).collect(toMap(key -> key, Words::of));
    List<Pair> pairs =
        come.stream()
            .flatMap(
                now ->
                    gone.stream()
                        .map(
                            before ->
                                new Pair(
                                    now,
                                    before,
                                    Words.overlap(
                                        requireNonNull(words.get(now)),
                                        requireNonNull(words.get(before))))))
            .filter(pair -> pair.likeness >= REWORDED)
            .sorted(comparingDouble(pair -> -pair.likeness))
            .toList();
    for (Pair pair : pairs) {
      if (come.contains(pair.now) && gone.remove(pair.before)) {
        come.remove(pair.now);
        earlier.put(pair.now, pair.before);
      }
    }
  }

  private void pairByPosition(Set<String> come, Set<String> gone, Predicate<String> ofOneSort) {
    Iterator<String> before = gone.stream().filter(ofOneSort).iterator();
    come.stream()
        .filter(ofOneSort)
        .takeWhile(any -> before.hasNext())
        .forEachOrdered(now -> earlier.put(now, before.next()));
  }

  private static boolean isCode(String key) {
    return key.startsWith("```");
  }
}
