package dev.memls.command.shorten;

import dev.memls.change.Change;
import dev.memls.history.CopyText;
import dev.memls.host.Host;
import dev.memls.host.Load;
import dev.memls.host.Loading;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.HostFiles;
import dev.memls.project.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What reaches one agent's model by itself, when it starts in the root and works at one place.
 *
 * @param workedOn the file that it reads there, if one is known
 */
record AgentView(Host host, String folder, @Nullable String workedOn) {
  /** An agent that loads nothing on its way is started in the folder, as its users do. */
  List<Load> loads(Snapshot snapshot) {
    HostFiles files = HostFiles.of(snapshot);
    Loading loading =
        !host.loadsOnItsWay()
            ? Loading.of(host, files, folder, workedOn)
            : workedOn == null
                ? Loading.fromRoot(host, files, folder)
                : Loading.of(host, files, "", workedOn);
    return loading.loads().stream().filter(load -> load.when().isAutomatic()).toList();
  }

  boolean loads(Snapshot snapshot, String path) {
    return loads(snapshot).stream()
        .anyMatch(load -> load.path().equals(path) || load.file().path().equals(path));
  }

  int tokens(Snapshot snapshot) {
    return loads(snapshot).stream()
        .mapToInt(load -> Checkpoint.tokens(load.file().text().content()))
        .sum();
  }

  /** By their keys, those that lie within the agent's limits. */
  Map<String, String> statements(Snapshot snapshot) {
    var addresses = new LinkedHashMap<String, String>();
    for (Load load : loads(snapshot)) {
      MemoryFile file = load.file();
      CopyText.of(snapshot, file)
          .tree()
          .all()
          .filter(node -> node.isStatement() && file.text().lineEnd(node.end() - 1) <= load.reach())
          .forEach(
              node -> addresses.putIfAbsent(node.key(), file.path() + ":" + (node.first() + 1)));
    }
    return addresses;
  }

  /**
   * Refuses a change after which the agent would lack a statement, unless that one {@code mayGo}.
   */
  void refuseLoss(Change change, Predicate<String> mayGo) {
    Set<String> after = statements(change.now()).keySet();
    statements(change.base())
        .forEach(
            (key, address) -> {
              if (!after.contains(key) && !mayGo.test(key)) {
                String why =
                    loads(change.now()).stream()
                        .flatMap(
                            load ->
                                Stream.ofNullable(load.budget())
                                    .flatMap(budget -> Stream.ofNullable(budget.cut()))
                                    .map(cut -> " In " + load.path() + ": " + cut.message()))
                        .findFirst()
                        .orElse(" \"memls loads %s\" shows what it reads.".formatted(host.id()));
                throw Failure.refused(
                    "Nothing was changed, since %s would no longer load %s%s.%s"
                        .formatted(
                            host.name(), address, workedOn == null ? "" : " for " + workedOn, why));
              }
            });
  }
}
