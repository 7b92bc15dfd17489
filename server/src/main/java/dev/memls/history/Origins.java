package dev.memls.history;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.memls.code.CurrentCode;
import dev.memls.code.FileWords;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.memo.Cache;
import dev.memls.memo.RecentCache;
import dev.memls.memory.Document;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds when a statement was written. It is blame for passages and not for lines, so it sees
 * through reflowing, reordering and rewording, and through a copy or a move to another file.
 */
public final class Origins {
  /** Another file may well cite the same code for a like fact, so a copy must be closer. */
  private static final double COPIED_CITATION = 0.8;

  private static final int MOST_HOPS = 20;
  private static final int MOST_STEPS_KEPT = 10_000;
  private static final long MOST_CHARS_KEPT = 4 << 20;

  /** What one history has told, by blob. */
  private static final class Versions {
    final RecentCache<String, FileVersion> parsed =
        new RecentCache<>(MOST_CHARS_KEPT, version -> version.document().text().length() + 1);
    final RecentCache<String, Revision> revisions =
        new RecentCache<>(MOST_CHARS_KEPT, Revision::weight);

    /** Every save asks the same of history again. */
    final RecentCache<Walk, Stop> stops = new RecentCache<>(MOST_STEPS_KEPT, any -> 1);

    final RecentCache<Move, Optional<At>> moves = new RecentCache<>(MOST_STEPS_KEPT, any -> 1);

    /** Any version of a file speeds up the parse of its next. */
    final Map<String, Document> lastParsed = new ConcurrentHashMap<>();
  }

  /** A passage that a commit has. */
  private record At(String commit, String path, String blob, Placed.Key key, boolean sameWords) {}

  private record Walk(At start, Traced traced) {}

  /**
   * Where a walk ended.
   *
   * @param before what the passage was reworded from, in the same file
   * @param parent that of the commit, in which another file may have had the passage
   */
  private record Stop(Origin origin, At reached, @Nullable At before, @Nullable String parent) {}

  /** The search for a passage among some other files. */
  private record Move(Stop stop, Traced traced, Set<String> among) {}

  /** An origin, and the way to the text that it was made from, which is sought only if asked. */
  private record Hop(Origin origin, Supplier<Optional<At>> source) {}

  /** A file as it is now, against HEAD. */
  private record Working(FileVersion now, String path, @Nullable String blob, Revision revision) {}

  private final Snapshot snapshot;
  private final CurrentCode code;
  private final Repo repo;
  private final History history;
  private final Versions versions;
  private final Cache<MemoryFile, Working> working = new Cache<>();
  private final Cache<String, Set<String>> sources = new Cache<>();
  private final Cache<String, FileWords> memoryBefore = new Cache<>();

  private Origins(Snapshot snapshot, CurrentCode code, History history) {
    this.snapshot = snapshot;
    this.code = code;
    this.repo = code.repo();
    this.history = history;
    this.versions = repo.derived().get(Versions.class, Versions::new);
  }

  /** Empty without a repository or a commit. */
  public static Optional<Origins> in(Snapshot snapshot, CurrentCode code) {
    return snapshot
        .disk()
        .history()
        .map(
            history ->
                snapshot.derived().get(Origins.class, () -> new Origins(snapshot, code, history)));
  }

  /**
   * The commit that wrote a part of the passage at an offset and then, each older than the last,
   * those that wrote what it was reworded, moved or copied from.
   */
  public Stream<Origin> of(MemoryFile file, int offset, Traced traced) {
    return Stream.iterate(
            Optional.of(first(file, offset, traced)),
            Optional::isPresent,
            hop -> hop.orElseThrow().source.get().map(at -> walk(at, traced)))
        .limit(MOST_HOPS)
        .map(hop -> hop.orElseThrow().origin);
  }

  private Hop first(MemoryFile file, int offset, Traced traced) {
    String head = history.head();
    var uncommitted = new Origin(head, Origin.Kind.UNCOMMITTED, true);
    if (file.path().equals(MemoryFile.UNWRITTEN)) {
      return new Hop(uncommitted, Optional::empty);
    }
    Working now = working.get(file, () -> working(file));
    Optional<At> committed =
        now.now
            .keyAt(offset)
            .flatMap(key -> earlier(now.revision, head, now.path, now.blob, key, traced, true));
    if (committed.filter(At::sameWords).isPresent()) {
      return walk(committed.get(), traced);
    }
    return new Hop(
        uncommitted,
        () -> committed.or(() -> elsewhere(null, head, now.path, now.now, traced, true)));
  }

  private Working working(MemoryFile file) {
    String path = snapshot.disk().behindLinks(file.path()).orElse(file.path());
    String blob = repo.blobAt(history.head(), path).orElse(null);
    versions.lastParsed.putIfAbsent(path, file.document());
    var now = new FileVersion(file.document());
    return new Working(now, path, blob, new Revision(version(path, blob), now));
  }

  private Hop walk(At start, Traced traced) {
    Stop stop = versions.stops.get(new Walk(start, traced), () -> stop(start, traced));
    return new Hop(
        stop.origin, () -> Optional.ofNullable(stop.before).or(() -> moved(stop, traced)));
  }

