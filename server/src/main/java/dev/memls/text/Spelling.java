package dev.memls.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The closest candidate, if it is within about one slip in three letters or starts the same. */
  public static Optional<String> nearest(String word, Collection<String> candidates) {
    String best = null;
    int bestDistance = Math.max(1, Math.min(3, word.length() / 3)) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) < bestDistance) {
        int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        if (distance < bestDistance) {
          best = candidate;
          bestDistance = distance;
        }
      }
    }
    return Optional.ofNullable(best)
        .or(
            () ->
                candidates.stream()
                    .filter(
                        other ->
                            Math.min(word.length(), other.length()) >= 3
                                && (other.startsWith(word) || word.startsWith(other)))
                    .findFirst());
  }

  /** {@code Did you mean "x"?} after a space, or nothing. */
  public static String suggestion(String word, Collection<String> candidates) {
    return nearest(word, candidates).map(meant -> " Did you mean \"" + meant + "\"?").orElse("");
  }

  public static boolean isOneSlip(String word, String other) {
    return Math.abs(word.length() - other.length()) <= 1 && distance(word, other) == 1;
  }

  /** Edits between two words, where swapping neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
