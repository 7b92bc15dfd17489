package dev.memls.secret;

import static java.util.Comparator.comparingInt;

import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Finds and masks secrets. Every finding, hover, result and log line that may hold one passes
 * through here.
 */
public final class Secrets {
  /** What stands in a file where a secret was removed. */
  public static final String REDACTED = "<redacted>";

  private static final char MASK = '•';

  private Secrets() {}

  /** The secrets in a text, in order and without overlaps. */
  public static List<Secret> find(String text) {
    var found = new ArrayList<Secret>();

    TokenShapes.find(text, found);
    Credentials.find(text, found);
    // What is cut short opens nothing.
    found.removeIf(
        secret ->
            text.startsWith("...", secret.span().end())
                || text.startsWith("…", secret.span().end()));
    PrivateKeys.find(text, found);
    return found.size() < 2 ? found : merged(found);
  }

  /** Merges overlapping matches under the label of the first, which is the most specific. */
  private static List<Secret> merged(List<Secret> found) {
    found.sort(comparingInt(secret -> secret.span().start()));
    var merged = new ArrayDeque<Secret>();
    for (Secret secret : found) {
      Secret last = merged.peekLast();
      if (last != null && last.span().overlaps(secret.span())) {
        merged.removeLast();
        merged.add(
            new Secret(
                new Span(last.span().start(), Math.max(last.span().end(), secret.span().end())),
                last.label(),
                Collections.max(List.of(last.sign(), secret.sign()))));
      } else {
        merged.add(secret);
      }
    }
    return List.copyOf(merged);
  }

  /** The text with its secrets as dots. Lengths and line breaks stay, so offsets still hold. */
  public static String mask(String text) {
    List<Secret> secrets = find(text);
    if (secrets.isEmpty()) {
      return text;
    }
    char[] masked = text.toCharArray();
    for (Secret secret : secrets) {
      for (int i = secret.span().start(); i < secret.span().end(); i++) {
        masked[i] = masked[i] == '\n' || masked[i] == '\r' ? masked[i] : MASK;
      }
    }
    return new String(masked);
  }

  /** The text with {@link #REDACTED} for each secret, for writing to a file. */
  public static String redact(String text) {
    return Edit.apply(
        text, find(text).stream().map(secret -> new Edit(secret.span(), REDACTED)).toList());
  }
}
