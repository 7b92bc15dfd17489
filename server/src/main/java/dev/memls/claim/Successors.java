package dev.memls.claim;

import static java.util.stream.Collectors.toSet;

import dev.memls.code.Occurrence;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.git.LineDiff;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds in a change the text that took another's place. */
final class Successors {
  private static final int MOST_FILES = 30;
  private static final int MOST_HUNK_LINES = 200;
  private static final int LONGEST_LINE = 400;

  private static final Pattern WORD_BREAK = Pattern.compile("[\\W_]|(?<=\\p{Ll})(?=\\p{Lu})");

  private Successors() {}

  /**
   * The text that most often stands where {@code old} stood, in lines that are otherwise the same.
   *
   * @param shape what such a text looks like
   */
  static Optional<String> of(String old, Pattern shape, EndingChange change) {
    var votes = new HashMap<String, Integer>();
    change
        .before()
        .search(old)
        .map(Occurrence::source)
        .distinct()
        .limit(MOST_FILES)
        .forEach(
            before ->
                change
                    .after()
                    .source(before.path())
                    .or(
                        () ->
                            Renames.ofFile(change.now(), before.path())
                                .flatMap(change.after()::source))
                    .ifPresent(
                        after ->
                            candidates(old, shape, before, after)
                                .forEach(text -> votes.merge(text, 1, Integer::sum))));
    int total = votes.values().stream().mapToInt(Integer::intValue).sum();
    return votes.entrySet().stream()
        .filter(vote -> vote.getValue() * 2 > total)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static List<String> candidates(String old, Pattern shape, Source before, Source after) {
    List<String> oldLines = lines(before);
    List<String> newLines = lines(after);
    Set<String> known =
        shape
            .matcher(before.uncommented().content())
            .results()
            .map(MatchResult::group)
            .collect(toSet());
    var found = new ArrayList<String>();
    for (LineDiff.Hunk hunk : LineDiff.hunks(oldLines, newLines)) {
      List<String> added =
          newLines.subList(
              hunk.newStart(), Math.min(hunk.newEnd(), hunk.newStart() + MOST_HUNK_LINES));
      List<String> removed = oldLines.subList(hunk.oldStart(), hunk.oldEnd());
      for (String line : removed) {
        if (line.length() <= LONGEST_LINE && line.contains(old)) {
          List<String> fitting =
              added.stream()
                  .flatMap(other -> inPlaceOf(old, shape, line, other))
                  .filter(text -> !known.contains(text))
                  .distinct()
                  .toList();
          // A line that is only the name fits any line that is only a name.
          boolean telling =
              line.replace(old, "").chars().anyMatch(Character::isLetter)
                  || (added.size() == 1 && hunk.oldEnd() - hunk.oldStart() == 1);
          if (fitting.size() == 1
              && telling
              && isRelated(old, fitting.get(0), line, removed, oldLines, newLines)) {
            found.add(fitting.get(0));
          }
        }
      }
    }
    return found;
  }

  /**
   * A new function may merely stand where an old one stood. Unless the names share a word, the line
   * must be the only one of its form that went and, if it opens a block, that must start as it did.
   */
  private static boolean isRelated(
      String old,
      String next,
      String line,
      List<String> removed,
      List<String> oldLines,
      List<String> newLines) {
    if (!Collections.disjoint(words(old), words(next))) {
      return true;
    }
    String start = line.substring(0, line.indexOf(old));
    String end = line.substring(line.lastIndexOf(old) + old.length());
    Optional<String> body = lineAfter(line, oldLines);
    return removed.stream().filter(other -> other.startsWith(start) && other.endsWith(end)).count()
            == 1
        && (!(line.endsWith("{") || line.endsWith(":"))
            || (body.filter(first -> Words.of(first).size() > 1).isPresent()
                && body.equals(lineAfter(line.replace(old, next), newLines))));
  }

  private static List<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static Optional<String> lineAfter(String line, List<String> lines) {
    return lines.stream()
        .skip(lines.indexOf(line) + 1L)
        .filter(next -> !next.isEmpty())
        .findFirst();
  }

  private static Stream<String> inPlaceOf(
      String old, Pattern shape, String oldLine, String newLine) {
    int at = oldLine.indexOf(old);
    if (!newLine.startsWith(oldLine.substring(0, at))) {
      return Stream.empty();
    }
    Matcher text = shape.matcher(newLine).region(at, newLine.length());
    return text.lookingAt() && oldLine.replace(old, text.group()).equals(newLine)
        ? Stream.of(text.group())
        : Stream.empty();
  }

  private static List<String> lines(Source source) {
    return source.uncommented().content().lines().map(String::strip).toList();
  }

  /** "Replaced" if the code still has a successor, else "removed". */
  static Breakage describe(
      String problem, Optional<String> next, Function<String, Claim> claim, EndingChange change) {
    return next.flatMap(
            name ->
                claim.apply(name).proof(change.now()).stream()
                    .findFirst()
                    .map(place -> Breakage.replaced(problem, name, place)))
        .orElse(Breakage.removed(problem));
  }
}
