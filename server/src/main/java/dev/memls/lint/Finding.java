package dev.memls.lint;

import dev.memls.project.Severity;
import dev.memls.text.Span;

/** A fault at one place in a file. */
public record Finding(Rule rule, Severity severity, Span span, String message) {
  public Finding at(Span other) {
    return new Finding(rule, severity, other, message);
  }

  Finding as(Severity other) {
    return new Finding(rule, other, span, message);
  }
}
