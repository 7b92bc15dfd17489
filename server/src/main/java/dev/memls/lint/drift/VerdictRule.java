package dev.memls.lint.drift;

import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.lint.Dependency;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Remedy;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A rule that reports some of the verdicts on code that has drifted. */
public abstract class VerdictRule extends Rule {
  private final Claim.Kind kind;

  /** Citations of lines and names go with the kind {@code PATH}. */
  VerdictRule(String id, Claim.Kind kind, String documentation) {
    this(id, Severity.WARNING, kind, documentation);
  }

  VerdictRule(String id, Severity severity, Claim.Kind kind, String documentation) {
    super(id, severity, documentation);
    this.kind = kind;
  }

  /** Whether a verdict is of this rule's kind, whatever its status. */
  public final boolean judges(Verdict verdict) {
    return verdict.kind().orElse(Claim.Kind.PATH) == kind;
  }

  @Override
  protected boolean appliesTo(Format format) {
    return format.isJudged();
  }

  boolean reports(Status status) {
    return status.isDrift();
  }

  /** What to do about it, as a sentence after a space. */
  String advice(Verdict verdict) {
    return "";
  }

  Severity severity(Verdict verdict) {
    return verdict.isSure() ? severity() : Severity.INFO;
  }

  @Override
  protected final void checkProject(Subject subject, List<Finding> found) {
    for (Verdict verdict : subject.verdicts()) {
      if (judges(verdict) && reports(verdict.status()) && !repeatsGoneFile(subject, verdict)) {
        found.add(
            at(verdict.span(), verdict.reason() + advice(verdict), (same, span) -> fixes(verdict))
                .as(severity(verdict))
                .dependingOn(List.of(new Dependency.OnVerdict(verdict)))
                .relatedTo(placesNow(verdict))
                .settledBy(remedies(verdict)));
      }
    }
  }

  /** The ranges of {@code a.ts:4,9} are two citations, but their file is gone only once. */
  private static boolean repeatsGoneFile(Subject subject, Verdict verdict) {
    return verdict.status() == Status.MISSING
        && verdict.isCitation()
        && verdict.cited().citation().isLaterRange()
        && !subject.snapshot().exists(verdict.cited().path());
  }

  private static List<Fix> fixes(Verdict verdict) {
    var fixes = new ArrayList<Fix>();
    boolean isClaim = verdict.kind().isPresent();
    if (isClaim || verdict.status() == Status.MOVED) {
      String verb =
          verdict.isCitation()
              ? "Update the citation to "
              : verdict.missing().isEmpty() ? "Change to " : "Add ";
      verdict
          .update()
          .ifPresent(
              update -> fixes.add(new Fix(verb + update.to(), update.edits(), update.safe())));
    }
    if (verdict.status().needsReview() && !verdict.confirmation().isEmpty()) {
      String what = isClaim ? "confirm " + verdict.text() : "pin the code as it is now";
      fixes.add(new Fix("Still true: " + what, verdict.confirmation(), false));
    }
    return fixes;
  }

  private static List<RelatedPlace> placesNow(Verdict verdict) {
    String note = verdict.candidates().isEmpty() ? "The code as it is now" : "One of the places";
    return verdict.places().stream()
        .flatMap(
            place ->
                place
                    .lines()
                    .map(lines -> new RelatedPlace(place.path(), lines.first(), note))
                    .stream())
        .toList();
  }

  private static List<Remedy> remedies(Verdict verdict) {
    var remedies = new ArrayList<Remedy>();
    if (verdict.status().needsReview() && verdict.hasBaseline()) {
      remedies.add(Remedy.REVIEW);
    }
    if (verdict.status().needsReview()
        && verdict.canConfirm()
        && verdict.confirmation().isEmpty()) {
      remedies.add(Remedy.CONFIRM);
    }
    if (verdict.status().needsReview()
        && verdict.entry().isFact()
        && verdict.missing().isEmpty()
        && verdict.file().format() != Format.CHECKPOINT) {
      remedies.add(Remedy.RETIRE);
    }
    return remedies;
  }
}
