package dev.memls.project;

import dev.memls.host.Hosts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where discovery found memory. CLAUDE.md is often a link to AGENTS.md: they are one file, known by
 * the name that is no link.
 */
final class MemoryPaths {
  private final Map<String, String> knownAs = new TreeMap<>();
  private final List<String> deadLinks = new ArrayList<>();

  /** Keeps those of {@code paths} that are files. */
  MemoryPaths(Disk disk, List<String> paths) {
    var byFile = new LinkedHashMap<Path, List<String>>();
    for (String path : paths) {
      Path file = disk.root().resolve(path);
      if (Files.exists(file) && !Files.isDirectory(file)) {
        Path real = Roots.real(file);
        List<String> names = byFile.computeIfAbsent(real, key -> new ArrayList<>());
        names.add(real.equals(file) ? 0 : names.size(), path);
      } else if (Files.isSymbolicLink(file)
          && !Files.exists(file)
          && Hosts.ownerOf(path).isPresent()) {
        deadLinks.add(path);
      }
    }
    byFile.values().forEach(names -> names.forEach(name -> knownAs.put(name, names.get(0))));
  }

  /** Links too. */
  Set<String> names() {
    return knownAs.keySet();
  }

  /** Where an agent looks, and finds a link that leads nowhere. */
  List<String> deadLinks() {
    return deadLinks;
  }

  /** Each file once. */
  List<String> files() {
    return knownAs.values().stream().distinct().sorted().toList();
  }

  String knownAs(String name) {
    return knownAs.getOrDefault(name, name);
  }
}
