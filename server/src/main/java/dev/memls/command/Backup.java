package dev.memls.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.Failure;
import dev.memls.change.Change;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * memls's own export: every Markdown file of the store, whole.
 *
 * @param format always "memls"
 */
public record Backup(@Nullable String format, int version, List<File> files) {
  static final String TOOL = "memls";

  private static final int VERSION = 1;
  private static final String CHECKPOINT = "CHECKPOINT.md";

  /**
   * {@code path} is from the store. The memory, the map and the checkpoint have their bare names
   * wherever they lie.
   */
  public record File(@Nullable String path, @Nullable String text) {}

  static Backup of(Snapshot snapshot) {
    var files = new ArrayList<File>();
    for (MemoryFile file : snapshot.memoryFiles()) {
      Optional<String> name = nameOf(snapshot, file);
      if (name.isPresent() && file.isReadOnly()) {
        throw Failure.cannot(
            file.path()
                + " cannot be read whole, so a backup would lose some of it. \"memls check\" says why.");
      }
      name.ifPresent(own -> files.add(new File(own, file.text().content())));
    }
    return new Backup(TOOL, VERSION, files);
  }

  private static Optional<String> nameOf(Snapshot snapshot, MemoryFile file) {
    Store store = snapshot.store();
    if (file.format() == Format.CHECKPOINT
        || file.path().equals(store.memory())
        || file.path().equals(store.map())) {
      return Optional.of(file.name());
    }
    return Optional.of(file.path())
        .filter(path -> !PathText.leavesRoot(path) && PathText.isWithin(path, store.folder()))
        .map(path -> PathText.relative(store.folder(), path));
  }

  /**
   * Creates the files that are not there, and adds to a list of entries those that it lacks. It
   * overwrites nothing.
   */
  Import.Imported restore(Change change) {
    if (version != VERSION) {
      throw Import.malformed(
          "this is version %s of memls's format, and this memls reads version %s"
              .formatted(version, VERSION));
    }
    int imported = 0;
    var refused = new ArrayList<Import.Refusal>();
    for (File file : files) {
      String name = Arguments.required(file.path, "a \"path\" for every file of the backup");
      if (file.text == null) {
        throw Import.malformed(name + " has no \"text\"");
      }
      try {
        imported += restore(change, name, file.text) ? 1 : 0;
      } catch (Failure e) {
        refused.add(new Import.Refusal(Secrets.mask(name), e.getMessage()));
      }
    }
    return new Import.Imported(imported, files.size() - imported - refused.size(), refused);
  }

  private static boolean restore(Change change, String name, String text) {
    Store store = change.base().store();
    if (!name.equals(PathText.join("", name))
        || PathText.leavesRoot(name)
        || !PathText.isMarkdown(name)
        || name.matches("(?s).*[\\\\:\\p{Cntrl}].*|\\.(?:memls|git)/.*")) {
      throw Failure.refused("Its path is not that of a Markdown file inside the store.");
    }
    Vetting.refuseSecrets(change.base(), text);
    String path =
        switch (name) {
          case "MEMORY.md" -> store.memory();
          case "REPO_MAP.md" -> store.map();
          case CHECKPOINT -> change.base().checkpointPath();
          default -> store.path(name);
        };
    Optional<MemoryFile> there = change.file(path);
    if (there.isEmpty()
        || (there.get().entries().isEmpty()
            && Stream.of(Destination.values())
                .anyMatch(blank -> blank.blank().equals(there.get().text().content())))) {
      change.put(path, text);
      return !text.equals(there.map(file -> file.text().content()).orElse(null));
    }
    MemoryFile file = there.get();
    if (file.text().content().lines().toList().equals(text.lines().toList())) {
      return false;
    }
    if (file.format() != Format.TAGGED && file.format() != Format.LIST) {
      throw Failure.refused(path + " is here already, with another text.");
    }
    return merge(change, file, name, text);
  }

  /** Adds the entries that a file lacks, and tells whether there were any. */
  private static boolean merge(Change change, MemoryFile file, String name, String text) {
    String path = file.path();
    Set<String> keys = file.entries().stream().map(Entry::key).collect(toSet());
    String missing =
        Document.parse(text).passages().stream()
            .filter(entry -> MemoryFile.isTopBullet(entry) && keys.add(entry.key()))
            .flatMap(entry -> entry.source(entry.whole()).lines())
            .collect(joining("\n"));
    if (!missing.isEmpty()) {
      change.edit(path, List.of(file.text().append(missing)));
    }
    Set<String> merged =
        change
            .file(path)
            .orElseThrow()
            .text()
            .content()
            .lines()
            .map(String::strip)
            .collect(toSet());
    long left =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !merged.contains(line))
            .count();
    if (left > 0) {
      change.notice(
          "%s of the backup's %s are not in %s: only whole entries that it lacked were added."
              .formatted(Words.count(left, "line"), name, path));
    }
    return !missing.isEmpty();
  }
}
