package dev.memls.command.shorten;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Change;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Ledger;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.project.Snapshot;
import dev.memls.verdict.LedgerLines;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the ledger's lines the files that their passages have moved to. */
final class LedgerMove {
  private LedgerMove() {}

  static void follow(Change change, List<MovedFile> sources, Collection<String> destinations) {
    Snapshot before = change.base();
    if (before.ledger().isEmpty()) {
      return;
    }
    var lines = new HashSet<>(change.now().ledger().lines().toList());
    for (MovedFile source : sources) {
      List<Entry> passages = source.file().statements().toList();
      for (String path : destinations) {
        MemoryFile written = change.file(path).orElseThrow();
        Map<String, Entry> arrived =
            written
                .statements()
                .collect(
                    toMap(
                        entry -> LedgerLine.keyOf(written, entry),
                        entry -> entry,
                        (first, later) -> first));
        // A link that was written anew makes another key.
        MemoryFile respelt = source.file().withText(source.textAt(path).content());
        List<Entry> asMoved = respelt.statements().toList();
        for (int i = 0; i < Math.min(passages.size(), asMoved.size()); i++) {
          Entry entry = arrived.get(LedgerLine.keyOf(respelt, asMoved.get(i)));
          if (entry != null) {
            LedgerLine blank =
                LedgerLine.of(written, entry, before.disk().workTree().isIgnored(path, false));
            if (before.ledger().of(blank.passage()).stream()
                .noneMatch(line -> line.file().equals(path))) {
              LedgerLines.in(before)
                  .of(source.file(), passages.get(i))
                  .forEach(line -> lines.add(blank.like(line)));
            }
          }
        }
      }
    }
    Set<String> left = sources.stream().map(source -> source.file().path()).collect(toSet());
    lines.removeIf(
        line ->
            left.contains(line.file())
                && LedgerLines.in(before).isInPlace(line)
                && !LedgerLines.in(change.now()).isInPlace(line));
    change.put(Ledger.FILE, before.ledger().with(lines.stream()));
  }
}
