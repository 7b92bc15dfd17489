package dev.memls.search;

/**
 * How a front end wants texts embedded.
 *
 * @param background whether a query answers from words meanwhile, instead of waiting
 */
public record Indexing(boolean background, Progress progress) {
  public static final Indexing SILENT = new Indexing(false, (done, total) -> {});

  /** Told after each text. The last call has {@code done == total}. */
  public interface Progress {
    void report(int done, int total);
  }
}
