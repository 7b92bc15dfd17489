package dev.memls.command.upkeep;

import dev.memls.change.Change;
import dev.memls.command.write.LocatedEntry;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Removal;
import dev.memls.memory.Repeat;
import dev.memls.text.Edit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Merges the entries of a file that say the same. */
final class Duplicates {
  private Duplicates() {}

  /**
   * Returns how many entries were removed. Duplicates that cannot be merged are named in a notice.
   */
  static int merge(Change change, String path) {
    int merged = 0;
    MemoryFile file = change.file(path).orElseThrow();
    for (List<Edit> removals = removals(file); !removals.isEmpty(); removals = removals(file)) {
      change.edit(path, removals);
      merged += removals.size();
      file = change.file(path).orElseThrow();
    }
    for (Repeat left : file.repeats()) {
      change.notice(
          "%s repeats line %s, but each has a pin, comment or detail of its own. Merge them by hand."
              .formatted(file.address(left.repeat()), file.line(left.first().span())));
    }
    return merged;
  }

  /** Of two equal entries, the one that has all of the other's pins and fields stays. */
  private static List<Edit> removals(MemoryFile file) {
    var removals = new ArrayList<Edit>();
    var replaced = new HashSet<Entry>();
    for (Repeat pair : file.repeats()) {
      if (!replaced.contains(pair.first()) && givesWay(file, pair.repeat(), pair.first())) {
        removals.addAll(new Removal(file, pair.repeat()).edits());
      } else if (givesWay(file, pair.first(), pair.repeat()) && replaced.add(pair.first())) {
        removals.addAll(new Removal(file, pair.first()).edits());
      }
    }
    return removals;
  }

  private static boolean givesWay(MemoryFile file, Entry loser, Entry keeper) {
    return new Repeat(keeper, loser).addsNothing()
        && (!new LocatedEntry(file, loser).isProtected() || loser.text().equals(keeper.text()));
  }
}
