package dev.memls.lsp.feature;

import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lsp.workspace.FileView;
import dev.memls.text.Edit;
import java.util.List;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;
import org.jspecify.annotations.Nullable;

/**
 * A code action, before it is put in the form that the client takes.
 *
 * @param edits of the file in view; none where the action runs a {@code command}
 * @param mends the finding that it is a fix for
 * @param newPath where it moves the file, if it does
 */
record Action(
    String title,
    String kind,
    List<Edit> edits,
    @Nullable Command command,
    @Nullable Finding mends,
    boolean preferred,
    @Nullable String newPath) {
  static Action edit(String title, String kind, List<Edit> edits) {
    return new Action(title, kind, edits, null, null, false, null);
  }

  static Action run(String title, String kind, Command command) {
    return new Action(title, kind, List.of(), command, null, false, null);
  }

  static Action of(Fix fix) {
    return new Action(
        fix.title(), CodeActionKind.QuickFix, fix.edits(), null, null, fix.safe(), fix.newPath());
  }

  static Action of(FileView view, String kind, ItemDetail.Answer answer) {
    return run(
        answer.title(),
        kind,
        Commands.of(answer.title(), answer.command(), view, answer.options()));
  }

  Action mending(Finding finding) {
    return new Action(title, kind, edits, command, finding, preferred, newPath);
  }
}
