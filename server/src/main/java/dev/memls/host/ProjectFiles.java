package dev.memls.host;

import dev.memls.memory.MemoryFile;
import java.util.List;
import java.util.Optional;

/** What an agent can see of a project. Paths count from the root. */
public interface ProjectFiles {
  /** Any text file, read as Markdown. A link gives the file behind it. */
  Optional<MemoryFile> read(String path);

  Optional<String> text(String path);

  boolean exists(String path);

  boolean hasByteOrderMark(String path);

  /** Where a path leads once links are followed. It is absolute if that is outside the project. */
  String behindLinks(String path);

  /** The paths below one of an agent's folders, in order, also those that git ignores. */
  List<String> below(String folder);

  /** The visible paths that a glob matches. */
  List<String> matching(String glob);

  /** Every path at which memory was found by its name, links too. */
  List<String> memoryNames();
}
