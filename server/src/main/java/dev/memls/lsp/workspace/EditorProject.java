package dev.memls.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Editor;
import dev.memls.change.FileChange;
import dev.memls.engine.Engine;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.MinimalEdits;
import dev.memls.lsp.protocol.Progress;
import dev.memls.lsp.protocol.Uris;
import dev.memls.platform.Limits;
import dev.memls.project.Buffer;
import dev.memls.project.Content;
import dev.memls.project.Project;
import dev.memls.project.Snapshot;
import dev.memls.search.Indexing;
import dev.memls.text.Edit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One project as the editor sees it: its engine, and the URIs of its files. */
public final class EditorProject implements Editor {
  private final Client client;
  private final Function<Path, List<Buffer>> buffersOf;
  private final Engine engine;

  /** The root as the editor names it, which may be through a link. */
  private final Path shownRoot;

  private final Map<String, String> openUris = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Progress> indexing = new AtomicReference<>();
  private final Map<String, String> uris = new ConcurrentHashMap<>();
  private final ShownReviews shownReviews = new ShownReviews();
  private volatile boolean surveyed;

  /** {@code buffersOf} gives the editor's buffers for a file, in any project and under any name. */
  EditorProject(Path shownRoot, Client client, Function<Path, List<Buffer>> buffersOf) {
    this.client = client;
    this.buffersOf = buffersOf;
    this.shownRoot = shownRoot;
    this.engine = new Engine(new Project(shownRoot), this, new Indexing(true, this::showIndexing));
  }

  public Engine engine() {
    return engine;
  }

  public ShownReviews shownReviews() {
    return shownReviews;
  }

  public Path root() {
    return engine.project().root();
  }

  public String pathOf(Path file) {
    return engine.project().pathOf(file);
  }

  public Snapshot snapshot() {
    return engine.snapshot();
  }

  /** Whether all its memory is checked, and not just what is open. */
  boolean isSurveyed() {
    return surveyed;
  }

  void startSurveying() {
    surveyed = true;
  }

  /** From here on only its open files are checked, and nothing is watched. */
  synchronized void stopSurveying() {
    surveyed = false;
    engine.state().stopWatching();
  }

  /** The editor's own spelling for an open file. */
  public String uri(String path) {
    String open = openUris.get(path);
    return open != null
        ? open
        : uris.computeIfAbsent(path, key -> Uris.of(shownRoot.resolve(path).normalize()));
  }

  Buffer opened(String path, String uri, String text, int version) {
    openUris.put(path, uri);
    return engine.state().opened(path, text, version);
  }

  void edited(String path, String uri, Buffer buffer) {
    openUris.put(path, uri);
    engine.state().edited(path, buffer);
  }

  void closed(String path) {
    openUris.remove(path);
    engine.state().closed(path);
  }

  /** Watches what a snapshot was read from, unless the project was dropped during that survey. */
  synchronized void watch(Snapshot snapshot, Runnable onChange) {
    if (surveyed) {
      engine.state().watch(snapshot, onChange);
    }
  }

  private void showIndexing(int done, int total) {
    Progress progress =
        indexing.updateAndGet(
            running ->
                running != null
                    ? running
                    : Progress.begin(client, "Indexing memory for search by meaning"));
    requireNonNull(progress).advance(done * 100 / total);
    if (done == total) {
      indexing.set(null);
      progress.end();
    }
  }

  @Override
  public boolean takesEdits(Path file) {
    return client.can().appliesEdits() && buffersOf.apply(file).size() == 1;
  }

  @Override
  public boolean apply(FileChange change, Buffer buffer) {
    Snapshot snapshot = snapshot();
    List<Edit> edits = MinimalEdits.between(buffer.lines(), requireNonNull(change.after()));
    return buffer.equals(snapshot.buffers().get(change.path()))
        && client.apply(
            new WorkspaceEdits(client)
                .add(this, snapshot, change.path(), buffer.lines(), edits)
                .build());
  }

  @Override
  public boolean hasUnsavedEdits(Path file) {
    return buffersOf.apply(file).stream()
        .anyMatch(buffer -> buffer.isUnsaved(Content.read(file, Limits.MEMORY_FILE_BYTES)));
  }
}
