package dev.memls.command.write;

import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.claim.citation.Terms;
import dev.memls.code.Excerpt;
import dev.memls.code.compare.Constants;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.lint.consistency.Disagreements;
import dev.memls.memory.Entry;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a writer should know of an entry, but is no reason to refuse it. */
final class WriteNotices {
  private WriteNotices() {}

  private static Stream<Verdict> anchors(Engine engine, Change change, LocatedEntry found) {
    Subject subject = engine.againstCode(change.base(), found.file());
    return found.entries().stream().flatMap(entry -> subject.citationsOf(entry).stream());
  }

  /** Says so if an entry that was just written gives a number that its code does not have. */
  static void ofNewPins(Engine engine, Change change, LocatedEntry found) {
    List<Excerpt> code =
        anchors(engine, change, found).flatMap(anchor -> anchor.excerpt().stream()).toList();
    if (found.entry() != null && !code.isEmpty()) {
      ofMismatch(change, found.entry(), code, List.of());
    }
  }

  /** {@code lost} are terms that the code is known to have had. */
  static void ofMismatch(Change change, Entry entry, List<Excerpt> code, List<String> lost) {
    String text = code.stream().map(Constants::with).collect(joining("\n"));
    Terms terms = Terms.of(entry);
    List<String> absent =
        Stream.concat(lost.stream(), terms.numbersNotIn(text).stream()).distinct().toList();
    if (!absent.isEmpty()) {
      List<String> there =
          terms.otherNumbersIn(
              code.stream().flatMap(part -> part.shown().stream()).collect(joining("\n")));
      change.notice(
          Secrets.mask(
              "The fact says %s, and the code that it is pinned to does not%s. Check it."
                  .formatted(
                      Words.list(absent, 3),
                      there.isEmpty() || terms.numbersNotIn(text).isEmpty()
                          ? ""
                          : ": it has " + Words.list(there, 3))));
    }
  }

  /** Says so if an entry that was just written names something that the code does not have. */
  static void ofGone(Engine engine, Change change, LocatedEntry found) {
    Subject subject = engine.againstCode(change.base(), found.file());
    found.entries().stream()
        .flatMap(
            entry ->
                subject
                    .judge()
                    .in(subject.snapshot())
                    .apartFromLists(subject.file(), entry)
                    .stream())
        .filter(
            verdict ->
                verdict.kind().isPresent()
                    && verdict.status().isDrift()
                    && verdict.missing().isEmpty())
        .map(Verdict::reason)
        .distinct()
        .forEach(reason -> change.notice(Secrets.mask(reason) + " Check the fact."));
  }

  static void ofDoubt(Engine engine, Change change, LocatedEntry found) {
    if (anchors(engine, change, found).anyMatch(anchor -> anchor.status().needsReview())) {
      change.notice(
          "The entry is still in doubt, since its code changed. If it holds now, run \"memls confirm %s\"; \"update --confirm\" does both."
              .formatted(found.handle()));
    }
  }

  static void ofDisagreement(Change change, LocatedEntry added) {
    Function<String, Stream<Entry>> onSubject =
        subject ->
            FactIndex.bySubjects(change, added.file())
                .find(added.file(), Set.of(subject), (shared, own) -> 1);
    Stream.ofNullable(added.entry())
        .flatMap(
            entry -> Disagreements.withAdded(change.now(), added.file(), entry, onSubject).stream())
        .forEach(
            other ->
                change.notice(
                    "This disagrees with %s (entry %s): %s Update or remove one of them."
                        .formatted(
                            other.file().address(other.entry()),
                            other.file().handle(other.entry()),
                            other.entry().safeText())));
  }
}
