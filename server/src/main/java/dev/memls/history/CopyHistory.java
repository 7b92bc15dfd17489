package dev.memls.history;

import static java.util.function.Predicate.not;

import dev.memls.git.Commit;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.memo.Cache;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The versions of some files that may be copies of one text, side by side. Step 0 is the files as
 * they are now, and each later step is an older commit that changed one of them.
 */
public final class CopyHistory {
  /**
   * So many shared passages with an agent's name show that the project itself is about that agent.
   */
  private static final int COMMON_NAME = 5;

  private final Cache<MemoryFile, Predicate<Node>> naming = new Cache<>();
  private final Cache<MemoryFile, Boolean> nameIsCommon = new Cache<>();
  private final Snapshot snapshot;
  private final List<MemoryFile> files;
  private final List<String> commits;
  private final Cache<String, CopyText> byStep = new Cache<>();
  private final Cache<List<CopyText>, Replacements> changes = new Cache<>();
  private final Cache<String, Boolean> copyAt = new Cache<>();

  public CopyHistory(Snapshot snapshot, List<MemoryFile> files) {
    this.snapshot = snapshot;
    this.files = files;
    List<String> paths = files.stream().map(this::realPath).toList();
    this.commits =
        snapshot.disk().history().stream()
            .flatMap(history -> history.changesWithin(paths, null).stream())
            .map(History.Change::commit)
            .distinct()
            .limit(Limits.COPY_VERSIONS)
            .toList();
  }

  private String realPath(MemoryFile file) {
    return snapshot.disk().behindLinks(file.path()).orElse(file.path());
  }

  public int steps() {
    return commits.size() + 1;
  }

  /** The commit that made a step; empty for work that is not committed. */
  public Optional<Commit> commit(int step) {
    return step == 0
        ? Optional.empty()
        : snapshot.disk().repo().flatMap(repo -> repo.commit(commits.get(step - 1)));
  }

  /** Empty where the file was not there, as past the oldest step. */
  public CopyText at(MemoryFile file, int step) {
    if (step == 0) {
      return CopyText.of(snapshot, file);
    }
    return step >= steps()
        ? CopyText.NONE
        : byStep.get(
            step + " " + file.path(),
            () -> {
              Repo repo = snapshot.disk().repo().orElseThrow();
              return repo.blobAt(commits.get(step - 1), realPath(file))
                  .map(blob -> CopyText.of(repo, blob, file))
                  .orElse(CopyText.NONE);
            });
  }

  /** The step at which a file last gained a key that it has at step {@code from}. */
  public int arrival(MemoryFile file, String key, int from) {
    int step = from;
    while (at(file, step + 1).has(key)) {
      step++;
    }
    return step;
  }

  /** The step at which {@code other} lost a key that both had and that {@code holder} has kept. */
  public OptionalInt dropped(MemoryFile other, MemoryFile holder, String key) {
    return at(other, 0).has(key)
        ? OptionalInt.empty()
        : IntStream.range(0, arrival(holder, key, 0))
            .filter(step -> at(other, step + 1).has(key))
            .findFirst();
  }

  /**
   * Whether a passage is about the agent that its file is for. The name does not show that in a
   * rewording of what the copies shared, nor in a project whose shared text often has it.
   */
  public boolean isAboutItsAgent(MemoryFile file, Node node) {
    List<MemoryFile> others = files.stream().filter(not(file::equals)).toList();
    return namesItsAgent(file, node)
        && earlierWordings(file, node).stream()
            .noneMatch(key -> others.stream().anyMatch(other -> everHad(other, key)));
  }

  public boolean namesItsAgent(MemoryFile file, Node node) {
    Predicate<Node> namesIt = naming.get(file, () -> CopyText.namingTheAgentOf(file));
    return namesIt.test(node)
        && !nameIsCommon.get(
            file,
            () ->
                at(file, 0)
                        .tree()
                        .all()
                        .filter(
                            one ->
                                files.stream()
                                        .anyMatch(
                                            other ->
                                                !other.equals(file) && at(other, 0).has(one.key()))
                                    && namesIt.test(one))
                        .count()
                    >= COMMON_NAME);
  }

  /**
   * How many steps ago a file last had some statements in another order; past all steps if never.
   */
  public int reordered(MemoryFile file, Set<String> keys) {
    IntFunction<List<String>> order =
        step -> at(file, step).statements().stream().filter(keys::contains).distinct().toList();
    List<String> now = order.apply(0);
    return IntStream.range(1, steps())
        .filter(
            step -> !order.apply(step).equals(now.stream().filter(at(file, step)::has).toList()))
        .findFirst()
        .orElse(steps());
  }

  public boolean everHad(MemoryFile file, String key) {
    return IntStream.range(0, steps()).anyMatch(step -> at(file, step).has(key));
  }

  /** Whether a file has had a key since it first was a copy of another. */
  public boolean hadFromTheStart(MemoryFile file, String key) {
    return IntStream.range(arrival(file, key, 0) + 1, steps())
        .noneMatch(step -> isCopyAt(file, step));
  }

  private boolean isCopyAt(MemoryFile file, int step) {
    return copyAt.get(
        step + " " + file.path(),
        () ->
            files.stream()
                .anyMatch(
                    other -> !other.equals(file) && at(file, step).overlaps(at(other, step))));
  }

  /** The keys of the passages in whose place one was written, newest first. */
  public List<String> earlierWordings(MemoryFile file, Node node) {
    var earlier = new ArrayList<String>();
    Optional<String> key = Optional.of(node.key());
    for (int step = 0; key.isPresent(); step++) {
      step = arrival(file, key.get(), step);
      key = replacements(at(file, step + 1), at(file, step)).of(key.get());
      key.ifPresent(earlier::add);
    }
    return earlier;
  }

  private Replacements replacements(CopyText before, CopyText after) {
    return changes.get(List.of(before, after), () -> new Replacements(before, after));
  }
}
