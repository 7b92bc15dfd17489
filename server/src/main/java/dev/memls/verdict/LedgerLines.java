package dev.memls.verdict;

import static java.util.stream.Collectors.toSet;

import dev.memls.memo.Cache;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells which lines of the ledger speak of a passage. */
public final class LedgerLines {
  private final Snapshot snapshot;
  private final Cache<String, Set<String>> keysByFile = new Cache<>();

  private LedgerLines(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public static LedgerLines in(Snapshot snapshot) {
    return snapshot.derived().get(LedgerLines.class, () -> new LedgerLines(snapshot));
  }

  /** The prose of a project has its confirmations there. A tagged entry keeps its own. */
  public static boolean keeps(MemoryFile file, Entry entry) {
    return !file.isTagged(entry) && !PathText.leavesRoot(file.path());
  }

  /**
   * Those of its own file or, failing that, those that it was moved or copied from. The same words
   * in another folder's file may be about other code.
   */
  public List<LedgerLine> of(MemoryFile file, Entry entry) {
    if (snapshot.ledger().isEmpty() || PathText.leavesRoot(file.path())) {
      return List.of();
    }
    List<LedgerLine> all = snapshot.ledger().of(LedgerLine.keyOf(file, entry));
    List<LedgerLine> own = all.stream().filter(line -> line.file().equals(file.path())).toList();
    return !own.isEmpty()
        ? own
        : all.stream()
            .filter(
                line ->
                    Loads.folderServed(line.file()).equals(Loads.folderServed(file.path()))
                        || !isInPlace(line))
            .toList();
  }

  /** Whether the file that a line names still has its passage. */
  public boolean isInPlace(LedgerLine line) {
    return keysByFile
        .get(
            line.file(),
            () ->
                Optional.of(line.file())
                    .filter(
                        path -> !path.isEmpty() && !PathText.leavesRoot(PathText.join("", path)))
                    .flatMap(snapshot::named)
                    .map(
                        file ->
                            file.statements()
                                .map(entry -> LedgerLine.keyOf(file, entry))
                                .collect(toSet()))
                    .orElse(Set.of()))
        .contains(line.passage());
  }
}
