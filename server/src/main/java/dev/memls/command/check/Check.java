package dev.memls.command.check;

import static java.util.stream.Collectors.toCollection;

import dev.memls.audit.Coverage;
import dev.memls.audit.Standing;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.write.LedgerEdits;
import dev.memls.engine.Engine;
import dev.memls.lint.Finding;
import dev.memls.lint.Rules;
import dev.memls.lint.SafeFixes;
import dev.memls.lint.Subject;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.Settings;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lints memory files, and applies the safe fixes if asked. */
public final class Check {
  private static final int MOST_NOTES = 5;

  /** Options of {@code check}. */
  public record Options(
      @Option(
              value = "Files or folders to check. The default is all of the project's memory.",
              label = "PATH",
              positional = true,
              kind = Option.Kind.PATH)
          List<String> paths,
      @Option("Exit with 1 on warnings too.") boolean strict,
      @Option(value = "Exit with 1 on these rules too.", label = "RULE,…") List<String> failOn,
      @Option("Apply the fixes that cannot change meaning.") boolean fix,
      @Option(
              value =
                  "Report only memory, and evidence, that was touched since this branch left REV.",
              label = "REV")
          @Nullable String since,
      @Option(
              "With --since, also note the passages that the change probably bears on. They fail nothing.")
          boolean notes,
      @Option("Check what git's index holds, and report what differs from HEAD.") boolean staged,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  private Check() {}

  public static Result run(Engine engine, Options options) {
    for (String rule : Arguments.split(options.failOn)) {
      if (!Rules.ids().contains(rule)) {
        throw Failure.cannot(Rules.describeUnknown(rule));
      }
    }
    if (options.notes && options.since == null) {
      throw Failure.cannot("--notes needs --since.");
    }
    if (options.staged && options.fix) {
      throw Failure.cannot(
          "--fix changes files and not the index, so it does not go with --staged.");
    }
    return NestedChecks.run(engine, options);
  }

  /** Checks one project, without those nested in it. */
  static Result runOne(Engine engine, Options options) {
    if (!options.fix || !engine.snapshot().settings().faults().isEmpty()) {
      Snapshot snapshot = options.staged ? engine.state().staged() : engine.state().readAgain();
      // Before the first commit, all of it is new.
      String since =
          options.since == null && options.staged
              ? snapshot.disk().head().orElse(null)
              : options.since;
      return report(
          engine, snapshot, BranchScope.of(snapshot, engine.judge(), since), options, null);
    }
    return Writes.land(
        engine,
        options.dryRun,
        change -> {
          Optional<BranchScope> scope =
              BranchScope.of(change.base(), engine.judge(), options.since);
          int fixed = 0;
          for (MemoryFile found : Arguments.files(change.base(), options.paths)) {
            int resolved = Conflicts.resolve(change, found);
            MemoryFile file = resolved == 0 ? found : change.file(found.path()).orElseThrow();
            SafeFixes result =
                SafeFixes.apply(
                    engine.linter(),
                    engine.subject(resolved == 0 ? change.base() : change.now(), file),
                    (subject, finding) -> isWanted(scope, subject.file(), finding));
            if (result.count() > 0) {
              change.put(file.path(), result.text());
            }
            fixed += resolved + result.count();
          }
          if (options.paths.isEmpty() && scope.isEmpty()) {
            fixed += new LedgerEdits(engine, change).tidy();
          }
          return report(engine, change.now(), scope, options, fixed);
        });
  }

  private static boolean isWanted(Optional<BranchScope> scope, MemoryFile file, Finding finding) {
    return scope.isEmpty() || scope.get().covers(file, finding);
  }

  private static Report report(
      Engine engine,
      Snapshot snapshot,
      Optional<BranchScope> scope,
      Options options,
      @Nullable Integer fixed) {
    List<MemoryFile> files = Arguments.files(snapshot, options.paths);
    if (scope.isEmpty()) {
      engine.judge().in(snapshot).lookAhead(files);
    }
    var diagnostics = new ArrayList<Report.Diagnostic>();
    var mentions = new ArrayList<Report.Mention>();
    var unchecked = new ArrayList<Unchecked>();
    var coverage = new ArrayList<Coverage>();
    var notes = new ArrayList<Report.Note>();
    for (MemoryFile file :
        Stream.concat(
                Settings.OWN_FILES.stream().flatMap(path -> snapshot.recognised(path).stream()),
                files.stream())
            .distinct()
            .toList()) {
      Subject whole = engine.subject(snapshot, file);
      Subject subject = scope.map(branch -> branch.narrow(whole)).orElse(whole);
      List<Finding> findings = engine.linter().all(subject);
      if (scope.isEmpty() && Standing.isAudited(file)) {
        coverage.add(Coverage.of(file, Standing.in(subject, findings)));
      }
      findings.stream()
          .filter(finding -> isWanted(scope, file, finding))
          .filter(
              scope
                  .filter(branch -> options.staged)
                  .map(branch -> new OldErrors(engine, snapshot, branch, file).asFilter())
                  .orElse(finding -> true))
          .forEach(
              finding ->
                  diagnostics.add(
                      Report.Diagnostic.of(
                          file,
                          finding,
                          scope.flatMap(branch -> branch.cause(finding)).orElse(null))));
      scope.stream()
          .flatMap(branch -> branch.mentions(subject))
          .map(Report.Mention::of)
          .forEach(mentions::add);
      unchecked.addAll(
          Unchecked.in(subject, verdict -> scope.isEmpty() || scope.get().covers(verdict)));
    }
    scope.filter(branch -> options.notes).stream()
        .flatMap(
            branch ->
                Audit.bearingOn(
                    engine, snapshot, branch, files.stream().filter(Standing::isAudited).toList())
                    .stream())
        .filter(one -> one.standing().doubts().isEmpty())
        .limit(MOST_NOTES)
        .map(Report.Note::of)
        .forEach(notes::add);
    List<String> failOn = Arguments.split(options.failOn);
    Set<String> failing =
        diagnostics.stream()
            .filter(
                found ->
                    found.severity() == Severity.ERROR
                        || (options.strict && found.severity() == Severity.WARNING)
                        || failOn.contains(found.rule()))
            .map(Report.Diagnostic::rule)
            .collect(toCollection(TreeSet::new));
    if (unchecked.stream()
        .anyMatch(gap -> options.strict || !Collections.disjoint(gap.rules(), failOn))) {
      failing.add(Report.UNCHECKED);
    }
    int claims =
        files.stream()
            .filter(file -> scope.isEmpty())
            .mapToInt(engine.judge().in(snapshot)::count)
            .sum();
    return new Report(
        diagnostics,
        unchecked,
        scope.isPresent() ? mentions : null,
        notes,
        fixed,
        files.size(),
        scope.isPresent() ? null : claims,
        scope.isPresent() ? null : coverage.stream().mapToInt(Coverage::passages).sum(),
        scope.isPresent() ? null : coverage.stream().mapToInt(Coverage::unverified).sum(),
        failing,
        scope.isPresent() ? List.of() : pinHint(engine, snapshot, files));
  }

  private static List<String> pinHint(Engine engine, Snapshot snapshot, List<MemoryFile> files) {
    long unpinned =
        files.stream()
            .filter(file -> file.format() == Format.TAGGED)
            .flatMap(file -> engine.judge().in(snapshot).citations(file).stream())
            .filter(anchor -> anchor.canPin() && anchor.file().isTagged(anchor.entry()))
            .count();
    return unpinned == 0
        ? List.of()
        : List.of(
            "Tagged memory has "
                + Words.count(unpinned, "citation")
                + " without a pin, in which a squash or a rebase can hide a change. \"memls pin\" pins them.");
  }
}
