package dev.memls.lsp;

import static java.util.Comparator.comparing;

import dev.memls.command.UseCase;
import dev.memls.evidence.Anchor;
import dev.memls.evidence.Declaration;
import dev.memls.evidence.Found;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.lint.TagAdvice;
import dev.memls.lint.UntaggedFile;
import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;

/** The fixes and actions at a range. */
final class CodeActions {
  private static final int SYMBOLS_OFFERED = 8;

  private final Client client;
  private final View view;
  private final List<CodeAction> actions = new ArrayList<>();

  CodeActions(Client client, View view) {
    this.client = client;
    this.view = view;
  }

  List<CodeAction> at(CodeActionParams params) {
    List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
    Predicate<String> wanted =
        kind ->
            only == null
                || only.isEmpty()
                || only.stream()
                    .anyMatch(
                        asked ->
                            (kind + ".").startsWith(asked + ".") || asked.equals(kind + ".memls"));
    view.checked()
        .ifPresent(
            subject -> {
              List<Finding> findings = view.site().engine().linter().all(subject);
              Span asked = view.mapper(subject.file()).span(params.getRange());
              Span lines =
                  new Span(
                      subject.text().wholeLines(asked).start(),
                      subject.text().lineEnd(subject.text().lineOf(asked.end())));
              // Fixes for the whole line are offered, those under the cursor first.
              findings.stream()
                  .filter(finding -> finding.span().touches(lines))
                  .sorted(comparing(finding -> !finding.span().touches(asked)))
                  .forEach(finding -> fixes(subject, finding));
              if (subject.file().format().isKnowledge()) {
                onEntry(subject, asked.start());
              }
              if (!findings.isEmpty() && wanted.test(CodeActionKind.SourceFixAll)) {
                fixAll(subject);
              }
            });
    List<Anchor> citers =
        view.citers().stream()
            .filter(anchor -> anchor.now().isPresent())
            .filter(
                anchor ->
                    anchor
                        .now()
                        .flatMap(Found::lines)
                        .map(
                            lines ->
                                lines.overlaps(
                                    new Target.Lines(
                                        params.getRange().getStart().getLine() + 1,
                                        params.getRange().getEnd().getLine() + 1)))
                        .orElse(params.getRange().getStart().getLine() == 0))
            .toList();
    citers.stream()
        .limit(SYMBOLS_OFFERED)
        .map(anchor -> Lenses.memories(view, List.of(anchor)))
        .forEach(command -> run("Show " + command.getTitle(), CodeActionKind.Empty, command));
    var titles = new HashSet<List<Object>>();
    return actions.stream()
        .filter(
            action ->
                wanted.test(action.getKind())
                    && titles.add(
                        Arrays.asList(action.getTitle(), action.getEdit(), action.getCommand())))
        .toList();
  }

  private void fixes(Subject subject, Finding finding) {
    int first = actions.size();
    Optional<Anchor> doubted =
        subject
            .anchorAt(finding.span().start())
            .filter(
                anchor ->
                    anchor.status().needsReview() && finding.rule().id().startsWith("evidence-"));
    Map<String, String> entry =
        Map.of("entry", view.path() + ":" + subject.file().line(finding.span()));
    doubted
        .filter(anchor -> anchor.verdict().baseline() != null)
        .ifPresent(
            anchor ->
                run(
                    "See what changed",
                    CodeActionKind.QuickFix,
                    Commands.of("Review", Commands.REVIEW, view, entry)));
    List<Fix> fixes = Linter.fixes(subject, finding);
    for (Fix fix : fixes) {
      if (fix.equals(fixes.get(fixes.size() - 1))) {
        commandsFor(finding, doubted, entry);
      }
      edit(fix.title(), CodeActionKind.QuickFix, subject, fix.edits()).setIsPreferred(fix.safe());
    }
    actions
        .subList(first, actions.size())
        .forEach(
            action ->
                action.setDiagnostics(
                    List.of(Diagnostics.diagnostic(view.mapper(subject.file()), finding))));
  }

