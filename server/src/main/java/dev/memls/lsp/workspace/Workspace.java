package dev.memls.lsp.workspace;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.memls.git.Repo;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.ContentChanges;
import dev.memls.lsp.protocol.Uris;
import dev.memls.platform.Failure;
import dev.memls.project.Buffer;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** The editor's folders and open files, and the projects that they lie in. */
public final class Workspace {
  /** The stand-in folder for documents that have no path on disk. */
  private static final String UNSAVED = ".memls-unsaved";

  /** An open file, and the project that it belongs to. */
  private record Open(EditorProject project, String path, @Nullable Path file) {}

  private final Client client;
  private final Diagnostics diagnostics;
  private final List<Path> folders = new CopyOnWriteArrayList<>();
  private final Map<Path, EditorProject> projects = new ConcurrentHashMap<>();
  private final Map<String, Open> open = new ConcurrentHashMap<>();

  /** By URI. If two URIs name one file through a link, the project uses the buffer edited last. */
  private final Map<String, Buffer> buffers = new ConcurrentHashMap<>();

  public Workspace(Client client, Diagnostics diagnostics) {
    this.client = client;
    this.diagnostics = diagnostics;
  }

  public void addFolder(String uri) {
    Uris.toPath(uri)
        .ifPresent(
            folder -> {
              folders.add(folder);
              projectOf(folder).startSurveying();
            });
  }

  /** Drops the folder's project and those nested in it, unless another folder has them too. */
  public void removeFolder(String uri) {
    Uris.toPath(uri)
        .ifPresent(
            folder -> {
              EditorProject own = projectOf(folder);
              folders.remove(folder);
              for (EditorProject project : surveyed()) {
                if ((project.equals(own) || project.root().startsWith(Roots.real(folder)))
                    && !isInFolder(project)) {
                  project.stopSurveying();
                  diagnostics.survey(project);
                  forgetIfUnused(project);
                }
              }
            });
  }

  private boolean isInFolder(EditorProject project) {
    return folders.stream()
        .anyMatch(
            folder ->
                projectOf(folder).equals(project) || project.root().startsWith(Roots.real(folder)));
  }

  private void forgetIfUnused(EditorProject project) {
    if (!project.isSurveyed()
        && open.values().stream().noneMatch(file -> file.project.equals(project))) {
      projects.remove(project.root());
    }
  }

  public void start() {
    surveyed().forEach(diagnostics::surveySoon);
  }

  public void close() {
    projects.values().forEach(EditorProject::stopSurveying);
  }

  public List<EditorProject> surveyed() {
    return projects.values().stream()
        .filter(EditorProject::isSurveyed)
        .sorted(comparing(project -> project.root()))
        .toList();
  }

  private EditorProject projectOf(Path inHand) {
    Path root = Roots.of(inHand, folders);
    return projects.computeIfAbsent(
        Roots.real(root), real -> new EditorProject(root, client, this::buffersOf));
  }

  private List<Buffer> buffersOf(Path real) {
    return open.entrySet().stream()
        .filter(
            each -> each.getValue().file != null && Roots.real(each.getValue().file).equals(real))
        .flatMap(each -> Stream.ofNullable(buffers.get(each.getKey())))
        .toList();
  }

  /**
   * The project for a command: that of {@code uri}, else the first folder with memory, else that of
   * an open file.
   */
  public EditorProject projectFor(@Nullable String uri) {
    if (uri != null) {
      return locate(uri)
          .orElseThrow(() -> Failure.cannot("\"" + uri + "\" is no file's URI."))
          .project;
    }
    List<EditorProject> candidates =
        Stream.concat(folders.stream().map(this::projectOf), surveyed().stream())
            .distinct()
            .toList();
    return candidates.stream()
        .filter(project -> candidates.size() == 1 || !project.snapshot().memoryFiles().isEmpty())
        .findFirst()
        .or(() -> candidates.stream().findFirst())
        .orElseGet(() -> projectOf(Path.of("").toAbsolutePath()));
  }

