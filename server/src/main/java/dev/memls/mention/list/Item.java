package dev.memls.mention.list;

import dev.memls.claim.list.Member;
import dev.memls.code.CodeFiles;
import dev.memls.memory.Entry;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One name of a list.
 *
 * @param parent the folders that are written before the name
 * @param marked the name with those folders, and with its backticks or the like
 * @param passage for a line of a block, that line
 */
public record Item(
    String name, String parent, Span span, Span marked, boolean isCode, Entry passage) {
  /** A name with any folders before it, and any arguments or colon after it. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:(?:GET|POST|PUT|PATCH|DELETE) ++)?+[<@:]?([\\w./{}:@*+ -]*?[\\w}/*])(?:[(<=].*+|:| ?/?>)?");

  private static final int LONGEST = 200;

  /** Empty if the text of {@code inner} is no name. */
  static Optional<Item> of(Entry passage, Span inner, Span marked, boolean isCode) {
    Matcher found = NAME.matcher(passage.source(inner));
    if (inner.length() > LONGEST || !found.matches()) {
      return Optional.empty();
    }
    String written = found.group(1);
    boolean isRoute =
        written.startsWith("/") && (found.start(1) > 0 || written.matches(".*[{:].*|/api/.*"));
    int cut =
        isRoute || written.contains(" ") ? 0 : written.lastIndexOf('/', written.length() - 2) + 1;
    return Optional.of(
        new Item(
            written.substring(cut),
            PathText.join("", written.substring(0, cut)),
            new Span(found.start(1) + cut, found.end(1)).shift(inner.start()),
            marked,
            isCode,
            passage));
  }

  Item below(String folder) {
    return new Item(name, PathText.join("", folder + "/" + parent), span, marked, isCode, passage);
  }

  /** The same with one of its words as the name. */
  Item word(MatchResult word) {
    return new Item(word.group(), "", Span.of(word, 0).shift(span.start()), marked, true, passage);
  }

  boolean isPath() {
    return !parent.isEmpty() || name.endsWith("/") || CodeFiles.isSource(name);
  }

  public String key() {
    return Member.keyOf(name);
  }
}
