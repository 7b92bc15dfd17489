package dev.memls.lsp.feature;

import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Evidence;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The ledger as it must be once files are renamed, for every passage to stay verified. */
final class LedgerRenames {
  private final Snapshot snapshot;
  private final UnaryOperator<String> after;

  /** By a file and a passage's key, a line for that passage as it will read. */
  private final Map<String, LedgerLine> reworded = new HashMap<>();

  LedgerRenames(Snapshot snapshot, UnaryOperator<String> after) {
    this.snapshot = snapshot;
    this.after = after;
  }

  /** Notes the edits that follow the renames in a file. */
  void reword(MemoryFile file, List<Edit> edits) {
    if (!edits.isEmpty() && !snapshot.ledger().isEmpty()) {
      MemoryFile edited = file.withText(Edit.apply(file.text().content(), edits));
      Iterator<Entry> later = edited.statements().iterator();
      file.statements()
          .takeWhile(any -> later.hasNext())
          .forEachOrdered(
              entry ->
                  reworded.put(
                      file.path() + LedgerLine.keyOf(file, entry),
                      LedgerLine.of(edited, later.next(), false)));
    }
  }

  /** Empty if it stays as it is. */
  Optional<String> text() {
    List<LedgerLine> before = snapshot.ledger().lines().toList();
    List<LedgerLine> now = before.stream().map(this::renamed).toList();
    return now.equals(before)
        ? Optional.empty()
        : Optional.of(snapshot.ledger().with(now.stream()));
  }

  private LedgerLine renamed(LedgerLine line) {
    LedgerLine words = reworded.getOrDefault(line.file() + line.passage(), line);
    return new LedgerLine(
        words.passage(),
        line.file().isEmpty() ? "" : after.apply(line.file()),
        words.words(),
        line.evidence().stream().map(this::renamed).toList(),
        line.instruction(),
        line.accepted());
  }

  private Evidence renamed(Evidence evidence) {
    String path = evidence.path();
    String cites =
        evidence.cites().startsWith(path)
            ? after.apply(path) + evidence.cites().substring(path.length())
            : evidence.cites();
    return new Evidence(
        cites, evidence.pin(), evidence.entries(), evidence.constants(), evidence.nesting());
  }
}
