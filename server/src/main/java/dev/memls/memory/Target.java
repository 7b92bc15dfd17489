package dev.memls.memory;

/** The part of a file that a citation points at. */
public sealed interface Target {
  /** The file or folder itself. */
  record Whole() implements Target {}

  /** Counted from 1, both ends included, and as written: they may be zero or reversed. */
  record Lines(int first, int last) implements Target {
    public int count() {
      return last - first + 1;
    }

    public boolean overlaps(Lines other) {
      return first <= other.last && other.first <= last;
    }

    @Override
    public String toString() {
      return first == last ? String.valueOf(first) : first + "-" + last;
    }
  }

  /** A declaration, or in Markdown a section. */
  record Name(String name) implements Target {}
}
