package dev.memls.claim;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.text.Words;

/** What became of cited code, from best to worst. */
public enum Status {
  CURRENT,
  UNVERIFIED,
  MOVED,
  CHANGED,
  MISSING;

  /** Whether someone has to look before the fact can be believed. */
  public boolean needsReview() {
    return this == CHANGED || this == MISSING;
  }

  public boolean isDrift() {
    return this == MOVED || needsReview();
  }

  @JsonValue
  @Override
  public String toString() {
    return Words.hyphenated(this);
  }
}
