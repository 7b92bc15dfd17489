package dev.memls.lint.consistency;

import static java.util.stream.Collectors.toMap;

import dev.memls.text.ProsePattern;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One way to read a short fact as a subject with one answer: a value, a tool, or yes or no.
 *
 * @param subject its other words, with a gap for the answer
 */
record Statement(String subject, String answer) {
  private static final int MOST_WORDS = 24;
  private static final Pattern WORD =
      Pattern.compile("\\p{L}[\\p{L}\\p{N}_'’-]*+|\\d++(?:[.,]\\d++)*+|[^\\s`*.,:;!()\"]");
  private static final ProsePattern NO_STATEMENT =
      new ProsePattern(
          "(?i)\\b(?:e\\.g|example|option|alternative|either|or|also|can|may|was|were)\\b|\\?");
  private static final Pattern DATE = Pattern.compile("20\\d\\d-\\d\\d");
  private static final Pattern UP_TO_CODE = Pattern.compile("[^`]*+(?:(`[^`]*+`)|$)");
  private static final Set<String> FILLERS = Words.of("a an the always please do does must should");
  private static final Set<String> DENIALS =
      Set.of("never", "not", "don't", "don’t", "doesn't", "doesn’t");
  private static final List<String> NUMBERS =
      List.of(
          "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");

  /** After these words a number is a value. After others it may be a name, as in "Step 2". */
  private static final Set<String> BEFORE_VALUE =
      Set.of(
          "is",
          "are",
          "to",
          "at",
          "after",
          "every",
          "within",
          "port",
          "=",
          "last",
          "lasts",
          "holds",
          "most",
          "least",
          "under",
          "use",
          "uses",
          "requires");

  private static final Pattern UNIT =
      Pattern.compile(
          "(ms|[kmg]i?b|(?:milli)?second|minute|hour|day|week|month|year|time|space|character|byte)s?|%");

  /** Answers of which a project has one, each with the name of its choice. */
  private static final Map<String, String> CHOICES =
      Stream.of(
              "npm pnpm yarn bun",
              "pip uv poetry pipenv pdm",
              "jest vitest mocha",
              "pytest unittest",
              "maven gradle",
              "tabs spaces",
              "single double",
              "true false",
              "enabled disabled",
              "allowed forbidden",
              "required optional",
              "camelcase pascalcase")
          .flatMap(all -> Words.of(all).stream().map(one -> Map.entry(one, "<" + all + ">")))
          .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

  /** Its readings: none for most facts but that of yes or no. */
  static List<Statement> in(String fact) {
    List<String> words =
        WORD.matcher(fact.toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .filter(word -> !FILLERS.contains(word))
            .limit(MOST_WORDS + 1L)
            .toList();
    if (words.size() < 2
        || words.size() > MOST_WORDS
        || NO_STATEMENT.in(fact).findAny().isPresent()
        || (fact.contains("20") && DATE.matcher(fact).find())) {
      return List.of();
    }
    List<String> affirmed = words.stream().filter(word -> !DENIALS.contains(word)).toList();
    var readings = new ArrayList<Statement>();
    // Case counts in code, and a flag is no filler.
    String code = UP_TO_CODE.matcher(fact).replaceAll("$1");
    readings.add(
        new Statement(
            String.join(" ", affirmed) + code, affirmed.size() == words.size() ? "yes" : "no"));
    // "Never use npm" and "Never use yarn" can both hold.
    for (int at = 1; at < words.size() && affirmed.size() == words.size(); at++) {
      choice(words, at).ifPresent(readings::add);
      value(words, at).ifPresent(readings::add);
    }
    return readings;
  }

  private static Optional<Statement> choice(List<String> words, int at) {
    return Optional.ofNullable(CHOICES.get(words.get(at)))
        .map(choice -> new Statement(without(words, at, at + 1, choice), words.get(at)));
  }

  private static Optional<Statement> value(List<String> words, int at) {
    String word = words.get(at);
    String number =
        Character.isDigit(word.charAt(0))
            ? word.replace(",", "")
            : NUMBERS.contains(word) ? String.valueOf(NUMBERS.indexOf(word)) : null;
    if (number == null || words.size() < 3) {
      return Optional.empty();
    }
    Matcher unit = UNIT.matcher(at + 1 < words.size() ? words.get(at + 1) : "");
    if (!unit.matches() && !BEFORE_VALUE.contains(words.get(at - 1))) {
      return Optional.empty();
    }
    // Two units are not compared: an hour is 60 minutes.
    return Optional.of(
        new Statement(
            unit.matches()
                ? without(words, at, at + 2, "<number> " + unit.group(1))
                : without(words, at, at + 1, "<number>"),
            number));
  }

  private static String without(List<String> words, int from, int to, String gap) {
    return String.join(" ", words.subList(0, from))
        + " "
        + gap
        + " "
        + String.join(" ", words.subList(to, words.size()));
  }
}
