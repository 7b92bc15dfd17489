package dev.memls.secret;

import dev.memls.text.Span;

/**
 * Where a secret stands. It never holds the value, so it is safe to show.
 *
 * @param label what it is, such as "GitHub token"
 */
public record Secret(Span span, String label) {}
