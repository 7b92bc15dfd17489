package dev.memls.audit;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.memls.claim.list.Member;
import dev.memls.claim.list.SetFinder;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Source;
import dev.memls.lint.Subject;
import dev.memls.memo.Lazy;
import dev.memls.memory.Entry;
import dev.memls.memory.Target;
import dev.memls.platform.Limits;
import dev.memls.text.PathText;
import dev.memls.verdict.Pinning;
import dev.memls.verdict.Verdicts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The code that a passage rests on: as it was recorded, as the passage names it, or else a guess.
 */
public final class LikelyEvidence {
  private static final int MOST = 3;

  /** A word that more files have says nothing of which is meant. */
  private static final int MOST_FILES_OF_WORD = 40;

  private static final double PATH_WEIGHT = 2;
  private static final double LEAST_FIT = 1.5;
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w{3,}+");

  private final Subject subject;
  private final CurrentCode code;
  private final Verdicts verdicts;

  private final Lazy<Map<String, List<String>>> pathsByStem = new Lazy<>(this::indexPaths);

  public LikelyEvidence(Subject subject) {
    this.subject = subject;
    this.code = subject.code();
    this.verdicts = subject.judge().in(subject.snapshot());
  }

  public List<CodePlace> of(Entry entry) {
    List<CodePlace> recorded =
        subject.verdictsOf(entry).stream()
            .filter(verdict -> verdict.evidence().isPresent() && verdict.now().isPresent())
            .map(
                verdict ->
                    verdict
                            .evidenceNow()
                            .filter(now -> now.cites().equals(verdict.path()))
                            .isPresent()
                        ? CodePlace.whole(verdict.path())
                        : verdict.now().orElseThrow())
            .toList();
    if (!recorded.isEmpty()) {
      return recorded;
    }
    Stream<CodePlace> sets =
        verdicts.listings(subject.file()).stream()
            .filter(list -> list.items().get(0).passage().span().equals(entry.span()))
            .flatMap(list -> verdicts.setOf(list).stream())
            .map(this::placeOf);
    Stream<CodePlace> named =
        verdicts.all(subject.file(), entry).stream()
            .filter(verdict -> verdict.places().size() <= MOST && verdict.mayShow())
            .flatMap(verdict -> verdict.now().stream())
            .sorted(comparing(place -> place.excerpt() == null));
    List<CodePlace> found =
        Stream.concat(sets, named)
            .filter(place -> !place.path().equals(subject.file().path()))
            .distinct()
            .limit(MOST)
            .toList();
    return found.isEmpty() ? guess(entry).stream().toList() : found;
  }

  private CodePlace placeOf(SetFinder.Match match) {
    Member first = match.members().get(0);
    if (first.line() == 0) {
      return CodePlace.whole(PathText.folder(first.path()));
    }
    IntSummaryStatistics lines =
        match.members().stream()
            .filter(one -> one.path().equals(first.path()))
            .mapToInt(Member::line)
            .summaryStatistics();
    return code.source(first.path())
        .flatMap(source -> source.excerpt(new Target.Lines(lines.getMin(), lines.getMax())))
        .map(CodePlace::lines)
        .orElse(CodePlace.whole(first.path()));
  }

  /** The file that has the most of its rare words, in its path or its text. */
  private Optional<CodePlace> guess(Entry entry) {
    Set<String> stems = Stems.of(entry.text());
    var fit = new TreeMap<String, Double>();
    stems.forEach(
        stem -> credit(pathsByStem.get().getOrDefault(stem, List.of()), PATH_WEIGHT, fit));
    WORD.matcher(entry.text())
        .results()
        .map(MatchResult::group)
        .filter(word -> !Stems.of(word).isEmpty())
        .distinct()
        .limit(Limits.GUESSED_WORDS)
        .forEach(word -> credit(code.filesWith(word), 1, fit));
    return fit.entrySet().stream()
        .filter(file -> file.getValue() >= LEAST_FIT)
        .max(Map.Entry.comparingByValue())
        .flatMap(file -> code.source(file.getKey()))
        .map(source -> bestPart(source, stems));
  }

  private static void credit(List<String> files, double weight, Map<String, Double> fit) {
    if (files.size() <= MOST_FILES_OF_WORD) {
      files.stream()
          .filter(path -> CodeFiles.isSource(path) && !CodeFiles.isTest(path))
          .forEach(path -> fit.merge(path, weight / (1 + Math.log(files.size())), Double::sum));
    }
  }

  private Map<String, List<String>> indexPaths() {
    var index = new HashMap<String, List<String>>();
    code.paths().stream()
        .filter(CodeFiles::isCode)
        .forEach(
            path ->
                Stems.of(PathText.stem(path))
                    .forEach(
                        stem -> index.computeIfAbsent(stem, same -> new ArrayList<>()).add(path)));
    return index;
  }

  /** The line with the most of the words, if any has two. */
  private static CodePlace bestPart(Source source, Set<String> stems) {
    ToIntFunction<Integer> shared =
        line -> {
          String text = source.bare().get(line).toLowerCase(Locale.ROOT);
          return (int) stems.stream().filter(text::contains).count();
        };
    return IntStream.range(0, source.lineCount())
        .boxed()
        .max(comparingInt(shared))
        .filter(line -> shared.applyAsInt(line) > 1)
        .map(line -> CodePlace.line(source, line + 1))
        .orElse(CodePlace.whole(source.path()));
  }

  /** What a look at these places shows. It stays the same while their code only moves. */
  public String state(List<CodePlace> places) {
    return places.stream()
        .map(place -> String.valueOf(Pinning.of(code, place).pin()))
        .collect(joining(" "));
  }

  /** As {@code confirm} takes it. */
  public String cite(CodePlace place) {
    return Pinning.of(code, place).cites();
  }
}
