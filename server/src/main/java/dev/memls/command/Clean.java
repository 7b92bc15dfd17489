package dev.memls.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.Failure;
import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.lint.DuplicateEntry;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.project.Store;
import dev.memls.search.Fact;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The store's upkeep. A second run changes nothing. */
public final class Clean {
  static final List<Destination> FILES =
      List.of(
          Destination.SYSTEM,
          Destination.MEMORY,
          Destination.REPO_MAP,
          Destination.RULES,
          Destination.DEBUG);

  /** Options of {@code clean}. */
  public record Options(
      @Option(value = Scoped.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements Scoped {}

  /**
   * What was done.
   *
   * @param tasks the names of those that were compacted
   * @param report null if there was nothing to do
   */
  public record Cleaned(int merged, int expired, List<String> tasks, @Nullable String report)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return report == null
          ? "Nothing to clean."
          : "Merged "
              + Words.count(merged, "duplicate")
              + ", archived "
              + Words.count(expired, "expired entry")
              + ", compacted "
              + Words.count(tasks.size(), "task")
              + " and refreshed the summary. The report is "
              + place.apply(report)
              + ".";
    }
  }

  private Clean() {}

  static Written<Cleaned> run(Engine engine, Options options) {
    return engine.write(options.dryRun, Clean::plan);
  }

  static Cleaned plan(Change change) {
    Store store = change.base().store();
    List<MemoryFile> files =
        FILES.stream()
            .flatMap(destination -> change.file(destination.path(change.now())).stream())
            .toList();
    if (files.isEmpty()) {
      throw Failure.refused("There is no store to clean. \"memls init\" creates one.");
    }
    List<FileChange> before = change.files();
    int expired =
        change.now().knowledge().stream()
            .filter(file -> file.owner() == Owner.STORE)
            .mapToInt(file -> archiveExpired(change, file))
            .sum();
    var merged = new LinkedHashMap<String, Integer>();
    files.forEach(file -> merged.put(file.path(), mergeDuplicates(change, file)));
    List<String> tasks = Tasks.compact(change);
    refreshSummary(change, store.path("CONTEXT_SUMMARY.md"));
    if (change.files().equals(before)) {
      return new Cleaned(0, 0, tasks, null);
    }
    String snapshots =
        files.stream()
            .map(
                file ->
                    "- "
                        + file.path()
                        + ": "
                        + Words.count(merged.getOrDefault(file.path(), 0), "duplicate")
                        + " merged; the copy is "
                        + change.archive(file.path(), Archive.Shelf.SNAPSHOTS, "")
                        + "\n")
            .collect(joining());
    String report =
        Archive.unusedPath(
            change, store.path("reports/clean-context-report-" + Archive.stamp(change.time())));
    change.put(
        report,
        "# Clean Context Report\n\n## Memory\n\n"
            + snapshots
            + "- Expired entries archived: "
            + expired
            + "\n\n## Compacted Tasks\n\n- "
            + (tasks.isEmpty() ? "none" : String.join("\n- ", tasks))
            + "\n");
    return new Cleaned(
        merged.values().stream().mapToInt(Integer::intValue).sum(), expired, tasks, report);
  }

  /**
   * Of two equal entries the one that has all of the other's pins and fields stays. If neither has,
   * both do.
   */
  private static int mergeDuplicates(Change change, MemoryFile start) {
    int merged = 0;
    while (true) {
      MemoryFile file = change.file(start.path()).orElseThrow();
      BiPredicate<Entry, Entry> gives =
          (loser, keeper) ->
              new DuplicateEntry.Repeat(keeper, loser).addsNothing()
                  && (!new Located(file, loser).isProtected()
                      || loser.text().equals(keeper.text()));
      List<Edit> removals = new ArrayList<>();
      var replaced = new HashSet<Entry>();
      for (DuplicateEntry.Repeat repeat : DuplicateEntry.in(file)) {
        if (!replaced.contains(repeat.first()) && gives.test(repeat.repeat(), repeat.first())) {
          removals.add(file.removal(repeat.repeat()));
        } else if (gives.test(repeat.first(), repeat.repeat()) && replaced.add(repeat.first())) {
          removals.add(file.removal(repeat.first()));
        }
      }
      if (removals.isEmpty()) {
        DuplicateEntry.in(file)
            .forEach(
                left ->
                    change.notice(
                        file.address(left.repeat())
                            + " repeats line "
                            + file.line(left.first().span())
                            + ", but each has a pin, comment or detail of its own. Merge them by hand."));
        return merged;
      }
      change.edit(file.path(), removals);
      merged += removals.size();
    }
  }

  private static int archiveExpired(Change change, MemoryFile file) {
    List<Fact> expired =
        Fact.in(file).stream()
            .filter(
                fact ->
                    fact.isExpired(change.base().retentionDays(), LocalDate.parse(change.date())))
            .filter(fact -> !new Located(file, fact.entry()).isProtected())
            .toList();
    if (expired.isEmpty()) {
      return 0;
    }
    change.archive(file.path(), Archive.Shelf.SNAPSHOTS, "");
    if (expired.get(0).entry() == null) {
      change.delete(file.path());
      return 1;
    }
    change.edit(
        file.path(),
        expired.stream().map(fact -> file.removal(requireNonNull(fact.entry()))).toList());
    return expired.size();
  }

  private static void refreshSummary(Change change, String path) {
    Optional<MemoryFile> old = change.file(path);
    String summary =
        ContextSummary.of(change.now())
            .replace("\n", old.map(file -> file.text().newline()).orElse("\n"));
    if (old.filter(file -> !file.text().content().contains("Written by \"memls clean\""))
        .isPresent()) {
      change.archive(path, Archive.Shelf.SNAPSHOTS, "");
    }
    change.put(path, summary);
  }
}
