package dev.memls.project;

import static java.util.stream.Collectors.toSet;

import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.git.RepoCache;
import dev.memls.git.WorkTree;
import dev.memls.memo.Derived;
import dev.memls.memo.Lazy;
import dev.memls.memory.Role;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A project's files on disk, each read once and then remembered, so that all who ask get the same
 * answer. A change on disk makes a new one of these.
 */
public final class Disk {
  private final Project project;
  private final boolean staged;
  private final Map<String, Content> memoryTexts = new ConcurrentHashMap<>();
  private final Map<String, Content> sources = new ConcurrentHashMap<>();
  private final Lazy<Settings> settings =
      new Lazy<>(() -> memory(Settings.FILE).text().map(Settings::parse).orElse(Settings.DEFAULTS));
  private final Lazy<Store> store;
  private final Set<String> lookedFor = ConcurrentHashMap.newKeySet();
  private final Map<String, Boolean> present = new ConcurrentHashMap<>();
  private final Map<String, Boolean> folders = new ConcurrentHashMap<>();
  private final Derived derived = new Derived();
  private final Lazy<Optional<Repo>> repo;
  private volatile String whyNoGit = "This project is not in a git repository.";
  private final Lazy<WorkTree> workTree = new Lazy<>(this::readWorkTree);
  private final Lazy<MemoryPaths> memoryPaths = new Lazy<>(() -> Discovery.paths(this));

  /** If {@code staged}, the files are those of git's index. */
  public Disk(Project project, RepoCache repos, boolean staged) {
    this.staged = staged;
    this.project = project;
    this.store = new Lazy<>(() -> Store.locate(this, settings(), project.scope().isPresent()));
    this.repo = new Lazy<>(() -> openRepo(repos));
  }

  private Optional<Repo> openRepo(RepoCache repos) {
    try {
      return Repo.topAbove(root()).filter(top -> project.scope().isEmpty()).map(repos::current);
    } catch (Failure e) {
      whyNoGit = e.getMessage();
      Log.warn(whyNoGit);
      return Optional.empty();
    }
  }

  private WorkTree readWorkTree() {
    return staged
        ? WorkTree.staged(root(), repo().orElseThrow())
        : WorkTree.read(root(), repo().orElse(null));
  }

  /** What the index has in place of a file on disk, if that is what counts and it differs. */
  private Optional<Content> fromIndex(String path, int mostBytes) {
    if (!staged) {
      return Optional.empty();
    }
    return !workTree().isInIndex(path)
        ? Optional.of(Content.ABSENT)
        : workTree()
            .stagedBlob(workTree().isBehindLink(path) ? behindLinks(path).orElse(path) : path)
            .flatMap(blob -> repo().orElseThrow().decoded(blob, mostBytes))
            .map(Content::of);
  }

  /** Every such text, for what tells a changed file by its time or by a buffer. */
  public Map<String, Buffer> stagedBuffers() {
    var buffers = new HashMap<String, Buffer>();
    workTree()
        .paths()
        .forEach(
            path ->
                fromIndex(path, Limits.MEMORY_FILE_BYTES)
                    .flatMap(Content::text)
                    .ifPresent(text -> buffers.put(path, Buffer.of(text, 0, text))));
    return buffers;
  }

  String whyNoGit() {
    return whyNoGit;
  }

  public Project project() {
    return project;
  }

  /** The cache for values that depend on these files or on git, but not on an editor's buffers. */
  public Derived derived() {
    return derived;
  }

  public Path root() {
    return project.root();
  }

  public Settings settings() {
    return settings.get();
  }

  public Store store() {
    return store.get();
  }

  public Optional<Repo> repo() {
    return repo.get();
  }

  public Optional<String> head() {
    return repo().flatMap(Repo::head);
  }

  public Optional<History> history() {
    return repo().flatMap(Repo::history);
  }

  public WorkTree workTree() {
    return workTree.get();
  }

  MemoryPaths memoryPaths() {
    return memoryPaths.get();
  }

