package dev.memls.lsp;

import dev.memls.evidence.Anchor;
import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Rewrites the citations of files and folders that the editor is about to rename. */
final class FileRenames {
  private FileRenames() {}

  static Optional<WorkspaceEdit> edits(
      Client client, Workspace workspace, List<FileRename> renames) {
    var edits = new Edits(client);
    for (Site site : workspace.surveyed()) {
      Snapshot snapshot = site.snapshot();
      var moves = new HashMap<String, String>();
      renames.forEach(
          rename ->
              path(site, rename.getOldUri())
                  .ifPresent(
                      from -> path(site, rename.getNewUri()).ifPresent(to -> moves.put(from, to))));
      for (MemoryFile file :
          snapshot.knowledge().stream().filter(memory -> !memory.isReadOnly()).toList()) {
        var own = new ArrayList<Edit>();
        for (Anchor anchor : site.engine().evidence().anchors(snapshot, file)) {
          moved(moves, anchor.path())
              .filter(to -> !stillResolves(anchor, to))
              .ifPresent(to -> own.addAll(anchor.rename(to)));
        }
        edits.add(site, snapshot, file.path(), file.text(), own);
      }
    }
    return edits.isEmpty() ? Optional.empty() : Optional.of(edits.build());
  }

  private static Optional<String> path(Site site, String uri) {
    return Uris.toPath(uri)
        .map(site.project()::pathOf)
        .filter(path -> !path.isEmpty() && !PathText.leavesRoot(path));
  }

  private static Optional<String> moved(Map<String, String> moves, String path) {
    return moves.entrySet().stream()
        .filter(move -> PathText.isWithin(path, move.getKey()))
        .findFirst()
        .map(move -> move.getValue() + path.substring(move.getKey().length()));
  }

  /** A bare name, or a symbol, finds its file in the new folder too. */
  private static boolean stillResolves(Anchor anchor, String to) {
    String written = PathText.join(anchor.base(), anchor.citation().path());
    return anchor.citation().form() == Citation.Form.SYMBOL
        || (!written.equals(anchor.path()) && to.endsWith("/" + written));
  }
}
