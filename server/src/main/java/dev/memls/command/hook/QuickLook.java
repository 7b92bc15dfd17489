package dev.memls.command.hook;

import dev.memls.memory.ledger.Ledger;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Tells without parsing anything that no memory speaks of a file, which is so after most tools. */
final class QuickLook {
  private static final int SHORTEST_NAME = 4;

  private QuickLook() {}

  /**
   * Whether the file may be memory, or some memory has its name, or between backticks a word of it
   * or of what the tool was given.
   */
  static boolean mayMatter(Path root, Collection<String> memory, Moment moment, String input) {
    String path = moment.path();
    if (memory.contains(path)
        || (moment.kind() == Moment.Kind.EDIT
            && (PathText.isMarkdown(path) || path.endsWith("rules") || path.startsWith(".")))) {
      return true;
    }
    if (Content.read(root.resolve(Ledger.FILE), Limits.MEMORY_FILE_BYTES)
        .text()
        .orElse("")
        .contains("\"" + path)) {
      return true;
    }
    Set<String> words =
        words(
            Content.read(root.resolve(path), Limits.SOURCE_FILE_BYTES).text().orElse("")
                + "\n"
                + (moment.kind() == Moment.Kind.EDIT ? input : ""));
    for (String file : memory) {
      String text = Content.read(root.resolve(file), Limits.MEMORY_FILE_BYTES).text().orElse("");
      if (text.contains(PathText.name(path)) || quotesAny(text, words)) {
        return true;
      }
    }
    return false;
  }

  /** A span with a slash is a path, whose words are no names. */
  private static boolean quotesAny(String text, Set<String> words) {
    for (int open = text.indexOf('`'), close = text.indexOf('`', open + 1);
        open >= 0 && close > 0; ) {
      String span = text.substring(open + 1, close);
      boolean isSpan = span.indexOf('\n') < 0 && !span.isEmpty();
      if (isSpan && span.indexOf('/') < 0 && !Collections.disjoint(words, words(span))) {
        return true;
      }
      open = isSpan ? text.indexOf('`', close + 1) : close;
      close = text.indexOf('`', open + 1);
    }
    return false;
  }

  static Set<String> words(String text) {
    var words = new HashSet<String>();
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length()
          || !(text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)))) {
        if (at - start >= SHORTEST_NAME) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }
}
