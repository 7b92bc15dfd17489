package dev.memls.verdict;

import dev.memls.git.Commit;
import dev.memls.history.CopyHistory;
import dev.memls.history.CopyText;
import dev.memls.host.Hosts;
import dev.memls.host.Imports;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a file has fallen behind another agent's, with which it was one text.
 *
 * @param since the commit that first changed only the twin; null if that is not committed
 * @param outdated how many of its passages the twin has reworded or dropped
 * @param lacking how many the twin has gained besides
 * @param line the first of the outdated ones or else its first, from 1
 */
public record Divergence(
    MemoryFile twin, @Nullable Commit since, int outdated, int lacking, int line) {
  /** Against the first twin that it is behind. */
  public static Optional<Divergence> of(Snapshot snapshot, MemoryFile file) {
    List<MemoryFile> all = Loads.of(snapshot).instructionsBeside(file);
    return all.stream()
        .filter(twin -> !Hosts.ownerOf(twin.path()).equals(Hosts.ownerOf(file.path())))
        .filter(twin -> mayHaveParted(snapshot, file, twin))
        .flatMap(twin -> between(snapshot, file, twin).stream())
        .findFirst();
  }

  private static boolean mayHaveParted(Snapshot snapshot, MemoryFile file, MemoryFile twin) {
    CopyText own = CopyText.of(snapshot, file);
    CopyText other = CopyText.of(snapshot, twin);
    return own.overlaps(other)
        && !(own.statements().stream().allMatch(other::says)
            && other.statements().stream().allMatch(own::says))
        && !imports(file, twin)
        && !imports(twin, file);
  }

  private static boolean imports(MemoryFile file, MemoryFile other) {
    return Imports.in(file).stream().anyMatch(found -> found.path().equals(other.path()));
  }

  private static Optional<Divergence> between(Snapshot snapshot, MemoryFile file, MemoryFile twin) {
    var history = new CopyHistory(snapshot, List.of(file, twin));
    OptionalInt together =
        IntStream.range(0, history.steps())
            .filter(
                step ->
                    history.at(file, step).isOneTextWith(history.at(twin, step))
                        && wasKeptUp(history, file, twin, step))
            .findFirst();
    if (together.isEmpty()) {
      return Optional.empty();
    }
    var steps = new TreeSet<Integer>();
    var outdated = new LinkedHashMap<String, Node>();
    for (Node node : apart(history, file, twin)) {
      history
          .dropped(twin, file, node.key())
          .ifPresent(
              step -> {
                steps.add(step);
                outdated.put(node.key(), node);
              });
    }
    int lacking = 0;
    // An agent that loads both files lacks nothing.
    boolean readsBoth =
        Hosts.ownerOf(file.path())
            .flatMap(host -> Loads.of(snapshot).around(host, twin))
            .flatMap(loading -> loading.of(twin))
            .filter(load -> load.when().isAutomatic())
            .isPresent();
    for (Node node : readsBoth ? List.<Node>of() : apart(history, twin, file)) {
      int arrival = history.arrival(twin, node.key(), 0);
      if (arrival < together.getAsInt()
          && !history.everHad(file, node.key())
          && history.earlierWordings(twin, node).stream()
              .noneMatch(
                  earlier -> outdated.containsKey(earlier) || !history.everHad(file, earlier))) {
        steps.add(arrival);
        lacking++;
      }
    }
    int line = outdated.values().stream().findFirst().map(Node::first).orElse(0) + 1;
    return steps.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Divergence(
                twin, history.commit(steps.last()).orElse(null), outdated.size(), lacking, line));
  }

  /**
   * Whether someone worked on the file at a step, or made the twin from it. What differed then is
   * meant to.
   */
  private static boolean wasKeptUp(
      CopyHistory history, MemoryFile file, MemoryFile twin, int step) {
    return !history.at(file, step).statements().equals(history.at(file, step + 1).statements())
        || !history.at(twin, step + 1).overlaps(history.at(file, step + 1));
  }

  /** What one says and the other does not, unless it is about the one's own agent. */
  private static List<Node> apart(CopyHistory history, MemoryFile one, MemoryFile other) {
    return history
        .at(one, 0)
        .tree()
        .all()
        .filter(
            node ->
                node.isStatement()
                    && node.entry().isPresent()
                    && !history.at(other, 0).says(node.key())
                    && !history.namesItsAgent(one, node))
        .toList();
  }
}
