package dev.memls.verdict;

import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.command.write.Update;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Evidence;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.List;
import java.util.Optional;

/** The verdict on a piece of evidence in the ledger. It stands on the first line of its passage. */
abstract sealed class EvidenceVerdict extends Verdict permits FolderVerdict, TextVerdict {
  final Evidence evidence;

  EvidenceVerdict(CurrentCode code, MemoryFile file, Entry entry, Evidence evidence) {
    super(code, file, entry, firstLine(file.text(), entry.fact()), null);
    this.evidence = evidence;
  }

  private static Span firstLine(Text text, Span span) {
    return new Span(span.start(), Math.min(span.end(), text.lineEnd(text.lineOf(span.start()))));
  }

  @Override
  public String text() {
    return Secrets.mask(evidence.cites());
  }

  @Override
  public Optional<Evidence> evidence() {
    return Optional.of(evidence);
  }

  @Override
  public Optional<Evidence> evidenceNow() {
    boolean isWhole = evidence.citation().map(Citation::isWhole).orElse(true);
    return now()
        .filter(place -> candidates().isEmpty() && status() != Status.MISSING)
        .map(place -> Pinning.of(code, isWhole ? CodePlace.whole(place.path()) : place));
  }

  @Override
  public boolean canConfirm() {
    return evidenceNow().isPresent();
  }

  @Override
  public String path() {
    return now().map(CodePlace::path).orElseGet(evidence::path);
  }

  @Override
  public Optional<Claim.Kind> kind() {
    return Optional.empty();
  }

  @Override
  public Optional<Update> update() {
    return Optional.empty();
  }

  @Override
  public List<Edit> confirmation() {
    return List.of();
  }
}
