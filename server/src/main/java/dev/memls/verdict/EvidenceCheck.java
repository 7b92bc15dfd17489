package dev.memls.verdict;

import dev.memls.claim.Status;
import dev.memls.claim.citation.Drift;
import dev.memls.claim.citation.Surroundings;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.memo.Inputs;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Evidence;
import dev.memls.project.Snapshot;
import dev.memls.text.Markdown;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Judges the evidence that the ledger has for a passage, as a pinned citation is judged. */
record EvidenceCheck(
    Judge judge, Snapshot snapshot, CurrentCode code, MemoryFile file, Entry entry) {
  /** Versions of a file in which the constants that were pinned are looked for. */
  private static final int VERSIONS_TRIED = 50;

  /** {@code memo} may answer without working the drift out again. */
  Verdict of(Evidence evidence, Function<Supplier<Drift>, Drift> memo) {
    var whole = new WholeEvidence(code, judge.pins(), evidence);
    if (evidence.isFolder()) {
      return new FolderVerdict(code, file, entry, evidence, whole.folder());
    }
    Citation citation = evidence.citation().orElseThrow();
    Drift drift = memo.apply(() -> citation.isWhole() ? whole.file() : ofPart(evidence));
    return new TextVerdict(
        code, file, entry, evidence, new Cited(citation, evidence.path(), ""), drift);
  }

  private Drift ofPart(Evidence evidence) {
    // The passage's words go along, since what it names tells a change from a reformatting.
    String written = "file:" + evidence.cites() + "@" + evidence.pin();
    MemoryFile probe =
        MemoryFile.probe("- [kind:test] " + Markdown.code(written) + " " + entry.text());
    Entry holder = probe.passages().get(0);
    Optional<Citation> citation =
        holder.citations().stream().filter(first -> first.text().equals(written)).findFirst();
    Drift drift =
        citation
            .flatMap(
                cited ->
                    new CitationCheck(
                            new CitationInFile(judge, snapshot, probe, holder, cited),
                            code,
                            new Inputs<>())
                        .judge())
            .map(CitationCheck.Outcome::drift)
            .orElse(Drift.noted(Status.MISSING, evidence.path() + " is not there."));
    return drift
        .after()
        .filter(now -> !drift.status().needsReview())
        .map(now -> withSurroundings(drift, evidence, now))
        .orElse(drift);
  }

  private Drift withSurroundings(Drift drift, Evidence pinned, Excerpt now) {
    Predicate<Excerpt> isAsPinned =
        text -> {
          Evidence same = Pinning.of(pinned.cites(), text);
          return Objects.equals(same.constants(), pinned.constants())
              && (drift.reformatted() || Objects.equals(same.nesting(), pinned.nesting()));
        };
    if (isAsPinned.test(now)) {
      return drift;
    }
    Optional<Excerpt> then =
        code.changes(now.path())
            .limit(VERSIONS_TRIED)
            .flatMap(change -> code.version(now.path(), change.after()).stream())
            .flatMap(version -> version.find(now.bare()).stream())
            .filter(isAsPinned)
            .findFirst();
    // The values may be the same although a constant was moved, or came to be defined twice.
    return then.isPresent()
        ? Surroundings.between(then.get().source(), then.get(), now)
            .map(drift::changedIn)
            .orElse(drift)
        : drift.changedIn(Surroundings.ofUnseenChange(now));
  }
}
