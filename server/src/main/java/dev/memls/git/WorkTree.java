package dev.memls.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.memo.Cache;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import dev.memls.text.PathText;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/**
 * The visible paths of a project at one moment: what {@code git ls-files --cached --others
 * --exclude-standard} lists. Without a repository, every file that no {@code .gitignore} hides.
 */
public final class WorkTree {
  /** With no repository there is often no .gitignore either, and these would swamp the rest. */
  private static final Set<String> NEVER_SOURCE =
      Set.of("node_modules", ".venv", "venv", "__pycache__", ".hg", ".svn", ".cache");

  private final Path root;
  private final @Nullable Repo repo;
  private final IgnoreRules ignores;
  private final boolean ignoresCase;

  /** The paths in the index, which under {@code core.ignorecase} match in any case. */
  private final Set<String> tracked;

  private final TrackedFiles index;
  private final NavigableSet<String> submodules;
  private final List<String> folders = new ArrayList<>();
  private final NavigableSet<String> paths;
  private final Cache<String, Boolean> untouched = new Cache<>();
  private final Instant indexTime;
  private boolean staged;
  private @Nullable String fault;

  private WorkTree(Path root, @Nullable Repo repo, @Nullable File indexFile) {
    this.root = root;
    this.repo = repo;
    Config config = repo == null ? new Config() : GitConfig.of(repo);
    this.ignoresCase = config.getBoolean("core", "ignorecase", false);
    this.ignores =
        repo == null
            ? new IgnoreRules(root, List.of(), false)
            : new IgnoreRules(repo.top(), excludeFiles(repo.git(), config), ignoresCase);
    this.indexTime = Instant.ofEpochMilli(indexFile == null ? 0 : indexFile.lastModified());
    this.index = repo == null || indexFile == null ? TrackedFiles.NONE : readIndex(repo, indexFile);
    this.paths = new TreeSet<>(index.paths);
    this.submodules = new TreeSet<>(index.submodules);
    this.tracked =
        ignoresCase ? new TreeSet<>(String.CASE_INSENSITIVE_ORDER) : index.entries.keySet();
    if (ignoresCase) {
      tracked.addAll(index.paths);
    }
  }

  /**
   * What is about to be committed: the paths of the index alone. A hook of {@code git commit -a} is
   * given an index of its own.
   */
  public static WorkTree staged(Path root, Repo repo) {
    var tree =
        new WorkTree(
            root,
            repo,
            Optional.ofNullable(System.getenv("GIT_INDEX_FILE"))
                .map(name -> repo.top().resolve(name).toFile())
                .orElse(repo.git().getIndexFile()));
    if (tree.fault != null) {
      throw Failure.cannot("--staged: " + tree.fault);
    }
    tree.staged = true;
    tree.folders.add("");
    tree.folders.addAll(tree.index.folders);
    return tree;
  }

  public static WorkTree read(Path root, @Nullable Repo repo) {
    var tree = new WorkTree(root, repo, repo == null ? null : repo.git().getIndexFile());
    tree.walk("", repo != null && tree.ignores.covers(repo.inTree(""), true));
    return tree;
  }

  private static List<Path> excludeFiles(Repository git, Config config) {
    String named = config.getString("core", null, "excludesfile");
    Path user =
        named == null
            ? ReadOnlyGit.userFolder().resolve("ignore")
            : UserFolders.resolve(git.getWorkTree().toPath(), named);
    return List.of(git.getCommonDirectory().toPath().resolve("info/exclude"), user);
  }

  private TrackedFiles readIndex(Repo repo, File file) {
    try {
      return TrackedFiles.read(repo, file.toPath());
    } catch (IOException e) {
      fault = "Git's index cannot be read: " + Failure.reason(e) + ".";
      Log.warn(fault + " Tracked files that .gitignore names are not seen.");
      return TrackedFiles.NONE;
    }
  }

