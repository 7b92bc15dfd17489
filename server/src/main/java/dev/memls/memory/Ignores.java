package dev.memls.memory;

import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code <!-- memls-ignore RULE -->} comments of a document. */
public final class Ignores {
  private static final Pattern COMMENT = Pattern.compile("<!--\\s*+memls-ignore[\\s:]([^>]*?)-->");

  /** For each rule, where each stretch in which it is silenced starts and ends. */
  private final Map<String, NavigableMap<Integer, Integer>> silenced = new HashMap<>();

  private Ignores() {}

  public static String comment(String rule) {
    return "<!-- memls-ignore " + rule + " -->";
  }

  public static boolean isComment(String comment) {
    return COMMENT.matcher(comment).matches();
  }

  /** Words in a comment that name no rule are the writer's reason. */
  public static Ignores in(Document document) {
    Text text = document.text();
    var ignores = new Ignores();
    Span covered = Span.at(0);
    for (Span comment : document.comments()) {
      Matcher match = COMMENT.matcher(comment.in(text.content()));
      if (!match.matches()) {
        continue;
      }
      Span line = text.wholeLines(comment);
      if (line.in(text.content()).strip().length() > comment.length()) {
        covered = passageLines(document, comment.start());
      } else if (covered.start() < line.end()) {
        covered = next(document, line.end());
      }
      for (String rule : match.group(1).strip().split("[\\s,:]+", -1)) {
        ignores
            .silenced
            .computeIfAbsent(rule, key -> new TreeMap<>())
            .merge(covered.start(), covered.end(), Math::max);
      }
    }
    return ignores;
  }

  public boolean silences(String rule, Span finding) {
    Map.Entry<Integer, Integer> stretch =
        silenced.getOrDefault(rule, Collections.emptyNavigableMap()).floorEntry(finding.start());
    return stretch != null && finding.start() < stretch.getValue();
  }

  private static Span next(Document document, int from) {
    Text text = document.text();
    int line = text.lineOf(from);
    while (line < text.lineCount() - 1
        && (text.line(line).isBlank() || isComment(text.line(line).strip()))) {
      line++;
    }
    return passageLines(document, text.lineStart(line));
  }

  private static Span passageLines(Document document, int offset) {
    return document
        .text()
        .wholeLines(document.passageAt(offset).map(Entry::span).orElse(Span.at(offset)));
  }

  /**
   * Puts {@code word} in place of the one that starts with {@code prefix} there, or else adds it.
   */
  public static Edit replace(Document document, int start, String prefix, String word) {
    Span lines = passageLines(document, start);
    Text text = document.text();
    int first = text.lineOf(lines.start());
    while (first > 0 && isComment(text.line(first - 1).strip())) {
      first--;
    }
    Matcher old =
        Pattern.compile("(?<=memls-ignore )" + Pattern.quote(prefix) + "[\\w-]*+")
            .matcher(text.content())
            .region(text.lineStart(first), lines.end());
    return old.find() ? new Edit(Span.of(old, 0), word) : edit(document, start, word);
  }

  /** Adds a comment that silences {@code word} in the passage at an offset. */
  public static Edit edit(Document document, int start, String word) {
    Text text = document.text();
    String comment = comment(word);
    Optional<Entry> passage = document.passageAt(start);
    if (passage.isPresent()
        && passage.get().isFact()
        && passage.get().span().in(text.content()).length() > 1) {
      Span span = passage.get().span();
      boolean closedRow =
          passage.get().shape() == Entry.Shape.ROW && span.in(text.content()).endsWith("|");
      return closedRow
          ? Edit.insert(span.end() - 1, comment + " ")
          : Edit.insert(span.end(), " " + comment);
    }
    // Inside code, a heading or another comment it would be part of the text, so it goes above.
    int first =
        passage
            .map(Entry::span)
            .or(
                () ->
                    document.comments().stream()
                        .filter(around -> around.contains(start))
                        .findFirst())
            .map(Span::start)
            .orElse(start);
    String line = text.line(text.lineOf(first));
    return Edit.insert(
        text.lineStart(text.lineOf(first)),
        line.substring(0, line.length() - line.stripLeading().length()) + comment + text.newline());
  }
}
