package dev.memls.memo;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed once, on first need, by whichever thread asks first. */
public final class Lazy<T> {
  /** Dropped once it has run, since it may hold on to much more than the value does. */
  private @Nullable Supplier<T> source;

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
      known = requireNonNull(source).get();
      source = null;
      value = known;
    }
    return known;
  }

  /** The value if it is computed already. This never waits. */
  public Optional<T> peek() {
    return Optional.ofNullable(value);
  }
}
