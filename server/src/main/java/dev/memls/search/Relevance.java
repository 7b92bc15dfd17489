package dev.memls.search;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Scores facts by meaning and words together, and tells which of them answer. The figures were
 * tuned on half of bench/questions.tsv.
 */
final class Relevance {

  /** What a point of BM25 adds to a cosine. */
  private static final float WORD_WEIGHT = 0.025f;

  /** What the best score must reach, less half the usual cosine, for there to be an answer. */
  private static final double ANSWERS = 0.384;

  /** The cosine of unrelated texts, and how many facts it takes to outweigh that guess. */
  private static final double UNRELATED = 0.5;

  private static final int PRIOR_FACTS = 10;

  /** A query of so few words is no question: who types it wants the facts that have one. */
  private static final int KEYWORDS = 2;

  private Relevance() {}

  /** A fact that is not eligible scores 0. */
  static float[] of(float[] cosines, WordIndex.Matches words, IntPredicate eligible) {
    float[] scores = new float[cosines.length];
    for (int i = 0; i < scores.length; i++) {
      scores[i] = eligible.test(i) ? cosines[i] + WORD_WEIGHT * words.scores[i] : 0;
    }
    return scores;
  }

  /** A fact answers if it is nearer to the best one than to the usual one, or has every word. */
  static IntPredicate answers(float[] scores, float[] cosines, WordIndex.Matches words) {
    double sum = UNRELATED * PRIOR_FACTS;
    double best = 0;
    for (int i = 0; i < scores.length; i++) {
      sum += cosines[i];
      best = Math.max(best, scores[i]);
    }
    double usual = sum / (scores.length + PRIOR_FACTS);
    boolean answered =
        best - usual / 2 > ANSWERS || (words.words <= KEYWORDS && hasWord(scores, words, best));
    double least = answered ? Math.min(best, (best + usual) / 2) : Double.MAX_VALUE;
    return i -> scores[i] >= least || words.withEveryWord.get(i);
  }

  private static boolean hasWord(float[] scores, WordIndex.Matches words, double best) {
    return IntStream.range(0, scores.length)
        .anyMatch(i -> scores[i] == best && words.scores[i] > 0);
  }
}
