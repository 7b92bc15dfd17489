package dev.memls.memory;

import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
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

  public static boolean isOne(String comment) {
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
