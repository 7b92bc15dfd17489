package dev.memls.memory;

import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the tags at the start of a bullet from the raw source, where Markdown would see links. */
final class TagReader {
  private static final int LONGEST = 100;
  private static final Pattern LABEL = Pattern.compile("[A-Za-z][\\w-]*+(?: ?[:=].*)?|:[\\w-]*+");
  private static final Pattern FOREIGN = Pattern.compile("[a-z]++:[a-z][\\w-]*+");

  private TagReader() {}

  static boolean isCheckbox(String source, int start, int end) {
    return start + 3 <= end
        && source.charAt(start) == '['
        && " xX".indexOf(source.charAt(start + 1)) >= 0
        && source.charAt(start + 2) == ']'
        && (start + 3 == end || Character.isWhitespace(source.charAt(start + 3)));
  }

  /**
   * Brackets also hold dates, links and notes such as {@code [WIP]}. So a run of them is tags only
   * if one surely is, and a label without a colon only where the entry would otherwise lack a tag.
   */
  static List<Tag> read(String source, int start, int end) {
    List<Tag> tags = labels(source, start, end);
    boolean kind = false;
    boolean relevance = false;
    for (Tag tag : tags) {
      kind |= tag.isKind();
      relevance |= tag.isRelevance();
    }
    if (!kind
        && !relevance
        && tags.stream().noneMatch(tag -> FOREIGN.matcher(tag.text()).matches())) {
      return List.of();
    }
    int count = tags.size();
    while (kind
        && relevance
        && tags.get(count - 1).text().indexOf(':') < 0
        && tags.get(count - 1).namespace().isEmpty()) {
      count--;
    }
    return List.copyOf(tags.subList(0, count));
  }

  private static List<Tag> labels(String source, int start, int end) {
    var tags = new ArrayList<Tag>();
    int at = start;
    while (at < end && source.charAt(at) == '[') {
      int close = at + 1;
      while (close < end && close - at <= LONGEST && "[]\r\n".indexOf(source.charAt(close)) < 0) {
        close++;
      }
      if (close == end || source.charAt(close) != ']') {
        break;
      }
      var tag = new Tag(new Span(at, close + 1), source.substring(at + 1, close));
      boolean link = source.startsWith("(", close + 1);
      if (link
          ? !tag.isWellFormed()
          : !(Tag.NAMESPACES.containsKey(tag.namespace()) || LABEL.matcher(tag.text()).matches())) {
        break;
      }
      tags.add(tag);
      at = close + 1;
      while (at < end && Character.isWhitespace(source.charAt(at))) {
        at++;
      }
    }
    return tags;
  }
}