  /**
   * Empty also if the same file is open under another URI, with a different text that was edited
   * later.
   */
  public Optional<FileView> view(String uri) {
    Buffer own = buffers.get(uri);
    return locate(uri)
        .map(found -> new FileView(found.project, found.project.snapshot(), found.path))
        .filter(
            view ->
                own == null
                    || view.uri().equals(uri)
                    || view.snapshot().content(view.path()).text().equals(Optional.of(own.text())));
  }

  private Optional<Open> locate(String uri) {
    Open known = open.get(uri);
    if (known != null) {
      return Optional.of(known);
    }
    if (uri.startsWith("untitled:")) {
      String name =
          PathText.name(PathText.decode(uri.substring("untitled:".length())))
              .replaceAll("[^\\w.-]", "_");
      return Optional.of(
          new Open(
              projectOf(folders.isEmpty() ? Path.of("").toAbsolutePath() : folders.get(0)),
              UNSAVED + "/" + Integer.toHexString(uri.hashCode()) + "/" + name,
              null));
    }
    return Uris.toPath(uri)
        .map(
            file -> {
              EditorProject project = projectOf(file);
              return new Open(project, project.pathOf(file), file);
            });
  }

  public void opened(String uri, String text, int version) {
    Open found = locate(uri).orElse(null);
    if (found == null) {
      return;
    }
    open.put(uri, found);
    setBuffer(uri, found, found.project.opened(found.path, uri, text, version));
    Snapshot snapshot = found.project.snapshot();
    // The whole project is surveyed once a memory file is opened, or any file if the editor has no
    // folders.
    boolean brings =
        snapshot.isMemoryByName(found.path)
            || (folders.isEmpty() && Repo.topAbove(snapshot.root()).isPresent());
    if (brings && found.file != null) {
      found.project.startSurveying();
    }
    diagnostics.edited(found.project, found.path);
  }

  public void changed(String uri, int version, List<TextDocumentContentChangeEvent> changes) {
    update(uri, buffer -> ContentChanges.apply(buffer, version, changes));
  }

  public void saved(String uri) {
    Optional.ofNullable(open.get(uri))
        .ifPresent(found -> found.project.engine().state().changedOnDisk());
    update(uri, Buffer::afterSave);
  }

  public void closed(String uri) {
    Open found = open.remove(uri);
    if (found != null) {
      buffers.remove(uri);
      found.project.closed(found.path);
      for (EditorProject outer : around(found)) {
        outer.closed(outer.pathOf(requireNonNull(found.file)));
        diagnostics.survey(outer);
      }
      open.forEach(
          (twin, other) -> {
            if (other.project.equals(found.project) && other.path.equals(found.path)) {
              update(twin, UnaryOperator.identity());
            }
          });
      diagnostics.survey(found.project);
      forgetIfUnused(found.project);
    }
  }

  private void update(String uri, UnaryOperator<Buffer> change) {
    Open found = open.get(uri);
    Buffer buffer = buffers.get(uri);
    if (found != null && buffer != null) {
      setBuffer(uri, found, change.apply(buffer));
      diagnostics.edited(found.project, found.path);
    }
  }

  private void setBuffer(String uri, Open found, Buffer buffer) {
    buffers.put(uri, buffer);
    found.project.edited(found.path, uri, buffer);
    for (EditorProject outer : around(found)) {
      outer.edited(outer.pathOf(requireNonNull(found.file)), uri, buffer);
      diagnostics.survey(outer);
    }
  }

  /** Code in a nested project or a submodule may be cited by the projects around it too. */
  private List<EditorProject> around(Open found) {
    boolean isCode =
        found.file != null
            && !PathText.isMarkdown(found.path)
            && !Settings.OWN_FILES.contains(found.path);
    return isCode
        ? surveyed().stream()
            .filter(
                outer ->
                    !outer.equals(found.project) && found.project.root().startsWith(outer.root()))
            .toList()
        : List.of();
  }

  public void changedOnDisk() {
    for (EditorProject project : projects.values()) {
      project.engine().state().changedOnDisk();
      diagnostics.survey(project);
    }
  }
}
