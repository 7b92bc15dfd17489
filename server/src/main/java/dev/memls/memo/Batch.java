package dev.memls.memo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Work on many items that do not depend on each other. */
public final class Batch {
  /** Fewer items are done before another thread has started. */
  private static final int WORTH_SHARING = 2000;

  private Batch() {}

  public static boolean isShared(List<?> items) {
    return items.size() >= WORTH_SHARING;
  }

  /** The results in order. A long list is shared among the cores. */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (isShared(items)) {
      return items.parallelStream().map(work).toList();
    }
    var results = new ArrayList<R>(items.size());
    for (T item : items) {
      results.add(work.apply(item));
    }
    return results;
  }
}
