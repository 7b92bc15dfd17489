package dev.memls.command.upkeep;

import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.command.Option;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.git.WorkTree;
import dev.memls.memory.MapMarker;
import dev.memls.platform.Failure;
import dev.memls.project.MapFreshness;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.List;
import java.util.stream.Stream;

/** Records in the repository map which files it was written for. */
public final class MapStamp {
  /** Options of {@code map stamp}. */
  public record Options(@Option(Option.DRY_RUN) boolean dryRun) {}

  private MapStamp() {}

  public static Written<MapStatus> run(Engine engine, Options options) {
    return Writes.land(
        engine,
        options.dryRun,
        change -> {
          MapFreshness map = MapFreshness.of(change.base());
          String path = change.base().store().map();
          if (map.status() == MapFreshness.Status.MISSING) {
            throw Failure.refused("There is no " + path + " to stamp. \"memls init\" creates it.");
          }
          if (map.status() == MapFreshness.Status.EMPTY) {
            throw Failure.refused(
                path + " has no entries, so it is not stamped. Describe the project there first.");
          }
          stamp(change, map.current());
          return MapStatus.of(change.now());
        });
  }

  /**
   * Restamps a current map, so that a file that memls creates, such as the checkpoint, does not
   * make it stale.
   */
  public static void keepCurrent(Change change) {
    Snapshot base = change.base();
    List<String> created =
        change.files().stream()
            .filter(file -> file.before() == null && !PathText.leavesRoot(file.path()))
            .map(FileChange::path)
            .toList();
    if (created.isEmpty()
        || !base.content(base.store().map()).exists()
        || !MapFreshness.isKnowable(base)) {
      return;
    }
    WorkTree tree = base.disk().workTree();
    List<String> visible = created.stream().filter(path -> !tree.isIgnored(path, false)).toList();
    if (!MapFreshness.counted(base, visible).isEmpty()
        && MapFreshness.of(base).status() == MapFreshness.Status.CURRENT) {
      stamp(
          change,
          MapFreshness.fingerprint(
              MapFreshness.counted(
                  base, Stream.concat(tree.paths().stream(), visible.stream()).toList())));
    }
  }

  private static void stamp(Change change, String fingerprint) {
    String path = change.base().store().map();
    change.edit(
        path, List.of(MapMarker.stamp(change.file(path).orElseThrow().document(), fingerprint)));
  }
}
