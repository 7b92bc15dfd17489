package dev.memls.text;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Replaces one span of a text. */
public record Edit(Span span, String replacement) {
  public static Edit insert(int offset, String text) {
    return new Edit(Span.at(offset), text);
  }

  public static Edit delete(Span span) {
    return new Edit(span, "");
  }

  /** The one smallest edit that turns {@code before} into {@code after}. */
  public static Edit between(String before, String after) {
    int most = Math.min(before.length(), after.length());
    int prefix = 0;
    while (prefix < most && before.charAt(prefix) == after.charAt(prefix)) {
      prefix++;
    }
    while (splitsPair(before, prefix) || splitsPair(after, prefix)) {
      prefix--;
    }
    int suffix = 0;
    while (suffix < most - prefix
        && before.charAt(before.length() - 1 - suffix)
            == after.charAt(after.length() - 1 - suffix)) {
      suffix++;
    }
    while (suffix > 0
        && (splitsPair(before, before.length() - suffix)
            || splitsPair(after, after.length() - suffix))) {
      suffix--;
    }
    return new Edit(
        new Span(prefix, before.length() - suffix),
        after.substring(prefix, after.length() - suffix));
  }

  /** No editor position lies inside a CRLF or a surrogate pair. */
  private static boolean splitsPair(String text, int offset) {
    return offset > 0
        && offset < text.length()
        && (text.startsWith("\r\n", offset - 1)
            || Character.isSurrogatePair(text.charAt(offset - 1), text.charAt(offset)));
  }

  public Edit shift(int by) {
    return new Edit(span.shift(by), replacement);
  }

  /** Where a span lies after this edit; empty if the edit cuts into it. */
  public Optional<Span> carry(Span other) {
    if (other.end() <= span.start()) {
      return Optional.of(other);
    }
    return other.start() >= span.end()
        ? Optional.of(other.shift(replacement.length() - span.length()))
        : Optional.empty();
  }

  /** The edits in text order, without any that overlaps an earlier one. */
  public static List<Edit> disjoint(Collection<Edit> edits) {
    var kept = new ArrayList<Edit>();
    int reached = 0;
    for (Edit edit :
        edits.stream()
            .distinct()
            .sorted(comparingInt((Edit e) -> e.span.start()).thenComparingInt(e -> e.span.end()))
            .toList()) {
      if (edit.span.start() >= reached) {
        kept.add(edit);
        reached = edit.span.end();
      }
    }
    return kept;
  }

  /** Applies the {@linkplain #disjoint disjoint} edits, all given in offsets of {@code text}. */
  public static String apply(String text, Collection<Edit> edits) {
    // Joining copies in bulk, and appending a range to a builder goes by characters.
    var pieces = new ArrayList<String>();
    int copied = 0;
    for (Edit edit : edits.size() == 1 ? edits : disjoint(edits)) {
      pieces.add(text.substring(copied, edit.span.start()));
      pieces.add(edit.replacement);
      copied = edit.span.end();
    }
    pieces.add(text.substring(copied));
    return String.join("", pieces);
  }
}
