package dev.memls.git;

import static java.util.Objects.requireNonNull;

import dev.memls.memo.Cache;
import dev.memls.memo.Derived;
import dev.memls.memo.DiskCache;
import dev.memls.memo.Lazy;
import dev.memls.memo.RecentCache;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevWalkException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.FileTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.PathFilter;
import org.eclipse.jgit.treewalk.filter.PathFilterGroup;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/**
 * The git repository that holds a project, at one HEAD and with the objects that it then had. Paths
 * are relative to the project's root, which may be a subfolder of the work tree; commits and blobs
 * are named by their hex ids.
 *
 * <p>History that cannot be read, as in a partial clone, is treated as absent and said once.
 */
public final class Repo {
  private static final int BLOBS_REMEMBERED = 4096;

  /** How much of the history is here. A fetch can deepen a shallow clone, or fill a partial one. */
  private record Extent(Set<ObjectId> shallowCommits, Set<String> packs) {}

  private final Repository git;
  private final Path top;
  private final Path root;
  private final String prefix;
  private final Extent extent;
  private final Optional<String> head;
  private final RecentCache<String, Optional<String>> blobs =
      new RecentCache<>(BLOBS_REMEMBERED, blob -> 1);
  private final Cache<String, DiskCache> caches;
  private volatile boolean lacksObjects;
  private final Lazy<Optional<History>> history =
      new Lazy<>(() -> head().map(commit -> new History(this, commit)));
  private final Derived derived = new Derived();

  private Repo(Repository git, Path top, Path root, Cache<String, DiskCache> caches) {
    this.git = git;
    this.caches = caches;
    this.top = top;
    this.root = root;
    this.prefix = top.equals(root) ? "" : PathText.of(top.relativize(root)) + "/";
    this.extent = readExtent();
    this.head = resolve(Constants.HEAD);
  }

  private Extent readExtent() {
    String[] packs = packFolder().toFile().list((folder, name) -> name.endsWith(".idx"));
    return new Extent(
        read(walk -> Set.copyOf(git.getObjectDatabase().getShallowCommits())).orElse(Set.of()),
        packs == null ? Set.of() : Set.of(packs));
  }

  private Path packFolder() {
    return git.getCommonDirectory().toPath().resolve("objects/pack");
  }

  /** The repository as it is now, which is this one if its history is unchanged. */
  Repo now() {
    if (!readExtent().equals(extent)) {
      return open(top, root);
    }
    return resolve(Constants.HEAD).equals(head) ? this : new Repo(git, top, root, caches);
  }

  /** What depends on this history and on nothing else that can change. */
  public Derived derived() {
    return derived;
  }

  /** What its commits and blobs say of one kind, which holds whatever HEAD is. */
  public DiskCache cache(String kind) {
    return caches.get(kind, () -> new DiskCache(kind, commonFolder() + "\n" + prefix));
  }

  /** Another for each opening of the repository, as after a fetch that may have filled gaps. */
  public int generation() {
    return extent.hashCode();
  }

  /** False once something could not be read, as in a partial clone. Answers are then unsure. */
  public boolean hasAllObjects() {
    return !lacksObjects;
  }

