package dev.memls.code.manifest;

import dev.memls.code.FileTree;
import dev.memls.code.manifest.dependency.Dependencies;
import dev.memls.code.manifest.read.ManifestCache;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Definition;
import dev.memls.code.manifest.task.Lookup;
import dev.memls.code.manifest.task.TaskFinder;
import dev.memls.code.manifest.task.TaskUse;
import dev.memls.code.manifest.task.Tool;
import dev.memls.memo.Lazy;
import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Answers what the manifests of one version of a project define and depend on. It reads only what a
 * question needs, and remembers the answers. Thread-safe.
 */
public final class Manifests {
  private static final Set<String> TEST_DATA =
      Set.of(
          "fixtures",
          "__fixtures__",
          "fixture",
          "testdata",
          "test-data",
          "test_data",
          "test-fixtures");

  private final FileTree tree;
  private final ManifestCache cache;
  private final Lazy<List<String>> paths = new Lazy<>(this::listPaths);
  private final Lazy<Dependencies> dependencies = new Lazy<>(() -> Dependencies.read(reader()));
  private final TaskFinder tasks = new TaskFinder(this::reader);

  public Manifests(FileTree tree, ManifestCache cache) {
    this.tree = tree;
    this.cache = cache;
  }

  /** Whether the manifest that the tool would use, when run in {@code folder}, defines the name. */
  public Lookup find(TaskUse use, String folder) {
    return tasks.find(use, folder);
  }

  /** All that the command could name in place of its own name. */
  public List<Definition> defined(TaskUse use, String folder) {
    return tasks.defined(use, folder);
  }

  /** Whether the command would work in some folder that has a manifest of its tool. */
  public Lookup findAnywhere(TaskUse use) {
    return tasks.findAnywhere(use);
  }

  /** The packages and toolchains that all of the project's own manifests name. */
  public Dependencies dependencies() {
    return dependencies.get();
  }

  /** Whether a path is a manifest of the project's own. Included files may have any name. */
  public static boolean isManifest(String path) {
    return (Tool.readsAny(PathText.name(path)) || Dependencies.mayBeIn(path))
        && !Discovery.isVendored(path)
        && !path.contains("{{")
        && !path.contains("src/test/resources/")
        && Stream.of(path.split("/", -1)).noneMatch(TEST_DATA::contains);
  }

  ManifestReader reader() {
    return new ManifestReader(tree, cache, paths::get);
  }

  private List<String> listPaths() {
    return tree.paths().stream()
        .filter(Manifests::isManifest)
        .sorted(Comparator.comparingLong(path -> path.chars().filter(c -> c == '/').count()))
        .toList();
  }
}
