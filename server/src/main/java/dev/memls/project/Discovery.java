package dev.memls.project;

import dev.memls.host.Hosts;
import dev.memls.host.layout.Folder;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the memory files of a project on disk. */
public final class Discovery {
  private static final Set<String> VENDORED =
      Set.of(
          "node_modules",
          "vendor",
          "third_party",
          "third-party",
          "site-packages",
          ".venv",
          "venv",
          "bower_components",
          "Pods");

  /** What a skill with scripts may have in its folder. */
  private static final Set<String> INSTALLED = Set.of("node_modules", ".venv", ".git");

  private static final int DEEPEST = 12;

  private Discovery() {}

  /** Whether the path lies in a copy of someone else's code. */
  public static boolean isVendored(String path) {
    return Stream.of(PathText.folder(path).split("/", -1)).anyMatch(VENDORED::contains);
  }

  static MemoryPaths paths(Disk disk) {
    var candidates = new TreeSet<String>();
    List<String> nestedRoots = nestedRoots(disk);
    for (String path : disk.workTree().paths()) {
      if ((PathText.isMarkdown(path)
              || path.endsWith("rules")
              || (path.startsWith(".") && path.contains("rules-"))
              || (path.startsWith(".") && Hosts.locate(path).isPresent())
              || !disk.settings().include().isEmpty())
          && !isVendored(path)) {
        candidates.add(path);
        if (path.endsWith("/CLAUDE.md")) {
          candidates.add(PathText.join(PathText.folder(path), "CLAUDE.local.md"));
        }
      }
    }
    candidates.removeIf(
        path -> nestedRoots.stream().anyMatch(root -> PathText.isWithin(path, root)));
    if (!disk.store().folder().isEmpty()) {
      addAll(disk, disk.store().folder(), candidates);
    }
    Roles.OFTEN_IGNORED.forEach(place -> addAll(disk, place, candidates));
    Hosts.ALL.stream()
        .flatMap(host -> host.folders().stream())
        .map(Folder::listed)
        .filter(folder -> folder.startsWith("."))
        .distinct()
        .forEach(folder -> addWithLinkedFolders(disk, folder, candidates));
    if (UserSettings.read().claudeMemory()) {
      addAll(disk, PathText.of(ClaudeHome.memoryOf(disk)), candidates);
    }
    return new MemoryPaths(
        disk,
        candidates.stream()
            .filter(
                path ->
                    Store.CHECKPOINTS.contains(path)
                        || disk.role(path).filter(role -> !role.format().isOwn()).isPresent())
            .toList());
  }

  /** The outermost folders below the root that have settings of their own. */
  public static List<String> nestedRoots(Disk disk) {
    List<String> all =
        disk.workTree().paths().stream()
            .filter(path -> path.endsWith("/" + Settings.FILE) && disk.exists(path))
            .map(PathText::folder)
            .toList();
    return all.stream()
        .filter(
            folder ->
                all.stream()
                    .noneMatch(outer -> !outer.equals(folder) && PathText.isWithin(folder, outer)))
        .toList();
  }

  /** The files at or below a place, whether or not git sees them. */
  public static Set<String> filesIn(Disk disk, String place) {
    var files = new TreeSet<String>();
    addAll(disk, place, files);
    return files;
  }

  /** One skill is often linked into the folders of several agents. */
  private static void addWithLinkedFolders(Disk disk, String folder, Set<String> into) {
    for (String path : filesIn(disk, folder)) {
      into.add(path);
      Path file = disk.root().resolve(path);
      if (PathText.folder(path).equals(folder)
          && Files.isSymbolicLink(file)
          && Files.isDirectory(file)) {
        // A link to a folder above it makes a skill of the whole project.
        addAll(
            disk,
            file.startsWith(Roots.real(file)) ? PathText.join(path, Folder.SKILL_FILE) : path,
            into);
      }
    }
  }

  private static void addAll(Disk disk, String place, Set<String> into) {
    disk.noteLookedFor(place);
    Path start = disk.root().resolve(place);
    if (!Files.isDirectory(start)) {
      into.add(place);
      return;
    }
    Path real = Roots.real(start);
    // A linked store may be a shared folder, but a link must not make memls walk the user's whole
    // disk.
    if (!real.startsWith(disk.root())
        && !PathText.leavesRoot(place)
        && !Files.exists(real.resolve("MEMORY.md"))) {
      return;
    }
    try {
      Files.walkFileTree(
          real,
          Set.of(),
          DEEPEST,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return INSTALLED.contains(String.valueOf(folder.getFileName()))
                  ? FileVisitResult.SKIP_SUBTREE
                  : visitFile(folder, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              String path = PathText.join(place, PathText.of(real.relativize(file)));
              disk.noteLookedFor(path);
              into.add(path);
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      Log.warn("cannot list " + place + ": " + Failure.reason(e));
    }
  }
}
