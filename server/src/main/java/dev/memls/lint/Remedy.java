package dev.memls.lint;

/** A way to settle a finding that takes a command, and is no plain edit. */
public enum Remedy {
  /** Look at how the cited code changed. */
  REVIEW,
  /** Say in the ledger that it still holds. */
  CONFIRM,
  /** Move the entry to the archive. */
  RETIRE,
  STAMP_MAP,
  /** Make one text of the copies. */
  UNIFY
}
