package dev.memls;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed once, on first need, by whichever thread asks first. */
public final class Lazy<T> {
  private final Supplier<T> source;
  private volatile @Nullable T value;

  public Lazy(Supplier<T> source) {
    this.source = source;
  }

  public T get() {
    T known = value;
    return known != null ? known : compute();
  }

  private synchronized T compute() {
    T known = value;
    if (known == null) {
      known = source.get();
      value = known;
    }
    return known;
  }
}
