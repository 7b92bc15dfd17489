package dev.memls.project;

import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.memory.Conflict;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Limits;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What git can tell of the conflict markers in a file: that it wrote them, and from what. */
public final class MergeTraces {
  /** How many versions of a file are searched for the one that brought the markers. */
  private static final int VERSIONS = 20;

  private final Disk disk;
  private final Text text;
  private final MemoryFile file;

  public MergeTraces(Snapshot snapshot, MemoryFile file) {
    this.disk = snapshot.disk();
    this.file = file;
    this.text = file.text();
  }

  private String path() {
    return disk.behindLinks(file.path()).orElse(file.path());
  }

  /** All its real conflicts, in order. */
  public List<Conflict> conflicts() {
    return Stream.concat(file.conflicts().stream(), falseExamples().stream())
        .sorted(Comparator.comparingInt(conflict -> conflict.span().start()))
        .toList();
  }

  /**
   * Those that the text alone would pass as examples. An example is written whole, while before a
   * merge our side stood in that very place.
   */
  public List<Conflict> falseExamples() {
    return file.exampleConflicts().stream()
        .filter(conflict -> conflict.isWhole(text))
        .filter(conflict -> versionBefore(conflict).contains(ourSideInPlace(conflict)))
        .toList();
  }

  private String ourSideInPlace(Conflict conflict) {
    Span lines = text.wholeLines(conflict.span());
    var above =
        new Span(text.lineStart(Math.max(0, text.lineOf(lines.start()) - 1)), lines.start());
    return source(above)
        + source(conflict.ours(text))
        + source(text.wholeLines(Span.at(lines.end())));
  }

  private String versionBefore(Conflict conflict) {
    Optional<History.Change> committed = commitOf(conflict);
    return version(
        committed.isPresent()
            ? committed.get().before()
            : disk.head().flatMap(head -> repo().blobAt(head, path())).orElse(null));
  }

  /** The change that brought a conflict's markers, if they are committed. */
  private Optional<History.Change> commitOf(Conflict conflict) {
    String markers = source(conflict.span());
    return disk.history().stream()
        .flatMap(history -> history.changes(path()).limit(VERSIONS))
        .takeWhile(change -> version(change.after()).contains(markers))
        .reduce((newer, older) -> older);
  }

  /**
   * The base, our side and their side of the merge that left all its conflicts, or nothing. They
   * come from the index while the merge is under way, else from the merge commit with the markers.
   */
  public List<String> mergedVersions() {
    List<Optional<History.Change>> origins =
        conflicts().stream().map(this::commitOf).distinct().toList();
    if (origins.size() != 1) {
      return List.of();
    }
    List<String> blobs =
        origins
            .get(0)
            .map(
                change ->
                    repo().sidesOfMerge(change.commit()).stream()
                        .flatMap(commit -> repo().blobAt(commit, path()).stream())
                        .toList())
            .orElseGet(() -> disk.workTree().unmergedBlobs(path()));
    List<String> texts =
        blobs.stream().flatMap(id -> repo().text(id, Limits.MEMORY_FILE_BYTES).stream()).toList();
    return texts.size() == 3 ? texts : List.of();
  }

  private Repo repo() {
    return disk.repo().orElseThrow();
  }

  private String version(@Nullable String blob) {
    return Optional.ofNullable(blob)
        .flatMap(id -> repo().text(id, Limits.MEMORY_FILE_BYTES))
        .orElse("")
        .replace("\r\n", "\n");
  }

  private String source(Span span) {
    return span.in(text.content()).replace("\r\n", "\n");
  }
}
