package dev.memls.verdict;

import dev.memls.claim.Status;
import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.Drift;
import dev.memls.claim.citation.PinnedBaselines;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.code.compare.Reformatting;
import dev.memls.memory.ledger.Evidence;
import java.util.Optional;

/** Follows a whole file or folder that is evidence. */
record WholeEvidence(CurrentCode code, PinnedBaselines pins, Evidence evidence) {
  private static final int VERSIONS_TRIED = 100;

  /** Where it is now. */
  Optional<String> folder() {
    String path = evidence.path();
    return path.isEmpty() || code.has(path) ? Optional.of(path) : Renames.ofFolder(code, path);
  }

  Drift file() {
    String path = evidence.path();
    if (code.disk().workTree().isSparse(path)) {
      return Drift.of(Status.UNVERIFIED, null, null).unchecked(CitedPath.UNSEEN);
    }
    Optional<String> now = code.exists(path) ? Optional.of(path) : Renames.ofFile(code, path);
    if (now.isEmpty()) {
      return Drift.noted(Status.MISSING, path + " is not there.");
    }
    Optional<Source> source = code.source(now.get());
    String pin = evidence.pin();
    if (pin == null || source.map(Pinning::pinOf).equals(Optional.of(pin))) {
      return Drift.of(
          now.get().equals(path) ? Status.CURRENT : Status.MOVED, CodePlace.whole(now.get()), null);
    }
    Optional<Excerpt> after = source.flatMap(Pinning::allOf);
    Baseline baseline = baseline(pin);
    Drift changed =
        Drift.of(
            Status.CHANGED,
            after.map(CodePlace::lines).orElse(CodePlace.whole(now.get())),
            baseline);
    return baseline.text() != null
            && after.isPresent()
            && Reformatting.isAll(baseline.text(), after.get())
        ? changed.reformattedAt(CodePlace.whole(now.get()))
        : changed;
  }

  private Baseline baseline(String pin) {
    String path = evidence.path();
    return code.changes(path)
        .limit(VERSIONS_TRIED)
        .flatMap(
            change ->
                code
                    .version(path, change.after())
                    .filter(version -> Pinning.pinOf(version).equals(pin))
                    .flatMap(Pinning::allOf)
                    .map(text -> Baseline.of(text, change.commit()))
                    .stream())
        .findFirst()
        .orElseGet(() -> pins.cached(path, pin));
  }
}
