package dev.memls.project;

import dev.memls.git.Repo;
import dev.memls.host.agent.ClaudeNotes;
import dev.memls.platform.UserFolders;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Claude Code keeps a project's notes in the user's home, in a folder named after the project's
 * path.
 */
final class ClaudeHome {
  private ClaudeHome() {}

  private static final Optional<Path> MOVED =
      UserFolders.fromEnvironment("CLAUDE_CONFIG_DIR").map(folder -> folder.resolve("projects"));

  /** All work trees of a repository share the notes of its main one. */
  static Path memoryOf(Disk disk) {
    Path project = disk.repo().map(Repo::mainWorkTree).orElse(disk.root());
    return MOVED
        .orElseGet(() -> UserFolders.home().resolve(".claude/projects"))
        .resolve(ClaudeNotes.projectSlug(project.toString()))
        .resolve("memory");
  }

  /** Whether a file is a note in the folder that {@code CLAUDE_CONFIG_DIR} names. */
  static boolean holds(String absolute) {
    return MOVED.isPresent() && slugOf(Path.of(absolute)).isPresent();
  }

  private static Optional<String> slugOf(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent)
        .filter(folder -> folder.endsWith("memory"))
        .flatMap(folder -> Stream.ofNullable(folder.getParent()))
        .filter(
            project ->
                Stream.ofNullable(project.getParent())
                    .anyMatch(
                        all -> all.endsWith(".claude/projects") || MOVED.equals(Optional.of(all))))
        .map(project -> project.getFileName().toString())
        .findFirst();
  }

  /** The project whose notes hold {@code file}. */
  static Optional<Path> projectOf(Path file) {
    return slugOf(file)
        .flatMap(
            slug ->
                Stream.of(File.listRoots())
                    .flatMap(drive -> search(drive.toPath(), slug).stream())
                    .findFirst());
  }

  /**
   * Finds the project among existing folders, since the name does not say which hyphens were
   * slashes.
   */
  private static Optional<Path> search(Path folder, String slug) {
    String own = ClaudeNotes.projectSlug(folder.toString());
    if (own.equals(slug)) {
      return Optional.of(folder);
    }
    if (!slug.startsWith(folder.getParent() == null ? own : own + "-")) {
      return Optional.empty();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(
              child ->
                  slug.startsWith(ClaudeNotes.projectSlug(child.toString()))
                      && Files.isDirectory(child))
          .sorted()
          .flatMap(child -> search(child, slug).stream())
          .findFirst();
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }
}
