package dev.memls.lsp.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Editor;
import dev.memls.change.FileChange;
import dev.memls.engine.Engine;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.MinimalEdits;
import dev.memls.lsp.protocol.Progress;
import dev.memls.lsp.protocol.Uris;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Limits;
import dev.memls.project.Buffer;
import dev.memls.project.Content;
import dev.memls.project.Project;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import dev.memls.search.Indexing;
import dev.memls.text.Edit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MessageType;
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
  private final LastWrites lastWrites = new LastWrites();
  private final OutsideEdits outsideEdits = new OutsideEdits();
  private volatile boolean surveyed;
  private volatile Map.@Nullable Entry<String, String> chosenFileAndHandle;

  /** The passage for which code is selected next. */
  public record Chosen(MemoryFile file, Entry entry) {}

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

  public LastWrites lastWrites() {
    return lastWrites;
  }

  public void choose(MemoryFile file, Entry entry) {
    chosenFileAndHandle = Map.entry(file.path(), file.handle(entry));
  }

  /** Empty also if its words have changed since. */
  public Optional<Chosen> chosen(Snapshot snapshot) {
    return Optional.ofNullable(chosenFileAndHandle)
        .flatMap(
            chosen ->
                snapshot
                    .memory(chosen.getKey())
                    .flatMap(
                        file ->
                            file.statements()
                                .filter(entry -> file.handle(entry).equals(chosen.getValue()))
                                .findFirst()
                                .map(entry -> new Chosen(file, entry))));
  }

  /**
   * The files that get findings, open ones first. Outside the editor's folders, those are all. A
   * file that is open through a link gets them only there.
   */
  public List<MemoryFile> checkedFiles(Snapshot snapshot) {
    Set<String> open = snapshot.buffers().keySet();
    if (!surveyed) {
      return open.stream().flatMap(path -> snapshot.recognised(path).stream()).toList();
    }
    List<MemoryFile> first =
        Stream.concat(open.stream(), Settings.OWN_FILES.stream())
            .distinct()
            .flatMap(path -> snapshot.memory(path).stream())
            .toList();
    Set<String> taken =
        first.stream()
            .map(MemoryFile::path)
            .flatMap(
                path -> Stream.concat(Stream.of(path), snapshot.disk().behindLinks(path).stream()))
            .collect(toSet());
    return Stream.concat(
            first.stream(),
            snapshot.memoryFiles().stream().filter(file -> !taken.contains(file.path())))
        .toList();
  }

  void mergeOutsideEdits() {
    if (client.can().appliesEdits()) {
      outsideEdits
          .merge(snapshot(), this)
          .forEach(message -> client.say(MessageType.Info, message));
    }
  }

  @Override
  public void landed(List<FileChange> files) {
    lastWrites.add(files);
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
