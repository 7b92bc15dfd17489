package dev.memls.claim.citation;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.git.LineDiff;
import dev.memls.memory.Target.Lines;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines that edited code most likely became. Each line of the baseline counts by its
 * length and its rarity, so boilerplate that stands in many places decides nothing.
 */
public final class PartialMatch {
  private static final int FILES_COMPARED = 8;
  private static final int FULL_WEIGHT_CHARS = 40;

  /** The share of the baseline's weight that a place needs, unless the file's diff leads to it. */
  private static final double ENOUGH = 0.2;

  /** How much better a place must be than the one that the file's diff leads to. */
  private static final double DIFF_ADVANTAGE = 1.3;

  /** A match is at most this many times as long as the baseline. */
  private static final int STRETCH = 3;

  private record Match(Excerpt excerpt, double score) {}

  private final List<String> lines;
  private final double[] weights;

  private PartialMatch(List<String> lines, double[] weights) {
    this.lines = lines;
    this.weights = weights;
  }

  static Optional<Excerpt> best(CurrentCode code, Baseline baseline, @Nullable Source home) {
    Excerpt text = requireNonNull(baseline.text());
    List<String> lines = text.bare();
    Map<String, BitSet> holders = code.filesWithLines(text.path(), lines);
    PartialMatch matcher = weighed(text, holders.values());
    double[] weights = matcher.weights;
    Stream<Match> elsewhere =
        holders.entrySet().stream()
            .filter(file -> home == null || !file.getKey().equals(home.path()))
            .sorted(
                comparingDouble(
                    file -> -file.getValue().stream().mapToDouble(i -> weights[i]).sum()))
            .limit(FILES_COMPARED)
            .flatMap(file -> code.peek(file.getKey()).stream())
            .flatMap(
                source -> matcher.without(heldBefore(code, baseline, source)).in(source).stream());
    Optional<Match> searched =
        Stream.concat(
                home == null
                    ? Stream.empty()
                    : matcher.without(standingElsewhere(text, home)).in(home).stream(),
                elsewhere)
            .filter(match -> match.score >= ENOUGH * DoubleStream.of(weights).sum())
            .max(comparingDouble(Match::score));
    Optional<Match> diffed =
        home == null || !baseline.inFile()
            ? Optional.empty()
            : byDiff(text, home).map(matcher::score);
    return Stream.concat(
            diffed.map(match -> new Match(match.excerpt, match.score * DIFF_ADVANTAGE)).stream(),
            searched.stream())
        .max(comparingDouble(Match::score))
        .map(Match::excerpt);
  }

  /** The likeliest lines in one file, however weak the match. */
  static Optional<Excerpt> within(CurrentCode code, Baseline baseline, @Nullable Source source) {
    Excerpt text = requireNonNull(baseline.text());
    PartialMatch matcher = weighed(text, code.filesWithLines(text.path(), text.bare()).values());
    return Optional.ofNullable(source).flatMap(matcher::in).map(Match::excerpt);
  }

  /** {@code holders} has for each file which of the lines it may have. */
  private static PartialMatch weighed(Excerpt text, Collection<BitSet> holders) {
    List<String> lines = text.bare();
    int[] files = new int[lines.size()];
    holders.forEach(held -> held.stream().forEach(line -> files[line]++));
    double[] weights = new double[lines.size()];
    for (int i = 0; i < weights.length; i++) {
      String line = lines.get(i);
      if (line.length() >= CurrentCode.SHORTEST_LINE) {
        weights[i] =
            Math.min(line.length(), FULL_WEIGHT_CHARS)
                / (double) Math.max(1, files[i])
                / Collections.frequency(text.source().bare(), line);
      }
    }
    return new PartialMatch(lines, weights);
  }

  /** Lines that another file had all along are no sign that the code went there. */
  private static Predicate<String> heldBefore(CurrentCode code, Baseline baseline, Source source) {
    String commit = baseline.firstCommit();
    Set<String> held =
        commit == null
            ? Set.of()
            : code.at(commit, source.path()).map(then -> Set.copyOf(then.bare())).orElse(Set.of());
    return held::contains;
  }

  /** Nor are lines that the file has no more often than it had them outside the cited ones. */
  private static Predicate<String> standingElsewhere(Excerpt text, Source home) {
    List<String> cited = text.bare();
    return line ->
        Collections.frequency(home.bare(), line)
            <= Collections.frequency(text.source().bare(), line)
                - Collections.frequency(cited, line);
  }

  private PartialMatch without(Predicate<String> discounted) {
    return new PartialMatch(
        lines,
        IntStream.range(0, weights.length)
            .mapToDouble(i -> discounted.test(lines.get(i)) ? 0 : weights[i])
            .toArray());
  }

  private Match score(Excerpt excerpt) {
    Set<String> there = new HashSet<>(excerpt.bare());
    return new Match(
        excerpt,
        IntStream.range(0, weights.length)
            .filter(i -> there.contains(lines.get(i)))
            .mapToDouble(i -> weights[i])
            .sum());
  }

  /** The stretch of a file that holds the most weight, widened by the baseline's unmatched ends. */
  private Optional<Match> in(Source source) {
    var indexOf = new HashMap<String, Integer>();
    IntStream.range(0, weights.length)
        .filter(i -> weights[i] > 0)
        .forEach(i -> indexOf.putIfAbsent(lines.get(i), i));
    int[] hits =
        IntStream.range(0, source.lineCount())
            .filter(line -> indexOf.containsKey(source.bare().get(line)))
            .toArray();
    Match best = null;
    for (int from = 0; from < hits.length; from++) {
      var seen = new BitSet();
      double score = 0;
      int last = hits[from];
      for (int to = from; to < hits.length && hits[to] - hits[from] <= 2 * lines.size(); to++) {
        int index = indexOf.getOrDefault(source.bare().get(hits[to]), 0);
        if (!seen.get(index)) {
          seen.set(index);
          score += weights[index];
          last = hits[to];
        }
      }
      if (best == null || score > best.score) {
        int first = Math.max(0, hits[from] - seen.nextSetBit(0));
        int end =
            Math.min(
                source.lineCount(),
                Math.min(first + STRETCH * lines.size(), last + 1 + lines.size() - seen.length()));
        best = new Match(new Excerpt(source, List.of(new Lines(first + 1, end))), score);
      }
    }
    return Optional.ofNullable(best);
  }

  /** Where the diff of the whole file takes the lines; empty if it deletes them. */
  public static Optional<Excerpt> byDiff(Excerpt text, Source now) {
    Lines old = text.hull();
    int start = old.first() - 1;
    int end = old.last();
    int newStart = start;
    int newEnd = end;
    for (LineDiff.Hunk hunk : LineDiff.hunks(text.source().bare(), now.bare())) {
      int growth = hunk.newEnd() - hunk.oldEnd();
      if (hunk.oldEnd() <= start) {
        newStart = start + growth;
      } else if (hunk.oldStart() <= start) {
        newStart =
            Math.min(
                hunk.newStart() + start - hunk.oldStart(),
                Math.max(hunk.newStart(), hunk.newEnd() - (hunk.oldEnd() - start)));
      }
      if (hunk.oldStart() < end) {
        newEnd =
            hunk.oldEnd() <= end
                ? end + growth
                : Math.min(hunk.newEnd(), hunk.newStart() + end - hunk.oldStart());
      }
    }
    return now.excerpt(new Lines(newStart + 1, Math.min(newEnd, newStart + STRETCH * old.count())))
        .filter(
            found ->
                found.bare().stream()
                        .anyMatch(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                    || found.bare().equals(text.bare()));
  }
}
