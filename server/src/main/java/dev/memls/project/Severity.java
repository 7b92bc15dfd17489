package dev.memls.project;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.text.Words;

/** How much a finding matters. */
public enum Severity {
  ERROR,
  WARNING,
  INFO,
  OFF;

  @JsonValue
  @Override
  public String toString() {
    return Words.hyphenated(this);
  }
}
