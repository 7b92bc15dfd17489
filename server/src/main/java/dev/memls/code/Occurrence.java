package dev.memls.code;

import dev.memls.code.syntax.Grammar;
import dev.memls.code.syntax.TreeSitter;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A text at one place in a file, outside comments. */
public record Occurrence(Source source, Span span) {
  /** A minified file is one long line. */
  private static final int NEARBY_CHARS = 160;

  /**
   * Where a file has a text as whole words. In a text with a hyphen, a hyphen is part of a word.
   */
  public static Stream<Occurrence> in(Source source, String text) {
    if (text.isEmpty() || !source.content().contains(text)) {
      return Stream.empty();
    }
    return places(source.uncommented().content(), text)
        .mapToObj(at -> new Occurrence(source, new Span(at, at + text.length())));
  }

  /**
   * Whether the file's grammar has a text as code where the quick search for comments took it for
   * one, as after {@code /*} in a template string.
   */
  static boolean isTakenForComment(Source source, String text) {
    String uncommented = source.uncommented().content();
    int[] hidden =
        places(source.content(), text).filter(at -> !uncommented.startsWith(text, at)).toArray();
    return hidden.length > 0
        && Grammar.of(source.path())
            .filter(grammar -> TreeSitter.hasCodeAt(grammar, source.content(), hidden))
            .isPresent();
  }

  private static IntStream places(String code, String text) {
    boolean hyphenated = text.contains("-");
    return IntStream.iterate(
            text.isEmpty() ? -1 : code.indexOf(text),
            at -> at >= 0,
            at -> code.indexOf(text, at + text.length()))
        .filter(at -> !joins(code, at, hyphenated) && !joins(code, at + text.length(), hyphenated));
  }

  private static boolean joins(String code, int at, boolean hyphenated) {
    return at > 0
        && at < code.length()
        && isInWord(code.charAt(at - 1), hyphenated)
        && isInWord(code.charAt(at), hyphenated);
  }

  private static boolean isInWord(char c, boolean hyphenated) {
    return Character.isLetterOrDigit(c) || c == '_' || (hyphenated && c == '-');
  }

  public String path() {
    return source.path();
  }

  /** What stands before it on its line. */
  public String before() {
    Text text = source.uncommented();
    return text.content()
        .substring(Math.max(text.lineStart(line()), span.start() - NEARBY_CHARS), span.start());
  }

  /** What stands before it, on any lines. */
  public String lead(int mostChars) {
    return source
        .uncommented()
        .content()
        .substring(Math.max(0, span.start() - mostChars), span.start());
  }

  /** What stands after it on its line. */
  public String after() {
    Text text = source.uncommented();
    return text.content()
        .substring(span.end(), Math.min(text.lineEnd(line()), span.end() + NEARBY_CHARS));
  }

  /** As in {@code tools/sync.py}. */
  boolean isFileName() {
    return before().endsWith("/")
        && CodeFiles.isSource("a" + after().replaceFirst("(?<=.)\\W.*", ""))
        && after().startsWith(".");
  }

  private int line() {
    return source.uncommented().lineOf(span.start());
  }

  public CodePlace place() {
    return CodePlace.line(source, line() + 1);
  }
}
