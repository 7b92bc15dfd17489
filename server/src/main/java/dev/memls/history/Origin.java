package dev.memls.history;

/**
 * A commit that put a statement where it stood after that commit.
 *
 * @param commit HEAD for text that is not committed
 * @param sameWords whether the statement then read much as it does now
 */
public record Origin(String commit, Kind kind, boolean sameWords) {
  /** How surely the commit wrote it. */
  public enum Kind {
    COMMITTED,
    UNCOMMITTED,
    /** The history that is here ends at this commit, and the statement may be older. */
    CUT_OFF
  }
}
