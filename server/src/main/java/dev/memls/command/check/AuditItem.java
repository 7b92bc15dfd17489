package dev.memls.command.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.audit.LikelyEvidence;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.audit.Suspect;
import dev.memls.code.CodePlace;
import dev.memls.command.Seen;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A passage with all that it takes to judge it.
 *
 * @param endLine with {@code --since}, that of the list that it is an item of
 * @param under the headings and parents that it stands under
 * @param evidence as recorded, or else the code that it seems to be about
 * @param shown a diff of what changed, or else the start of that code
 * @param seen the token by which a confirmation vouches for just the code that is shown here
 */
public record AuditItem(
    String handle,
    String file,
    int line,
    int endLine,
    String text,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> under,
    State state,
    List<String> reasons,
    List<String> evidence,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String shown,
    String seen) {
  private static final int TEXT_CHARS = 1500;
  private static final int CONTEXT_CHARS = 50;
  private static final int LINE_CHARS = 140;
  private static final int EXCERPT_LINES = 4;
  private static final int DIFF_LINES = 24;
  private static final int MOST_ENTRIES = 25;

  static AuditItem of(Subject subject, Suspect suspect, LikelyEvidence likely) {
    Standing standing = suspect.standing();
    MemoryFile file = standing.file();
    Entry entry = standing.entry();
    List<CodePlace> places = likely.of(entry);
    List<Verdict> doubts =
        standing.doubts().stream().filter(one -> one.status().needsReview()).toList();
    String diff =
        doubts.stream()
            .flatMap(one -> one.changes().stream())
            .map(part -> Review.hunks(part, DIFF_LINES))
            .collect(joining());
    return new AuditItem(
        file.handle(entry),
        file.path(),
        file.line(suspect.span()),
        file.text().lineOf(suspect.span().end()) + 1,
        Words.shorten(
            entry.shape() == Entry.Shape.CODE
                ? file.document().masked(entry.span())
                : entry.safeText(),
            TEXT_CHARS),
        file.qualifiers(entry).stream()
            .map(above -> Words.shorten(above.safeText(), CONTEXT_CHARS))
            .toList(),
        standing.state(),
        suspect.reasons().stream().map(Secrets::mask).toList(),
        places.stream().map(likely::cite).map(Secrets::mask).toList(),
        diff.isEmpty()
            ? places.stream().findFirst().map(place -> excerpt(subject, place)).orElse("")
            : diff,
        doubts.isEmpty() ? Seen.ofState(likely.state(places)) : Seen.of(doubts));
  }

  private static String excerpt(Subject subject, CodePlace place) {
    if (subject.snapshot().disk().workTree().isIgnored(place.path(), false)) {
      return "";
    } else if (place.excerpt() == null) {
      return Secrets.mask(Words.list(subject.code().entriesOf(place.path()), MOST_ENTRIES));
    }
    return place.excerpt().shown().stream()
        .limit(EXCERPT_LINES)
        .map(line -> Words.shorten(line, LINE_CHARS))
        .collect(joining("\n"))
        .stripIndent();
  }

  String describe(UnaryOperator<String> place) {
    return "%s  %s  %s:%s%s%s\n"
            .formatted(
                handle,
                state,
                place.apply(file),
                new Target.Lines(line, endLine),
                state == State.REOPENED ? "  seen " + seen : "",
                under.isEmpty() ? "" : "  " + String.join(" > ", under))
        + text.indent(2)
        + (reasons.isEmpty() ? "" : "  Why: " + String.join(" ", reasons) + "\n")
        + (evidence.isEmpty()
            ? ""
            : "  See: "
                + evidence.stream()
                    .map(
                        cited ->
                            place.apply(cited).replaceFirst("/$", "")
                                + (cited.endsWith("/") ? "/" : ""))
                    .collect(joining(" "))
                + "\n")
        + shown.indent(4);
  }
}
