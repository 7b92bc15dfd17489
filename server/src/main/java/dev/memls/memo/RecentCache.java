package dev.memls.memo;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Keeps the most recently used values, up to a total weight. */
public final class RecentCache<K, V> {
  private final LinkedHashMap<K, V> values = new LinkedHashMap<>(64, 0.75f, true);
  private final long mostWeight;
  private final ToIntFunction<V> weigher;
  private long weight;

  public RecentCache(long mostWeight, ToIntFunction<V> weigher) {
    this.mostWeight = mostWeight;
    this.weigher = weigher;
  }

  /** Two threads may both compute a value, so that neither waits. */
  public V get(K key, Supplier<V> compute) {
    return find(key).orElseGet(() -> keep(key, compute.get()));
  }

  public synchronized Optional<V> find(K key) {
    return Optional.ofNullable(values.get(key));
  }

  public synchronized V keep(K key, V value) {
    V replaced = values.put(key, value);
    weight += weigher.applyAsInt(value) - (replaced == null ? 0 : weigher.applyAsInt(replaced));
    for (Iterator<V> oldest = values.values().iterator(); weight > mostWeight; oldest.remove()) {
      weight -= weigher.applyAsInt(oldest.next());
    }
    return value;
  }
}
