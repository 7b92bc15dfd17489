package dev.memls.project;

import dev.memls.git.Repo;
import dev.memls.memo.Cache;
import dev.memls.memo.Derived;
import dev.memls.memo.Lazy;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Role;
import dev.memls.memory.ledger.Ledger;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import dev.memls.text.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project at one moment: the editor's buffers over the disk. Any thread may read it. */
public final class Snapshot {

  private final Disk disk;
  private final ParseCache parses;
  private final Derived derived = new Derived();
  private final Map<String, Buffer> buffers;
  private final Cache<String, Optional<MemoryFile>> recognised = new Cache<>();
  private final Lazy<Map<String, MemoryFile>> memoryFiles = new Lazy<>(() -> MemoryFiles.of(this));

  public Snapshot(Disk disk, Map<String, Buffer> buffers, ParseCache parses) {
    this.parses = parses;
    this.disk = disk;
    this.buffers = buffers;
  }

  /** This snapshot with one buffer set, or closed if {@code buffer} is null. */
  public Snapshot withBuffer(String path, @Nullable Buffer buffer) {
    var changed = new HashMap<>(buffers);
    changed.compute(path, (key, old) -> buffer);
    return new Snapshot(disk, Map.copyOf(changed), parses);
  }

  /** The cache for values that depend on the buffers as well as on the disk. */
  public Derived derived() {
    return derived;
  }

  /** This snapshot as if a file held {@code text}. */
  public Snapshot supposing(String path, String text) {
    return withBuffer(path, Buffer.of(text, 0, null));
  }

  public Project project() {
    return disk.project();
  }

  public Path root() {
    return disk.root();
  }

  public Disk disk() {
    return disk;
  }

  public Map<String, Buffer> buffers() {
    return buffers;
  }

  public Settings settings() {
    return disk.settings();
  }

  public Store store() {
    return disk.store();
  }

  /** It is parsed again only if its text is another. */
  public Ledger ledger() {
    return derived.get(
        Ledger.class, () -> content(Ledger.FILE).text().map(parses::ledger).orElse(Ledger.EMPTY));
  }

  /** After how many days an entry expires here; 0 for never. */
  public int retentionDays() {
    return project().scope().map(Scope::retentionDays).orElseGet(() -> settings().retentionDays());
  }

  /** The repository, or a failure that says why {@code purpose} cannot do without one. */
  public Repo requireRepo(String purpose) {
    return disk.repo()
        .orElseThrow(() -> Failure.cannot(purpose + " needs git. " + disk.whyNoGit()));
  }

  /** The text of a file that is, or may become, memory. */
  public Content content(String path) {
    return overlay(path, disk.memory(path), Limits.MEMORY_FILE_BYTES);
  }

  /** The text of a cited file. */
  public Content source(String path) {
    return overlay(path, disk.source(path), Limits.SOURCE_FILE_BYTES);
  }

  /** The same without remembering it, for a pass over many files. */
  public Content peekSource(String path) {
    return overlay(path, disk.peekSource(path), Limits.SOURCE_FILE_BYTES);
  }

  private Content overlay(String path, Content onDisk, int most) {
    Buffer buffer = buffers.get(path);
    if (buffer == null
        || onDisk.kind() == Content.Kind.OUTSIDE
        || (!onDisk.decoded().isPlain()
            && onDisk.text().filter(buffer.text()::equals).isPresent())) {
      return onDisk;
    }
    return buffer.text().length() > most
        ? Content.tooLarge(most)
        : Content.of(Decoded.of(buffer.text()));
  }

  /** Whether a cited path is there. A deleted file that an editor still shows, unedited, is not. */
  public boolean exists(String path) {
    return disk.exists(path)
        || (buffers.containsKey(path)
            && !PathText.leavesRoot(path)
            && buffers.get(path).isUnsaved(Content.ABSENT));
  }

