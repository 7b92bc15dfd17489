package dev.memls.project;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.memls.platform.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the project that a file or folder belongs to. */
public final class Roots {
  private Roots() {}

  /**
   * The nearest folder with {@code .memls.json} or {@code .git}, else one of {@code fallbacks},
   * else the file's own.
   */
  public static Path of(Path inHand, Collection<Path> fallbacks) {
    Path path = canonical(inHand);
    return ClaudeHome.projectOf(path)
        .or(() -> projectInHand(path, fallbacks))
        .or(() -> marked(path))
        .or(
            () ->
                fallbacks.stream()
                    .map(Roots::canonical)
                    .filter(path::startsWith)
                    .max(comparingInt(Path::getNameCount)))
        .or(
            () ->
                upward(path)
                    .filter(folder -> folder.endsWith(".ai"))
                    .findFirst()
                    .map(Path::getParent))
        .orElseGet(
            () -> Files.isDirectory(path) ? path : requireNonNullElse(path.getParent(), path));
  }

  /** Whether a file is one of the notes that Claude Code keeps on this project. */
  public static boolean hasNote(Path root, Path file) {
    return ClaudeHome.projectOf(file).map(Roots::real).equals(Optional.of(root));
  }

  private static Optional<Path> marked(Path path) {
    return upward(path)
        .filter(
            folder ->
                Files.exists(folder.resolve(Settings.FILE)) || Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  /** A scope's entries cite the code of whichever project they are read in. */
  private static Optional<Path> projectInHand(Path path, Collection<Path> folders) {
    if (folders.stream().map(Roots::canonical).anyMatch(path::startsWith)) {
      return Optional.empty();
    }
    return Scope.holding(path)
        .flatMap(scope -> folders.stream().findFirst().filter(folder -> !scope.holds(folder)))
        .map(folder -> marked(canonical(folder)).orElse(folder));
  }

  private static Stream<Path> upward(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }

  private static Path canonical(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** The path with its links resolved, as far as it exists. */
  public static Path real(Path path) {
    Path absolute = canonical(path);
    try {
      return absolute.toRealPath();
    } catch (IOException e) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : real(parent).resolve(absolute.getFileName());
    }
  }

  /**
   * Whether it is the user's home or the top of a file system, where a program often starts by
   * mistake.
   */
  public static boolean isNoProject(Path root) {
    return root.getParent() == null || root.equals(real(UserFolders.home()));
  }
}
