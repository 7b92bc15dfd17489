package dev.memls.lsp.feature;

import static java.util.Comparator.comparing;

import dev.memls.code.syntax.Declaration;
import dev.memls.command.UseCase;
import dev.memls.lint.Subject;
import dev.memls.lint.tags.TagAdvice;
import dev.memls.lint.tags.UntaggedFile;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Target;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;

/** The actions on an entry that has nothing wrong with it, and those that stand in for lenses. */
final class EntryActions {
  private static final int SYMBOLS_OFFERED = 8;

  private final FileView view;
  private final Subject subject;
  private final int offset;
  private final List<Action> actions = new ArrayList<>();

  private EntryActions(FileView view, Subject subject, int offset) {
    this.view = view;
    this.subject = subject;
    this.offset = offset;
  }

  static List<Action> at(FileView view, Subject subject, int offset) {
    var found = new EntryActions(view, subject, offset);
    found.onMapMarker();
    subject.citationsAround(offset).forEach(found::onCitation);
    if (!subject.file().isReadOnly()) {
      found.onUntaggedBullet();
    }
    return found.actions;
  }

  private void onMapMarker() {
    Lenses.ofMap(view, subject)
        .filter(lens -> lens.getRange().getStart().getLine() == subject.text().lineOf(offset))
        .map(lens -> lens.getCommand().getCommand())
        .ifPresent(
            id -> {
              String title =
                  id.equals(UseCase.MAP_STAMP.id()) ? "Stamp the map" : "Show the map's status";
              actions.add(
                  Action.run(title, CodeActionKind.Empty, Commands.of(title, id, view, Map.of())));
            });
  }

  private void onCitation(Verdict anchor) {
    Citation citation = anchor.cited().citation();
    if (!subject.file().isReadOnly()) {
      if (anchor.canPin()) {
        rewrite("Pin " + citation.subject(), anchor.confirmation());
      }
      if (citation.isWhole() && citation.span().touches(offset) && anchor.mayShow()) {
        declarations(anchor)
            .forEach(
                name ->
                    rewrite(
                        "Narrow to " + name,
                        citation.rewrite(citation.path(), new Target.Name(name), null)));
      }
    }
    Navigation.places(view, anchor).stream()
        .findFirst()
        .ifPresent(
            place -> {
              Command open = Commands.show("Open", List.of(view.location(place)));
              actions.add(Action.run("Open " + place.describe(), CodeActionKind.Empty, open));
            });
  }

  /** Those that the entry names come first, and then those at the top level. */
  private Stream<String> declarations(Verdict anchor) {
    Set<String> words = Words.of(anchor.entry().text());
    Predicate<String> isNamed =
        name -> words.containsAll(Words.of(name.substring(name.lastIndexOf('.') + 1)));
    return subject.code().source(anchor.cited().path()).stream()
        .flatMap(source -> source.outline().declarations().stream())
        .map(Declaration::name)
        .distinct()
        .sorted(comparing(isNamed.negate()::test).thenComparing(name -> name.contains(".")))
        .limit(SYMBOLS_OFFERED);
  }

  private void rewrite(String title, List<Edit> edits) {
    actions.add(Action.edit(title, CodeActionKind.RefactorRewrite, edits));
  }

  private void onUntaggedBullet() {
    for (Entry entry : UntaggedFile.candidates(view.snapshot(), subject.file())) {
      if (subject.text().wholeLines(entry.span()).contains(offset)) {
        Edit tags = new TagAdvice(view.snapshot(), subject.file()).tag(entry);
        actions.add(
            Action.edit(
                "Tag this entry as " + tags.replacement().strip(),
                CodeActionKind.QuickFix,
                List.of(tags)));
      }
    }
  }
}
