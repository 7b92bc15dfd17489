package dev.memls.change.merge;

import dev.memls.git.LineDiff;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A place at which the changes of both sides meet or touch, which git calls a conflict. */
record Overlap(Version.Part base, Version.Part ours, Version.Part theirs) {

  static List<Overlap> all(Version base, Version ours, Version theirs) {
    var own = new Changes(base.changesTo(ours));
    var other = new Changes(base.changesTo(theirs));
    var overlaps = new ArrayList<Overlap>();
    while (!own.left.isEmpty() && !other.left.isEmpty()) {
      int start = Math.min(own.left.element().oldStart(), other.left.element().oldStart());
      int ownStart = start + own.shift;
      int otherStart = start + other.shift;
      int ownCount = own.left.size();
      int otherCount = other.left.size();
      int end = start;
      while (own.touches(end) || other.touches(end)) {
        end = Math.max(end, (own.touches(end) ? own : other).take());
      }
      if (own.left.size() < ownCount && other.left.size() < otherCount) {
        overlaps.add(
            new Overlap(
                new Version.Part(base, start, end),
                new Version.Part(ours, ownStart, end + own.shift),
                new Version.Part(theirs, otherStart, end + other.shift)));
      }
    }
    return overlaps;
  }

  /** One side's changes that are still to come, and by how much the earlier ones shifted it. */
  private static final class Changes {
    final Deque<LineDiff.Hunk> left;
    int shift;

    Changes(List<LineDiff.Hunk> hunks) {
      left = new ArrayDeque<>(hunks);
    }

    boolean touches(int index) {
      return !left.isEmpty() && left.element().oldStart() <= index;
    }

    /** Returns where the change ends in the base. */
    int take() {
      LineDiff.Hunk hunk = left.remove();
      shift = hunk.newEnd() - hunk.oldEnd();
      return hunk.oldEnd();
    }
  }
}
