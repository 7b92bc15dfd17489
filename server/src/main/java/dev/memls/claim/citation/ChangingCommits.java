package dev.memls.claim.citation;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.memls.code.CitedText;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Reformatting;
import dev.memls.git.Commit;
import dev.memls.git.History;
import dev.memls.history.Ending;
import dev.memls.memory.Target;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The commits that changed cited code since its baseline.
 *
 * @param commits the one that bears most on the fact first, then the others, newest first
 */
public record ChangingCommits(List<Commit> commits) {
  private static final int MOST_VERSIONS = 200;

  /** One commit's change to a part of the code. */
  private record Step(String commit, Excerpt before, Excerpt after) {
    boolean isFormatting() {
      return Reformatting.skeleton(before.uncommented())
          .equals(Reformatting.skeleton(after.uncommented()));
    }

    int weight(Assessment fact) {
      String changed = Assessment.changedLines(before, after);
      boolean loses =
          fact.lost().stream()
              .anyMatch(
                  term ->
                      Terms.has(changed, term)
                          && !Terms.has(String.join("\n", after.lines()), term));
      return loses ? 2 : fact.terms().stream().anyMatch(term -> Terms.has(changed, term)) ? 1 : 0;
    }
  }

  /** None if the change is not committed. One that only reformats counts only if no other does. */
  public static ChangingCommits of(
      CurrentCode code, Target target, String nowPath, Drift drift, Assessment fact) {
    List<Step> all = drift.changes().stream().flatMap(part -> steps(code, part).stream()).toList();
    if (all.isEmpty()) {
      return new ChangingCommits(
          drift
              .before()
              .flatMap(
                  text -> lastLoss(code, target, nowPath, requireNonNull(drift.baseline()), text))
              .stream()
              .toList());
    }
    List<Step> steps =
        all.stream().allMatch(Step::isFormatting)
            ? all
            : all.stream().filter(step -> !step.isFormatting()).toList();
    Step lead = Collections.max(steps, comparingInt(step -> step.weight(fact)));
    return new ChangingCommits(
        Stream.concat(Stream.of(lead), steps.stream())
            .map(Step::commit)
            .distinct()
            .flatMap(id -> code.repo().commit(id).stream())
            .toList());
  }

  /** The commit in which the old text last went from its file. */
  private static Optional<Commit> lastLoss(
      CurrentCode code, Target target, String nowPath, Baseline baseline, Excerpt text) {
    List<String> paths = Stream.of(nowPath, text.path()).distinct().toList();
    // Overloads need not stand together, so they are looked up by name.
    Predicate<Source> hasText =
        version ->
            text.ranges().size() == 1
                ? !version.find(text.bare()).isEmpty()
                : CitedText.in(version, target).stream()
                    .anyMatch(found -> found.pin().equals(baseline.pin()));
    Predicate<String> isIntact =
        commit -> paths.stream().flatMap(path -> code.at(commit, path).stream()).anyMatch(hasText);
    return code.disk()
        .history()
        .filter(history -> !isIntact.test(history.head()))
        .flatMap(history -> Ending.last(history, paths, baseline.commit(), isIntact))
        .map(Ending::commit)
        .flatMap(id -> code.repo().commit(id));
  }

  /** Follows the code from HEAD back to the text that it was. Empty if that trail is lost. */
  private static List<Step> steps(CurrentCode code, Drift.Part part) {
    Excerpt now = part.after();
    Optional<Excerpt> tracked =
        now == null
            ? Optional.empty()
            : code.disk()
                .head()
                .flatMap(head -> code.at(head, now.path()))
                .flatMap(head -> follow(now, head));
    var steps = new ArrayList<Step>();
    Iterator<History.Change> changes =
        code.changes(now == null ? "" : now.path()).limit(MOST_VERSIONS).iterator();
    while (tracked.isPresent()
        && !tracked.get().lines().equals(part.before().lines())
        && changes.hasNext()) {
      History.Change change = changes.next();
      Excerpt text = tracked.get();
      // A commit of a branch that did not have this text yet says nothing of it.
      Optional<Excerpt> after =
          code.version(change.path(), change.after()).flatMap(version -> same(text, version));
      if (after.isPresent()) {
        Optional<Source> earlier = code.version(change.path(), change.before());
        tracked =
            earlier.flatMap(
                version ->
                    same(part.before(), version)
                        .filter(old -> same(text, version).isEmpty())
                        .or(() -> follow(after.get(), version)));
        tracked
            .filter(before -> !before.lines().equals(text.lines()))
            .ifPresent(before -> steps.add(new Step(change.commit(), before, after.get())));
      }
    }
    return tracked.filter(text -> text.bare().equals(part.before().bare())).isPresent()
        ? steps
        : List.of();
  }

  private static Optional<Excerpt> follow(Excerpt text, Source version) {
    return same(text, version).or(() -> PartialMatch.byDiff(text, version));
  }

  private static Optional<Excerpt> same(Excerpt text, Source version) {
    return version.find(text.bare()).stream()
        .filter(found -> found.lines().equals(text.lines()))
        .min(comparingInt(found -> Math.abs(found.hull().first() - text.hull().first())));
  }

  private Optional<Commit> lead() {
    return commits.stream().findFirst();
  }

  /** Such as: in 3f2a1bc "Raise the port" and 2 more commits. Empty if there is none. */
  public String describe() {
    return lead()
        .map(
            lead ->
                " in "
                    + lead.describe()
                    + (commits.size() == 1
                        ? ""
                        : " and " + Words.count(commits.size() - 1L, "more commit")))
        .orElse("");
  }
}
