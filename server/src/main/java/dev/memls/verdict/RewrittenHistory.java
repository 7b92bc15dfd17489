package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.PartialMatch;
import dev.memls.claim.citation.Terms;
import dev.memls.code.CitedText;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.compare.Constants;
import dev.memls.git.Commit;
import dev.memls.memory.Target;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A squash or a rebase gives a citation a new commit, whose code may be newer than the fact. This
 * looks for signs of that, and for the text that the fact was really written against.
 *
 * @param origin the commit that has the citation first
 * @param text what it cites there
 */
record RewrittenHistory(CurrentCode code, CitationInFile cited, Commit origin, Excerpt text) {
  private static final int VERSIONS = 10;

  /** How many commits a rebase is taken to have put before a fact. */
  private static final int COMMITS = 300;

  private static final Pattern SQUASH = Pattern.compile("(?i)^squash|\\(#\\d++\\)$");

  /**
   * The older text, if the fact has terms that only it has, or is dated before the change that
   * ended it.
   */
  Optional<Baseline> earlierText() {
    Terms terms = Terms.of(cited.entry());
    boolean rebased = origin.written().isBefore(origin.time());
    Optional<String> parent = code.repo().parents(origin.id()).stream().findFirst();
    Stream<String> older =
        rebased || !terms.numbersNotIn(Constants.with(text)).isEmpty()
            ? changesUpToOrigin().map(Step::parent)
            : Stream.empty();
    return Stream.concat(parent.stream(), older)
        .flatMap(commit -> at(commit).map(then -> Baseline.of(then, commit)).stream())
        .filter(then -> fitsBetter(terms, requireNonNull(then.text())))
        .findFirst()
        .or(() -> rebased ? whenWritten() : Optional.empty());
  }

  private record Step(String commit, String parent) {}

  private Optional<Step> stepFrom(String commit) {
    return code.repo().parents(commit).stream().findFirst().map(parent -> new Step(commit, parent));
  }

  /**
   * The commits that changed the file, newest first. It starts at the origin, however far back that
   * is.
   */
  private Stream<Step> changesUpToOrigin() {
    return Stream.iterate(
            stepFrom(origin.id()), Optional::isPresent, step -> stepFrom(step.orElseThrow().parent))
        .map(Optional::orElseThrow)
        .limit(COMMITS)
        .takeWhile(step -> code.repo().blobAt(step.parent, text.path()).isPresent())
        .filter(
            step ->
                !code.repo()
                    .blobAt(step.commit, text.path())
                    .equals(code.repo().blobAt(step.parent, text.path())))
        .limit(VERSIONS);
  }

  private boolean fitsBetter(Terms terms, Excerpt then) {
    String older = Constants.with(then);
    String newer = Constants.with(text);
    return !terms.lost(older, newer).isEmpty()
        && terms.lost(newer, older).isEmpty()
        && cited.wording().saysGone().isEmpty();
  }

  /** Changes that were written after the fact, and that a rebase put before it. */
  private Optional<Baseline> whenWritten() {
    return changesUpToOrigin()
        .filter(change -> !change.commit().equals(origin.id()))
        .takeWhile(
            change ->
                code.repo()
                    .commit(change.commit())
                    .filter(commit -> commit.written().isAfter(origin.written()))
                    .isPresent())
        .reduce((newer, older) -> older)
        .map(Step::parent)
        .flatMap(commit -> at(commit).map(then -> Baseline.of(then, commit)));
  }

  /** Whether the commit may have brought the fact and a later change to its code at once. */
  boolean mayHideChange() {
    Terms terms = Terms.of(cited.entry());
    String newer = Constants.with(text);
    Optional<Excerpt> replaced =
        code.repo().parents(origin.id()).stream().findFirst().flatMap(this::at);
    return (SQUASH.matcher(origin.subject()).find() && !terms.numbersNotIn(newer).isEmpty())
        || replaced.filter(then -> terms.lost(newer, Constants.with(then)).isEmpty()).isPresent();
  }

  /** The text in an older version of the file, if it was another. */
  private Optional<Excerpt> at(String commit) {
    return code.at(commit, text.path())
        .filter(version -> version.find(text.bare()).isEmpty())
        .flatMap(
            version ->
                cited.citation().target() instanceof Target.Name
                    ? CitedText.only(version, cited.citation().target())
                    : PartialMatch.byDiff(text, version));
  }
}
