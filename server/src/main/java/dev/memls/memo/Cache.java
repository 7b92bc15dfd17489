package dev.memls.memo;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Values that are each computed once. A caller waits only for the key that it asks for. */
public final class Cache<K, V> {
  private final Map<K, Lazy<V>> values = new ConcurrentHashMap<>();

  public V get(K key, Supplier<V> compute) {
    return values.computeIfAbsent(key, absent -> new Lazy<>(compute)).get();
  }

  /** The value if it is computed already. This never waits. */
  public Optional<V> peek(K key) {
    return Optional.ofNullable(values.get(key)).flatMap(Lazy::peek);
  }
}
