package dev.memls.lsp.feature;

import dev.memls.claim.Claim;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.MinimalEdits;
import dev.memls.lsp.protocol.Uris;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.lsp.workspace.Workspace;
import dev.memls.lsp.workspace.WorkspaceEdits;
import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Ledger;
import dev.memls.project.NoteLinks;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Text;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Rewrites the citations of files and folders that the editor is about to rename. */
public final class FileRenames {
  private FileRenames() {}

  public static Optional<WorkspaceEdit> edits(
      Client client, Workspace workspace, List<FileRename> renames) {
    var edits = new WorkspaceEdits(client);
    for (EditorProject project : workspace.surveyed()) {
      Snapshot snapshot = project.snapshot();
      var moves = new HashMap<String, String>();
      renames.forEach(
          rename ->
              path(project, rename.getOldUri())
                  .ifPresent(
                      from ->
                          path(project, rename.getNewUri()).ifPresent(to -> moves.put(from, to))));
      UnaryOperator<String> after = path -> moved(moves, path).orElse(path);
      var ledger = new LedgerRenames(snapshot, after);
      for (MemoryFile file :
          snapshot.judged().stream().filter(memory -> !memory.isReadOnly()).toList()) {
        Subject subject = project.engine().subject(snapshot, file);
        List<Edit> own =
            Stream.concat(rewrite(subject, after).stream(), inBlocks(subject, after)).toList();
        edits.add(project, snapshot, file.path(), file.text(), own);
        ledger.reword(file, own);
      }
      var before = new Text(snapshot.content(Ledger.FILE).text().orElse(""));
      ledger
          .text()
          .ifPresent(
              text ->
                  edits.add(
                      project, snapshot, Ledger.FILE, before, MinimalEdits.between(before, text)));
    }
    return edits.isEmpty() ? Optional.empty() : Optional.of(edits.build());
  }

  /**
   * A line of a tree or a command writes the end of a path. One that moves out from under the rest
   * gets a finding afterwards, whose fix knows the tree.
   */
  private static Stream<Edit> inBlocks(Subject subject, UnaryOperator<String> after) {
    return subject.judge().in(subject.snapshot()).all(subject.file()).stream()
        .filter(
            claim ->
                !claim.isCitation()
                    && claim.evidence().isEmpty()
                    && claim.kind().equals(Optional.of(Claim.Kind.PATH))
                    && claim.places().size() == 1)
        .flatMap(
            claim -> {
              String written = subject.source(claim.span());
              String name = written.replaceAll("^\\./|/$", "");
              String old = claim.path();
              if (!("/" + old).endsWith("/" + name)) {
                return Stream.empty();
              }
              String above =
                  after.apply(old.substring(0, Math.max(0, old.length() - name.length() - 1)));
              String now = after.apply(old);
              return PathText.isWithin(now, above) && !PathText.relative(above, now).equals(name)
                  ? Stream.of(
                      new Edit(claim.span(), written.replace(name, PathText.relative(above, now))))
                  : Stream.empty();
            })
        .distinct();
  }

  private static List<Edit> rewrite(Subject subject, UnaryOperator<String> after) {
    String folder = PathText.folder(subject.file().path());
    String newFolder = PathText.folder(after.apply(subject.file().path()));
    var edits = new ArrayList<Edit>();
    for (Verdict anchor : subject.citations()) {
      String to = after.apply(anchor.cited().path());
      boolean fromFile =
          anchor.cited().base().equals(folder)
              && (!folder.isEmpty() || anchor.cited().citation().form() == Citation.Form.LINK);
      String base =
          fromFile && !anchor.cited().citation().path().startsWith("/")
              ? newFolder
              : after.apply(anchor.cited().base());
      if (!PathText.leavesRoot(to)
          && !PathText.relative(base, to)
              .equals(PathText.relative(anchor.cited().base(), anchor.cited().path()))
          && !stillResolves(anchor, to)) {
        edits.addAll(anchor.renamed(to, base));
      }
    }
    for (NoteLinks.Link link : NoteLinks.in(subject.snapshot(), subject.file())) {
      String target = link.target();
      if (target != null
          && !PathText.leavesRoot(target)
          && subject.source(link.span()).equals(link.name())) {
        String name =
            PathText.join(folder, link.name()).equals(target)
                ? respell(
                    link.name(),
                    PathText.relative(folder, target),
                    PathText.relative(newFolder, after.apply(target)))
                : rename(link.name(), target, after.apply(target));
        if (!name.equals(link.name())) {
          edits.add(new Edit(link.span(), name));
        }
      }
    }
    return edits;
  }

  /** Imports and index lines spell a path, which stays as written while it leads the same way. */
  private static String respell(String written, String oldWay, String newWay) {
    return oldWay.equals(newWay) ? written : newWay;
  }

  /** Wiki links and {@code mem:} name a note by the end of its path, without the extension. */
  private static String rename(String name, String from, String to) {
    String tail = "/" + name + ".md";
    if (!from.endsWith(tail) || !to.endsWith(".md")) {
      return name;
    }
    String base = from.substring(0, from.length() - tail.length());
    boolean keepsFolders =
        PathText.isWithin(to, base) && (name.contains("/") || from.contains(".serena/"));
    return keepsFolders
        ? PathText.relative(base, to).replaceFirst("\\.md$", "")
        : PathText.stem(to);
  }

  private static Optional<String> path(EditorProject project, String uri) {
    return Uris.toPath(uri)
        .map(project::pathOf)
        .filter(path -> !path.isEmpty() && !PathText.leavesRoot(path));
  }

  private static Optional<String> moved(Map<String, String> moves, String path) {
    return moves.entrySet().stream()
        .filter(move -> PathText.isWithin(path, move.getKey()))
        .findFirst()
        .map(move -> move.getValue() + path.substring(move.getKey().length()));
  }

  /** A bare name, or a symbol, finds its file in the new folder too. */
  private static boolean stillResolves(Verdict anchor, String to) {
    String written = PathText.join(anchor.cited().base(), anchor.cited().citation().path());
    return anchor.cited().citation().form() == Citation.Form.SYMBOL
        || (!written.equals(anchor.cited().path()) && to.endsWith("/" + written));
  }
}
