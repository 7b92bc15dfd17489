package dev.memls.git;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** What each commit did to each path, newest first, read on demand. */
public final class History {
  /** One commit's change to one file. A blob is null where the file was not there. */
  public record Change(
      String commit,
      @Nullable String parent,
      String path,
      @Nullable String before,
      @Nullable String after) {}

  /** A file's removal in which git sees a rename, and the path that it got. */
  public record Rename(Change removal, String to) {}

  /** A commit that the walk has reached, and how many came before it. */
  private record Walked(int order, List<String> parents, int time, List<Change> changes) {}

  private final Repo repo;
  private final String head;
  private final RevWalk walk;
  private final Map<String, List<Change>> changes = new HashMap<>();
  private final NavigableSet<String> paths = new TreeSet<>();
  private final List<Change> removals = new ArrayList<>();
  private final Map<String, Walked> byCommit = new HashMap<>();
  private final Cache<String, CommitRenames> renames = new Cache<>();
  private final Lazy<Map<String, List<String>>> byStep = new Lazy<>(this::indexSteps);
  private volatile boolean ended;

  /** Fair, and held for one commit at a time, so a short walk does not wait for a long one. */
  private final Lock walking = new ReentrantLock(true);

  /**
   * Guards what has been read. Under a fair lock, busy readers would take turns at each look-up.
   */
  private final Object known = new Object();

  History(Repo repo, String head) {
    this.repo = repo;
    this.head = head;
    this.walk = new RevWalk(repo.git());
    walk.setRetainBody(false);
  }

  public String head() {
    return head;
  }

  /** The changes to a file. The stream walks on only when it is read on. */
  public Stream<Change> changes(String path) {
    return changesSince(path, null);
  }

