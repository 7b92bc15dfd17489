package dev.memls.change.undo;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.git.LineDiff;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Where the pieces of a file, and the gaps between them, are in a later version of it. */
final class Alignment {
  /** Ways to find a gap whose neighbours have changed, the likeliest first. */
  enum Way {
    /** Ahead of what was added there later. */
    EARLY,
    /** Behind it. */
    LATE,
    /** Behind the nearest piece above it, wherever that has moved. */
    MOVED
  }

  private final List<Piece> then;
  private final List<Piece> now;
  private final List<LineDiff.Hunk> hunks;
  private final Map<String, List<Integer>> thenByKey;
  private final Map<String, List<Integer>> nowByKey;

  Alignment(List<Piece> then, List<Piece> now) {
    this.then = then;
    this.now = now;
    this.hunks =
        LineDiff.hunks(
            then.stream().map(Piece::key).toList(), now.stream().map(Piece::key).toList());
    this.thenByKey = byKey(then);
    this.nowByKey = byKey(now);
  }

  private static Map<String, List<Integer>> byKey(List<Piece> pieces) {
    return IntStream.range(0, pieces.size()).boxed().collect(groupingBy(i -> pieces.get(i).key()));
  }

  /** How many more pieces have this key than had it then. */
  int gained(String key) {
    return nowByKey.getOrDefault(key, List.of()).size()
        - thenByKey.getOrDefault(key, List.of()).size();
  }

  /** The index now of a piece that says what it did: in its place, or moved and without a twin. */
  OptionalInt find(int index) {
    if (hunks.stream().noneMatch(hunk -> hunk.oldStart() <= index && index < hunk.oldEnd())) {
      return OptionalInt.of(index + shiftAt(index));
    }
    Piece piece = then.get(index);
    List<Integer> same = nowByKey.getOrDefault(piece.key(), List.of());
    return same.size() == 1 && gained(piece.key()) == 0 && !piece.isBlank()
        ? OptionalInt.of(same.get(0))
        : OptionalInt.empty();
  }

  private int shiftAt(int index) {
    return hunks.stream()
        .filter(hunk -> hunk.oldEnd() <= index)
        .reduce((earlier, later) -> later)
        .map(hunk -> hunk.newEnd() - hunk.oldEnd())
        .orElse(0);
  }

  /** The gap now that was ahead of piece {@code index}, for something with this indent. */
  int gap(int index, int indent, Way way) {
    int gap = way == Way.MOVED ? behindNeighbour(index) : inPlace(index, way);
    // What is nested deeper belongs to the piece above, and must not change its parent.
    for (int i = gap;
        i < now.size() && (now.get(i).isBlank() || now.get(i).indent() > indent);
        i++) {
      gap = now.get(i).isBlank() ? gap : i + 1;
    }
    return gap;
  }

  private int inPlace(int index, Way way) {
    return hunks.stream()
        .filter(hunk -> hunk.oldStart() <= index && index <= hunk.oldEnd())
        .findFirst()
        .map(
            hunk ->
                way == Way.EARLY
                    ? Math.min(hunk.newEnd(), hunk.newStart() + index - hunk.oldStart())
                    : Math.max(hunk.newStart(), hunk.newEnd() - (hunk.oldEnd() - index)))
        .orElseGet(() -> index + shiftAt(index));
  }

  private int behindNeighbour(int index) {
    for (int above = index - 1; above >= 0; above--) {
      OptionalInt found = then.get(above).isBlank() ? OptionalInt.empty() : find(above);
      if (found.isPresent()) {
        int gap = found.getAsInt() + 1;
        boolean wasApart = above + 1 < index && then.get(above + 1).isBlank();
        return wasApart && gap < now.size() && now.get(gap).isBlank() ? gap + 1 : gap;
      }
    }
    return now.size();
  }
}
