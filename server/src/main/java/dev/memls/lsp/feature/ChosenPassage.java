package dev.memls.lsp.feature;

import dev.memls.command.Arguments;
import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Verifies a passage in two steps: it is chosen in its file, and then its code is selected. */
final class ChosenPassage {
  private static final int TITLE_CHARS = 60;

  /**
   * @param entry the passage to choose
   * @param evidence the code, as a citation
   */
  record Options(@Nullable String entry, @Nullable String evidence) {}

  private ChosenPassage() {}

  static Result choose(EditorProject project, Options options) {
    String[] address = Arguments.required(options.entry, "the passage").split(":(?=\\d{1,9}$)", 2);
    MemoryFile file =
        project
            .snapshot()
            .memory(address[0])
            .orElseThrow(() -> Failure.cannot(address[0] + " is no memory file."));
    Entry entry =
        file.statements()
            .filter(one -> file.address(one).equals(options.entry))
            .findFirst()
            .orElseThrow(() -> Failure.refused("No passage starts at " + options.entry + "."));
    project.choose(file, entry);
    return new Commands.Said("Now select the code that shows it, and take the code action there.");
  }

  /** The selection is added to the evidence that still holds. */
  static Result verify(EditorProject project, Options options) {
    Snapshot snapshot = project.snapshot();
    EditorProject.Chosen chosen =
        project
            .chosen(snapshot)
            .orElseThrow(
                () ->
                    Failure.refused("Choose a passage first, in the queue or by its code action."));
    Stream<String> kept =
        project.engine().subject(snapshot, chosen.file()).verdictsOf(chosen.entry()).stream()
            .filter(verdict -> !verdict.status().needsReview())
            .flatMap(verdict -> verdict.evidenceNow().stream())
            .map(Evidence::cites);
    Map<String, Object> confirmation =
        Map.of(
            "entry", chosen.file().address(chosen.entry()),
            "evidence",
                Stream.concat(kept, Stream.of(Arguments.required(options.evidence, "the code")))
                    .toList());
    return UseCase.CONFIRM.run(
        project.engine(),
        Json.read(Json.tree(confirmation), UseCase.CONFIRM.options(), Commands.EVIDENCE));
  }

  /** The action on a selection of code. */
  static Optional<Action> on(FileView view, Range range) {
    int last = range.getEnd().getLine() + (range.getEnd().getCharacter() == 0 ? 0 : 1);
    boolean isCode =
        !range.getStart().equals(range.getEnd())
            && !PathText.leavesRoot(view.path())
            && view.checked().isEmpty();
    return view.project()
        .chosen(view.snapshot())
        .filter(any -> isCode)
        .map(
            chosen -> {
              String title =
                  "Use as evidence for “"
                      + Words.shorten(chosen.entry().safeText(), TITLE_CHARS)
                      + "”";
              String evidence =
                  "./" + view.path() + ":" + new Target.Lines(range.getStart().getLine() + 1, last);
              return Action.run(
                  title,
                  CodeActionKind.QuickFix,
                  Commands.of(title, Commands.EVIDENCE, view, Map.of("evidence", evidence)));
            });
  }
}
