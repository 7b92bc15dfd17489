package dev.memls.command.check;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.change.merge.Markers;
import dev.memls.change.merge.SafeMerge;
import dev.memls.memory.Conflict;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.project.MergeTraces;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.util.List;
import java.util.function.Predicate;

/** Resolves the merge conflicts that the merge driver would have. */
final class Conflicts {
  private Conflicts() {}

  /** Returns how many are gone. */
  static int resolve(Change change, MemoryFile file) {
    if (file.conflicts().isEmpty()
        || !file.damage().isEmpty()
        || !file.format().isKnowledge()
        || file.format() == Format.CHECKPOINT
        || file.owner() == Owner.LWC) {
      return 0;
    }
    var traces = new MergeTraces(change.base(), file);
    List<Conflict> conflicts = traces.conflicts();
    Predicate<String> isFile =
        cited ->
            PathText.foldersDownTo(PathText.folder(file.path())).stream()
                .anyMatch(folder -> change.base().exists(PathText.join(folder, cited)));
    List<String> merged = traces.mergedVersions();
    if (merged.isEmpty()) {
      return 0;
    }
    List<Edit> edits =
        Markers.resolve(
            file.text(),
            conflicts,
            new SafeMerge.Texts(merged.get(0), merged.get(1), merged.get(2)),
            isFile);
    if (!edits.isEmpty()) {
      change.archive(file.path(), Archive.Shelf.MEMORY, "merge");
      change.resolve(file.path(), Edit.apply(file.text().content(), edits));
    }
    if (edits.size() == conflicts.size()) {
      change.notice("The conflicts in " + file.path() + " are resolved. Tell git with git add.");
    }
    return edits.size();
  }
}