  /** Goes back through the changes to one file, for as long as they leave the words alone. */
  private Stop stop(At start, Traced traced) {
    At at = start;
    for (Iterator<History.Change> all = history.changes(at.path).iterator(); all.hasNext(); ) {
      History.Change change = all.next();
      if (!at.blob.equals(change.after()) || history.isNewer(change.commit(), at.commit)) {
        continue;
      }
      At before = inParents(change, at, traced).orElse(null);
      if (before == null || before.sameWords != at.sameWords) {
        Origin.Kind kind =
            repo.isShallowBoundary(change.commit()) ? Origin.Kind.CUT_OFF : Origin.Kind.COMMITTED;
        return new Stop(
            new Origin(change.commit(), kind, at.sameWords), at, before, change.parent());
      }
      at = before;
    }
    return new Stop(new Origin(at.commit, Origin.Kind.CUT_OFF, at.sameWords), at, null, null);
  }

  private Optional<At> moved(Stop stop, Traced traced) {
    String commit = stop.origin.commit();
    String parent = stop.parent;
    At at = stop.reached;
    return parent == null
        ? Optional.empty()
        : versions.moves.get(
            new Move(stop, traced, sources(commit)),
            () ->
                elsewhere(
                    commit, parent, at.path, version(at.path, at.blob), traced, at.sameWords));
  }

  /** Of a merge's parents, one that has the passage unchanged comes first. */
  private Optional<At> inParents(History.Change change, At at, Traced traced) {
    Optional<At> edited = Optional.empty();
    for (String parent : history.parentsOf(change.commit())) {
      String blob =
          parent.equals(change.parent())
              ? change.before()
              : repo.blobAt(parent, at.path).orElse(null);
      if (blob != null) {
        Revision revision =
            versions.revisions.get(
                blob + at.blob,
                () -> new Revision(version(at.path, blob), version(at.path, at.blob)));
        Optional<At> found = earlier(revision, parent, at.path, blob, at.key, traced, at.sameWords);
        if (revision.kept(at.key)) {
          return found;
        }
        edited = edited.or(() -> found);
      }
    }
    return edited;
  }

  private static Optional<At> earlier(
      Revision revision,
      String commit,
      String path,
      @Nullable String blob,
      Placed.Key key,
      Traced traced,
      boolean sameWords) {
    if (blob == null || revision.kept(key)) {
      return Optional.ofNullable(blob).map(same -> new At(commit, path, same, key, sameWords));
    }
    return revision
        .predecessor(key, traced)
        .map(
            older ->
                new At(
                    commit,
                    path,
                    blob,
                    older.key(),
                    sameWords
                        && (traced.isCitation()
                            || traced.likenessIn(older) >= Revision.SAME_SENTENCE)));
  }

  /**
   * The statement in another file, just before a commit or, given null, before the uncommitted
   * work. A citation of a file that went then may also have been reworded on the way.
   */
  private Optional<At> elsewhere(
      @Nullable String commit,
      String parent,
      String own,
      FileVersion ownVersion,
      Traced traced,
      boolean sameWords) {
    for (String path :
        memoryBefore
            .get(commit + parent, () -> code.wordsAt(parent, sources(commit)))
            .filesWith(traced.trace())) {
      String blob = repo.blobAt(parent, path).orElse(null);
      if (blob == null || path.equals(own)) {
        continue;
      }
      boolean went = commit == null ? !snapshot.exists(path) : repo.blobAt(commit, path).isEmpty();
      List<Placed> having = having(version(path, blob), traced);
      Optional<Placed> source =
          Revision.likest(
              having.stream(),
              traced,
              traced.isCitation() ? COPIED_CITATION : Revision.SAME_SENTENCE);
      if (source.isEmpty() && went && traced.isCitation()) {
        Set<String> arrived =
            having(ownVersion, traced).stream()
                .map(placed -> placed.entry().key())
                .collect(toSet());
        source =
            Revision.likest(
                having.stream().filter(placed -> !arrived.contains(placed.entry().key())),
                traced,
                0);
      }
      if (source.isPresent()) {
        return Optional.of(new At(parent, path, blob, source.get().key(), sameWords));
      }
    }
    return Optional.empty();
  }

  private static List<Placed> having(FileVersion version, Traced traced) {
    return version.where(text -> text.contains(traced.trace())).stream()
        .filter(traced::isIn)
        .toList();
  }

  /** The memory of today, that which has gone since, and any Markdown that the change touched. */
  private Set<String> sources(@Nullable String commit) {
    return sources.get(String.valueOf(commit), () -> findSources(commit));
  }

  private Set<String> findSources(@Nullable String commit) {
    Stream<String> touched =
        commit == null
            ? code.at(history.head()).paths().stream()
                .filter(path -> PathText.isMarkdown(path) && !snapshot.exists(path))
            : Stream.concat(
                history.changesIn(commit).stream()
                    .map(History.Change::path)
                    .filter(PathText::isMarkdown),
                history.removedSince(commit).stream()
                    .filter(path -> PathText.isMarkdown(path) && snapshot.isMemoryByName(path)));
    return Stream.concat(touched, snapshot.knowledge().stream().map(MemoryFile::path))
        .filter(
            path ->
                !PathText.leavesRoot(path)
                    && !PathText.isWithin(path, snapshot.store().path("archive")))
        .collect(toCollection(TreeSet::new));
  }

  private FileVersion version(String path, @Nullable String blob) {
    return versions.parsed.get(
        String.valueOf(blob),
        () -> {
          String text = blob == null ? "" : repo.text(blob, Limits.MEMORY_FILE_BYTES).orElse("");
          Document document = Document.parse(text, versions.lastParsed.get(path));
          versions.lastParsed.put(path, document);
          return new FileVersion(document);
        });
  }
}
