package dev.memls.mention;

import dev.memls.claim.Claim;
import dev.memls.text.Span;
import java.util.List;

/**
 * Text that may make a claim.
 *
 * @param readings what it may claim, likeliest first
 */
public record Mention(Span span, List<Claim> readings) {
  Mention(Span span, Claim only) {
    this(span, List.of(only));
  }

  Mention shift(int by) {
    return new Mention(span.shift(by), readings);
  }
}
