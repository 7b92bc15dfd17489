package dev.memls.project;

import dev.memls.host.ProjectFiles;
import dev.memls.memo.Cache;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Role;
import dev.memls.text.Encoding;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** A snapshot as agents see it. */
public final class HostFiles implements ProjectFiles {
  private final Snapshot snapshot;
  private final NavigableSet<String> names;
  private final Cache<String, Optional<MemoryFile>> read = new Cache<>();

  private HostFiles(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.names = new TreeSet<>(snapshot.disk().memoryPaths().names());
    names.addAll(MemoryFiles.onlyOpen(snapshot));
  }

  public static HostFiles of(Snapshot snapshot) {
    return snapshot.derived().get(HostFiles.class, () -> new HostFiles(snapshot));
  }

  @Override
  public Optional<MemoryFile> read(String path) {
    return read.get(
        path,
        () -> {
          String known = knownAs(path);
          return snapshot
              .recognised(known)
              .or(() -> text(known).flatMap(text -> snapshot.read(known, Role.PROSE)));
        });
  }

  /** The one name of a file that has several. */
  String knownAs(String path) {
    return snapshot.disk().memoryPaths().knownAs(inItsOwnCase(path));
  }

  private String inItsOwnCase(String path) {
    return names.contains(path) || !snapshot.disk().workTree().ignoresCase()
        ? path
        : names.stream().filter(path::equalsIgnoreCase).findFirst().orElse(path);
  }

  @Override
  public Optional<String> text(String path) {
    return snapshot.source(inItsOwnCase(path)).text();
  }

  @Override
  public boolean exists(String path) {
    return snapshot.exists(inItsOwnCase(path));
  }

  @Override
  public boolean hasByteOrderMark(String path) {
    return snapshot.content(path).decoded().encoding() != Encoding.UTF8;
  }

  @Override
  public String behindLinks(String path) {
    return snapshot.disk().behindLinks(path).orElse(path);
  }

  @Override
  public List<String> below(String folder) {
    return List.copyOf(names.subSet(folder + "/", folder + "0"));
  }

  @Override
  public List<String> matching(String glob) {
    var pattern = new Glob(glob);
    return snapshot.disk().workTree().paths().stream()
        .filter(
            path ->
                PathText.isMarkdown(path) && !Discovery.isVendored(path) && pattern.matches(path))
        .toList();
  }

  @Override
  public List<String> memoryNames() {
    return List.copyOf(names);
  }
}
