package dev.memls.project;

import static java.util.Objects.requireNonNull;

import dev.memls.Failure;
import dev.memls.Log;
import dev.memls.git.Repo;
import dev.memls.memory.Document;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Role;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The one mutable thing: a root, what the editor has open there, and the latest look at the disk.
 */
public final class Project {
  private final Path root;
  private final @Nullable Scope scope;
  private final Map<String, MemoryFile> lastParsed = new ConcurrentHashMap<>();
  private final AtomicReference<Snapshot> current;
  private @Nullable Repo repo;
  private volatile String whyNoGit = "";

  public Project(Path root) {
    this(root, null);
  }

  /** A scope's folder is its own store, and no git repository around it counts. */
  public Project(Scope scope) {
    this(scope.folder(), scope);
  }

  private Project(Path root, @Nullable Scope scope) {
    this.scope = scope;
    this.root = Roots.real(root);
    this.current = new AtomicReference<>(new Snapshot(this, new Disk(this), Map.of()));
  }

  /** With its links resolved. */
  public Path root() {
    return root;
  }

  /** Empty for a project proper. */
  public Optional<Scope> scope() {
    return Optional.ofNullable(scope);
  }

  /** The other scope that a path, as this project names it, lies in. */
  public Optional<Scope> scopeOf(String path) {
    return PathText.leavesRoot(path)
        ? Scope.holding(root.resolve(path)).filter(other -> !other.holds(root))
        : Optional.empty();
  }

  public Snapshot snapshot() {
    return requireNonNull(current.get());
  }

  /** Forgets what was read from disk. */
  public Snapshot refresh() {
    return current.updateAndGet(old -> new Snapshot(this, new Disk(this), old.buffers()));
  }

  /** Takes the editor's text of a file or, given null, goes back to the disk's. */
  public void setBuffer(String path, @Nullable Buffer buffer) {
    current.updateAndGet(old -> old.withBuffer(path, buffer));
  }

  /** How a file is named in results: relative to the root if it is inside, else absolute. */
  public String pathOf(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    // Links above the root are resolved, and links inside it keep the name that the project knows.
    for (int steps = 1; steps <= absolute.getNameCount() && !absolute.startsWith(root); steps++) {
      Path ancestor = requireNonNull(absolute.getRoot()).resolve(absolute.subpath(0, steps));
      if (Roots.real(ancestor).startsWith(root)) {
        absolute = Roots.real(ancestor).resolve(ancestor.relativize(absolute)).normalize();
      }
    }
    return PathText.of(absolute.startsWith(root) ? root.relativize(absolute) : absolute);
  }

  synchronized Optional<Repo> repo() {
    Optional<Path> top = scope == null ? Repo.topAbove(root) : Optional.empty();
    if (top.isEmpty()) {
      whyNoGit = "This project is not in a git repository.";
      repo = null;
    } else if (repo == null || !repo.top().equals(top.get())) {
      try {
        repo = Repo.open(top.get(), root);
      } catch (Failure e) {
        whyNoGit = e.getMessage();
        Log.warn(whyNoGit);
      }
    }
    return Optional.ofNullable(repo);
  }

  String whyNoGit() {
    return whyNoGit;
  }

  /** Parses again only what differs from the last version of the file. */
  MemoryFile parse(String path, Role role, Decoded text, @Nullable Buffer buffer) {
    MemoryFile last = lastParsed.get(path);
    Document earlier = last == null ? null : last.document();
    Document document =
        buffer == null
            ? Document.parse(text.content(), earlier)
            : Document.parse(buffer.lines(), earlier);
    if (last != null
        && document.equals(last.document())
        && role.equals(last.role())
        && text.damage().equals(last.damage())) {
      return last;
    }
    var file = new MemoryFile(path, role, document, text.damage());
    lastParsed.put(path, file);
    return file;
  }
}
