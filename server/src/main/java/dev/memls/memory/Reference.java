package dev.memls.memory;

import dev.memls.text.Span;

/**
 * A pointer from one memory file to another, in some tool's own syntax.
 *
 * @param span covers {@code name} alone
 */
public record Reference(Span span, Syntax syntax, String name) {
  /** The notations. Which of them mean anything in a file depends on the tool that reads it. */
  public enum Syntax {
    /** {@code [[name#part|label]]}. */
    WIKI,
    /** Serena's {@code mem:name}. */
    SERENA,
    /** Claude Code's {@code @path}. */
    IMPORT
  }

  Reference shift(int by) {
    return new Reference(span.shift(by), syntax, name);
  }
}
