package dev.memls.lint.consistency;

import static java.util.stream.Collectors.toSet;

import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.Load;
import dev.memls.host.Loading;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.project.Loads;
import dev.memls.project.NoteLinks;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which files an agent has already read when it comes to a given one. */
final class LoadOrder {
  private LoadOrder() {}

  static List<MemoryFile> before(Snapshot snapshot, MemoryFile file) {
    return switch (file.owner()) {
      case CLAUDE_MEMORY ->
          file.format() == Format.TAGGED
              ? automatic(Loads.of(snapshot).at(Hosts.withId("claude").orElseThrow(), ""))
                  .map(Load::file)
                  .filter(other -> other.owner() != Owner.CLAUDE_MEMORY)
                  .toList()
              : NoteLinks.neighbours(snapshot, file)
                  .filter(
                      other ->
                          other.format() == Format.PAGE && other.path().compareTo(file.path()) < 0)
                  .toList();
      case MEMORY_BANK ->
          earlier(
              snapshot,
              file,
              other -> isBeside(other, file) && isCoreBankFile(file) && isCoreBankFile(other));
      case STORE ->
          isStoreCore(snapshot, file)
              ? earlier(snapshot, file, other -> isStoreCore(snapshot, other))
              : List.of();
      default -> beforeInAnAgent(Loads.of(snapshot), file);
    };
  }

  /** Where agents differ in the order of two files, the first that loads both decides. */
  private static List<MemoryFile> beforeInAnAgent(Loads loads, MemoryFile file) {
    var isBefore = new LinkedHashMap<MemoryFile, Boolean>();
    Set<Host> owners =
        loads.namesOf(file).stream().flatMap(name -> Hosts.ownerOf(name).stream()).collect(toSet());
    for (Host host : Hosts.ALL) {
      if (owners.contains(host) || loads.hosts().contains(host)) {
        loads.around(host, file).ifPresent(loading -> order(loading, file, isBefore));
      }
    }
    return isBefore.entrySet().stream().filter(Map.Entry::getValue).map(Map.Entry::getKey).toList();
  }

  /** What a file imports counts as read before it. */
  private static void order(Loading loading, MemoryFile file, Map<MemoryFile, Boolean> isBefore) {
    Load own = loading.of(file).orElseThrow();
    boolean before = own.importer() == null;
    for (Load load : automatic(loading).toList()) {
      if (load.equals(own)) {
        before = false;
      } else {
        isBefore.putIfAbsent(
            load.file(), before || (own.importer() == null && file.path().equals(load.importer())));
      }
    }
  }

  private static Stream<Load> automatic(Loading loading) {
    return loading.loads().stream()
        .filter(
            load ->
                load.when().isAutomatic()
                    && load.file().format().isKnowledge()
                    && (load.importer() == null || PathText.isMarkdown(load.path())));
  }

  private static boolean isBeside(MemoryFile one, MemoryFile other) {
    return one.owner() == other.owner()
        && PathText.folder(one.path()).equals(PathText.folder(other.path()));
  }

  private static List<MemoryFile> earlier(
      Snapshot snapshot, MemoryFile file, Predicate<MemoryFile> together) {
    return snapshot.knowledge().stream()
        .takeWhile(other -> !other.path().equals(file.path()))
        .filter(together)
        .toList();
  }

  private static boolean isStoreCore(Snapshot snapshot, MemoryFile file) {
    return file.format() == Format.LIST
        || file.path().equals(snapshot.store().memory())
        || file.path().equals(snapshot.store().map());
  }

  /**
   * Whether this is one of a memory bank's core files. The others may repeat a line: progress and
   * active context by design, and extra files because each has its own subject.
   */
  private static boolean isCoreBankFile(MemoryFile file) {
    return Set.of("projectbrief", "productcontext", "systempatterns", "techcontext", "decisionlog")
        .contains(PathText.stem(file.path()).toLowerCase(Locale.ROOT));
  }
}