  private void walk(String folder, boolean ignored) {
    if (repo == null && folders.size() >= Limits.FOLDERS_WITHOUT_GIT) {
      Log.warn(
          "without git, only %s folders of %s are looked into"
              .formatted(Limits.FOLDERS_WITHOUT_GIT, root));
      return;
    }
    folders.add(folder);
    var below = new ArrayList<String>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(folder))) {
      for (Path child : children) {
        String name = child.getFileName().toString();
        String path = folder.isEmpty() ? name : folder + "/" + name;
        if (!name.equals(".git") && !tracked.contains(path) && visit(child, path, ignored)) {
          below.add(path);
        }
      }
    } catch (NoSuchFileException e) {
      // It went while the tree was read, or the editor holds a file whose folder is yet to be made.
    } catch (IOException | DirectoryIteratorException | InvalidPathException e) {
      Log.warn("cannot list " + root + "/" + folder + ": " + Failure.reason(e));
    }
    below.forEach(path -> walk(path, ignored || ignores.matches(inTree(path), true)));
  }

  /** Notes an untracked path, and tells whether it is a folder to go into. */
  private boolean visit(Path file, String path, boolean underIgnored) {
    boolean folder = Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS);
    if (folder && index.folders.contains(path)) {
      return true;
    }
    if (underIgnored || ignores.matches(inTree(path), folder)) {
      return false;
    }
    if (!folder) {
      if (Files.isRegularFile(file) || Files.isSymbolicLink(file)) {
        paths.add(path);
      }
      return false;
    }
    if (Files.exists(file.resolve(".git/HEAD")) || Files.isRegularFile(file.resolve(".git"))) {
      paths.add(path + "/");
      submodules.add(path);
      return false;
    }
    return repo != null || !NEVER_SOURCE.contains(PathText.name(path));
  }

  private String inTree(String path) {
    return repo == null ? path : repo.inTree(path);
  }

  /**
   * Sorted. A tracked file counts even if deleted from disk, and an untracked repository ends in
   * {@code /}.
   */
  public NavigableSet<String> paths() {
    return Collections.unmodifiableNavigableSet(paths);
  }

  /** The visible paths below a folder. */
  public SortedSet<String> below(String folder) {
    return folder.isEmpty() ? paths() : paths().subSet(folder + "/", folder + "0");
  }

  /** The folders that hold, or could come to hold, a visible path. */
  public List<String> folders() {
    return Collections.unmodifiableList(folders);
  }

  /** Whether git is told that this file system does not tell upper from lower case. */
  public boolean ignoresCase() {
    return ignoresCase;
  }

  /** Why {@link #paths} may differ from what git lists. */
  public Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  /**
   * Whether git would leave the path out, whether or not it exists. A tracked path is never
   * ignored.
   */
  public boolean isIgnored(String path, boolean folder) {
    if (("/" + path + "/").contains("/.git/")) {
      return true;
    }
    Optional<String> submodule = submoduleOf(path).filter(inner -> !inner.equals(path));
    if (submodule.isPresent()) {
      return new IgnoreRules(root.resolve(submodule.get()), List.of(), ignoresCase)
          .covers(path.substring(submodule.get().length() + 1), folder);
    }
    return !tracked.contains(path)
        && !index.folders.contains(path)
        && ignores.covers(inTree(path), folder);
  }

  /** Whether git would ignore a file or folder at a path, or all that a folder there holds. */
  public boolean hides(String path) {
    return isIgnored(path, false)
        || isIgnored(path, true)
        || (PathText.extension(path).isEmpty()
            && isIgnored(path + "/any", false)
            && !isIgnored("any", false));
  }

  /** The submodule or nested repository that a path lies in. */
  public Optional<String> submoduleOf(String path) {
    return submodules.stream().filter(inner -> PathText.isWithin(path, inner)).findFirst();
  }

  /** Whether git has the path as a symbolic link, whatever it is on disk. */
  public boolean isLink(String path) {
    return index.entries.containsKey(path)
        && FileMode.SYMLINK.equals(index.entries.get(path).mode());
  }

  /** Whether the path, or a folder on the way to it, is such a link. */
  public boolean isBehindLink(String path) {
    return PathText.foldersDownTo(path).stream().anyMatch(this::isLink);
  }

  /** Whether a tracked file is left off the disk on purpose, by a sparse checkout. */
  public boolean isSparse(String path) {
    return index.entries.containsKey(path) && index.entries.get(path).sparse();
  }

  /**
   * The paths whose content on disk is not what it was in a commit, new and deleted ones included.
   */
  public Set<String> changedSince(String commit) {
    Map<String, String> then = repo == null ? Map.of() : repo.files(commit);
    var changed = new TreeSet<>(then.keySet());
    changed.addAll(paths);
    changed.removeIf(
        path -> then.containsKey(path) && paths.contains(path) && holds(path, then.get(path)));
    return changed;
  }

  /**
   * Trusts the index where size and time agree, as git does. Line endings may have been converted.
   */
  private boolean holds(String path, @Nullable String blob) {
    Index.Entry entry = index.entries.get(path);
    try {
      Path file = root.resolve(path);
      if (entry != null
          && (staged || entry.sparse() || !Repo.isFile(entry.mode()) || isUntouched(entry, path))) {
        return entry.id().name().equals(blob);
      }
      if (Files.size(file) > Limits.MEMORY_FILE_BYTES) {
        return false;
      }
      byte[] bytes = Files.readAllBytes(file);
      return Repo.blobId(bytes).equals(blob)
          || Repo.blobId(new String(bytes, UTF_8).replace("\r\n", "\n").getBytes(UTF_8))
              .equals(blob);
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  /**
   * The blobs of the base, our side and their side of an unfinished merge, as far as they exist.
   */
  public List<String> unmergedBlobs(String path) {
    return index.unmerged.getOrDefault(path, List.of());
  }

  /** The blob of a file in the index, if the file on disk may be another. */
  public Optional<String> stagedBlob(String path) {
    return blob(path, false);
  }

  /** The same if the file on disk is as it was staged. */
  public Optional<String> unchangedBlob(String path) {
    return blob(path, true);
  }

  private Optional<String> blob(String path, boolean untouched) {
    return Optional.ofNullable(index.entries.get(path))
        .filter(
            entry ->
                Repo.isFile(entry.mode())
                    && !entry.sparse()
                    && isUntouched(entry, path) == untouched)
        .map(entry -> entry.id().name());
  }

  /** Whether the index has a file or folder, or a link or submodule on the way to it. */
  public boolean isInIndex(String path) {
    return path.isEmpty()
        || index.folders.contains(path)
        || PathText.foldersDownTo(path).stream().anyMatch(index.entries::containsKey);
  }

  private boolean isUntouched(Index.Entry entry, String path) {
    return untouched.get(
        path,
        () -> {
          try {
            var file = Files.readAttributes(root.resolve(path), BasicFileAttributes.class);
            Instant modified = file.lastModifiedTime().toInstant();
            return entry.size() == file.size()
                && modified.equals(entry.modified())
                && modified.isBefore(indexTime);
          } catch (IOException | InvalidPathException e) {
            return false;
          }
        });
  }
}
