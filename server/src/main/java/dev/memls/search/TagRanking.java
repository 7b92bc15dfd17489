package dev.memls.search;

import static java.util.Comparator.comparingInt;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** OpenCaw's order for a query by tags. */
public final class TagRanking {
  /** Which entries a query's tags select. */
  public enum Match {
    /** Those with a wanted tag, most wanted tags first. */
    RANKED,
    /** The same, in file order. */
    ANY,
    /** Those with every wanted tag. */
    ALL
  }

  private TagRanking() {}

  /**
   * The matches, without the {@code scope:core} entries that go before them all. Ties stay in file
   * order.
   */
  public static List<Fact> rank(List<Fact> facts, Set<String> wanted, Match match) {
    Stream<Fact> matches =
        facts.stream()
            .filter(
                fact -> !fact.tags().isEmpty() && selects(fact, wanted, match) && !fact.isCore());
    return (match == Match.RANKED && wanted.size() > 1
            ? matches.sorted(comparingInt(fact -> -score(fact, wanted)))
            : matches)
        .toList();
  }

  public static boolean selects(Fact fact, Set<String> wanted, Match match) {
    return wanted.isEmpty() || score(fact, wanted) >= (match == Match.ALL ? wanted.size() : 1);
  }

  private static int score(Fact fact, Set<String> wanted) {
    int score = 0;
    for (String tag : fact.governingTags()) {
      score += wanted.contains(tag) ? 1 : 0;
    }
    return score;
  }
}