  /** The file, if its own name or text shows it to be memory. This never waits for git. */
  public Optional<MemoryFile> recognised(String path) {
    return recognised.get(
        path, () -> disk.role(path).or(() -> roleByText(path)).flatMap(role -> read(path, role)));
  }

  /**
   * Whether a path is memory whatever it holds. This reads no file but the settings and the map.
   */
  public boolean isMemoryByName(String path) {
    return disk.role(path).isPresent();
  }

  /** The same, apart from the settings and the ledger, which hold no prose. */
  public boolean isProseByName(String path) {
    return isMemoryByName(path) && !Settings.OWN_FILES.contains(path);
  }

  private Optional<Role> roleByText(String path) {
    if (Store.CHECKPOINTS.contains(path) && !settings().excludes(path)) {
      return content(path)
          .text()
          .filter(Checkpoint::isCheckpoint)
          .map(text -> new Role(Format.CHECKPOINT, Owner.STORE));
    }
    Buffer buffer = buffers.get(path);
    boolean marked =
        buffer != null
            && buffer.saved() == null
            && buffer.text().lines().limit(5).anyMatch(MemoryFile.TAGGED_MARKER::equals);
    return marked ? Optional.of(new Role(Format.TAGGED, Owner.OTHER)) : Optional.empty();
  }

  Optional<MemoryFile> read(String path, Role role) {
    Content content = content(path);
    if (content.text().filter(text -> hasTooManyLines(path, text)).isPresent()) {
      return Optional.of(
          MemoryFile.unreadable(
              path, role, "it has more than " + Limits.MEMORY_FILE_LINES + " lines"));
    }
    return switch (content.kind()) {
      case TEXT -> Optional.of(parses.parse(path, role, content.decoded(), buffers.get(path)));
      case ABSENT, FOLDER -> Optional.empty();
      case UNREADABLE, OUTSIDE -> Optional.of(MemoryFile.unreadable(path, role, content.reason()));
    };
  }

  private boolean hasTooManyLines(String path, String text) {
    if (text.length() < Limits.MEMORY_FILE_LINES) {
      return false;
    }
    Buffer buffer = buffers.get(path);
    return (buffer != null ? buffer.lines() : new Text(text)).lineCount()
        > Limits.MEMORY_FILE_LINES;
  }

  /** The file, if it is memory by its name or because another imports it. */
  public Optional<MemoryFile> memory(String path) {
    return recognised(path)
        .or(
            () ->
                PathText.isMarkdown(path)
                    ? Optional.ofNullable(memoryFiles.get().get(path))
                    : Optional.empty());
  }

  /** A file that the user named, as prose if nothing else fits. */
  public Optional<MemoryFile> named(String path) {
    return memory(path)
        .or(
            () ->
                Roles.of(path, PathText.of(root().resolve(path)), store(), Settings.DEFAULTS)
                    .or(() -> Optional.of(Role.PROSE))
                    .flatMap(role -> read(path, role)));
  }

  /**
   * The path of the checkpoint, or for a new one a path that overwrites no unrelated CHECKPOINT.md.
   */
  public String checkpointPath() {
    Stream<String> used =
        Store.CHECKPOINTS.stream()
            .filter(path -> content(path).text().filter(Checkpoint::isCheckpoint).isPresent());
    Stream<String> free =
        Store.CHECKPOINTS.stream()
            .filter(
                path -> content(path).text().map(String::isBlank).orElse(!content(path).exists()));
    return Stream.concat(used, free).findFirst().orElse(Store.CHECKPOINTS.get(1));
  }

  /** All memory: the store's memory first, then its map, then the rest by path. */
  public List<MemoryFile> memoryFiles() {
    return List.copyOf(memoryFiles.get().values());
  }

  /** The memory whose claims are judged. */
  public List<MemoryFile> judged() {
    return memoryFiles.get().values().stream().filter(file -> file.format().isJudged()).toList();
  }

  /** The memory whose entries are searched. */
  public List<MemoryFile> knowledge() {
    return memoryFiles.get().values().stream().filter(file -> file.format().isKnowledge()).toList();
  }
}
