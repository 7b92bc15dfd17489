package dev.memls.command.shorten;

import dev.memls.command.shorten.CopyMerge.Conflict;
import dev.memls.command.shorten.CopyMerge.Held;
import dev.memls.history.CopyHistory;
import dev.memls.history.CopyText;
import dev.memls.lint.consistency.Disagreements;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the passages that copies changed in different ways, or on which they have always disagreed.
 */
record CopyConflicts(CopyHistory history, List<MemoryFile> files) {
  List<Conflict> find() {
    var earlier = new LinkedHashMap<Held, List<String>>();
    for (MemoryFile file : files) {
      history
          .at(file, 0)
          .tree()
          .all()
          .filter(Node::isStatement)
          .map(node -> new Held(file, node))
          .filter(held -> isInDispute(held) && !history.isAboutItsAgent(file, held.node()))
          .forEach(held -> earlier.put(held, history.earlierWordings(file, held.node())));
    }
    var conflicts = new ArrayList<Conflict>();
    var seen = new HashSet<Held>();
    earlier.forEach(
        (held, wordings) -> {
          List<MemoryFile> changedToo =
              files.stream().filter(other -> hasChangedToo(other, held, wordings)).toList();
          List<Held> rivals =
              earlier.entrySet().stream()
                  .filter(
                      other ->
                          (changedToo.contains(other.getKey().file())
                                  && !Collections.disjoint(wordings, other.getValue()))
                              || disagree(held, other.getKey()))
                  .map(Map.Entry::getKey)
                  .toList();
          if ((!changedToo.isEmpty() || !rivals.isEmpty()) && !seen.contains(held)) {
            Stream<Held> allies =
                earlier.keySet().stream()
                    .filter(other -> other.node().key().equals(held.node().key()));
            List<Held> sides = Stream.concat(allies, rivals.stream()).toList();
            seen.addAll(sides);
            conflicts.add(
                new Conflict(
                    sides,
                    changedToo.stream()
                        .filter(
                            other -> rivals.stream().noneMatch(rival -> rival.file().equals(other)))
                        .toList()));
          }
        });
    return conflicts;
  }

  /** Some file lacks it, and none has dropped it. */
  private boolean isInDispute(Held held) {
    String key = held.node().key();
    return files.stream().anyMatch(other -> !history.at(other, 0).says(key))
        && files.stream().noneMatch(other -> history.dropped(other, held.file(), key).isPresent());
  }

  /** It had one of the earlier wordings, and has neither that nor the present one. */
  private boolean hasChangedToo(MemoryFile other, Held held, List<String> wordings) {
    CopyText now = history.at(other, 0);
    return !now.says(held.node().key())
        && wordings.stream().noneMatch(now::has)
        && wordings.stream().anyMatch(key -> history.everHad(other, key));
  }

  private boolean disagree(Held one, Held other) {
    return !one.file().equals(other.file())
        && !history.at(one.file(), 0).has(other.node().key())
        && !history.at(other.file(), 0).has(one.node().key())
        && one.node().ancestors().stream()
            .map(Node::key)
            .toList()
            .equals(other.node().ancestors().stream().map(Node::key).toList())
        && one.node()
            .entry()
            .flatMap(
                first ->
                    other.node().entry().filter(second -> Disagreements.between(first, second)))
            .isPresent();
  }
}
