package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Change;
import dev.memls.claim.Claim;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.claim.citation.Assessment;
import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.ChangingCommits;
import dev.memls.claim.citation.Drift;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.compare.Constants;
import dev.memls.command.write.Update;
import dev.memls.git.Commit;
import dev.memls.history.Ending;
import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.text.Edit;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on cited lines, or on a cited declaration or section. */
final class CitationVerdict extends Verdict {
  private final Drift drift;
  private final Lazy<Assessment> assessment;

  CitationVerdict(CurrentCode code, MemoryFile file, Entry entry, Cited cited, Drift drift) {
    this(code, file, entry, cited.citation().span(), cited, drift);
  }

  CitationVerdict(
      CurrentCode code, MemoryFile file, Entry entry, Span span, Cited cited, Drift drift) {
    super(code, file, entry, span, cited);
    this.drift = drift;
    this.assessment = new Lazy<>(() -> Assessment.of(entry, drift));
  }

  Drift drift() {
    return drift;
  }

  private Citation citation() {
    return cited().citation();
  }

  @Override
  public Optional<Claim.Kind> kind() {
    return Optional.empty();
  }

  @Override
  public Status status() {
    return drift.status();
  }

  @Override
  public List<CodePlace> places() {
    return drift.candidates().isEmpty() ? now().stream().toList() : drift.candidates();
  }

  @Override
  public List<CodePlace> candidates() {
    return drift.candidates();
  }

  @Override
  public Optional<CodePlace> now() {
    return Optional.ofNullable(drift.now());
  }

  @Override
  public boolean restsOn(String path, Target.@Nullable Lines lines) {
    return lines == null
        ? PathText.isWithin(path(), path) || PathText.isWithin(cited().path(), path)
        : path().equals(path)
            && excerpt()
                .filter(text -> text.ranges().stream().anyMatch(lines::overlaps))
                .isPresent();
  }

  @Override
  public String note() {
    return drift.unchecked() == null
        ? drift.note()
        : "It is not checked: " + drift.unchecked() + ".";
  }

  @Override
  public String reason() {
    if (status() == Status.MOVED) {
      return (isReformatted()
              ? "This code was only reformatted, and is at "
              : "This code moved to ")
          + now().orElseThrow().describe()
          + ".";
    }
    if (!note().isEmpty()) {
      return note() + removal().map(commit -> " " + commit.describe() + " removed it.").orElse("");
    }
    String commits = changing().describe();
    List<String> lost = lostTerms().stream().map(Markdown::code).toList();
    return (drift.changedOnlyAround()
            ? requireNonNull(drift.surroundings()).describe()
            : "This code")
        + " changed"
        + (commits.isEmpty() ? " since the memory was written" : commits)
        + (path().equals(cited().path()) ? "" : ", and is now at " + now().orElseThrow().describe())
        + "."
        + (lost.isEmpty() ? "" : " It no longer has " + Words.list(lost, 3) + ".");
  }

  private Optional<Commit> removal() {
    return Optional.of(cited().path())
        .filter(path -> status() == Status.MISSING && !code.exists(path))
        .flatMap(path -> Ending.ofPath(code, path))
        .map(Ending::commit)
        .flatMap(id -> code.repo().commit(id));
  }

  private ChangingCommits changing() {
    return ChangingCommits.of(code, citation().target(), path(), drift, assessment.get());
  }

  @Override
  public List<Commit> commits() {
    List<Commit> changing = status().needsReview() ? changing().commits() : List.of();
    return changing.isEmpty() ? removal().stream().toList() : changing;
  }

  @Override
  public Optional<Doubt> doubt() {
    return status().needsReview() ? Optional.of(assessment.get().doubt()) : Optional.empty();
  }

  /** Whether a changed line has a name or a value that the passage gives. */
  boolean touchesTerms() {
    return assessment.get().touchesTerms(drift);
  }

  @Override
  public Optional<String> whyUnchecked() {
    return Optional.ofNullable(drift.unchecked());
  }

  @Override
  public Optional<Update> update() {
    return now()
        .filter(place -> status().isDrift() && drift.candidates().isEmpty())
        .map(place -> new Update(place.describe(), repoint(place), status() == Status.MOVED));
  }

  @Override
  public List<Edit> confirmation() {
    return status() == Status.MOVED || canPin() || (status() == Status.CHANGED && hasText())
        ? repoint(now().orElseThrow())
        : List.of();
  }

  /** Edits that point the citation at the code as it is now, and pin that. */
  private List<Edit> repoint(CodePlace now) {
    Citation citation = citation();
    boolean sameName =
        citation.target() instanceof Target.Name name
            && now.excerpt() != null
            && now.excerpt().source().outline().find(name.name()).stream()
                .map(CodePlace::lines)
                .toList()
                .equals(List.of(now.lines()));
    String written =
        now.path().equals(cited().path()) || citation.form() == Citation.Form.SYMBOL
            ? citation.path()
            : cited().spell(now.path(), cited().base());
    boolean takesPin = status() != Status.MOVED || hasBaseline();
    List<Edit> edits =
        citation.rewrite(
            written,
            sameName ? citation.target() : now.target(),
            takesPin ? now.pin().orElse(null) : null);
    // No pin can say that a constant or the nesting was looked at.
    Stream<Edit> comment =
        Stream.ofNullable(drift.surroundings())
            .map(
                changed -> Ignores.edit(file().document(), span().start(), changed.confirmation()));
    return Stream.concat(edits.stream(), comment).toList();
  }

  @Override
  public String state() {
    return excerpt().map(Constants::with).orElse("\0" + cited().path());
  }

  @Override
  public boolean isCausedBy(TouchedCode change) {
    return (change.has(cited().path()) || change.has(path()))
        && (drift.unchecked() != null || new DriftSince(code, this, change.base()).isNew());
  }

  @Override
  public List<Change> changes() {
    return mayShow()
        ? drift.changes().stream().map(part -> new Change(part.before(), part.after())).toList()
        : List.of();
  }

  @Override
  public List<String> lostTerms() {
    return assessment.get().lost();
  }

  @Override
  public boolean hasBaseline() {
    return drift.baseline() != null;
  }

  @Override
  public Optional<String> baselineCommit() {
    return Optional.ofNullable(drift.baseline()).map(Baseline::commit);
  }

  @Override
  public boolean isReformatted() {
    return drift.reformatted() && status() == Status.MOVED;
  }

  @Override
  public boolean canPin() {
    return citation().pin() == null && !status().isDrift() && hasText();
  }

  private boolean hasText() {
    return excerpt().isPresent() && file().format() != Format.CHECKPOINT;
  }

  /** A rewritten citation is new to git's history, so only a pin can keep its baseline. */
  @Override
  @Nullable String pinToKeep() {
    return drift.baseline() != null ? drift.baseline().pin() : citation().pin();
  }
}
