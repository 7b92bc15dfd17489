package dev.memls.project;

import static java.util.stream.Collectors.toSet;

import dev.memls.host.Hosts;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Puts together a snapshot's memory: what is on disk, what is only open, and what these import. */
public final class MemoryFiles {

  private MemoryFiles() {}

  /** By path: the store's memory first, then its map, then the rest in order. */
  static Map<String, MemoryFile> of(Snapshot snapshot) {
    var paths = new TreeSet<>(snapshot.disk().memoryPaths().files());
    paths.addAll(onlyOpen(snapshot));
    var files = new LinkedHashMap<String, MemoryFile>();
    Stream<String> first =
        Stream.of(snapshot.store().memory(), snapshot.store().map()).filter(paths::contains);
    Stream.concat(first, paths.stream())
        .forEach(
            path -> snapshot.recognised(path).ifPresent(file -> files.putIfAbsent(path, file)));

    HostFiles seen = HostFiles.of(snapshot);
    Stream.concat(
            Hosts.ALL.stream().flatMap(host -> Loads.of(snapshot).furtherFiles(host).stream()),
            Loads.of(snapshot).imported())
        .flatMap(path -> seen.read(path).stream())
        .filter(
            file -> PathText.isMarkdown(file.path()) && !snapshot.settings().excludes(file.path()))
        .forEach(file -> files.putIfAbsent(file.path(), file));
    // Each stands as an empty file, so that it can have a finding.
    snapshot
        .disk()
        .memoryPaths()
        .deadLinks()
        .forEach(path -> files.putIfAbsent(path, MemoryFile.probe("", Format.SKILL).at(path)));
    return files;
  }

  /** Open files that discovery has not found, under this name or through a link. */
  static List<String> onlyOpen(Snapshot snapshot) {
    if (snapshot.buffers().isEmpty()) {
      return List.of();
    }
    Disk disk = snapshot.disk();
    Set<Path> found =
        disk.memoryPaths().files().stream()
            .map(disk.root()::resolve)
            .map(Roots::real)
            .collect(toSet());
    return snapshot.buffers().keySet().stream()
        .filter(
            path ->
                !Settings.OWN_FILES.contains(path) && snapshot.project().scopeOf(path).isEmpty())
        .filter(
            path ->
                disk.locate(path)
                    .map(Roots::real)
                    .filter(file -> !found.contains(file))
                    .isPresent())
        .toList();
  }
}
