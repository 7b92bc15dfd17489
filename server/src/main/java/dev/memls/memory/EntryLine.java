package dev.memls.memory;

import static java.util.stream.Collectors.joining;

import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes an entry so that it reads back as the same tags, fact and fields, whatever the fact holds.
 */
public final class EntryLine {
  private static final Pattern ESCAPED_COMMENT = Pattern.compile("(?<!\\\\)(\\\\++)<!--");

  private EntryLine() {}

  /** What follows the list marker. Tags and the values of fields must be plain words. */
  public static String body(List<String> tags, String fact, Map<String, String> fields) {
    String prefix = tags(tags);
    String line = Words.oneLine(fact);
    return prefix
        + (readsBack(prefix, tags.size(), line) ? line : escape(line))
        + (fields.isEmpty() ? "" : " " + comment(fields));
  }

  /** Each in brackets, with a space after it. */
  public static String tags(List<String> tags) {
    return tags.stream().map(tag -> "[" + tag + "] ").collect(joining());
  }

  /** The closing comment. */
  public static String comment(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + ": " + field.getValue())
        .collect(joining("; ", "<!-- ", " -->"));
  }

  /** OpenCaw takes any leading brackets for a tag, so they never stand bare. */
  private static boolean readsBack(String prefix, int tags, String fact) {
    Document document = Document.parse("- " + prefix + fact + " <!-- id: probe -->");
    List<Entry> passages = document.passages();
    return !fact.matches("\\[[^\\[\\]]*+](?!\\().*")
        && passages.size() == 1
        && document.comments().size() == 1
        && passages.get(0).shape() == Entry.Shape.BULLET
        && passages.get(0).depth() == 0
        && passages.get(0).tags().size() == tags
        && passages.get(0).text().equals(fact);
  }

  private static String escape(String fact) {
    return fact.replaceAll("(?<!\\\\)(\\\\*+)<!--", "$1$1\\\\<!--")
        .replaceFirst("^(\\d*+)(?!\\\\++<!--)(\\p{Punct})", "$1\\\\$2");
  }

  /**
   * Undoes {@link #escape}: a backslash before a comment, or before punctuation that starts the
   * fact.
   */
  static String unescape(String written) {
    if (written.indexOf('\\') < 0) {
      return written;
    }
    String fact = written.replaceFirst("^(\\d*+)(?!\\\\++<!--)\\\\(\\p{Punct})", "$1$2");
    return ESCAPED_COMMENT
        .matcher(fact)
        .replaceAll(escaped -> "\\\\".repeat(escaped.group(1).length() / 2) + "<!--");
  }
}
