package dev.memls.memo;

import java.util.function.Supplier;

/**
 * What is worked out from something that does not change, such as a snapshot, by the type of the
 * result. It is kept with that thing and goes with it, so it cannot be out of date.
 */
public final class Derived {
  private final Cache<Class<?>, Object> values = new Cache<>();

  public <T> T get(Class<T> type, Supplier<T> compute) {
    return type.cast(values.get(type, compute::get));
  }
}
