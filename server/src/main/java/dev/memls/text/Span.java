package dev.memls.text;

import java.util.regex.MatchResult;

/** A run of text, from {@code start} up to but not including {@code end}. */
public record Span(int start, int end) {
  public static Span at(int offset) {
    return new Span(offset, offset);
  }

  public static Span of(MatchResult match, int group) {
    return new Span(match.start(group), match.end(group));
  }

  public int length() {
    return end - start;
  }

  public Span shift(int by) {
    return by == 0 ? this : new Span(start + by, end + by);
  }

  public boolean contains(int offset) {
    return start <= offset && offset < end;
  }

  public boolean contains(Span other) {
    return start <= other.start && other.end <= end;
  }

  /** Whether a cursor at {@code offset} is in the span or at either edge. */
  public boolean touches(int offset) {
    return start <= offset && offset <= end;
  }

  public boolean touches(Span other) {
    return start <= other.end && other.start <= end;
  }

  public boolean overlaps(Span other) {
    return start < other.end && other.start < end;
  }

  public String in(String text) {
    return text.substring(start, end);
  }
}
