package dev.memls.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.platform.Failure;
import dev.memls.text.Sha256;
import dev.memls.verdict.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The token for the code that a review showed: one hash for each citation or claim in doubt. It
 * holds while that code only moves, and when the fact is reworded.
 */
public final class Seen {
  public static final String HELP =
      "The \"seen\" that review or audit gave; several are joined by commas. Refuse if the code has changed since.";

  private static final String AGAIN =
      " Nothing was changed. \"memls review\" shows it as it is now.";

  private Seen() {}

  public static String of(List<Verdict> mentions) {
    return mentions.stream().map(Seen::hash).distinct().collect(joining("-"));
  }

  private static String hash(Verdict mention) {
    return ofState(mention.state());
  }

  /** For code that no verdict is about, such as what an audit showed beside a passage. */
  public static String ofState(String state) {
    return Sha256.of(state).substring(0, 8);
  }

  /**
   * Refuses unless all that was shown is still so, and all that is vouched for was shown.
   *
   * @param all the citations and stale claims of the entries
   * @param vouched those that are about to be confirmed
   * @param others further tokens that may have been shown
   */
  public static void require(
      String token, List<Verdict> all, List<Verdict> vouched, Supplier<Stream<String>> others) {
    if (!token.strip().matches("[0-9a-f]{8}(?:[-,] ?[0-9a-f]{8})*+")) {
      throw Failure.refused(
          "--seen takes the \"seen\" that \"memls review\" gives for the entry, such as 1f3a9c2e. Nothing was changed.");
    }
    Set<String> shown = Stream.of(token.strip().split("[-,] ?", -1)).collect(toSet());
    for (Verdict mention : vouched) {
      if (mention.status().needsReview() && !shown.contains(hash(mention))) {
        throw Failure.refused(
            "The code of %s, at %s, is not what the review showed.%s"
                .formatted(mention.text(), mention.file().address(mention.entry()), AGAIN));
      }
    }
    Set<String> rest = new HashSet<>(shown);
    all.stream().map(Seen::hash).forEach(rest::remove);
    if (!rest.isEmpty() && !others.get().collect(toSet()).containsAll(rest)) {
      throw Failure.refused("The code is no longer what the review showed." + AGAIN);
    }
  }
}
