package dev.memls.lsp.feature;

import static java.util.Comparator.comparing;

import dev.memls.command.Seen;
import dev.memls.command.UseCase;
import dev.memls.lint.Finding;
import dev.memls.lint.Remedy;
import dev.memls.lint.Subject;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Entry;
import dev.memls.memory.Removal;
import dev.memls.project.Loads;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeActionKind;

/** The actions that mend findings. */
final class QuickFixes {
  private QuickFixes() {}

  /** Those for all of the lines asked about, with the findings under the cursor first. */
  static List<Action> at(FileView view, Subject subject, List<Finding> findings, Span asked) {
    Text text = subject.text();
    var lines = new Span(text.wholeLines(asked).start(), text.lineEnd(text.lineOf(asked.end())));
    return findings.stream()
        .filter(finding -> finding.span().touches(lines))
        .sorted(comparing(finding -> !finding.span().touches(asked)))
        .flatMap(finding -> of(view, subject, finding).stream().map(fix -> fix.mending(finding)))
        .toList();
  }

  private static List<Action> of(FileView view, Subject subject, Finding finding) {
    var actions = new ArrayList<Action>();
    // "Still true" waits until the user has seen the code that it would pin.
    boolean unseen =
        finding.remedies().contains(Remedy.REVIEW)
            && finding.verdict().filter(view.project().shownReviews()::isOutdated).isPresent();
    if (finding.remedies().contains(Remedy.REVIEW)) {
      String entry = view.path() + ":" + subject.file().line(finding.span());
      String title = "See what changed" + (unseen ? " (it changed again since you looked)" : "");
      actions.add(run(title, Commands.REVIEW, view, Map.of("entry", entry)));
    }
    if (subject.file().isReadOnly()) {
      return actions;
    }
    if (!unseen) {
      finding.fixes(subject).forEach(fix -> actions.add(Action.of(fix)));
    }
    finding
        .verdict()
        .filter(verdict -> finding.remedies().contains(Remedy.CONFIRM) && !unseen)
        .ifPresent(verdict -> actions.add(confirm(view, verdict)));
    if (finding.remedies().contains(Remedy.RETIRE)) {
      Entry fact = subject.entry(finding.span());
      int nested = new Removal(subject.file(), fact).children().size();
      actions.add(
          run(
              nested == 0
                  ? fact.isSentence()
                      ? "Retire this entry to the archive"
                      : "Remove this line, and keep it in the archive"
                  : "Retire this entry, and the %s under it, to the archive"
                      .formatted(Words.count(nested, "passage")),
              UseCase.REMOVE.id(),
              view,
              Map.of(
                  "entry",
                  subject.file().address(fact),
                  "expect",
                  fact.safeText(),
                  "children",
                  nested > 0)));
    }
    upkeep(subject, finding)
        .forEach(answer -> actions.add(Action.of(view, CodeActionKind.QuickFix, answer)));
    finding.ignoring(subject).ifPresent(fix -> actions.add(Action.of(fix)));
    return actions;
  }

  /** The commands on whole files that mend a finding. */
  static List<ItemDetail.Answer> upkeep(Subject subject, Finding finding) {
    var answers = new ArrayList<ItemDetail.Answer>();
    if (finding.remedies().contains(Remedy.STAMP_MAP)) {
      answers.add(
          new ItemDetail.Answer(
              "fix", "Stamp the map", UseCase.MAP_STAMP.id(), Map.of(), List.of()));
    }
    if (finding.remedies().contains(Remedy.UNIFY)) {
      List<String> folder = List.of("./" + Loads.folderServed(subject.file().path()));
      answers.add(
          new ItemDetail.Answer(
              "fix",
              "Unify the copies in AGENTS.md",
              UseCase.UNIFY.id(),
              Map.of("paths", folder),
              List.of()));
    }
    return answers;
  }

  private static Action confirm(FileView view, Verdict verdict) {
    String what =
        verdict.missing().isEmpty() ? "confirm " + verdict.text() : "leave the list as it is";
    return run(
        "Still true: " + what,
        UseCase.CONFIRM.id(),
        view,
        Map.of(
            "entry", verdict.file().address(verdict.entry()),
            "expect", verdict.statement(),
            "citation", verdict.text(),
            "seen", Seen.of(List.of(verdict))));
  }

  private static Action run(String title, String id, FileView view, Map<String, ?> options) {
    return Action.run(title, CodeActionKind.QuickFix, Commands.of(title, id, view, options));
  }
}
