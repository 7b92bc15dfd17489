package dev.memls.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one line of shell, as people write it in documents, into its simple commands. */
public final class ShellLine {
  /** A word without its quotes. The span leaves them out too if they enclose the whole word. */
  public record Word(String text, Span span) {
    /** Where a part of the text is in the line; the whole word if quotes or escapes split it. */
    public Span part(int offset, int length) {
      return span.length() == text.length()
          ? new Span(offset, offset + length).shift(span.start())
          : span;
    }
  }

  /**
   * A simple command.
   *
   * @param assignments the {@code VAR=x} words before it
   * @param words the program and its arguments; empty if there are only assignments
   * @param inputs the files after {@code <}
   * @param outputs the files after {@code >} and its like
   * @param subshells the offsets of the parentheses that it is inside, outermost first
   */
  public record Command(
      List<Word> assignments,
      List<Word> words,
      List<Word> inputs,
      List<Word> outputs,
      List<Integer> subshells) {
    public List<String> texts() {
      return words.stream().map(Word::text).toList();
    }
  }

  private static final Pattern PROMPT = Pattern.compile("\\s*+[$%>❯]\\s");
  private static final Pattern REDIRECTION = Pattern.compile("[\\d&]?(?:<<[<-]?|[<>]&|>[>|]?|<)");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("<[\\p{L}.][\\p{L}\\d_ ./|:-]{0,60}+(?<! )>");
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+=");
  private static final Set<String> KEYWORDS =
      Set.of("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}");
  private static final String OPERATORS = "&|;()<>";
  private static final int DEEPEST_SUBSHELL = 16;

  private final String line;
  private final List<Command> commands = new ArrayList<>();
  private final List<Word> assignments = new ArrayList<>();
  private final List<Word> words = new ArrayList<>();
  private final List<Word> inputs = new ArrayList<>();
  private final List<Word> outputs = new ArrayList<>();
  private final Deque<Integer> subshells = new ArrayDeque<>();
  private int at;

  private ShellLine(String line) {
    this.line = line;
  }

  /** Never fails: an unclosed quote is an ordinary character, and {@code <name>} is a word. */
  public static List<Command> parse(String line) {
    return new ShellLine(line).read();
  }

  private List<Command> read() {
    take(PROMPT);
    for (skipSpaces(); at < line.length() && line.charAt(at) != '#'; skipSpaces()) {
      if (sees(PLACEHOLDER)) {
        add(word());
      } else if (sees(REDIRECTION)) {
        redirect(take(REDIRECTION));
      } else if (OPERATORS.indexOf(line.charAt(at)) >= 0) {
        endCommand();
        if (line.charAt(at) == '(' && subshells.size() < DEEPEST_SUBSHELL) {
          subshells.add(at);
        } else if (line.charAt(at) == ')') {
          subshells.pollLast();
        }
        at++;
      } else {
        add(word());
      }
    }
    endCommand();
    return List.copyOf(commands);
  }

  private void add(Word word) {
    if (word.text().equals("\\") || (words.isEmpty() && KEYWORDS.contains(word.text()))) {
      return;
    }
    (words.isEmpty() && ASSIGNMENT.matcher(word.text()).lookingAt() ? assignments : words)
        .add(word);
  }

  private void redirect(String operator) {
    skipSpaces();
    Word target = word();
    boolean isFile = !operator.endsWith("&") && !operator.contains("<<");
    if (isFile && !target.text().isEmpty()) {
      (operator.endsWith("<") ? inputs : outputs).add(target);
    }
  }

  private void endCommand() {
    List<List<Word>> parts = List.of(assignments, words, inputs, outputs);
    if (!parts.stream().allMatch(List::isEmpty)) {
      commands.add(
          new Command(
              List.copyOf(assignments),
              List.copyOf(words),
              List.copyOf(inputs),
              List.copyOf(outputs),
              List.copyOf(subshells)));
      parts.forEach(List::clear);
    }
  }

  private Word word() {
    int start = at;
    var text = new StringBuilder();
    while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
      char next = line.charAt(at);
      int close = "'\"`".indexOf(next) >= 0 ? closingQuote(next) : -1;
      if (close >= 0) {
        text.append(next == '`' ? line.substring(at, close + 1) : line.substring(at + 1, close));
        at = close + 1;
      } else if (line.startsWith("$(", at)) {
        text.append(substitution());
      } else if (next == '<' && sees(PLACEHOLDER)) {
        text.append(take(PLACEHOLDER));
      } else if (OPERATORS.indexOf(next) >= 0) {
        break;
      } else {
        at += isEscape() ? 1 : 0;
        text.append(line.charAt(at++));
      }
    }
    boolean enclosed =
        at - start == text.length() + 2
            && "'\"".indexOf(line.charAt(start)) >= 0
            && line.charAt(at - 1) == line.charAt(start);
    return new Word(text.toString(), enclosed ? new Span(start + 1, at - 1) : new Span(start, at));
  }

  /** A backslash before a letter is kept, since it is most often part of a Windows path. */
  private boolean isEscape() {
    return line.charAt(at) == '\\'
        && at + 1 < line.length()
        && (OPERATORS + " '\"`$#").indexOf(line.charAt(at + 1)) >= 0;
  }

  private int closingQuote(char quote) {
    for (int i = at + 1; i < line.length(); i++) {
      if (line.charAt(i) == quote) {
        return i;
      } else if (quote == '"' && line.charAt(i) == '\\') {
        i++;
      }
    }
    return -1;
  }

  private String substitution() {
    int start = at++;
    int depth = 0;
    do {
      char next = line.charAt(at++);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
    } while (depth > 0 && at < line.length());
    return line.substring(start, at);
  }

  private void skipSpaces() {
    while (at < line.length() && Character.isWhitespace(line.charAt(at))) {
      at++;
    }
  }

  private boolean sees(Pattern pattern) {
    return pattern.matcher(line).region(at, line.length()).lookingAt();
  }

  private String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(line).region(at, line.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    at = matcher.end();
    return matcher.group();
  }

  /** A text as one word of a POSIX shell, which expands nothing in it. */
  public static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
