package dev.memls.mention.list;

import dev.memls.claim.list.ListedNames;
import dev.memls.memory.Entry;
import dev.memls.platform.Limits;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds runs of names in a sentence or a remark, as in "RSS, Atom and YouTube". */
final class Runs {
  /** Each item, and from where to where the run goes. */
  record Run(List<Item> items, Span whole) {}

  private enum Sort {
    CODE,
    WORD,
    SEPARATOR,
    OPEN,
    CLOSE,
    OTHER
  }

  private record Token(Sort sort, Span inner, Span outer) {}

  private static final Pattern TOKEN =
      Pattern.compile(
          "`([^`]++)`|(,(?: (?:and|or)\\b)?|[、，]|\\b(?:and|or)\\b|(?<=[` ])[/+](?=[` ]))"
              + "|\\**+\"?([\\w@][\\w/-]*+(?:\\.\\w++)*+)(?:\\(\\))?\"?\\**+|([(（])|([)）])|[^\\s*]");

  private static final Pattern INSIDE =
      Pattern.compile(
          "(?:^|(?<=[{\\[(<,|])) ?[\"']?([A-Za-z_][\\w-]*+)(?=[\"']?(?:\\??:| ?\\\\?[,|}\\])>]|$))");

  private static final ProsePattern AND_OR = new ProsePattern("\\b(?:and|or)\\b");

  /** An item of more words than this is a clause. */
  private static final int MOST_WORDS = 3;

  private final Entry passage;
  private final Iterator<Token> tokens;
  private final List<Run> found = new ArrayList<>();

  private Runs(Entry passage, Span text) {
    this.passage = passage;
    this.tokens =
        TOKEN
            .matcher(passage.source(text))
            .results()
            .map(each -> token(each, text.start()))
            .iterator();
  }

  static List<Run> in(Entry passage, Span text) {
    if (!maySeparate(passage.source(text))) {
      return List.of();
    }
    var runs = new Runs(passage, text);
    runs.read(0);
    return runs.found;
  }

  /** Most slashes are those of one path. */
  private static boolean maySeparate(String text) {
    return hasAny(text, ",", "、", "，", "|", "+")
        || (text.contains("/")
            && (hasAny(text, "/ ", "/`") || AND_OR.in(text).findAny().isPresent()));
  }

  private static boolean hasAny(String text, String... parts) {
    return Stream.of(parts).anyMatch(text::contains);
  }

  private static Token token(MatchResult match, int offset) {
    List<Sort> byGroup = List.of(Sort.CODE, Sort.SEPARATOR, Sort.WORD, Sort.OPEN, Sort.CLOSE);
    Span outer = Span.of(match, 0).shift(offset);
    for (int group = 1; group <= byGroup.size(); group++) {
      if (match.start(group) >= 0) {
        return new Token(byGroup.get(group - 1), Span.of(match, group).shift(offset), outer);
      }
    }
    return new Token(Sort.OTHER, outer, outer);
  }

  /** What stands in brackets is read apart, so that a remark on one item ends no run. */
  private void read(int depth) {
    var run = new ArrayList<Item>();
    var words = new ArrayList<Token>();
    int end = 0;
    while (tokens.hasNext()) {
      Token token = tokens.next();
      if (token.sort == Sort.CLOSE && depth > 0) {
        break;
      } else if (token.sort == Sort.OPEN && depth < Limits.MARKDOWN_DEPTH) {
        read(depth + 1);
      } else if (token.sort == Sort.CODE || token.sort == Sort.WORD) {
        words.add(token);
        readInside(token);
      } else if (token.sort != Sort.SEPARATOR) {
        close(run, words, end);
      } else if (!words.isEmpty()) {
        if (!run.isEmpty() && words.size() > MOST_WORDS) {
          close(run, new ArrayList<>(words), end);
        }
        item(run.isEmpty() ? words.subList(words.size() - 1, words.size()) : words)
            .ifPresent(run::add);
        words.clear();
      }
      end = token.outer.end();
    }
    close(run, words, end);
  }

  /**
   * As in {@code [parse|check|prove]} and <code>{ id: string, name?: string, age: number }</code>.
   */
  private void readInside(Token code) {
    List<Item> names =
        INSIDE
            .matcher(passage.source(code.inner))
            .results()
            .map(name -> Span.of(name, 1).shift(code.inner.start()))
            .flatMap(name -> Item.of(passage, name, name, true).stream())
            .toList();
    if (names.size() >= ListedNames.FEWEST) {
      found.add(new Run(names, code.outer));
    }
  }

  /** Of the words after the last separator, the sentence may go on after the first. */
  private void close(List<Item> run, List<Token> words, int end) {
    if (!run.isEmpty() && !words.isEmpty()) {
      item(words.subList(0, 1)).ifPresent(run::add);
    }
    if (run.size() >= ListedNames.FEWEST) {
      int start = run.get(0).marked().start();
      found.add(new Run(List.copyOf(run), new Span(start, Math.max(start, end))));
    }
    run.clear();
    words.clear();
  }

  private Optional<Item> item(List<Token> words) {
    Token first = words.get(0);
    Token last = words.get(words.size() - 1);
    return words.stream()
        .filter(word -> word.sort == Sort.CODE)
        .findFirst()
        .map(code -> Item.of(passage, code.inner, code.outer, true))
        .orElseGet(
            () ->
                Item.of(
                    passage,
                    new Span(first.inner.start(), last.inner.end()),
                    new Span(first.outer.start(), last.outer.end()),
                    false));
  }
}
