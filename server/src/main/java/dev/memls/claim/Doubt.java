package dev.memls.claim;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.text.Words;

/** How likely it is that a change to cited code made its fact false, from most to least. */
public enum Doubt {
  /** A term of the fact is gone from the code, or the code itself is. */
  HIGH,
  /** A changed line holds a term, a constant or the nesting changed, or the terms cannot tell. */
  MEDIUM,
  LOW;

  @JsonValue
  @Override
  public String toString() {
    return Words.hyphenated(this);
  }
}
