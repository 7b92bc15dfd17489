package dev.memls.command.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.recall.Verify;
import dev.memls.command.write.Destination;
import dev.memls.command.write.LocatedEntry;
import dev.memls.command.write.WriteChecks;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * memls's own export: every file of the store, and those that memls writes outside it, whole.
 *
 * @param format always "memls"
 */
record Backup(@Nullable String format, int version, List<File> files) {
  static final String TOOL = "memls";

  private static final int VERSION = 1;

  /** Leaves room for the JSON around the files. */
  private static final int MOST_BYTES = Limits.MEMORY_FILE_BYTES - 1024;

  private static final int BYTES_AROUND_A_FILE = 32;

  /**
   * One file. {@code path} is relative to the store. A file that may lie outside the store has its
   * bare name, and a store file of the same name starts with {@code ./}.
   */
  record File(@Nullable String path, @Nullable String text) {}

  /** The oldest archives are left out where they would make it too large to read back. */
  static Backup of(Snapshot snapshot, Consumer<String> remark) {
    Store store = snapshot.store();
    var names = new LinkedHashMap<String, String>();
    Map<String, String> outsideStore = outsideStore(snapshot);
    outsideStore.forEach((name, path) -> names.put(path, name));
    snapshot.memoryFiles().stream()
        .map(MemoryFile::path)
        .filter(path -> !PathText.leavesRoot(path) && PathText.isWithin(path, store.folder()))
        .map(path -> PathText.relative(store.folder(), path))
        .forEach(
            name ->
                names.putIfAbsent(
                    store.path(name), outsideStore.containsKey(name) ? "./" + name : name));
    names.put(store.path(Verify.FILE), Verify.FILE);
    names.keySet().removeIf(path -> !snapshot.content(path).exists());
    if (snapshot.recognised(snapshot.checkpointPath()).isEmpty()) {
      names.remove(snapshot.checkpointPath());
    }

    var files = new LinkedHashMap<String, File>();
    names.forEach((path, name) -> files.put(path, new File(name, whole(snapshot, path))));
    long bytes = files.values().stream().mapToLong(Backup::bytes).sum();
    List<Archive> archives = Archive.list(snapshot);
    int kept = archives.size();
    while (bytes > MOST_BYTES && kept > 0) {
      String oldest = archives.get(--kept).file();
      for (String path : List.of(oldest, Archive.afterCopyOf(oldest))) {
        File copy = files.remove(path);
        bytes -= copy == null ? 0 : bytes(copy);
      }
    }
    if (kept < archives.size()) {
      remark.accept(
          "To stay within %s, the backup leaves out %s, oldest first."
              .formatted(
                  Limits.size(Limits.MEMORY_FILE_BYTES),
                  Words.count(archives.size() - kept, "archive")));
    }
    if (bytes > Limits.INPUT_BYTES) {
      remark.accept(
          "The backup is larger than the %s that memls imports. Copy the store's folder instead."
              .formatted(Limits.size(Limits.INPUT_BYTES)));
    }
    return new Backup(TOOL, VERSION, List.copyOf(files.values()));
  }

  /** The files that may lie outside the store: their paths by their bare names. */
  private static Map<String, String> outsideStore(Snapshot snapshot) {
    var paths = new LinkedHashMap<String, String>();
    Stream.of(
            Destination.MEMORY,
            Destination.REPO_MAP,
            Destination.CONTEXT_MAP,
            Destination.LEARNING_GRAPH)
        .map(destination -> destination.path(snapshot))
        .forEach(path -> paths.put(PathText.name(path), path));
    paths.put(PathText.name(snapshot.checkpointPath()), snapshot.checkpointPath());
    return paths;
  }

  private static String whole(Snapshot snapshot, String path) {
    Content content = snapshot.content(path);
    if (content.text().isEmpty() || !content.decoded().damage().isEmpty()) {
      throw Failure.cannot(
          path
              + " cannot be read whole, so a backup would lose some of it. \"memls check\" says why.");
    }
    return content.decoded().content();
  }

  private static int bytes(File file) {
    return Json.compact(file).getBytes(UTF_8).length + BYTES_AROUND_A_FILE;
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
    change.keepArchivesOutOfGit();
    return new Import.Imported(imported, files.size() - imported - refused.size(), refused);
  }

  private static boolean restore(Change change, String name, String text) {
    Store store = change.base().store();
    if (!name.replaceFirst("^\\./", "").equals(PathText.join("", name))
        || PathText.leavesRoot(name)
        || !(PathText.isMarkdown(name) || name.equals(Verify.FILE))
        || name.matches("(?s).*[\\\\:\\p{Cntrl}].*|(?:\\./)?\\.(?:memls|git)/.*")) {
      throw Failure.refused("Its path is not that of a Markdown file inside the store.");
    }
    WriteChecks.refuseSecrets(change.base(), text);
    String path = outsideStore(change.base()).getOrDefault(name, store.path(name));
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
    Set<String> ids = LocatedEntry.ids(List.of(file));
    String missing =
        Document.parse(text).passages().stream()
            .filter(entry -> entry.field("id").filter(ids::contains).isEmpty())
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
