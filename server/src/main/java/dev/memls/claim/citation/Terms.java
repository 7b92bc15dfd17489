package dev.memls.claim.citation;

import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words of a fact that can be looked for in code: code spans, numbers, and names in capitals or
 * camel case.
 */
public final class Terms {
  private static final Pattern MARKED =
      Pattern.compile(
          "(?<![\\w.])(?:\\d++(?:\\.\\d++)*+|\\w*?(?:[A-Z]{2}|[a-z][A-Z]|[A-Za-z\\d]_[A-Za-z]|[A-Z]\\d)\\w*+)(?!\\w)");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w{2,}+|\\d++(?:\\.\\d++)*+");
  private static final Pattern QUOTATION = Pattern.compile("[\"“]([^\"”]{2,200}+)[\"”]");

  /** A number with a unit is often written in another in the code. */
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile(
          "(?i)(?<![\\w.,-])\\d++(?:\\.\\d++)*+(?![\\w%]|[,.]\\d|[ -]?(?:[kmg]i?b|ms|sec|second|min|minute|hour|day|week|month|year|percent)s?\\b)");

  /** The fact, with spaces in place of its citations. */
  private final String fact;

  private final List<String> spans;

  /** Spans that look like paths. They count only as a whole, as an import or a media type does. */
  private final List<String> paths;

  private Terms(String fact, List<String> spans, List<String> paths) {
    this.paths = paths;
    this.fact = fact;
    this.spans = spans;
  }

  public static Terms of(Entry entry) {
    List<Span> cited =
        entry.citations().stream()
            .filter(citation -> !citation.isWhole() || citation.path().contains("/"))
            .map(Citation::span)
            .toList();
    Span fact = entry.fact();
    String words =
        Edit.apply(
            entry.source(fact),
            cited.stream()
                .filter(fact::contains)
                .map(span -> new Edit(span.shift(-fact.start()), " "))
                .toList());
    return new Terms(
        words,
        entry.codeSpans().stream()
            .filter(span -> cited.stream().noneMatch(span::overlaps))
            .map(entry::source)
            .toList(),
        entry.citations().stream().filter(Citation::isWhole).map(Citation::path).toList());
  }

  /** Those that some code has. Of a span that it lacks as a whole, each word counts. */
  public List<String> in(String code) {
    Stream<String> spanned =
        spans.stream()
            .flatMap(
                span ->
                    has(code, span)
                        ? Stream.of(span)
                        : WORD.matcher(span).results().map(MatchResult::group));
    return Stream.of(
            spanned, paths.stream(), MARKED.matcher(fact).results().map(MatchResult::group))
        .flatMap(terms -> terms)
        .distinct()
        .filter(term -> has(code, term))
        .toList();
  }

  /** Those, and the quoted words, that one text has and another lacks. */
  public List<String> lost(String before, String after) {
    Stream<String> quoted =
        QUOTATION.matcher(fact).results().map(quote -> quote.group(1)).filter(before::contains);
    return Stream.concat(in(before).stream(), quoted)
        .distinct()
        .filter(term -> !has(after, term))
        .toList();
  }

  /** The names between backticks of which some code has no word. */
  public List<String> namesNotIn(String code) {
    return spans.stream()
        .filter(span -> !span.contains(" ") && !span.startsWith("-") && WORD.matcher(span).find())
        .filter(span -> WORD.matcher(span).results().noneMatch(word -> has(code, word.group())))
        .distinct()
        .toList();
  }

  /** The numbers of the fact that some code lacks, if it has others in their place. */
  public List<String> numbersNotIn(String code) {
    return otherNumbersIn(code.replaceAll("(?<=\\d)_(?=\\d)", "")).isEmpty()
        ? List.of()
        : allNumbersNotIn(code);
  }

  public List<String> allNumbersNotIn(String code) {
    String digits = code.replaceAll("(?<=\\d)_(?=\\d)", "");
    return PLAIN_NUMBER
        .matcher(fact)
        .results()
        .map(MatchResult::group)
        .distinct()
        .filter(number -> !digits.matches("(?s).*(?<!\\d)" + Pattern.quote(number) + "(?!\\d).*"))
        .toList();
  }

  /** The numbers of some code that the fact does not give. Any code has 0 and 1. */
  public List<String> otherNumbersIn(String code) {
    return PLAIN_NUMBER
        .matcher(code.replace(',', ' '))
        .results()
        .map(MatchResult::group)
        .distinct()
        .filter(number -> !number.matches("[01]") && !has(fact, number))
        .toList();
  }

  /** Whether a term stands in a text, and not as part of a longer word. */
  public static boolean has(String text, String term) {
    for (int at = text.indexOf(term); at >= 0 && !term.isEmpty(); at = text.indexOf(term, at + 1)) {
      if (!joins(text, at) && !joins(text, at + term.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean joins(String text, int at) {
    return at > 0
        && at < text.length()
        && Character.isJavaIdentifierPart(text.charAt(at - 1))
        && Character.isJavaIdentifierPart(text.charAt(at));
  }
}
