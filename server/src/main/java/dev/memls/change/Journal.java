package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.project.Content;
import dev.memls.project.Roots;
import dev.memls.text.Encoding;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lands several files whole or not at all. The new bytes are first staged beside their targets,
 * under a list named {@code staging}. Renaming that list to {@code journal} is the commit: before
 * it recovery discards what was staged, and after it recovery finishes the renames. The lock is
 * held throughout.
 */
final class Journal {
  private static final String ABSENT = "-";

  /**
   * A change to one file, and how its texts become bytes. A new file takes the permissions of
   * {@code model}.
   */
  record Write(FileChange file, Encoding encoding, @Nullable String model) {
    String path() {
      return file.path();
    }

    byte @Nullable [] bytes(@Nullable String text) {
      return text == null ? null : encoding.encode(text);
    }
  }

  /**
   * A line of the list: the hash that the target must have, the one that it will have, and its
   * path.
   */
  private record Line(String before, String after, String path) {}

  private final Path root;
  private final Path staging;
  private final Path committed;
  private final Runnable step;

  /** {@code step} runs between any two operations on disk; tests crash there. */
  Journal(Path root, Path folder, Runnable step) {
    this.root = root;
    this.staging = folder.resolve("staging");
    this.committed = folder.resolve("journal");
    this.step = step;
  }

  boolean isPending() {
    return Files.exists(staging) || Files.exists(committed);
  }

  /**
   * False, with nothing changed, if another program wrote to a target since the change was planned.
   */
  boolean land(List<Write> writes) throws IOException {
    List<Line> lines =
        writes.stream()
            .map(
                write ->
                    new Line(
                        hash(write.bytes(write.file.before())),
                        hash(write.bytes(write.file.after())),
                        write.path()))
            .toList();
    try {
      writeDurably(
          staging,
          lines.stream()
              .map(line -> line.before + " " + line.after + " " + PathText.encode(line.path) + "\n")
              .collect(joining())
              .getBytes(UTF_8),
          null);
      for (Write write : writes) {
        stage(write);
      }
      for (Line line : lines) {
        if (!holds(line.path, line.before)) {
          recover();
          return false;
        }
      }
      move(staging, committed);
    } catch (IOException e) {
      recover();
      throw e;
    }
    recover();
    return true;
  }

  private void stage(Write write) throws IOException {
    Path target = target(write.path());
    boolean exists = Files.exists(target);
    if (exists && !isWritable(target)) {
      throw new IOException(write.path() + " is read-only");
    }
    byte[] bytes = write.bytes(write.file.after());
    if (bytes != null) {
      Files.createDirectories(requireNonNull(target.getParent()));
      writeDurably(
          staged(target),
          bytes,
          exists ? target : write.model == null ? null : target(write.model));
    }
  }

  /** A rename would replace even a file that its owner made read-only. */
  private static boolean isWritable(Path file) throws IOException {
    var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    return Files.isWritable(file)
        && (posix == null
            || posix.readAttributes().permissions().stream()
                .anyMatch(permission -> permission.name().endsWith("WRITE")));
  }

  /** Brings the files to the old state or the new, whichever the last writer had reached. */
  void recover() throws IOException {
    for (Line line : read(staging)) {
      delete(staged(target(line.path)));
    }
    delete(staging);
    for (Line line : read(committed)) {
      finish(line);
    }
    delete(committed);
  }

  private void finish(Line line) throws IOException {
    Path target = target(line.path);
    if (line.after.equals(ABSENT)) {
      if (holds(line.path, line.before)) {
        delete(root.resolve(line.path));
      }
    } else if (Files.isRegularFile(staged(target), LinkOption.NOFOLLOW_LINKS)) {
      boolean untouched = holds(line.path, line.before);
      Path rescue =
          target.resolveSibling(target.getFileName() + ".memls-" + line.after.substring(0, 8));
      move(staged(target), untouched ? target : rescue);
      if (!untouched) {
        Log.warn(
            line.path
                + " was edited while a change to it was unfinished. The edit stands, and the change's version is in "
                + rescue.getFileName());
      }
    }
  }

  /**
   * Reads a list and accepts only paths that memls writes, since a list may come with a cloned
   * project.
   */
  private static List<Line> read(Path list) {
    return Content.read(list, Limits.MEMORY_FILE_BYTES)
        .text()
        .orElse("")
        .lines()
        .map(line -> line.split(" ", 3))
        .filter(parts -> parts.length == 3 && parts[1].matches("-|[0-9a-f]{64}"))
        .map(parts -> new Line(parts[0], parts[1], PathText.decode(parts[2])))
        .filter(
            line ->
                !line.after.equals(ABSENT)
                    || ((PathText.isMarkdown(line.path)
                            || PathText.name(line.path).matches("\\.(?:\\w+rules|memls\\.ledger)"))
                        && !PathText.leavesRoot(PathText.join("", line.path))))
        .toList();
  }

  /** Resolves symbolic links, so that a write replaces the file and not the link. */
  private Path target(String path) throws IOException {
    Path real = Roots.real(root.resolve(path));
    if (Files.isSymbolicLink(real)) {
      throw new IOException(path + " is a link to a file that does not exist");
    }
    return real;
  }

  private static Path staged(Path target) {
    return target.resolveSibling("." + target.getFileName() + ".memls.tmp");
  }

  private boolean holds(String path, String hash) throws IOException {
    Path file = root.resolve(path);
    return hash(Files.isRegularFile(file) ? Files.readAllBytes(file) : null).equals(hash);
  }

  private static String hash(byte @Nullable [] bytes) {
    return bytes == null ? ABSENT : Sha256.of(bytes);
  }

  private void writeDurably(Path file, byte[] bytes, @Nullable Path model) throws IOException {
    Files.deleteIfExists(file);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      if (model != null) {
        copyAccess(model, file);
      }
      step.run();
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        channel.write(rest);
      }
      channel.force(true);
    }
    syncFolder(file);
  }

  static void copyAccess(Path model, Path file) throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view != null) {
      PosixFileAttributes attributes = Files.readAttributes(model, PosixFileAttributes.class);
      view.setPermissions(attributes.permissions());
      try {
        view.setGroup(attributes.group());
        view.setOwner(attributes.owner());
      } catch (FileSystemException e) {
        // Only root may give a file away. Otherwise it becomes the writer's, as with any editor.
      }
    }
  }

  private void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncFolder(to);
  }

  private void delete(Path file) throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(file);
      syncFolder(file);
    }
  }

  private void syncFolder(Path file) {
    try (FileChannel folder =
        FileChannel.open(requireNonNull(file.getParent()), StandardOpenOption.READ)) {
      folder.force(true);
    } catch (IOException e) {
      // Windows cannot open a folder; NTFS logs a rename itself.
    }
    step.run();
  }
}
