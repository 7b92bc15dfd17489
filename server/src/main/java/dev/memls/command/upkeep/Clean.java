package dev.memls.command.upkeep;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.command.write.Destination;
import dev.memls.command.write.LocatedEntry;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Removal;
import dev.memls.platform.Failure;
import dev.memls.search.Fact;
import dev.memls.text.Words;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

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
      if (report == null) {
        return "Nothing to clean.";
      }
      return "Merged %s, archived %s, compacted %s and refreshed the summary. The report is %s."
          .formatted(
              Words.count(merged, "duplicate"),
              Words.count(expired, "expired entry"),
              Words.count(tasks.size(), "task"),
              place.apply(report));
    }
  }

  private Clean() {}

  public static Written<Cleaned> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, Clean::plan);
  }

  public static Cleaned plan(Change change) {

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
    files.forEach(file -> merged.put(file.path(), Duplicates.merge(change, file.path())));
    List<String> tasks = Tasks.compact(change);
    ContextSummary.refresh(change);
    if (change.files().equals(before)) {
      return new Cleaned(0, 0, tasks, null);
    }
    int total = merged.values().stream().mapToInt(Integer::intValue).sum();
    return new Cleaned(total, expired, tasks, report(change, merged, expired, tasks));
  }

  /** Archives the files that were cleaned, and returns the path of the report that says so. */
  private static String report(
      Change change, Map<String, Integer> merged, int expired, List<String> tasks) {
    var files = new StringBuilder();
    merged.forEach(
        (path, count) -> {
          String copy = change.archive(path, Archive.Shelf.SNAPSHOTS, "");
          files.append(
              "- %s: %s merged; the copy is %s\n"
                  .formatted(path, Words.count(count, "duplicate"), copy));
        });
    String name = "reports/clean-context-report-" + Archive.stamp(change.time());
    String path = Archive.unusedPath(change, change.base().store().path(name));
    change.put(
        path,
        """
        # Clean Context Report

        ## Memory

        %s- Expired entries archived: %s

        ## Compacted Tasks

        - %s
        """
            .formatted(files, expired, tasks.isEmpty() ? "none" : String.join("\n- ", tasks)));
    return path;
  }

  /** The children of a prose bullet are facts of their own, and have not expired with it. */
  private static boolean staysForItsChildren(
      Change change, MemoryFile file, @Nullable Entry entry) {
    if (entry == null || file.isTagged(entry) || new Removal(file, entry).children().isEmpty()) {
      return false;
    }
    change.notice(
        "%s has expired, and stays for what is nested under it. \"memls remove %s --children\" removes all."
            .formatted(file.address(entry), file.handle(entry)));
    return true;
  }

  private static int archiveExpired(Change change, MemoryFile file) {
    List<Fact> expired =
        Fact.in(file).stream()
            .filter(Fact::isProse)
            .filter(
                fact ->
                    fact.isExpired(change.base().retentionDays(), LocalDate.parse(change.date())))
            .filter(fact -> !new LocatedEntry(file, fact.entry()).isProtected())
            .filter(fact -> !staysForItsChildren(change, file, fact.entry()))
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
        Removal.ofAll(file, expired.stream().map(fact -> requireNonNull(fact.entry()))));
    return expired.size();
  }
}