  /** These go before a finding's last fix, which is to ignore it. */
  private void commandsFor(Finding finding, Optional<Anchor> doubted, Map<String, String> entry) {
    doubted
        .filter(anchor -> anchor.entry().isFact())
        .ifPresent(
            anchor ->
                run(
                    "Retire this entry to the archive",
                    CodeActionKind.QuickFix,
                    Commands.of("Retire", UseCase.REMOVE.id(), view, entry)));
    if (finding.rule().id().equals("stale-map")) {
      run(
          "Stamp the map",
          CodeActionKind.QuickFix,
          Commands.of("Stamp", UseCase.MAP_STAMP.id(), view, Map.of()));
    }
  }

  private void onEntry(Subject subject, int offset) {
    MemoryFile file = subject.file();
    int line = file.text().lineOf(offset);
    Lenses.ofMap(view, subject)
        .filter(lens -> lens.getRange().getStart().getLine() == line && actions.isEmpty())
        .map(CodeLens::getCommand)
        .ifPresent(
            command ->
                run(
                    command.getCommand().equals(UseCase.MAP_STAMP.id())
                        ? "Stamp the map"
                        : "Show the map's status",
                    CodeActionKind.Empty,
                    command));
    for (Anchor anchor : subject.anchorsAround(offset)) {
      if (anchor.canPin() && !file.isReadOnly()) {
        edit(
            "Pin " + anchor.citation().subject(),
            CodeActionKind.RefactorRewrite,
            subject,
            anchor.repoint());
      }
      if (anchor.citation().isWhole()
          && anchor.citation().span().touches(offset)
          && !file.isReadOnly()) {
        narrow(subject, anchor);
      }
      Navigation.places(view, anchor).stream()
          .limit(1)
          .forEach(
              place ->
                  run(
                      "Open " + place.describe(),
                      CodeActionKind.Empty,
                      Commands.show("Open", List.of(view.location(place)))));
    }
    UntaggedFile.candidates(view.snapshot(), file).stream()
        .filter(
            entry -> file.text().wholeLines(entry.span()).contains(offset) && !file.isReadOnly())
        .findFirst()
        .ifPresent(
            entry -> {
              Edit tags = new TagAdvice(view.snapshot(), file).tag(entry);
              edit(
                  "Tag this entry as " + tags.replacement().strip(),
                  CodeActionKind.QuickFix,
                  subject,
                  List.of(tags));
            });
  }

  /** The declarations that the entry names come first. */
  private void narrow(Subject subject, Anchor anchor) {
    Set<String> words = Words.of(anchor.entry().text());
    Citation citation = anchor.citation();
    view
        .evidence()
        .source(view.snapshot(), anchor.path())
        .filter(source -> anchor.mayShow(view.snapshot()))
        .stream()
        .flatMap(source -> source.outline().declarations().stream())
        .map(Declaration::name)
        .distinct()
        .sorted(
            comparing(
                    (String name) ->
                        !words.containsAll(Words.of(name.substring(name.lastIndexOf('.') + 1))))
                .thenComparing(name -> name.contains(".")))
        .limit(SYMBOLS_OFFERED)
        .forEach(
            name ->
                edit(
                    "Narrow to " + name,
                    CodeActionKind.RefactorRewrite,
                    subject,
                    citation.rewrite(citation.path(), new Target.Name(name), null)));
  }

  private void fixAll(Subject subject) {
    Linter.Fixed fixed = view.site().engine().linter().fixAll(subject, (file, finding) -> true);
    if (fixed.count() > 0) {
      edit(
          "Apply all safe memory fixes",
          CodeActionKind.SourceFixAll,
          subject,
          MinimalEdits.between(subject.text(), fixed.text()));
    }
  }

  private CodeAction edit(String title, String kind, Subject subject, List<Edit> edits) {
    CodeAction action = add(title, kind);
    action.setEdit(new Edits(client).add(view, subject.file(), edits).build());
    return action;
  }

  private void run(String title, String kind, Command command) {
    add(title, kind).setCommand(command);
  }

  private CodeAction add(String title, String kind) {
    var action = new CodeAction(Secrets.mask(title));
    action.setKind(kind);
    actions.add(action);
    return action;
  }
}
