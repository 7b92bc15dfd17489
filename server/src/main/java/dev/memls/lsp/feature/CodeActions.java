package dev.memls.lsp.feature;

import static java.util.Objects.requireNonNullElse;

import dev.memls.command.write.ActionEdits;
import dev.memls.lint.Finding;
import dev.memls.lint.Linter;
import dev.memls.lint.SafeFixes;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.MinimalEdits;
import dev.memls.lsp.workspace.DiagnosticPublisher;
import dev.memls.lsp.workspace.FileView;
import dev.memls.lsp.workspace.WorkspaceEdits;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeActionTriggerKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Answers a request for code actions, in the form that the client takes. */
public final class CodeActions {
  private static final int MEMORIES_OFFERED = 8;

  /** An action as a command. A client that reads literals without saying so finds the edit too. */
  @SuppressWarnings("unused") // Gson reads the fields.
  private static final class EditCommand extends Command {
    final String kind;
    final @Nullable WorkspaceEdit edit;

    EditCommand(Command command, CodeAction literal) {
      super(literal.getTitle(), command.getCommand(), command.getArguments());
      this.kind = literal.getKind();
      this.edit = literal.getEdit();
    }
  }

  private final Client client;
  private final FileView view;
  private final CodeActionContext context;

  private CodeActions(Client client, FileView view, CodeActionContext context) {
    this.client = client;
    this.view = view;
    this.context = context;
  }

  public static List<Either<Command, CodeAction>> at(
      Client client, FileView view, CodeActionParams params) {
    var context = requireNonNullElse(params.getContext(), new CodeActionContext(List.of()));
    return new CodeActions(client, view, context).at(params.getRange());
  }

  private List<Either<Command, CodeAction>> at(Range range) {
    var actions = new ArrayList<Action>();
    view.checked().ifPresent(subject -> actions.addAll(inMemory(subject, range)));
    ChosenPassage.on(view, range).ifPresent(actions::add);
    actions.addAll(inCode(range));
    var seen = new HashSet<List<?>>();
    return actions.stream()
        .filter(action -> isWanted(action.kind()))
        .filter(action -> action.newPath() == null || client.can().renamesFiles())
        .filter(action -> seen.add(Arrays.asList(action.title(), action.edits(), action.command())))
        .map(this::render)
        .toList();
  }

  private List<Action> inMemory(Subject subject, Range range) {
    Linter linter = view.project().engine().linter();
    Span asked = view.mapper(subject.file()).span(range);
    List<Finding> findings = linter.all(subject.focusedOn(subject.text().wholeLines(asked)));
    var actions = new ArrayList<>(QuickFixes.at(view, subject, findings, asked));
    if (subject.file().format().isKnowledge()) {
      actions.addAll(EntryActions.at(view, subject, asked.start()));
      if (context.getTriggerKind() != CodeActionTriggerKind.Automatic) {
        actions.addAll(PassageStates.actionsAt(view, subject, asked));
      }
    }
    if (wantsFixAll()) {
      SafeFixes fixed = SafeFixes.apply(linter, subject, (file, finding) -> true);
      if (fixed.count() > 0) {
        actions.add(
            Action.edit(
                "Apply all safe memory fixes",
                CodeActionKind.SourceFixAll,
                MinimalEdits.between(subject.text(), fixed.text())));
      }
    }
    return actions;
  }

  /** A citation of a whole file counts on its first line. */
  private List<Action> inCode(Range range) {
    var asked = new Target.Lines(range.getStart().getLine() + 1, range.getEnd().getLine() + 1);
    return view.citers().stream()
        .filter(
            anchor ->
                anchor
                    .now()
                    .filter(now -> now.lines().orElse(new Target.Lines(1, 1)).overlaps(asked))
                    .isPresent())
        .limit(MEMORIES_OFFERED)
        .map(anchor -> SourceLenses.memories(view, List.of(anchor)))
        .map(command -> Action.run("Show " + command.getTitle(), CodeActionKind.Empty, command))
        .toList();
  }

  private List<String> only() {
    return requireNonNullElse(context.getOnly(), List.of());
  }

  private boolean isWanted(String kind) {
    return only().isEmpty()
        || only().stream()
            .anyMatch(
                asked -> (kind + ".").startsWith(asked + ".") || asked.equals(kind + ".memls"));
  }

  /** It lints the file again, which is too much for each move of the cursor. */
  private boolean wantsFixAll() {
    return only().isEmpty()
        ? context.getTriggerKind() != CodeActionTriggerKind.Automatic
        : isWanted(CodeActionKind.SourceFixAll);
  }

  private Either<Command, CodeAction> render(Action action) {
    var literal = new CodeAction(Secrets.mask(action.title()));
    literal.setKind(action.kind());
    literal.setIsPreferred(action.preferred() ? true : null);
    if (action.mends() != null) {
      literal.setDiagnostics(
          List.of(
              DiagnosticPublisher.diagnostic(
                  client, view.project(), view.mapper(file()), action.mends())));
    }
    literal.setCommand(action.command());
    if (action.newPath() != null) {
      literal.setEdit(
          new WorkspaceEdit(
              List.of(
                  Either.forRight(
                      new RenameFile(view.uri(), view.project().uri(action.newPath()))))));
    } else if (action.command() == null) {
      literal.setEdit(new WorkspaceEdits(client).add(view, file(), action.edits()).build());
    }
    return client.can().takesActionLiterals()
        ? Either.forRight(literal)
        : Either.forLeft(new EditCommand(asCommand(action), literal));
  }

  private Command asCommand(Action action) {
    if (action.command() != null) {
      return action.command();
    }
    ActionEdits amendment = ActionEdits.of(file(), action.edits());
    return Commands.of(
        action.title(), Commands.EDIT, view, Commands.toGson(amendment).getAsJsonObject().asMap());
  }

  private MemoryFile file() {
    return view.checked().orElseThrow().file();
  }
}
