package dev.memls.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;

/**
 * Unpacks native libraries from the jars into the user's cache. Left to themselves, the bindings
 * write new temporary copies in every process, which a killed process, and any process on Windows,
 * leaves behind.
 */
public final class BundledFiles {

  private BundledFiles() {}

  /**
   * The folder under which the resources lie, by their own paths. Empty if one is not in the jars,
   * or if the cache cannot be written.
   *
   * @param name must change with the library's version, since a file that is there is trusted
   */
  public static Optional<Path> unpack(String name, String... resources) {
    Path folder = UserFolders.cache().resolve(name);
    try {
      for (String resource : resources) {
        if (!unpack(resource, folder.resolve(resource))) {
          return Optional.empty();
        }
      }
      return Optional.of(folder);
    } catch (IOException e) {
      Log.warn(
          "cannot write to "
              + UserFolders.cache()
              + ", so native libraries are unpacked on every start");
      return Optional.empty();
    }
  }

  /** Safe among threads and processes: a file appears whole, by a rename, or not at all. */
  private static boolean unpack(String resource, Path target) throws IOException {
    if (Files.exists(target)) {
      return true;
    }
    try (InputStream packed = BundledFiles.class.getResourceAsStream("/" + resource)) {
      if (packed == null) {
        return false;
      }
      Path partial =
          Files.createTempFile(
              Files.createDirectories(requireNonNull(target.getParent())), null, null);
      try {
        Files.copy(packed, partial, StandardCopyOption.REPLACE_EXISTING);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
      return true;
    }
  }

  /** The one of three values that is for this operating system. */
  public static String bySystem(String windows, String mac, String linux) {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return system.contains("windows") ? windows : system.contains("mac") ? mac : linux;
  }

  /** A text that lies beside a class in the jar. */
  public static String text(Class<?> owner, String name) {
    try (InputStream bundled = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(bundled.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
