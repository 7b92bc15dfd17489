package dev.memls.project;

import static java.util.Objects.requireNonNullElseGet;

import dev.memls.memory.Kinds;
import dev.memls.memory.MapMarker;
import dev.memls.text.PathText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The folder that holds a project's memory, and where its main files are.
 *
 * @param tool whose store it is, by the marker in its map
 */
public record Store(String folder, String memory, String map, MapMarker.Tool tool, Kinds kinds) {
  public static final String SYSTEM_MEMORY = "SYSTEM_MEMORY.md";
  public static final String RULES = "RULES.md";
  public static final String DEBUG = "DEBUG.md";

  /** Where a checkpoint may be, in the order in which one is looked for. */
  public static final List<String> CHECKPOINTS = List.of("CHECKPOINT.md", ".agents/CHECKPOINT.md");

  private static final String HEPHAERA = ".hephaera/.cache";

  static Store locate(Disk disk, Settings settings, boolean isScope) {
    String folder =
        requireNonNullElseGet(settings.store(), () -> usualFolder(disk.root(), isScope));
    String map = inStoreOrRoot(disk, folder, "REPO_MAP.md");
    MapMarker.Tool tool =
        disk.memory(map)
            .text()
            .flatMap(MapMarker::find)
            .map(MapMarker::tool)
            .orElse(MapMarker.Tool.MEMLS);
    Kinds kinds = tool == MapMarker.Tool.MEMLS ? Kinds.builtInAnd(settings.kinds()) : Kinds.CLASSIC;
    return new Store(folder, inStoreOrRoot(disk, folder, "MEMORY.md"), map, tool, kinds);
  }

  private static String usualFolder(Path root, boolean isScope) {
    if (Files.isDirectory(root.resolve(HEPHAERA))) {
      return HEPHAERA;
    }
    return isScope && !Files.isDirectory(root.resolve(".ai")) ? "" : ".ai";
  }

  private static String inStoreOrRoot(Disk disk, String folder, String name) {
    String inStore = PathText.join(folder, name);
    return !Files.exists(disk.root().resolve(inStore))
            && Files.isRegularFile(disk.root().resolve(name))
        ? name
        : inStore;
  }

  /** Whether another tool's validator reads this store, and rejects all but one-line entries. */
  public boolean isStrict() {
    return tool != MapMarker.Tool.MEMLS;
  }

  /** Whether that validator reads this very file. */
  public boolean isStrictFor(String path) {
    return isStrict() && (path.equals(memory) || path.equals(map));
  }

  public String toolName() {
    return switch (tool) {
      case OPENCAW -> "OpenCaw";
      case HEPHAERA -> "Hephaera";
      case MEMLS -> "memls";
    };
  }

  /** The path of something in the store. */
  public String path(String name) {
    return PathText.join(folder, name);
  }
}
