package dev.memls.search;

import dev.memls.memo.Lazy;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** The vectors of one project's facts. */
final class MeaningIndex {
  /** Up to this many texts are embedded while the query waits, even by a server. */
  private static final int MOST_IN_FOREGROUND = 32;

  private final Indexing indexing;
  private final Lazy<VectorCache> cache;
  private final AtomicBoolean working = new AtomicBoolean();

  /** Set once the model has failed to load, so that nobody waits for it. */
  private volatile boolean modelFailed;

  MeaningIndex(Path root, Indexing indexing) {
    this.indexing = indexing;
    this.cache = new Lazy<>(() -> new VectorCache(root));
  }

  /** Whether every fact has its vector. If not, they are being made in the background. */
  boolean prepare(Corpus corpus, boolean wait) {
    List<UUID> keys = corpus.keys();
    int[] missing =
        IntStream.range(0, keys.size()).filter(i -> cache.get().get(keys.get(i)) == null).toArray();
    if (wait || modelFailed || !indexing.background() || missing.length <= MOST_IN_FOREGROUND) {
      embed(corpus, missing, missing.length > MOST_IN_FOREGROUND ? indexing : Indexing.SILENT);
      return true;
    }
    if (!working.getAndSet(true)) {
      var thread =
          new Thread(
              () -> {
                try {
                  embed(corpus, missing, indexing);
                  modelFailed = Embedder.get().isEmpty();
                } finally {
                  working.set(false);
                }
              },
              "memls-embedding");
      thread.setDaemon(true);
      thread.start();
    }
    return false;
  }

  private void embed(Corpus corpus, int[] missing, Indexing watcher) {
    for (int done = 0; done < missing.length && Embedder.get().isPresent(); done++) {
      UUID key = corpus.keys().get(missing[done]);
      if (cache.get().get(key) == null) {
        cache
            .get()
            .put(
                key,
                Embedder.get().orElseThrow().passage(corpus.facts().get(missing[done]).text()));
      }
      watcher.progress().report(done + 1, missing.length);
    }
    if (missing.length > 0) {
      cache.get().trimTo(corpus.keys());
    }
  }

  /** Each fact's cosine with a question. */
  float[] scores(Corpus corpus, Vector question) {
    List<UUID> keys = corpus.keys();
    VectorCache vectors = cache.get();
    float[] scores = new float[keys.size()];
    for (int i = 0; i < scores.length; i++) {
      Vector vector = vectors.get(keys.get(i));
      scores[i] = vector == null ? 0 : vector.cosine(question);
    }
    return scores;
  }
}
