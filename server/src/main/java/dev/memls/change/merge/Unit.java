package dev.memls.change.merge;

import dev.memls.memory.Entry;
import dev.memls.text.Span;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a merge takes or leaves whole: one passage with any ignore comment above it, or one other
 * line.
 *
 * @param span its lines, without the last line break
 * @param opener what stands before a list item's words, such as {@code " - "}; else its indentation
 */
record Unit(Span span, String text, String opener, @Nullable Entry entry) {
  private static final int HEADING_LEVELS = 7;
  private static final Pattern UNORDERED = Pattern.compile("[ \\t]*+[-*+][ \\t]++");

  boolean is(Entry.Shape shape) {
    return entry != null && entry.shape() == shape;
  }

  boolean isBlank() {
    return text.isBlank();
  }

  boolean isComment() {
    return entry == null && text.stripLeading().startsWith("<!--");
  }

  /** Whether it is an item of a list or a row of a table. */
  boolean isItem() {
    return is(Entry.Shape.BULLET) || is(Entry.Shape.CHECKBOX) || is(Entry.Shape.ROW);
  }

  boolean isUnorderedBullet() {
    return isItem() && UNORDERED.matcher(opener).matches();
  }

  int indent() {
    return opener.length() - opener.stripLeading().length();
  }

  /** A unit holds those after it that have a higher level. */
  int level() {
    return entry != null && is(Entry.Shape.HEADING) ? entry.depth() - HEADING_LEVELS : indent();
  }

  /** Equal for one statement, wherever it stands and however it is numbered or pinned. */
  String wording() {
    return entry == null ? text.strip() : Entry.plain(entry.text());
  }
}
