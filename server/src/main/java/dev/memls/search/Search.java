package dev.memls.search;

import static java.util.Comparator.comparingDouble;

import dev.memls.memo.Lazy;
import dev.memls.memory.Format;
import dev.memls.text.Words;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Ranks facts for a text. */
public final class Search {
  /** How many of the best facts are given, unless more are wanted. */
  private static final int CANDIDATES = 100;

  /** By meaning alone, a fact below this cosine has nothing to do with the query. */
  private static final float RELATED = 0.55f;

  /** How many facts are given as the nearest, where none answers. */
  private static final int NEAREST = 3;

  private static final int LOADING_MILLIS = 10_000;
  private static final Lazy<Thread> LOADING = new Lazy<>(Search::startLoading);

  /** How to compare. */
  public enum Mode {
    HYBRID,
    WORDS,
    MEANING,
    SUBSTRING
  }

  /**
   * Facts, best first.
   *
   * @param nearest where no fact stands out, the few that come closest
   * @param complete false while vectors are being made, and words alone were used
   * @param withoutModel whether the model cannot load here, and words alone were used
   */
  public record Ranked(
      List<Fact> facts, List<Fact> nearest, boolean complete, boolean withoutModel) {
    public Ranked(List<Fact> facts, boolean complete, boolean withoutModel) {
      this(facts, List.of(), complete, withoutModel);
    }
  }

  private final MeaningIndex meanings;

  public Search(Path root, Indexing indexing) {
    this.meanings = new MeaningIndex(root, indexing);
  }

  /** Starts to load the model, so that the files can be read meanwhile. */
  public static void expect(Mode mode) {
    if (mode == Mode.HYBRID || mode == Mode.MEANING) {
      LOADING.get();
    }
  }

  private static Thread startLoading() {
    var thread = new Thread(Embedder::get, "memls-model");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** An exit in the middle of native code can crash, and leaves half a file in the cache. */
  public static void finishLoading() throws InterruptedException {
    for (Thread thread : LOADING.peek().stream().toList()) {
      thread.join(LOADING_MILLIS);
    }
  }

  /** With {@code wait}, the answer is complete however long that takes. */
  public Ranked find(
      Corpus corpus, String text, Mode mode, Predicate<Fact> eligible, int wanted, boolean wait) {
    List<Fact> facts = corpus.facts();
    if (mode == Mode.SUBSTRING || facts.isEmpty()) {
      String part = Words.oneLine(text).toLowerCase(Locale.ROOT);
      return new Ranked(
          facts.stream()
              .filter(
                  fact ->
                      eligible.test(fact)
                          && (fact.text() + " " + String.join(" ", fact.tags()))
                              .toLowerCase(Locale.ROOT)
                              .contains(part))
              .toList(),
          true,
          false);
    }
    expect(mode);
    WordIndex.Matches words = corpus.matches(text);
    boolean ready = mode == Mode.WORDS || meanings.prepare(corpus, wait);
    boolean wantsModel = mode != Mode.WORDS && ready;
    Optional<Embedder> model = wantsModel ? Embedder.get() : Optional.empty();
    IntPredicate allowed = i -> eligible.test(facts.get(i));
    int most = Math.max(CANDIDATES, wanted);
    float[] cosines =
        model
            .flatMap(embedder -> embedder.question(text))
            .map(question -> meanings.scores(corpus, question))
            .orElse(null);
    if (cosines == null) {
      float[] scores = mode == Mode.MEANING && model.isPresent() ? new float[0] : words.scores;
      return new Ranked(best(facts, scores, most, allowed), ready, wantsModel && model.isEmpty());
    }
    float[] scores = mode == Mode.HYBRID ? Relevance.of(cosines, words, allowed) : cosines;
    IntPredicate answers =
        mode == Mode.HYBRID
            ? Relevance.answers(scores, cosines, words)
            : i -> cosines[i] >= RELATED;
    List<Fact> found = best(facts, scores, most, answers.and(allowed));
    // A checkpoint's short keys are a little near to everything, and would crowd out the facts.
    IntPredicate lasting = allowed.and(i -> facts.get(i).file().format() != Format.CHECKPOINT);
    return new Ranked(
        found, found.isEmpty() ? best(facts, scores, NEAREST, lasting) : List.of(), ready, false);
  }

  /** Best first, and none that scores 0. Ties go to the earlier fact. */
  private static List<Fact> best(
      List<Fact> facts, float[] scores, int most, IntPredicate eligible) {
    Comparator<Integer> worstFirst =
        comparingDouble((Integer i) -> scores[i]).thenComparing(Comparator.reverseOrder());
    var best = new PriorityQueue<>(worstFirst);
    for (int i = 0; i < scores.length; i++) {
      if (scores[i] > (best.size() < most ? 0 : scores[best.element()]) && eligible.test(i)) {
        best.add(i);
        if (best.size() > most) {
          best.remove();
        }
      }
    }
    return best.stream().sorted(worstFirst.reversed()).map(facts::get).toList();
  }
}
