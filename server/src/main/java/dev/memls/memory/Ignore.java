package dev.memls.memory;

import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code <!-- memls-ignore RULE -->} comment.
 *
 * @param scope the text in which findings of these rules are silenced
 */
public record Ignore(Set<String> rules, Span scope) {
  private static final Pattern COMMENT = Pattern.compile("<!--\\s*+memls-ignore[\\s:]([^>]*?)-->");

  public static String comment(String rule) {
    return "<!-- memls-ignore " + rule + " -->";
  }

  public boolean silences(String rule, Span finding) {
    return scope.contains(finding.start()) && rules.contains(rule);
  }

  public static boolean isOne(String comment) {
    return COMMENT.matcher(comment).matches();
  }

  /** All of a document's. Words in a comment that name no rule are the writer's reason. */
  public static List<Ignore> in(Document document) {
    Text text = document.text();

    var ignores = new ArrayList<Ignore>();
    for (Span comment : document.comments()) {
      Matcher match = COMMENT.matcher(comment.in(text.content()));
      if (match.matches()) {
        Span line = text.wholeLines(comment);
        boolean alone = line.in(text.content()).strip().length() == comment.length();
        Span covered = alone ? next(document, line.end()) : passageLines(document, comment.start());
        ignores.add(
            new Ignore(Set.copyOf(List.of(match.group(1).strip().split("[\\s,:]+", -1))), covered));
      }
    }
    return ignores;
  }

  private static Span next(Document document, int from) {
    Text text = document.text();
    int line = text.lineOf(from);
    while (line < text.lineCount() - 1
        && (text.line(line).isBlank() || isOne(text.line(line).strip()))) {
      line++;
    }
    return passageLines(document, text.lineStart(line));
  }

  private static Span passageLines(Document document, int offset) {
    return document
        .text()
        .wholeLines(document.passageAt(offset).map(Entry::span).orElse(Span.at(offset)));
  }
}