  /** The changes to a file in commits newer than {@code commit}. */
  public Stream<Change> changesSince(String path, @Nullable String commit) {
    return Stream.iterate(0, index -> index + 1)
        .map(index -> change(path, index, commit))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  private Optional<Change> change(String path, int index, @Nullable String since) {
    walkUntil(
        () -> changes.getOrDefault(path, List.of()).size() > index || byCommit.containsKey(since));
    return locked(
        () ->
            Optional.ofNullable(changes.get(path))
                .filter(all -> index < all.size())
                .map(all -> all.get(index))
                .filter(change -> isNewer(change.commit, since)));
  }

  /** Whether a commit that the walk has reached comes before another. */
  public boolean isNewer(String commit, @Nullable String other) {
    return locked(() -> orderOf(commit) < orderOf(other));
  }

  private int orderOf(@Nullable String commit) {
    Walked walked = byCommit.get(commit);
    return walked == null ? Integer.MAX_VALUE : walked.order;
  }

  private Optional<Walked> walked(String commit) {
    walkUntil(() -> byCommit.containsKey(commit));
    return locked(() -> Optional.ofNullable(byCommit.get(commit)));
  }

  public List<String> parentsOf(String commit) {
    return walked(commit).map(Walked::parents).orElse(List.of());
  }

  public Instant timeOf(String commit) {
    return Instant.ofEpochSecond(walked(commit).map(Walked::time).orElse(0));
  }

  /** The files that commits newer than this one took away. */
  public List<String> removedSince(String commit) {
    walkUntil(() -> byCommit.containsKey(commit));
    return locked(
        () ->
            removals.stream()
                .takeWhile(change -> isNewer(change.commit, commit))
                .map(Change::path)
                .toList());
  }

  /** How many commits newer than {@code commit} touched a file, or anything in a folder. */
  public long commitsSince(String path, String commit) {
    return changesWithin(List.of(path), commit).stream().map(Change::commit).distinct().count();
  }

  /** The changes to some files and to all in some folders, in commits newer than {@code since}. */
  public List<Change> changesWithin(Collection<String> places, @Nullable String since) {
    walkUntil(() -> byCommit.containsKey(since));
    return locked(
        () ->
            places.stream()
                .flatMap(
                    place ->
                        place.isEmpty()
                            ? paths.stream()
                            : Stream.concat(
                                Stream.of(place), paths.subSet(place + "/", place + "0").stream()))
                .distinct()
                .flatMap(path -> changes.getOrDefault(path, List.of()).stream())
                .filter(change -> isNewer(change.commit, since))
                .sorted(
                    comparing((Change change) -> orderOf(change.commit))
                        .thenComparing(Change::path))
                .toList());
  }

  /** What one commit changed. */
  public List<Change> changesIn(String commit) {
    return walked(commit).map(Walked::changes).orElse(List.of());
  }

  /**
   * Every file that some commit has had with this name, or in a folder of this name. This walks the
   * whole history.
   */
  public List<String> pathsThrough(String name) {
    return byStep.get().getOrDefault(name, List.of());
  }

  /** Every file that some commit has had. This walks the whole history. */
  public NavigableSet<String> paths() {
    walkUntil(() -> false);
    return Collections.unmodifiableNavigableSet(paths);
  }

  private Map<String, List<String>> indexSteps() {
    walkUntil(() -> false);
    var index = new HashMap<String, List<String>>();
    for (String path : changes.keySet()) {
      Stream.of(path.split("/", -1))
          .distinct()
          .forEach(step -> index.computeIfAbsent(step, key -> new ArrayList<>(1)).add(path));
    }
    return index;
  }

  private void walkUntil(BooleanSupplier farEnough) {
    while (!ended && !locked(farEnough::getAsBoolean)) {
      walking.lock();
      try {
        advance();
      } finally {
        walking.unlock();
      }
    }
  }

  private <T> T locked(Supplier<T> work) {
    synchronized (known) {
      return work.get();
    }
  }

  /** How a file last went away, if git sees a rename there. */
  public Optional<Rename> lastRename(String path) {
    return changes(path)
        .filter(change -> change.after == null)
        .findFirst()
        .filter(change -> change.parent != null)
        .flatMap(removal -> renames(removal).to(path).map(to -> new Rename(removal, to)));
  }

  /** The name that a file had before a commit newer than {@code since} renamed it. */
  public Optional<String> renamedFrom(String path, String since) {
    return changesSince(path, since)
        .filter(change -> change.before == null && change.parent != null)
        .findFirst()
        .flatMap(addition -> renames(addition).from(path));
  }

  private CommitRenames renames(Change change) {
    return renames.get(
        change.commit, () -> new CommitRenames(repo, requireNonNull(change.parent), change.commit));
  }

  private void advance() {
    if (ended) {
      return;
    }
    OpenPacks.used();
    try {
      if (byCommit.isEmpty()) {
        walk.markStart(walk.parseCommit(ObjectId.fromString(head)));
      }
      RevCommit commit = walk.next();
      if (commit != null && byCommit.size() < Limits.HISTORY_COMMITS) {
        record(commit);
        return;
      }
      if (commit != null) {
        Log.warn("only the newest " + Limits.HISTORY_COMMITS + " commits of the history are read");
      }
    } catch (IOException e) {
      repo.unreadable(e);
    }
    ended = true;
    walk.close();
  }

  private void record(RevCommit commit) throws IOException {
    String id = commit.name();
    List<String> parents = Stream.of(commit.getParents()).map(RevCommit::name).toList();
    String parent = parents.isEmpty() ? null : parents.get(0);
    // A commit at the boundary of a shallow clone gets its parents with a later fetch.
    String key = id + parents.size();
    String stored = repo.cache("changes").findText(key).orElse(null);
    if (stored == null) {
      stored = compare(commit);
      repo.cache("changes").keep(key, stored);
    }
    var own = new ArrayList<Change>();
    String[] fields = stored.split("\0", -1);
    for (int i = 0; i + 2 < fields.length; i += 3) {
      own.add(new Change(id, parent, fields[i], orNull(fields[i + 1]), orNull(fields[i + 2])));
    }
    synchronized (known) {
      index(own);
      byCommit.put(id, new Walked(byCommit.size(), parents, commit.getCommitTime(), own));
    }
  }

  private void index(List<Change> own) {
    for (Change change : own) {
      List<Change> ofPath = changes.computeIfAbsent(change.path, path -> new ArrayList<>(2));
      if (ofPath.isEmpty()) {
        paths.add(change.path);
      }
      ofPath.add(change);
      if (change.after == null) {
        removals.add(change);
      }
    }
  }

  private static @Nullable String orNull(String blob) {
    return blob.isEmpty() ? null : blob;
  }

  /**
   * Each changed path with its blobs before and after, all ended by NUL. A merge changed only the
   * files that differ from all its parents; its branches tell of the rest.
   */
  private String compare(RevCommit commit) throws IOException {
    var found = new StringBuilder();
    int parents = commit.getParentCount();
    try (TreeWalk tree =
        repo.treeWalk(
            walk.getObjectReader(), parents == 0 ? TreeFilter.ALL : TreeFilter.ANY_DIFF)) {
      tree.setRecursive(false);
      tree.addTree(commit.getTree());
      for (RevCommit each : commit.getParents()) {
        tree.addTree(walk.parseCommit(each).getTree());
      }
      while (tree.next()) {
        if (IntStream.rangeClosed(1, parents).anyMatch(other -> tree.idEqual(0, other))) {
          continue;
        }
        String path = tree.isSubtree() ? null : repo.inProject(tree.getPathString());
        if (path != null) {
          found.append(path).append('\0').append(parents == 0 ? "" : blob(tree, 1)).append('\0');
          found.append(blob(tree, 0)).append('\0');
        } else if (tree.isSubtree()) {
          tree.enterSubtree();
        }
      }
    }
    return found.toString();
  }

  private static String blob(TreeWalk tree, int side) {
    return Repo.isFile(tree.getRawMode(side)) ? tree.getObjectId(side).name() : "";
  }
}
