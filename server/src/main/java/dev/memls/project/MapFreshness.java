package dev.memls.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.git.WorkTree;
import dev.memls.memory.Entry;
import dev.memls.memory.MapMarker;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether the repository map was written for the files that are there now.
 *
 * @param stored what the map's marker holds, if it has one
 */
public record MapFreshness(Status status, @Nullable String stored, String current, int entries) {
  private static final List<String> OPENCAW_MOUNTS =
      List.of(".codex", ".cursor", ".claude", "opencaw");
  private static final String OPENCAW_LIBRARY = "/commands/lib/memory-common.sh";
  private static final String ESCAPED = "\007\b\t\n\013\f\r\"\\";

  /** The four statuses that OpenCaw defines. */
  public enum Status {
    MISSING,
    EMPTY,
    CURRENT,
    STALE
  }

  public static MapFreshness of(Snapshot snapshot) {
    snapshot.requireRepo("The map's fingerprint");
    WorkTree tree = snapshot.disk().workTree();
    if (tree.fault().isPresent()) {
      throw Failure.cannot(
          "The map's fingerprint cannot be computed. " + tree.fault().orElseThrow());
    }
    String current = fingerprint(counted(snapshot, tree.paths()));
    Optional<MemoryFile> map = snapshot.named(snapshot.store().map());
    if (map.isEmpty()) {
      return new MapFreshness(Status.MISSING, null, current, 0);
    }
    Optional<String> unreadable = map.get().whyUnreadable();
    if (unreadable.isPresent()) {
      throw Failure.cannot("Cannot read " + map.get().path() + ": " + unreadable.get() + ".");
    }
    String stored =
        MapMarker.find(map.get().text().content()).map(MapMarker::fingerprint).orElse(null);
    int entries =
        (int) map.get().entries().stream().filter(entry -> counts(snapshot.store(), entry)).count();
    Status status = current.equals(stored) ? Status.CURRENT : Status.STALE;
    return new MapFreshness(entries == 0 ? Status.EMPTY : status, stored, current, entries);
  }

  /** Whether an entry counts as part of the map. Other tools count only tagged entries. */
  private static boolean counts(Store store, Entry entry) {
    return entry.hasTags()
        || (!store.isStrict()
            && (MemoryFile.isTopBullet(entry) || entry.shape() == Entry.Shape.ROW));
  }

  /** Whether {@link #of} can answer. */
  public static boolean isKnowable(Snapshot snapshot) {
    return snapshot.disk().repo().isPresent() && snapshot.disk().workTree().fault().isEmpty();
  }

  /** The paths that go into the fingerprint, by the rule of the tool whose marker the map has. */
  public static Set<String> counted(Snapshot snapshot, Collection<String> paths) {
    Store store = snapshot.store();
    List<String> omitted =
        switch (store.tool()) {
          case HEPHAERA -> List.of(".hephaera");
          case OPENCAW ->
              Stream.concat(Stream.of(".ai"), openCawMount(snapshot.disk()).stream()).toList();
          case MEMLS ->
              Stream.concat(
                      Stream.of(
                          store.folder(),
                          Settings.FILE,
                          store.memory(),
                          store.map(),
                          store.path("archive"),
                          store.path("reports")),
                      Store.CHECKPOINTS.stream())
                  .filter(path -> !path.isEmpty())
                  .toList();
        };
    // The other tools filter git's quoted output, so a name that git quotes is never filtered out.
    return paths.stream()
        .filter(
            path ->
                omitted.stream()
                    .noneMatch(
                        folder -> PathText.isWithin(store.isStrict() ? quote(path) : path, folder)))
        .collect(toSet());
  }

  private static Optional<String> openCawMount(Disk disk) {
    return Stream.concat(
            Stream.of(".codex", ".cursor", ".claude"),
            disk.workTree().paths().stream()
                .map(path -> path.replace(OPENCAW_LIBRARY, "").replaceFirst("/$", "")))
        .filter(
            folder ->
                OPENCAW_MOUNTS.contains(PathText.name(folder).toLowerCase(Locale.ROOT))
                    && disk.exists(folder + OPENCAW_LIBRARY))
        .findFirst();
  }

  /** SHA-256 over the paths as git prints them, in byte order, each ended by LF. */
  public static String fingerprint(Collection<String> paths) {
    return Sha256.of(
        paths.stream()
            .map(MapFreshness::quote)
            .sorted(PathText.BYTE_ORDER)
            .map(path -> path + "\n")
            .collect(joining()));
  }

  /** C-style quoting, as git does it with {@code core.quotepath=false}. */
  private static String quote(String path) {
    if (path.chars().noneMatch(c -> c < ' ' || c == 0x7f || c == '"' || c == '\\')) {
      return path;
    }
    var quoted = new StringBuilder("\"");
    for (int i = 0; i < path.length(); i++) {
      char c = path.charAt(i);
      if (ESCAPED.indexOf(c) >= 0) {
        quoted.append('\\').append("abtnvfr\"\\".charAt(ESCAPED.indexOf(c)));
      } else {
        quoted.append(c < ' ' || c == 0x7f ? String.format("\\%03o", (int) c) : String.valueOf(c));
      }
    }
    return quoted.append('"').toString();
  }
}