  /**
   * A memory file. It may be a link to Markdown elsewhere, as people share memory between
   * checkouts.
   */
  public Content memory(String path) {
    return memoryTexts.computeIfAbsent(
        path,
        key ->
            fromIndex(path, Limits.MEMORY_FILE_BYTES)
                .or(() -> locate(path).map(this::readMemory))
                .orElse(Content.ABSENT));
  }

  private Content readMemory(Path file) {
    Path real = Roots.real(file);
    boolean linksOut = Files.isSymbolicLink(file) && !real.startsWith(root());
    if (linksOut
        && !PathText.isMarkdown(PathText.of(real))
        && !file.equals(root().resolve(Settings.FILE))) {
      return Content.without(
          Content.Kind.OUTSIDE,
          "it is a link to something outside the project that is not Markdown");
    }
    return Content.read(file, Limits.MEMORY_FILE_BYTES);
  }

  /** A file that memory cites. Nothing outside the project is read, or even looked for. */
  public Content source(String path) {
    return sources.computeIfAbsent(path, this::peekSource);
  }

  /** The same without remembering it, for a pass over many files. */
  public Content peekSource(String path) {
    Optional<Path> file = locate(path);
    if (PathText.leavesRoot(path)
        || (file.isPresent() && !Roots.real(file.get()).startsWith(root()))) {
      return Content.without(Content.Kind.OUTSIDE, "it lies outside the project");
    }
    return fromIndex(path, Limits.SOURCE_FILE_BYTES)
        .filter(content -> !workTree().isIgnored(path, false))
        .or(() -> file.map(inside -> Content.read(inside, Limits.SOURCE_FILE_BYTES)))
        .orElse(Content.ABSENT);
  }

  /** Whether there is anything at a path inside the project, without reading it. */
  public boolean exists(String path) {
    return !PathText.leavesRoot(path)
        && present.computeIfAbsent(
            path,
            key ->
                (staged && !workTree().isIgnored(path, false))
                    ? workTree().isInIndex(path)
                    : isOnDisk(path));
  }

  /** Asking for what is missing is slow, and a folder that is gone answers for all its files. */
  private boolean isOnDisk(String path) {
    return isFolder(PathText.folder(path))
        && locate(path).filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS)).isPresent();
  }

  public boolean isFolder(String path) {
    return !PathText.leavesRoot(path)
        && folders.computeIfAbsent(
            path, key -> locate(path).filter(Files::isDirectory).isPresent());
  }

  /** The path that a path leads to through any links. */
  public Optional<String> behindLinks(String path) {
    return locate(path).map(file -> project.pathOf(Roots.real(file)));
  }

  /** Where a link points, if nothing is there. */
  public Optional<String> deadLinkAt(String path) {
    return locate(path)
        .filter(file -> Files.isSymbolicLink(file) && !Files.exists(file))
        .flatMap(
            link -> {
              try {
                return Optional.of(
                    project.pathOf(link.resolveSibling(Files.readSymbolicLink(link))));
              } catch (IOException e) {
                return Optional.empty();
              }
            });
  }

  /** Empty if this platform cannot have such a file name. */
  public Optional<Path> locate(String path) {
    return PathText.resolve(root(), path);
  }

  /** Notes a place in which memory was looked for without git's help. */
  void noteLookedFor(String path) {
    lookedFor.add(path);
  }

  /** The files that were read, and the places in which memory was looked for. */
  public Set<String> readPaths() {
    return Stream.of(memoryTexts.keySet(), sources.keySet(), lookedFor)
        .flatMap(Set::stream)
        .collect(toSet());
  }

  /** Whether this exact path was read or looked for, so that a change to it matters. */
  public boolean wasAskedAbout(String path) {
    return memoryTexts.containsKey(path) || sources.containsKey(path) || present.containsKey(path);
  }

  Optional<Role> role(String path) {
    return locate(path).flatMap(file -> Roles.of(path, PathText.of(file), store(), settings()));
  }
}
