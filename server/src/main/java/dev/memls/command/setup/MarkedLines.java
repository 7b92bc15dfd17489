package dev.memls.command.setup;

import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that memls keeps in a file whose comments start with {@code #}. */
final class MarkedLines {
  private static final String FIRST = "# memls: \"memls setup --remove\" takes these lines out";
  private static final String LAST = "# memls: end";
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^" + Pattern.quote(FIRST) + "\\R(.*?)^" + LAST + "$\\R?");

  private MarkedLines() {}

  static List<String> in(String text) {
    Matcher block = BLOCK.matcher(text);
    return block.find() ? block.group(1).lines().toList() : List.of();
  }

  /** In place of those that are there, else at the end. With no lines, the marks go too. */
  static String with(String text, List<String> lines) {
    return with(text, lines, text.length());
  }

  /** The same with new marks at {@code offset}, which starts a line or ends the text. */
  static String with(String text, List<String> lines, int offset) {
    Matcher old = BLOCK.matcher(text);
    if (lines.isEmpty()) {
      return old.replaceFirst("");
    }
    var own = new Text(text);
    String block = FIRST + "\n" + String.join("\n", lines) + "\n" + LAST;
    String whole = (block + "\n").replace("\n", own.newline());
    Edit edit =
        old.find()
            ? new Edit(Span.of(old, 0), whole)
            : offset == text.length() ? own.append(block) : Edit.insert(offset, whole);
    return Edit.apply(text, List.of(edit));
  }
}
