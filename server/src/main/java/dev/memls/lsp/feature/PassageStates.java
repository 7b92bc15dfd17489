package dev.memls.lsp.feature;

import dev.memls.audit.Coverage;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Format;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  static Optional<Standing> standingAt(FileView view, Subject subject, Span span) {
    return QueueItem.passageAt(subject, span)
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
                QueueItem item = QueueItem.ofPassage(subject, one.entry(), List.of());
                new Answers(item)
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
                            Map.of("file", view.path(), "id", item.id()))));
              }
            });
    return actions;
  }
}
