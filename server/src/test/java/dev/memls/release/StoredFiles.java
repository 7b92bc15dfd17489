package dev.memls.release;

import dev.memls.Fixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Copies a sandbox's files to a release's folder, and back. */
final class StoredFiles {
  /** Keeps git from obeying a frozen .gitignore, and memls from taking a frozen file for memory. */
  private static final String SUFFIX = ".frozen";

  /** Git tracks no folder named {@code .git}. */
  private static final String GIT_FOLDER = "dot-git/";

  private StoredFiles() {}

  static void freeze(Sandbox sandbox, Path folder) {
    freeze(sandbox.project(), folder.resolve("project"));
    freeze(sandbox.home(), folder.resolve("home"));
  }

  /**
   * Git's history and the cache are left out, since memory must open without them. Of {@code .git}
   * only what {@code setup} wrote is kept.
   */
  private static void freeze(Fixture from, Path to) {
    for (String path : filesIn(from.root)) {
      boolean kept =
          path.startsWith(".git/")
              ? path.matches("\\.git/(config|hooks/pre-commit(\\.before-memls)?)")
                  && (path + from.read(path)).contains("memls")
              : !path.startsWith(".cache/");
      if (kept) {
        Path copy = to.resolve(path.replace(".git/", GIT_FOLDER) + SUFFIX);
        Fixture.io(() -> Files.createDirectories(copy.getParent()));
        Fixture.io(() -> Files.write(copy, from.bytes(path)));
      }
    }
  }

  /** The frozen files in a new repository, where the current build runs. */
  static Sandbox thaw(Path folder) {
    Sandbox sandbox = Sandbox.of(Build.CURRENT, "");
    thaw(folder.resolve("project"), sandbox.project());
    thaw(folder.resolve("home"), sandbox.home());
    return sandbox;
  }

  private static void thaw(Path from, Fixture to) {
    for (String path : filesIn(from)) {
      String name = path.substring(0, path.lastIndexOf(SUFFIX)).replace(GIT_FOLDER, ".git/");
      to.write(name, Fixture.io(() -> Files.readAllBytes(from.resolve(path))));
      if (name.matches(".*/(hooks|bin)/[^/]+")) {
        to.script(name, to.read(name));
      }
    }
  }

  private static List<String> filesIn(Path folder) {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
