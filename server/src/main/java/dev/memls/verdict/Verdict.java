package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.Claim;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.git.Commit;
import dev.memls.git.LineDiff;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.wording.Excuse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of the code that some text of a passage rests on, be that text a citation or plain
 * prose. It is all that rules, reviews, hovers and hooks read.
 */
public abstract sealed class Verdict permits CitationVerdict, ClaimVerdict, EvidenceVerdict {
  final CurrentCode code;
  private final MemoryFile file;
  private final Entry entry;
  private final Span span;
  private final @Nullable Cited cited;

  /** One part of the code then and now. It is gone if {@code after} is null. */
  public record Change(Excerpt before, @Nullable Excerpt after) {
    public List<String> shownAfter() {
      return after == null ? List.of() : after.shown();
    }
  }

  /** Edits that bring the text up to date. {@code safe} ones cannot change what it means. */
  public record Update(String to, List<Edit> edits, boolean safe) {}

  Verdict(CurrentCode code, MemoryFile file, Entry entry, Span span, @Nullable Cited cited) {
    this.code = code;
    this.file = file;
    this.entry = entry.partAt(span.start());
    this.span = span;
    this.cited = cited;
  }

  public MemoryFile file() {
    return file;
  }

  /** Its passage, which in a tree or a shell block is one line. */
  public Entry entry() {
    return entry;
  }

  public Span span() {
    return span;
  }

  /** As it is written, with secrets masked. */
  public String text() {
    return file.document().masked(span);
  }

  /** What its passage says, on one line and with secrets masked. */
  public String statement() {
    return entry.safeText();
  }

  public boolean isCitation() {
    return cited != null;
  }

  /** By a citation in the passage, or by its evidence in the ledger. */
  public boolean citesCode() {
    return isCitation() || evidence().isPresent();
  }

  /** The citation and the path that it means. It fails for a claim in plain prose. */
  public Cited cited() {
    return requireNonNull(cited);
  }

  /** The kind of claim, which for a whole file or folder is a path. Empty for lines and names. */
  public abstract Optional<Claim.Kind> kind();

  public abstract Status status();

  /** Where its code is now, likeliest first. */
  public abstract List<CodePlace> places();

  /** Its places, if there are several that it may mean. */
  public List<CodePlace> candidates() {
    return places().size() > 1 ? places() : List.of();
  }

  public Optional<CodePlace> now() {
    return places().stream().findFirst();
  }

  /** The path of a citation's code now or, if that is gone, the cited one. */
  public String path() {
    return now().map(CodePlace::path).orElseGet(() -> cited().path());
  }

  /** The lines that it rests on now. */
  public Optional<Excerpt> excerpt() {
    return now().map(CodePlace::excerpt);
  }

  /** Whether it rests on these lines of a file or, given null, on any part of a file or folder. */
  public abstract boolean restsOn(String path, Target.@Nullable Lines lines);

  /** A sentence on why it has its status, where that alone does not tell. It asks no history. */
  public abstract String note();

  /** One or two sentences on what became of code that drifted, and in which commit. */
  public abstract String reason();

  /** The commits that changed its code, the one that bears most on the passage first. */
  public abstract List<Commit> commits();

  /** Empty unless it needs review. */
  public abstract Optional<Doubt> doubt();

  /** False if its kind of proof is wrong too often for a warning. */
  public boolean isSure() {
    return true;
  }

  /** Of a list, the members that its set has gained. */
  public List<String> missing() {
    return List.of();
  }

  /** Why it could not be judged, if so. */
  public abstract Optional<String> whyUnchecked();

  /** The wording that excuses it from being true now, if it is not. */
  public Optional<Excuse> excuse() {
    return Optional.empty();
  }

  /** How to follow code that moved, or write what took its place. */
  public abstract Optional<Update> update();

  /** What the ledger has, if this is the verdict on that. */
  public Optional<Evidence> evidence() {
    return Optional.empty();
  }

  /** The same as a confirmation would record it now. Empty if the code is gone. */
  public Optional<Evidence> evidenceNow() {
    return Optional.empty();
  }

  /**
   * For a stale claim in prose, the word by which the ledger says that it is meant as it stands.
   */
  public Optional<String> acceptance() {
    return Optional.empty();
  }

  /** Whether anyone can vouch for it as it is, be that recorded in the ledger or in its file. */
  public boolean canConfirm() {
    return acceptance().isPresent() || !confirmation().isEmpty();
  }

  /** Edits to its own file that record that the passage holds for the code as it is now. */
  public abstract List<Edit> confirmation();

  /**
   * The code as a confirmation would vouch for it. It stays the same while that code only moves.
   */
  public abstract String state();

  /** Whether a change since a commit brought this verdict about. */
  public abstract boolean isCausedBy(TouchedCode change);

  /** The old text against the new, as far as it can be had and may be shown. */
  public List<Change> changes() {
    return List.of();
  }

  /** The same as a diff, with secrets masked. */
  public Optional<String> diff() {
    return changes().stream()
        .map(part -> LineDiff.marked(part.before.shown(), part.shownAfter()))
        .reduce(String::concat);
  }

  /** The words of the passage that its code had, and has no longer. */
  public List<String> lostTerms() {
    return List.of();
  }

  /** Whether it was compared with the text that it was written against, or with its pin. */
  public boolean hasBaseline() {
    return false;
  }

  /** The newest commit that is known to have had that text. */
  public Optional<String> baselineCommit() {
    return Optional.empty();
  }

  /** Whether it is current merely because the thing is there, with no text compared. */
  public boolean onlyExists() {
    return status() == Status.CURRENT && !hasBaseline();
  }

  /** Whether it counts as moved because only its formatting changed. */
  public boolean isReformatted() {
    return false;
  }

  /** Whether pinning it would record text that nobody has reason to doubt. */
  public boolean canPin() {
    return false;
  }

  /** Edits for when the cited file, or the memory file and with it the base, gets a new path. */
  public List<Edit> renamed(String newPath, String newBase) {
    Citation citation = cited().citation();
    return citation.rewrite(cited().spell(newPath, newBase), citation.target(), pinToKeep());
  }

  @Nullable String pinToKeep() {
    return cited().citation().pin();
  }

  /** Whether its code may be displayed. What git ignores is often a file of secrets. */
  public boolean mayShow() {
    return Stream.concat(
            Stream.ofNullable(cited).map(Cited::path), now().map(CodePlace::path).stream())
        .flatMap(path -> Stream.concat(Stream.of(path), code.disk().behindLinks(path).stream()))
        .noneMatch(
            path -> PathText.leavesRoot(path) || code.disk().workTree().isIgnored(path, false));
  }
}
