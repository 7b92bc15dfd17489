package dev.memls.lsp.feature;

import static java.util.stream.Collectors.joining;

import dev.memls.audit.State;
import dev.memls.git.Commit;
import dev.memls.lint.Subject;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Entry;
import dev.memls.memory.ledger.Ledger;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.text.Markdown;
import dev.memls.text.Span;
import dev.memls.verdict.LedgerLines;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** For a passage that someone has vouched for: who, when, and by which code. */
final class ConfirmationHover {
  private ConfirmationHover() {}

  static Optional<String> at(FileView view, Subject subject, int offset) {
    return PassageStates.standingAt(view, subject, Span.at(offset))
        .filter(one -> one.state() != State.UNVERIFIED && one.state() != State.STALE)
        .map(
            one -> {
              Stream<String> evidence =
                  subject.verdictsOf(one.entry()).stream()
                      .filter(verdict -> verdict.evidence().isPresent() || verdict.isCitation())
                      .map(verdict -> EvidenceHover.of(subject, verdict));
              String what =
                  one.state() == State.INSTRUCTION ? "Marked as an instruction" : "Confirmed";
              return Stream.concat(Stream.of(what + byWhom(subject, one.entry()) + "."), evidence)
                  .collect(joining("\n\n---\n\n"));
            });
  }

  private static String byWhom(Subject subject, Entry entry) {
    List<LedgerLine> lines = LedgerLines.in(subject.snapshot()).of(subject.file(), entry);
    Stream<String> pins =
        lines.isEmpty()
            ? entry.citations().stream().flatMap(citation -> Stream.ofNullable(citation.pin()))
            : Stream.concat(
                Stream.of(lines.get(0).passage()),
                lines.get(0).evidence().stream()
                    .flatMap(evidence -> Stream.ofNullable(evidence.pin())));
    List<String> marks = pins.toList();
    String path =
        lines.isEmpty()
            ? subject.snapshot().disk().behindLinks(subject.file().path()).orElse("")
            : Ledger.FILE;
    // A ledger's line has all its marks, while an entry may be wrapped.
    Predicate<String> hasAll = text -> marks.stream().allMatch(text::contains);
    return firstWith(
            subject.snapshot(),
            path,
            lines.isEmpty() ? hasAll : text -> text.lines().anyMatch(hasAll))
        .map(
            commit ->
                " "
                    + Markdown.escape(
                        "by %s on %s, in %s"
                            .formatted(
                                commit.author(),
                                LocalDate.ofInstant(commit.written(), ZoneOffset.UTC),
                                commit.describe())))
        .orElse(", and not committed yet");
  }

  /** The commit since which a file has passed a test. */
  private static Optional<Commit> firstWith(
      Snapshot snapshot, String path, Predicate<String> test) {
    return snapshot
        .disk()
        .repo()
        .flatMap(
            repo -> {
              Predicate<Optional<String>> passes =
                  blob ->
                      blob.flatMap(id -> repo.text(id, Limits.MEMORY_FILE_BYTES))
                          .filter(test)
                          .isPresent();
              return snapshot.disk().history().stream()
                  .filter(history -> passes.test(repo.blobAt(history.head(), path)))
                  .flatMap(history -> history.changes(path))
                  .filter(
                      change ->
                          passes.test(Optional.ofNullable(change.after()))
                              && !passes.test(Optional.ofNullable(change.before())))
                  .findFirst()
                  .flatMap(change -> repo.commit(change.commit()));
            });
  }
}
