package dev.memls.change.merge;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The second safe shape: the sides reword different, neighbouring items, and every item stays in
 * its place. Where both changed one, {@link Pins} must account for the difference.
 */
final class Rewordings {
  private Rewordings() {}

  static Optional<List<String>> merge(Overlap overlap, Pins pins) {
    int count = overlap.base().units().size();
    if (count == 0
        || overlap.ours().units().size() != count
        || overlap.theirs().units().size() != count) {
      return Optional.empty();
    }
    var lines = new ArrayList<String>();
    for (int i = 0; i < count; i++) {
      Unit old = overlap.base().units().get(i);
      Unit own = overlap.ours().units().get(i);
      Unit other = overlap.theirs().units().get(i);
      Optional<String> merged =
          pins.merge(old, own, other)
              .or(() -> rewording(old, own, other))
              .or(() -> rewording(old, other, own));
      if (merged.isEmpty()) {
        return Optional.empty();
      }
      lines.add(merged.get());
    }
    return Optional.of(lines);
  }

  private static Optional<String> rewording(Unit old, Unit kept, Unit now) {
    boolean sameItem = old.isItem() && now.isItem() && old.opener().equals(now.opener());
    return Optional.of(now.text()).filter(text -> sameItem && kept.text().equals(old.text()));
  }
}
