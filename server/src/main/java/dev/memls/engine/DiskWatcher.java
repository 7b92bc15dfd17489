package dev.memls.engine;

import static java.util.Objects.requireNonNull;

import dev.memls.git.Repo;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import dev.memls.project.Disk;
import dev.memls.project.Roots;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports changes to a project's files. It sleeps until the operating system wakes it. */
final class DiskWatcher implements AutoCloseable {
  /** Logs, swap files and memls's own scratch files, which change constantly. */
  private static final Pattern SCRATCH_FILE =
      Pattern.compile(".*(?:\\.(?:log|sw[a-p]|tmp)|~)|\\.memls");

  /** Git's temporary files, which do not mean that anything has changed. */
  private static final Pattern GIT_SCRATCH =
      Pattern.compile(".*\\.lock|\\.?tmp[_-].*|FETCH_HEAD|COMMIT_EDITMSG");

  private final LiveState state;
  private final Runnable onChange;
  private final WatchService service;
  private final Map<Path, WatchKey> watched = new ConcurrentHashMap<>();
  private volatile List<Path> gitFolders = List.of();
  private WeakReference<@Nullable Disk> covered = new WeakReference<>(null);

  private DiskWatcher(LiveState state, Runnable onChange, WatchService service) {
    this.state = state;
    this.onChange = onChange;
    this.service = service;
  }

  /** Empty if the system cannot watch files. */
  static Optional<DiskWatcher> start(LiveState state, Runnable onChange) {
    try {
      var watcher = new DiskWatcher(state, onChange, FileSystems.getDefault().newWatchService());
      var thread = new Thread(watcher::run, "memls-watcher");
      thread.setDaemon(true);
      thread.start();
      return Optional.of(watcher);
    } catch (IOException e) {
      Log.warn("changes on disk are seen only when the editor reports them: " + Failure.reason(e));
      return Optional.empty();
    }
  }

  /**
   * Watches the folders that a snapshot was read from: those of git, memory and cited files first,
   * then the others up to a limit. A new watch counts as a change, since it may have missed one.
   */
  void cover(Snapshot snapshot) {
    Disk disk = snapshot.disk();
    gitFolders = disk.repo().map(Repo::stateFolders).orElse(List.of());
    var folders = new LinkedHashSet<>(List.of(disk.root(), UserFolders.config()));
    folders.addAll(gitFolders);
    for (String path : disk.readPaths()) {
      disk.locate(path)
          .filter(file -> file.startsWith(disk.root()) || snapshot.recognised(path).isPresent())
          .ifPresent(file -> folders.addAll(foldersOf(file, disk.root())));
    }
    if (!covered.refersTo(disk)) {
      covered = new WeakReference<>(disk);
      disk.workTree().folders().forEach(folder -> disk.locate(folder).ifPresent(folders::add));
    }
    boolean added = false;
    for (Path folder : folders) {
      added |= watch(folder);
    }
    if (added) {
      changed();
    }
  }

  /** The path itself, the folders above it up to the root, and the folder behind a link. */
  private static List<Path> foldersOf(Path path, Path root) {
    Stream<Path> above =
        Stream.iterate(path, Objects::nonNull, Path::getParent)
            .takeWhile(
                folder ->
                    folder.startsWith(root)
                        || folder.equals(path)
                        || folder.equals(path.getParent()));
    Stream<Path> linked =
        Files.isSymbolicLink(path)
            ? Stream.ofNullable(Roots.real(path).getParent())
            : Stream.empty();
    return Stream.concat(above, linked).toList();
  }

  private boolean watch(Path folder) {
    if (watched.containsKey(folder) || !Files.isDirectory(folder)) {
      return false;
    }
    try {
      if (watched.size() >= Limits.WATCHED_FOLDERS) {
        throw new IOException("there are more than " + Limits.WATCHED_FOLDERS);
      }
      watched.put(folder, register(folder));
      return true;
    } catch (IOException | ClosedWatchServiceException e) {
      Log.warn("not every folder is watched for changes: " + Failure.reason(e));
      return false;
    }
  }

  /**
   * On Windows a watched folder keeps those above it from being renamed, so there the root has one
   * watch for its whole tree.
   */
  private WatchKey register(Path folder) throws IOException {
    WatchEvent.Kind<?>[] kinds = {
      StandardWatchEventKinds.ENTRY_CREATE,
      StandardWatchEventKinds.ENTRY_DELETE,
      StandardWatchEventKinds.ENTRY_MODIFY
    };
    Path root = state.snapshot().root();
    if (File.separatorChar != '\\' || !folder.startsWith(root)) {
      return folder.register(service, kinds);
    }
    return watched.containsKey(root)
        ? watched.get(root)
        : root.register(service, kinds, wholeTree());
  }

  /** By reflection, since the compiler warns of the class that has it. */
  private static WatchEvent.Modifier wholeTree() throws IOException {
    try {
      return (WatchEvent.Modifier)
          Class.forName("com.sun.nio.file.ExtendedWatchEventModifier")
              .getField("FILE_TREE")
              .get(null);
    } catch (ReflectiveOperationException e) {
      throw new IOException("this Java cannot watch a tree of folders", e);
    }
  }

  private void run() {
    try {
      while (true) {
        WatchKey key = service.take();
        Path folder = (Path) key.watchable();
        boolean matters = key.pollEvents().stream().anyMatch(event -> matters(folder, event));
        if (!key.reset()) {
          watched.values().removeIf(key::equals);
        }
        if (matters) {
          changed();
        }
      }
    } catch (InterruptedException | ClosedWatchServiceException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean matters(Path top, WatchEvent<?> event) {
    if (!(event.context() instanceof Path below)) {
      return true;
    }
    Path folder = requireNonNull(top.resolve(below).getParent());
    Path name = requireNonNull(below.getFileName());
    if (!folder.equals(top) && !watched.containsKey(folder)) {
      return false;
    }
    if (gitFolders.contains(folder)) {
      return !GIT_SCRATCH.matcher(name.toString()).matches();
    }
    if (!SCRATCH_FILE.matcher(name.toString()).matches()) {
      return true;
    }
    // Such a file counts only if memory cites it, or if it is created or deleted and git does not
    // ignore it.
    Disk disk = state.snapshot().disk();
    String path = disk.project().pathOf(folder.resolve(name));
    return disk.wasAskedAbout(path)
        || (!event.kind().equals(StandardWatchEventKinds.ENTRY_MODIFY)
            && !PathText.leavesRoot(path)
            && !disk.workTree().isIgnored(path, false));
  }

  private void changed() {
    state.changedOnDisk();
    onChange.run();
  }

  @Override
  public void close() {
    try {
      service.close();
    } catch (IOException e) {
      Log.warn("cannot stop watching: " + Failure.reason(e));
    }
  }
}
