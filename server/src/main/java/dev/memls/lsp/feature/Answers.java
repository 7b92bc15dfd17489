package dev.memls.lsp.feature;

import static java.util.Objects.requireNonNull;

import dev.memls.audit.LikelyEvidence;
import dev.memls.code.CodePlace;
import dev.memls.command.Seen;
import dev.memls.command.UseCase;
import dev.memls.command.write.ActionEdits;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Remedy;
import dev.memls.lint.Subject;
import dev.memls.lsp.feature.ItemDetail.Answer;
import dev.memls.memo.Lazy;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.Removal;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.verdict.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The ways to settle an item of the queue, best first. Each refuses if what it showed has changed.
 */
final class Answers {
  private final QueueItem item;
  private final Subject subject;
  private final LikelyEvidence likely;
  private final Lazy<List<CodePlace>> guessed = new Lazy<>(this::guess);

  Answers(QueueItem item) {
    this.item = item;
    this.subject = item.subject();
    this.likely = new LikelyEvidence(subject);
  }

  /** For a passage that nobody has verified, the code that it seems to be about. */
  List<CodePlace> likelyEvidence() {
    return guessed.get();
  }

  private List<CodePlace> guess() {
    return item.passage().filter(any -> item.finding() == null).map(likely::of).orElse(List.of());
  }

  List<Answer> all() {
    Finding finding = item.finding();
    if (subject.file().isReadOnly()) {
      return List.of();
    }
    Stream<Answer> own =
        finding == null
            ? Stream.concat(verification().stream(), instruction().stream())
            : Stream.concat(fixes(finding), stillTrue(finding).stream());
    return Stream.concat(own, removal().stream()).toList();
  }

  private Stream<Answer> fixes(Finding finding) {
    List<Edit> confirmation =
        item.verdict()
            .filter(verdict -> verdict.status().needsReview())
            .map(Verdict::confirmation)
            .orElse(List.of());
    Stream<Answer> edits =
        finding.fixes(subject).stream()
            .filter(fix -> fix.newPath() == null && !fix.edits().equals(confirmation))
            .map(fix -> edit("fix", fix));
    return Stream.concat(edits, QuickFixes.upkeep(subject, finding).stream());
  }

  private Optional<Answer> stillTrue(Finding finding) {
    return item.verdict()
        .filter(verdict -> verdict.status().needsReview() && verdict.canConfirm())
        .map(
            verdict ->
                on(
                    verdict.entry(),
                    "true",
                    "Still true",
                    UseCase.CONFIRM,
                    Map.of("citation", verdict.text(), "seen", Seen.of(List.of(verdict)))))
        .or(() -> finding.ignoring(subject).map(fix -> edit("true", fix)));
  }

  private Optional<Answer> verification() {
    List<CodePlace> places = likelyEvidence();
    return item.passage()
        .filter(any -> !places.isEmpty())
        .map(
            entry ->
                on(
                    entry,
                    "true",
                    "True, as this code shows",
                    UseCase.CONFIRM,
                    Map.of(
                        "evidence",
                        places.stream().map(likely::cite).toList(),
                        "seen",
                        Seen.ofState(likely.state(places)))));
  }

  Optional<Answer> instruction() {
    return item.passage()
        .map(
            entry ->
                on(
                    entry,
                    "instruction",
                    "No code can make it false",
                    UseCase.CONFIRM,
                    Map.of("instruction", true)));
  }

  private Optional<Answer> removal() {
    Finding finding = item.finding();
    boolean isAboutIt =
        finding == null
            || finding.remedies().contains(Remedy.RETIRE)
            || item.verdict().filter(verdict -> verdict.missing().isEmpty()).isPresent();
    return item.passage()
        .filter(entry -> isAboutIt && subject.file().format() != Format.CHECKPOINT)
        .map(
            entry -> {
              List<String> nested = new Removal(subject.file(), entry).children();
              Answer plain =
                  on(
                      entry,
                      "remove",
                      "Remove",
                      UseCase.REMOVE,
                      Map.of("children", !nested.isEmpty()));
              return new Answer(
                  plain.kind(), plain.title(), plain.command(), plain.options(), nested);
            });
  }

  private Answer on(
      Entry entry, String kind, String title, UseCase useCase, Map<String, Object> more) {
    var options = new LinkedHashMap<String, Object>(more);
    options.put("entry", subject.file().address(entry));
    options.put("expect", entry.safeText());
    return new Answer(kind, title, useCase.id(), options, List.of());
  }

  private Answer edit(String kind, Fix fix) {
    ActionEdits edits = ActionEdits.of(subject.file(), fix.edits());
    return new Answer(
        kind,
        Secrets.mask(fix.title()),
        Commands.EDIT,
        Map.of(
            "file",
            subject.file().path(),
            "textHash",
            requireNonNull(edits.textHash()),
            "edits",
            edits.edits()),
        List.of());
  }
}
