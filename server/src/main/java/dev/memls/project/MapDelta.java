package dev.memls.project;

import static java.util.stream.Collectors.joining;

import dev.memls.git.Commit;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.platform.Limits;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The paths that came and went since a map was stamped. */
public record MapDelta(List<String> added, List<String> removed) {
  private static final int COMMITS_TRIED = 50;

  /**
   * Found only if a commit had exactly the stamped paths: a recent one, or one that changed the
   * map.
   */
  public static Optional<MapDelta> since(Snapshot snapshot, String fingerprint) {
    Disk disk = snapshot.disk();
    if (disk.head().isEmpty() || !fingerprint.matches("[0-9a-f]{64}")) {
      return Optional.empty();
    }
    Repo repo = disk.repo().orElseThrow();
    History history = disk.history().orElseThrow();
    Stream<String> stamping =
        Stream.of(snapshot.store().map())
            .filter(map -> repo.blobAt(history.head(), map).isPresent())
            .flatMap(
                map ->
                    history
                        .changes(map)
                        .limit(COMMITS_TRIED)
                        .takeWhile(change -> holds(repo, change.after(), fingerprint))
                        .map(History.Change::commit));
    Stream<String> recent = repo.log(history.head(), null, COMMITS_TRIED).stream().map(Commit::id);
    Set<String> now = MapFreshness.counted(snapshot, disk.workTree().paths());
    return Stream.concat(Stream.concat(Stream.of(history.head()), stamping), recent)
        .distinct()
        .map(commit -> MapFreshness.counted(snapshot, repo.files(commit).keySet()))
        .filter(then -> MapFreshness.fingerprint(then).equals(fingerprint))
        .findFirst()
        .map(then -> new MapDelta(onlyIn(now, then), onlyIn(then, now)));
  }

  private static boolean holds(Repo repo, @Nullable String blob, String fingerprint) {
    return blob != null
        && repo.text(blob, Limits.MEMORY_FILE_BYTES)
            .filter(text -> text.contains(fingerprint))
            .isPresent();
  }

  private static List<String> onlyIn(Set<String> these, Set<String> others) {
    return these.stream().filter(path -> !others.contains(path)).sorted().toList();
  }

  /** Such as: added a.py, b.py and 4 more; removed c.py. */
  public String describe(int most) {
    return Stream.of(some("added", added, most), some("removed", removed, most))
        .filter(part -> !part.isEmpty())
        .collect(joining("; "));
  }

  private static String some(String verb, List<String> paths, int most) {
    return paths.isEmpty() ? "" : verb + " " + Words.list(paths, most);
  }
}
