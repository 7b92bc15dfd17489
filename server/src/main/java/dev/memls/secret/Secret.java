package dev.memls.secret;

import dev.memls.text.Span;

/**
 * Where a secret stands. It never holds the value, so it is safe to show.
 *
 * @param label what it is, such as "GitHub token"
 */
public record Secret(Span span, String label, Sign sign) {
  /** What shows it to be a secret, weakest first. */
  public enum Sign {
    /** The armour of a private key, without the whole key. */
    FRAGMENT,
    /** Its name or its place, which a sample has too. */
    CONTEXT,
    /** A provider's token format, or a whole private key. */
    FORMAT
  }

  Secret(Span span, String label) {
    this(span, label, Sign.CONTEXT);
  }
}