  /** The folder with {@code .git} at or above {@code root}. This does not load JGit. */
  public static Optional<Path> topAbove(Path root) {
    return Stream.iterate(root, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  /** Opens the repository whose work tree is {@code top}, or says why it cannot. */
  static Repo open(Path top, Path root) {
    ReadOnlyGit.install();
    try {
      Repository git =
          new FileRepositoryBuilder().setWorkTree(top.toFile()).setMustExist(true).build();
      if ("sha256"
          .equalsIgnoreCase(git.getConfig().getString("extensions", null, "objectformat"))) {
        git.close();
        throw Failure.cannot(
            "This git repository names its objects by SHA-256, which memls cannot read.");
      }
      return new Repo(git, top, root, new Cache<>());
    } catch (IOException | IllegalArgumentException e) {
      throw Failure.cannot("The git repository cannot be opened", e);
    }
  }

  /** A JGit call. */
  interface Read<T> {
    @Nullable T from(RevWalk walk) throws IOException;
  }

  <T> Optional<T> read(Read<T> call) {
    try (var walk = new RevWalk(git())) {
      return Optional.ofNullable(call.from(walk));
    } catch (IOException | LargeObjectException | RevWalkException e) {
      unreadable(e);
      return Optional.empty();
    }
  }

  void unreadable(Exception cause) {
    lacksObjects = true;
    boolean missing =
        cause instanceof MissingObjectException
            || cause.getCause() instanceof MissingObjectException;
    Log.warn(
        "part of the git history cannot be read ("
            + (missing ? "objects are missing, as in a partial clone" : Failure.reason(cause))
            + "), so some baselines are unknown");
  }

  Repository git() {
    OpenPacks.used();
    return git;
  }

  String inTree(String path) {
    return path.isEmpty() ? prefix.replaceFirst("/$", "") : prefix + path;
  }

  /** Null for a path outside the project. */
  @Nullable String inProject(String treePath) {
    return treePath.startsWith(prefix) ? treePath.substring(prefix.length()) : null;
  }

  public Path top() {
    return top;
  }

  /** What all its work trees share, which is mostly {@code .git}. */
  public Path commonFolder() {
    return git.getCommonDirectory().toPath().normalize();
  }

  public Path hooksFolder() {
    String named = GitConfig.of(this).getString("core", null, "hooksPath");
    return named == null
        ? commonFolder().resolve("hooks")
        : UserFolders.resolve(top, named).normalize();
  }

  /** How the user wants conflicts marked in a file. */
  public LineMerge.Style conflictStyle(String path) {
    String style = GitConfig.of(this).getString("merge", null, "conflictStyle");
    return new LineMerge.Style(
        read(walk -> attribute(path, "conflict-marker-size"))
            .filter(size -> size.matches("[1-9]\\d{0,3}"))
            .map(Integer::valueOf)
            .orElse(LineMerge.Style.USUAL.markerSize()),
        style != null && style.endsWith("diff3"));
  }

  private @Nullable String attribute(String path, String name) throws IOException {
    if (path.isEmpty() || PathText.leavesRoot(path)) {
      return null;
    }
    try (var tree = new TreeWalk(git)) {
      var files = new FileTreeIterator(git);
      files.setWalkIgnoredDirectories(true);
      tree.addTree(files);
      tree.setRecursive(true);
      tree.setFilter(PathFilter.create(inTree(path)));
      return tree.next() ? tree.getAttributes().getValue(name) : null;
    }
  }

  /** The top of the checkout that a linked work tree was made from. */
  public Path mainWorkTree() {
    Path common = commonFolder();
    return common.endsWith(Constants.DOT_GIT) ? requireNonNull(common.getParent()) : top;
  }

  /**
   * The folders in which a commit, a checkout, a fetch, staging or a setting shows as a changed
   * file.
   */
  public List<Path> stateFolders() {
    Path own = git.getDirectory().toPath();
    Path common = git.getCommonDirectory().toPath();
    return List.of(
        own,
        common,
        common.resolve(Constants.R_HEADS + PathText.folder(branch().orElse(""))),
        common.resolve("reftable"),
        common.resolve("info"),
        packFolder(),
        ReadOnlyGit.userFolder());
  }

  /** Empty before the first commit. */
  public Optional<String> head() {
    return head;
  }

  /** The commit that a revision such as {@code main~2} names. */
  public Optional<String> resolve(String revision) {
    try {
      return Optional.ofNullable(git().resolve(revision + "^{commit}")).map(ObjectId::name);
    } catch (IOException | RevisionSyntaxException e) {
      return Optional.empty();
    }
  }

  /** Empty on a detached HEAD. */
  public Optional<String> branch() {
    return read(walk -> git.getFullBranch())
        .filter(ref -> ref.startsWith(Constants.R_HEADS))
        .map(Repository::shortenRefName);
  }

  public Optional<Commit> commit(String id) {
    return read(walk -> Commit.of(walk.parseCommit(ObjectId.fromString(id))));
  }

  /** None for a first commit, and none at the boundary of a shallow clone. */
  public List<String> parents(String commit) {
    return read(walk ->
            Arrays.stream(walk.parseCommit(ObjectId.fromString(commit)).getParents())
                .map(RevCommit::name)
                .toList())
        .orElse(List.of());
  }

  public boolean isShallow() {
    return !extent.shallowCommits.isEmpty();
  }

  /** Whether a shallow clone cut off the commit's parents. */
  public boolean isShallowBoundary(String commit) {
    return extent.shallowCommits.contains(ObjectId.fromString(commit));
  }

  public Optional<String> mergeBase(String one, String other) {
    return mergeBases(List.of(one, other)).stream().findFirst();
  }

  /**
   * The base, our side and their side of a merge commit. None for a criss-cross, which has several
   * bases.
   */
  public List<String> sidesOfMerge(String commit) {
    List<String> parents = parents(commit);
    List<String> bases = parents.size() == 2 ? mergeBases(parents) : List.of();
    return bases.size() == 1 ? List.of(bases.get(0), parents.get(0), parents.get(1)) : List.of();
  }

  private List<String> mergeBases(List<String> commits) {
    return read(walk -> {
          walk.setRevFilter(RevFilter.MERGE_BASE);
          for (String commit : commits) {
            walk.markStart(walk.parseCommit(ObjectId.fromString(commit)));
          }
          return StreamSupport.stream(walk.spliterator(), false).map(RevCommit::name).toList();
        })
        .orElse(List.of());
  }

  /** The commits that an unfinished merge is bringing in. */
  public List<String> mergeHeads() {
    return read(walk -> git.readMergeHeads()).orElse(List.of()).stream()
        .map(ObjectId::name)
        .toList();
  }

  /** The newest commits that are no merges, up to but without {@code since}. */
  public List<Commit> log(String head, @Nullable String since, int most) {
    return read(walk -> {
          walk.setRevFilter(RevFilter.NO_MERGES);
          walk.markStart(walk.parseCommit(ObjectId.fromString(head)));
          if (since != null) {
            walk.markUninteresting(walk.parseCommit(ObjectId.fromString(since)));
          }
          return StreamSupport.stream(walk.spliterator(), false)
              .limit(most)
              .map(Commit::of)
              .toList();
        })
        .orElse(List.of());
  }

  /** The blob that a regular file had in a commit. */
  public Optional<String> blobAt(String commit, String path) {
    if (path.isEmpty() || PathText.leavesRoot(path)) {
      return Optional.empty();
    }
    return blobs.get(commit + path, () -> read(walk -> findBlob(walk, commit, path)));
  }

  private @Nullable String findBlob(RevWalk walk, String commit, String path) throws IOException {
    ObjectId tree = walk.parseCommit(ObjectId.fromString(commit)).getTree();
    try (TreeWalk found = TreeWalk.forPath(walk.getObjectReader(), inTree(path), tree)) {
      return found != null && isFile(found.getRawMode(0)) ? found.getObjectId(0).name() : null;
    }
  }

  static boolean isFile(int mode) {
    return (mode & FileMode.TYPE_MASK) == FileMode.TYPE_FILE;
  }

  /** A blob's text, unless it is binary or larger than {@code mostBytes}. */
  public Optional<String> text(String blob, int mostBytes) {
    return decoded(blob, mostBytes).map(Decoded::content);
  }

  public Optional<Decoded> decoded(String blob, int mostBytes) {
    return read(walk -> {
          ObjectLoader loader =
              walk.getObjectReader().open(ObjectId.fromString(blob), Constants.OBJ_BLOB);
          return loader.getSize() > mostBytes ? null : Decoded.of(loader.getCachedBytes(mostBytes));
        })
        .filter(text -> !text.isBinary());
  }

  public boolean hasObject(String id) {
    return ObjectId.isId(id)
        && read(walk -> walk.getObjectReader().has(ObjectId.fromString(id))).orElse(false);
  }

  /** The id that git gives these bytes. */
  public static String blobId(byte[] bytes) {
    try (var formatter = new ObjectInserter.Formatter()) {
      return formatter.idFor(Constants.OBJ_BLOB, bytes).name();
    }
  }

  /** Every path of a commit, with the id of its content. */
  public Map<String, String> files(String commit) {
    return files(commit, TreeFilter.ALL);
  }

  /** The same for some files and folders only. */
  public Map<String, String> files(String commit, Collection<String> paths) {
    return paths.isEmpty()
        ? Map.of()
        : paths.contains("")
            ? files(commit)
            : files(
                commit,
                PathFilterGroup.createFromStrings(paths.stream().map(this::inTree).toList()));
  }

  private Map<String, String> files(String commit, TreeFilter filter) {
    return read(walk -> {
          Map<String, String> files = new HashMap<>();
          try (TreeWalk tree = treeWalk(walk.getObjectReader(), filter)) {
            tree.addTree(walk.parseCommit(ObjectId.fromString(commit)).getTree());
            while (tree.next()) {
              files.put(
                  tree.getPathString().substring(prefix.length()), tree.getObjectId(0).name());
            }
          }
          return files;
        })
        .orElse(Map.of());
  }

  /** A recursive walk over the project's part of some trees. */
  TreeWalk treeWalk(ObjectReader reader, TreeFilter filter) {
    var tree = new TreeWalk(reader);
    tree.setRecursive(true);
    tree.setFilter(
        prefix.isEmpty() ? filter : AndTreeFilter.create(PathFilter.create(prefix), filter));
    return tree;
  }

  /** The history up to HEAD. It is walked once, and only as far as it is asked about. */
  public Optional<History> history() {
    return history.get();
  }
}
