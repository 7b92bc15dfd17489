package dev.memls.verdict;

import dev.memls.claim.Status;
import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.Drift;
import dev.memls.claim.citation.PartialMatch;
import dev.memls.claim.citation.Surroundings;
import dev.memls.code.CitedText;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Reformatting;
import dev.memls.memory.Target;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Judges a drifted citation at an earlier commit too, to tell whether its drift is newer than that.
 */
record DriftSince(CurrentCode code, CitationVerdict verdict, String commit) {

  boolean isNew() {
    Drift drift = verdict.drift();
    Optional<Excerpt> now = drift.after();
    if (now.isEmpty()) {
      return code.at(commit, verdict.cited().path()).filter(this::hadCode).isPresent();
    }
    Optional<Source> then = code.at(commit, now.get().path());
    Optional<Excerpt> same = then.flatMap(version -> sameText(now.get(), version));
    if (same.isEmpty()) {
      return true;
    }
    return verdict.status() == Status.MOVED
        ? code.at(commit, verdict.cited().path()).filter(this::wasInPlace).isPresent()
        : Surroundings.between(then.orElseThrow(), same.get(), now.get()).isPresent()
            || then.filter(this::wasInPlace)
                .filter(version -> !drift.changedOnlyAround())
                .isPresent();
  }

  private Optional<Excerpt> sameText(Excerpt now, Source version) {
    Stream<Excerpt> found =
        now.ranges().size() == 1
            ? version.find(now.bare()).stream()
            : CitedText.in(version, verdict.cited().citation().target()).stream();
    return found
        .filter(text -> text.pin().equals(now.pin()))
        .findFirst()
        .or(
            () ->
                verdict.status() == Status.MOVED
                    ? Optional.empty()
                    : Reformatting.find(now, version));
  }

  private boolean wasInPlace(Source version) {
    Baseline baseline = verdict.drift().baseline();
    return CitedText.in(version, verdict.cited().citation().target()).stream()
        .anyMatch(text -> baseline == null || text.pin().equals(baseline.pin()));
  }

  private boolean hadCode(Source version) {
    Optional<Excerpt> before =
        verdict
            .drift()
            .before()
            .filter(text -> verdict.cited().citation().target() instanceof Target.Lines);
    return before
        .map(
            text ->
                !version.find(text.bare()).isEmpty()
                    || PartialMatch.byDiff(text, version).isPresent())
        .orElseGet(() -> !CitedText.in(version, verdict.cited().citation().target()).isEmpty());
  }
}
