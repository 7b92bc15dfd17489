package dev.memls.command.check;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.memls.audit.Coverage;
import dev.memls.audit.LikelyEvidence;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.audit.Suspect;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.memo.Cache;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.platform.Failure;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How much of memory is verified, and the list of what to look at next. */
public final class Audit {
  private static final int DEFAULT_LIMIT = 20;
  private static final int DEFAULT_LIMIT_SINCE = 5;

  /** Options of {@code audit}. */
  public record Options(
      @Option(value = Option.PATHS, label = "PATH", positional = true, kind = Option.Kind.PATH)
          List<String> paths,
      @Option(value = "At most so many passages: 20, or with --since 5.", label = "N")
          @Nullable Integer limit,
      @Option(value = "Pass over so many, which were looked at and left.", label = "N")
          @Nullable Integer skip,
      @Option(
              value = "Only the passages that the change since REV probably bears on.",
              label = "REV")
          @Nullable String since) {}

  /**
   * The work list, most suspect first.
   *
   * @param coverage none with {@code --since}
   * @param more how many passages wait after these
   */
  public record WorkList(
      List<AuditItem> passages, List<Coverage> coverage, int more, @JsonIgnore boolean ofChange)
      implements Result {
    private static final String SETTLE =
        """
        Check each against the code. If it is false, correct or delete it in its file. Otherwise:
          It holds:                   memls confirm HANDLE --evidence PATH#NAME|PATH:LINES|FOLDER/…
          It is reopened, and holds:  memls confirm HANDLE --seen SEEN
          No code can make it false:  memls confirm HANDLE… --instruction""";

    @Override
    public String text(UnaryOperator<String> place) {
      String head = coverage.stream().map(file -> file.describe(place) + "\n").collect(joining());
      if (passages.isEmpty()) {
        return head
            + (ofChange
                ? "This change seems to bear on no passage."
                : coverage.isEmpty()
                    ? "No memory files here."
                    : coverage.stream().allMatch(Coverage::isComplete)
                        ? "All is verified."
                        : "Nothing more is listed.");
      }
      return (head.isEmpty() ? "" : head + "\n")
          + passages.stream().map(item -> item.describe(place) + "\n").collect(joining())
          + SETTLE
          + (more == 0
              ? ""
              : "\n" + more + " more. Once these are settled, \"memls audit\" goes on.");
    }
  }

  private Audit() {}

  public static WorkList run(Engine engine, Options options) {
    int limit =
        requireNonNullElse(
            options.limit, options.since == null ? DEFAULT_LIMIT : DEFAULT_LIMIT_SINCE);
    int skip = requireNonNullElse(options.skip, 0);
    if (limit < 0 || skip < 0) {
      throw Failure.cannot("--limit and --skip cannot be negative.");
    }
    Snapshot snapshot = engine.state().readAgain();
    Optional<BranchScope> scope = BranchScope.of(snapshot, engine.judge(), options.since);
    Set<String> named =
        options.paths.stream().map(given -> Arguments.path(snapshot, given)).collect(toSet());
    List<MemoryFile> files =
        Arguments.files(snapshot, options.paths).stream()
            .filter(
                file ->
                    Standing.isAudited(file)
                        || (named.contains(file.path()) && file.format().isJudged()))
            .toList();
    var suspects = new ArrayList<Suspect>();
    var coverage = new ArrayList<Coverage>();
    if (scope.isPresent()) {
      suspects.addAll(bearingOn(engine, snapshot, scope.get(), files));
    } else {
      engine.judge().in(snapshot).lookAhead(files);
      for (MemoryFile file : files) {
        Subject subject = engine.subject(snapshot, file);
        List<Standing> all = Standing.in(subject, engine.linter().drift(subject));
        coverage.add(Coverage.of(file, all));
        suspects.addAll(Suspect.in(subject, all));
      }
    }
    List<Suspect> ranked = withoutCopies(suspects);
    var evidence = new Cache<MemoryFile, LikelyEvidence>();
    List<AuditItem> items =
        ranked.stream()
            .skip(skip)
            .limit(limit)
            .map(
                one -> {
                  Subject subject = engine.subject(snapshot, one.standing().file());
                  return AuditItem.of(
                      subject,
                      one,
                      evidence.get(subject.file(), () -> new LikelyEvidence(subject)));
                })
            .toList();
    return new WorkList(
        items, coverage, Math.max(0, ranked.size() - skip - items.size()), scope.isPresent());
  }

  /** The passages of some files that a change probably bears on, likeliest first. */
  public static List<Suspect> bearingOn(
      Engine engine, Snapshot snapshot, BranchScope scope, List<MemoryFile> files) {
    var found = new ArrayList<Suspect>();
    for (MemoryFile file : files) {
      Subject whole = engine.subject(snapshot, file);
      found.addAll(
          scope.bearsOn(
              whole,
              engine.linter().drift(scope.narrow(whole)).stream()
                  .filter(finding -> scope.covers(file, finding))
                  .toList()));
    }
    return withoutCopies(found);
  }

  /** In order. One confirmation settles the same words in all files of a folder. */
  private static List<Suspect> withoutCopies(List<Suspect> suspects) {
    var firstFile = new HashMap<String, MemoryFile>();
    return suspects.stream()
        .sorted(comparingDouble(one -> -one.score()))
        .filter(
            one -> {
              MemoryFile file = one.standing().file();
              String words =
                  Loads.folderServed(file.path())
                      + "\n"
                      + LedgerLine.keyOf(file, one.standing().entry());
              return firstFile.computeIfAbsent(words, same -> file).equals(file)
                  || one.standing().state() == State.STALE;
            })
        .toList();
  }
}
