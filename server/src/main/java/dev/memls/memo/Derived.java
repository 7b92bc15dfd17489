package dev.memls.memo;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is worked out from something that does not change, such as a snapshot, by the type of the
 * result. It is kept with that thing and goes with it, so it cannot be out of date.
 */
public final class Derived {
  /** Every passage has one of these with a value or two, so it is a chain and no map. */
  private record Link(Class<?> type, Lazy<?> value, @Nullable Link next) {}

  private volatile @Nullable Link first;

  public <T> T get(Class<T> type, Supplier<T> compute) {
    Link known = find(type);
    return type.cast((known != null ? known : add(type, compute)).value.get());
  }

  private @Nullable Link find(Class<?> type) {
    Link link = first;
    while (link != null && link.type != type) {
      link = link.next;
    }
    return link;
  }

  private synchronized Link add(Class<?> type, Supplier<?> compute) {
    Link link = find(type);
    if (link == null) {
      link = new Link(type, new Lazy<>(compute), first);
      first = link;
    }
    return link;
  }
}
