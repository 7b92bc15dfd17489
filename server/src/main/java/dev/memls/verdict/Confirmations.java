package dev.memls.verdict;

import dev.memls.memo.Lazy;
import dev.memls.memory.Entry;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.Span;

/** The stale claims of one file that are meant as they stand: by the ledger, or by a comment. */
final class Confirmations {
  private final Snapshot snapshot;
  private final MemoryFile file;
  private final Lazy<Ignores> comments;

  Confirmations(Snapshot snapshot, MemoryFile file) {
    this.snapshot = snapshot;
    this.file = file;
    this.comments = new Lazy<>(() -> Ignores.in(file.document()));
  }

  boolean has(String word, Entry entry, Span span) {
    return comments.get().silences(word, span)
        || LedgerLines.in(snapshot).of(file, entry).stream()
            .anyMatch(line -> line.accepted().contains(word));
  }
}
