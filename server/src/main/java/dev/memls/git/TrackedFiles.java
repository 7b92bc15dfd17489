package dev.memls.git;

import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.eclipse.jgit.lib.FileMode;

/** What git's index says of a project. It is read again only when the index has changed. */
final class TrackedFiles {
  static final TrackedFiles NONE = new TrackedFiles(0);

  private static final class Last {
    volatile TrackedFiles read = NONE;
  }

  final Map<String, Index.Entry> entries = new HashMap<>();
  final NavigableSet<String> paths = new TreeSet<>();
  final Set<String> folders = new HashSet<>();
  final Set<String> submodules = new HashSet<>();

  /** The blobs of each path that has an unfinished merge. */
  final Map<String, List<String>> unmerged = new HashMap<>();

  private final long checksum;

  private TrackedFiles(long checksum) {
    this.checksum = checksum;
  }

  /** There are none before the first {@code git add}. */
  static TrackedFiles read(Repo repo, Path index) throws IOException {
    if (!Files.exists(index)) {
      return NONE;
    }
    byte[] bytes = Files.readAllBytes(index);
    var crc = new CRC32();
    crc.update(bytes);
    long checksum = (long) bytes.length << Integer.SIZE | crc.getValue();
    Last last = repo.derived().get(Last.class, Last::new);
    TrackedFiles files = last.read;
    if (files.checksum != checksum || files.equals(NONE)) {
      files = new TrackedFiles(checksum);
      for (Index.Entry entry : Index.read(repo.git(), bytes)) {
        String path = repo.inProject(entry.path());
        if (path != null) {
          files.add(path, entry);
        }
      }
      last.read = files;
    }
    return files;
  }

  private void add(String path, Index.Entry entry) {
    entries.put(path, entry);
    paths.add(path);
    if (entry.stage() > 0) {
      unmerged.computeIfAbsent(path, key -> new ArrayList<>()).add(entry.id().name());
    }
    if (FileMode.GITLINK.equals(entry.mode())) {
      submodules.add(path);
    }
    String folder = PathText.folder(path);
    while (!folder.isEmpty() && folders.add(folder)) {
      folder = PathText.folder(folder);
    }
  }
}
