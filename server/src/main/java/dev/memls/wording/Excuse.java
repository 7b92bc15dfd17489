package dev.memls.wording;

/** A cue that fired, and the words by which it did. */
public record Excuse(Cue cue, String words) {
  /** Such as: past ("removed"). */
  public String describe() {
    return "%s (\"%s\")".formatted(cue.kind(), words.strip());
  }
}
