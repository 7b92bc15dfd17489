package dev.memls.verdict;

import dev.memls.change.Change;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.claim.citation.Drift;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.git.Commit;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.text.Markdown;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The verdict on lines, a declaration or a file that a passage was verified by. */
final class TextVerdict extends EvidenceVerdict {
  private final CitationVerdict cited;

  TextVerdict(
      CurrentCode code, MemoryFile file, Entry entry, Evidence evidence, Cited cited, Drift drift) {
    super(code, file, entry, evidence);
    this.cited = new CitationVerdict(code, file, entry, span(), cited, drift);
  }

  /** A move is followed in silence, since no agent reads where the evidence lay. */
  @Override
  public Status status() {
    return cited.status() == Status.MOVED ? Status.CURRENT : cited.status();
  }

  @Override
  public List<CodePlace> places() {
    return cited.places();
  }

  @Override
  public List<CodePlace> candidates() {
    return cited.candidates();
  }

  @Override
  public Optional<CodePlace> now() {
    return cited.now();
  }

  @Override
  public boolean restsOn(String path, Target.@Nullable Lines lines) {
    return cited.restsOn(path, cited.cited().citation().isWhole() ? null : lines);
  }

  @Override
  public String note() {
    return cited.note();
  }

  @Override
  public String reason() {
    return "This was verified by %s. %s"
        .formatted(Markdown.code(text()), cited.reason().replaceFirst("^This code", "That code"));
  }

  @Override
  public List<Commit> commits() {
    return cited.commits();
  }

  /** A whole file changes all the time, and mostly in what the passage is not about. */
  @Override
  public Optional<Doubt> doubt() {
    return cited
        .doubt()
        .map(
            doubt ->
                doubt == Doubt.MEDIUM && cited.cited().citation().isWhole() && !cited.touchesTerms()
                    ? Doubt.LOW
                    : doubt);
  }

  @Override
  public Optional<String> whyUnchecked() {
    return cited.whyUnchecked();
  }

  @Override
  public String state() {
    return cited.state();
  }

  @Override
  public boolean isCausedBy(TouchedCode change) {
    return cited.cited().citation().isWhole()
        ? change.has(path()) || change.has(evidence.path())
        : cited.isCausedBy(change);
  }

  @Override
  public List<Change> changes() {
    return cited.changes();
  }

  @Override
  public List<String> lostTerms() {
    return cited.lostTerms();
  }

  @Override
  public boolean hasBaseline() {
    return true;
  }
}
