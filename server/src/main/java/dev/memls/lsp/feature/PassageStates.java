package dev.memls.lsp.feature;

import static java.util.stream.Collectors.joining;

import dev.memls.audit.Coverage;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.git.Commit;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.ledger.Ledger;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.text.Markdown;
import dev.memls.text.Span;
import dev.memls.verdict.LedgerLines;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Shows in a file how far each passage can be believed, and offers to verify one. */
public final class PassageStates {
  private PassageStates() {}

  /** At the end of the first line of each passage that is verified, reopened or stale. */
  public static List<InlayHint> hints(FileView view, Range range) {
    return view.memory().stream()
        .flatMap(
            subject -> {
              PositionMapper mapper = view.mapper(subject.file());
              return standings(view, subject.focusedOn(mapper.span(range))).stream()
                  .filter(
                      one -> one.state() != State.UNVERIFIED && one.state() != State.INSTRUCTION)
                  .map(
                      one -> {
                        int end =
                            subject
                                .text()
                                .lineEnd(subject.text().lineOf(one.entry().span().start()));
                        var hint =
                            new InlayHint(
                                mapper.position(end), Either.forLeft(one.state().toString()));
                        hint.setPaddingLeft(true);
                        return hint;
                      });
            })
        .toList();
  }

  private static List<Standing> standings(FileView view, Subject subject) {
    return Standing.in(subject, view.project().engine().linter().drift(subject));
  }

  private static Optional<Standing> standingAt(FileView view, Subject subject, Span span) {
    return Task.passageAt(subject, span)
        .flatMap(
            entry ->
                standings(view, subject.focusedOn(entry.span())).stream()
                    .filter(one -> one.entry().span().equals(entry.span()))
                    .findFirst());
  }

  /**
   * The file's coverage, which leads to the queue. A tagged file has a lens on each entry instead.
   */
  static Optional<CodeLens> lens(FileView view, Subject subject) {
    if (subject.file().format() != Format.PROSE || !Standing.isAudited(subject.file())) {
      return Optional.empty();
    }
    Coverage counts = Coverage.of(subject.file(), standings(view, subject));
    String title =
        "%s of %s verified%s%s"
            .formatted(
                counts.verified() + counts.instructions(),
                counts.passages(),
                counts.stale() == 0 ? "" : ", " + counts.stale() + " stale",
                counts.reopened() == 0 ? "" : ", " + counts.reopened() + " reopened");
    return Optional.of(
            new CodeLens(
                PositionMapper.atLine(1), Commands.of(title, Commands.QUEUE, view, Map.of()), null))
        .filter(any -> counts.passages() > 0);
  }

  static List<Action> actionsAt(FileView view, Subject subject, Span asked) {
    var actions = new ArrayList<Action>();
    standingAt(view, subject, asked)
        .filter(one -> Standing.isAudited(one.file()))
        .ifPresent(
            one -> {
              String title =
                  one.state() == State.VERIFIED
                      ? "Add evidence that I select next"
                      : "Verify by code that I select next";
              actions.add(
                  Action.run(
                      title,
                      CodeActionKind.Empty,
                      Commands.of(
                          title,
                          Commands.CHOOSE,
                          view,
                          Map.of("entry", one.file().address(one.entry())))));
              if (one.state() == State.UNVERIFIED) {
                Task task = Task.ofPassage(subject, one.entry(), List.of());
                new Answers(task)
                    .instruction()
                    .ifPresent(
                        answer -> actions.add(Action.of(view, CodeActionKind.Empty, answer)));
                actions.add(
                    Action.run(
                        "Show a prompt for an agent",
                        CodeActionKind.Empty,
                        Commands.of(
                            "Prompt",
                            Commands.QUEUE,
                            view,
                            Map.of("file", view.path(), "id", task.id()))));
              }
            });
    return actions;
  }

  /** For a passage that someone has vouched for: who, when, and by which code. */
  static Optional<String> hover(FileView view, Subject subject, int offset) {
    return standingAt(view, subject, Span.at(offset))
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
                Markdown.escape(
                        " by %s on %s, in %s"
                            .formatted(
                                commit.author(),
                                LocalDate.ofInstant(commit.written(), ZoneOffset.UTC),
                                commit.describe()))
                    .replaceFirst("^ ?", " "))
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
