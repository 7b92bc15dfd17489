package dev.memls.lsp;

import static java.util.Comparator.comparing;

import dev.memls.Failure;
import dev.memls.git.Repo;
import dev.memls.project.Buffer;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/** The editor's folders and open files, and the projects that they lie in. */
final class Workspace {
  /** Where a file that has no place on disk is taken to be. */
  private static final String UNSAVED = ".memls-unsaved";

  /** An open file, and the project that it belongs to. */
  private record Open(Site site, String path, @Nullable Path file) {}

  private final Client client;
  private final Diagnostics diagnostics;
  private final List<Path> folders = new CopyOnWriteArrayList<>();
  private final Map<Path, Site> sites = new ConcurrentHashMap<>();
  private final Map<String, Open> open = new ConcurrentHashMap<>();

  Workspace(Client client, Diagnostics diagnostics) {
    this.client = client;
    this.diagnostics = diagnostics;
  }

  void addFolder(String uri) {
    Uris.toPath(uri)
        .ifPresent(
            folder -> {
              folders.add(folder);
              siteOf(folder).setSurveyed(true);
            });
  }

  void removeFolder(String uri) {
    Uris.toPath(uri)
        .ifPresent(
            folder -> {
              Site site = siteOf(folder);
              folders.remove(folder);
              if (folders.stream().noneMatch(other -> siteOf(other).equals(site))) {
                site.setSurveyed(false);
                diagnostics.survey(site);
              }
            });
  }

  void start() {
    surveyed().forEach(diagnostics::surveySoon);
  }

  void close() {
    sites.values().forEach(Site::close);
  }

  List<Site> surveyed() {
    return sites.values().stream()
        .filter(Site::isSurveyed)
        .sorted(comparing(site -> site.project().root()))
        .toList();
  }

  private Site siteOf(Path inHand) {
    Path root = Roots.of(inHand, folders);
    return sites.computeIfAbsent(Roots.real(root), real -> new Site(root, client));
  }

  /**
   * The project for a command: that of {@code uri}, else the first folder with memory, else that of
   * an open file.
   */
  Site siteFor(@Nullable String uri) {
    if (uri != null) {
      return view(uri)
          .orElseThrow(() -> Failure.cannot("\"" + uri + "\" is no file's URI."))
          .site();
    }
    List<Site> candidates =
        Stream.concat(folders.stream().map(this::siteOf), surveyed().stream()).distinct().toList();
    return candidates.stream()
        .filter(site -> candidates.size() == 1 || !site.snapshot().memoryFiles().isEmpty())
        .findFirst()
        .or(() -> candidates.stream().findFirst())
        .orElseGet(() -> siteOf(Path.of("").toAbsolutePath()));
  }

  Optional<View> view(String uri) {
    return locate(uri).map(found -> new View(found.site, found.site.snapshot(), found.path));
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
              siteOf(folders.isEmpty() ? Path.of("").toAbsolutePath() : folders.get(0)),
              UNSAVED + "/" + Integer.toHexString(uri.hashCode()) + "/" + name,
              null));
    }
    return Uris.toPath(uri)
        .map(
            file -> {
              Site site = siteOf(file);
              return new Open(site, site.project().pathOf(file), file);
            });
  }

  void opened(String uri, String text, int version) {
    locate(uri)
        .ifPresent(
            found -> {
              open.put(uri, found);
              Snapshot snapshot = found.site.project().refresh();
              setBuffer(
                  uri,
                  found,
                  Buffer.of(text, version, snapshot.disk().memory(found.path).text().orElse(null)));
              // Opening memory, or any file where there are no folders, brings in the rest of its
              // project.
              boolean memory = snapshot.isMemoryByName(found.path);
              if (found.file != null
                  && (memory
                      || (folders.isEmpty() && Repo.topAbove(snapshot.root()).isPresent()))) {
                found.site.setSurveyed(true);
              }
              diagnostics.edited(found.site, found.path);
            });
  }

  void changed(String uri, int version, List<TextDocumentContentChangeEvent> changes) {
    update(
        uri,
        buffer -> {
          var next = new Buffer(buffer.lines(), version, buffer.hasMark(), buffer.saved());
          for (TextDocumentContentChangeEvent change : changes) {
            next = apply(next, change);
          }
          return next;
        });
  }

  private static Buffer apply(Buffer buffer, TextDocumentContentChangeEvent change) {
    Range range = change.getRange();
    if (range == null) {
      return Buffer.of(change.getText(), buffer.version(), buffer.saved());
    }
    var start = new Position(0, 0);
    boolean takesMark =
        buffer.hasMark() && range.getStart().equals(start) && !range.getEnd().equals(start);
    boolean keepsMark = takesMark && change.getText().startsWith("\uFEFF");
    return buffer.edited(
        new Edit(
            new Mapper(buffer.lines(), buffer.hasMark() ? 1 : 0).span(range),
            change.getText().substring(keepsMark ? 1 : 0)),
        takesMark && !keepsMark,
        buffer.version());
  }

  void saved(String uri) {
    Optional.ofNullable(open.get(uri)).ifPresent(found -> found.site.project().refresh());
    update(uri, Buffer::afterSave);
  }

  void closed(String uri) {
    Open found = open.remove(uri);
    if (found != null) {
      setBuffer(uri, found, null);
      found.site.project().refresh();
      diagnostics.survey(found.site);
    }
  }

  private void update(String uri, UnaryOperator<Buffer> change) {
    Open found = open.get(uri);
    Buffer buffer = found == null ? null : found.site.snapshot().buffers().get(found.path);
    if (found != null && buffer != null) {
      setBuffer(uri, found, change.apply(buffer));
      diagnostics.edited(found.site, found.path);
    }
  }

  /** Code in a nested project or a submodule may be cited by the project around it too. */
  private void setBuffer(String uri, Open found, @Nullable Buffer buffer) {
    found.site.setBuffer(found.path, uri, buffer);
    if (found.file != null
        && !PathText.isMarkdown(found.path)
        && !found.path.equals(Settings.FILE)) {
      for (Site outer : surveyed()) {
        if (!outer.equals(found.site)
            && found.site.project().root().startsWith(outer.project().root())) {
          outer.setBuffer(outer.project().pathOf(found.file), uri, buffer);
          diagnostics.survey(outer);
        }
      }
    }
  }

  void changedOnDisk() {
    for (Site site : surveyed()) {
      site.project().refresh();
      diagnostics.survey(site);
    }
  }
}
