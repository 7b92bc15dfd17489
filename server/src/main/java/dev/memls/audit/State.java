package dev.memls.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.text.Words;

/** How far a passage can be believed, from least to most. */
public enum State {
  /** A rule proves it wrong. */
  STALE,
  /** It was verified, and its evidence has changed since. */
  REOPENED,
  /** Nobody has vouched for these words. That its names exist does not verify it. */
  UNVERIFIED,
  VERIFIED,
  /** Someone said that no code can make it false. */
  INSTRUCTION;

  public boolean needsWork() {
    return compareTo(VERIFIED) < 0;
  }

  @JsonValue
  @Override
  public String toString() {
    return Words.hyphenated(this);
  }
}
