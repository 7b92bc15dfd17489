package dev.memls.command.check;

import static java.util.stream.Collectors.toSet;

import dev.memls.engine.Engine;
import dev.memls.lint.Finding;
import dev.memls.memo.Lazy;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The errors that a file had before a change, wherever their lines stand now. They are not the
 * change's doing, and must not stop its commit.
 */
final class OldErrors {
  private final BranchScope scope;
  private final MemoryFile file;
  private final Lazy<Set<String>> known;

  OldErrors(Engine engine, Snapshot snapshot, BranchScope scope, MemoryFile file) {
    this.scope = scope;
    this.file = file;
    this.known =
        new Lazy<>(
            () ->
                scope
                    .earlierTexts(file)
                    .flatMap(text -> keys(engine, snapshot.supposing(file.path(), text)))
                    .collect(toSet()));
  }

  /** Lets all other findings pass. */
  Predicate<Finding> asFilter() {
    return finding ->
        finding.severity() != Severity.ERROR
            || scope.causedFromOutside(file, finding)
            || !known.get().contains(key(file, finding));
  }

  private Stream<String> keys(Engine engine, Snapshot then) {
    return then.named(file.path()).stream()
        .flatMap(
            old ->
                engine.linter().all(engine.subject(then, old)).stream()
                    .filter(finding -> finding.severity() == Severity.ERROR)
                    .map(finding -> key(old, finding)));
  }

  private static String key(MemoryFile in, Finding finding) {
    return finding.rule().id()
        + in.text().wholeLines(finding.span()).in(in.text().content()).strip().lines().toList();
  }
}
