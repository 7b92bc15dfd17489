package dev.memls.command.check;

import static java.util.Objects.requireNonNullElse;

import dev.memls.audit.Bearing;
import dev.memls.audit.ChangedWords;
import dev.memls.audit.Standing;
import dev.memls.audit.Suspect;
import dev.memls.claim.Status;
import dev.memls.code.CurrentCode;
import dev.memls.git.LineDiff;
import dev.memls.git.Repo;
import dev.memls.lint.Dependency;
import dev.memls.lint.Finding;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Subject;
import dev.memls.memo.Lazy;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.verdict.Judge;
import dev.memls.verdict.TouchedCode;
import dev.memls.verdict.Verdict;
import dev.memls.verdict.Verdicts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a branch touched, with uncommitted work, so that a pull request answers only for its own
 * drift.
 */
public final class BranchScope {
  private final CurrentCode code;
  private final Disk disk;
  private final Repo repo;
  private final String base;
  private final TouchedCode change;
  private final Set<String> touched;
  private final Map<Subject, Subject> narrowed = new HashMap<>();
  private final Lazy<ChangedWords> words;
  private final boolean pathsCameOrWent;
  private final Map<MemoryFile, List<LineDiff.Hunk>> hunks = new HashMap<>();

  private BranchScope(Snapshot snapshot, Judge judge, Repo repo, String base) {
    this.code = judge.code(snapshot);
    this.disk = snapshot.disk();
    this.repo = repo;
    this.base = base;
    this.change = new TouchedCode(code, base);
    this.touched = change.paths();
    this.words = new Lazy<>(() -> ChangedWords.of(code, change));
    this.pathsCameOrWent =
        touched.stream()
            .anyMatch(path -> !snapshot.disk().exists(path) || repo.blobAt(base, path).isEmpty());
  }

  public static Optional<BranchScope> of(
      Snapshot snapshot, Judge judge, @Nullable String revision) {
    if (revision == null) {
      return Optional.empty();
    }
    Repo repo = snapshot.requireRepo("--since");
    String head =
        snapshot
            .disk()
            .head()
            .orElseThrow(
                () -> Failure.cannot("--since needs a commit, and this repository has none yet."));
    // "main...HEAD" is how git says the same.
    String start = revision.replaceFirst("\\.{2,3}(?:HEAD)?$", "");
    if (start.contains("..")) {
      throw Failure.cannot(
          "--since takes one revision and no range. It compares with the working tree.");
    }
    String other =
        repo.resolve(start)
            .orElseThrow(
                () ->
                    Failure.cannot(
                        "--since: git knows no revision \"%s\" here. A shallow clone may not have fetched it."
                            .formatted(start)));
    return Optional.of(
        new BranchScope(snapshot, judge, repo, repo.mergeBase(head, other).orElse(other)));
  }

  /** The passages of a file that the branch probably bears on, and has not itself edited. */
  public List<Suspect> bearsOn(Subject whole, List<Finding> findings) {
    List<Standing> all = Standing.in(narrow(whole), findings);
    return new Bearing(whole, all, change, words.get())
        .suspects().stream()
            .filter(
                one -> !one.standing().doubts().isEmpty() || !isEdited(whole.file(), one.span()))
            .toList();
  }

  /** The same file, of which only what the branch may have ended is judged. */
  public Subject narrow(Subject subject) {
    return narrowed.computeIfAbsent(
        subject, whole -> whole.within(new Verdicts.Scope(change, this::isEdited)));
  }

  /** Whether the branch touched the finding's entry, or anything that the finding depends on. */
  public boolean covers(MemoryFile file, Finding finding) {
    Span span =
        file.passageAt(finding.span().start())
            .map(entry -> entry.partAt(finding.span().start()).span())
            .orElse(finding.span());
    return isEdited(file, span) || finding.dependencies().stream().anyMatch(this::isTouched);
  }

  /** Whether it touched another file on which the finding depends, such as the settings. */
  boolean causedFromOutside(MemoryFile file, Finding finding) {
    return finding.dependencies().stream()
        .filter(on -> !on.equals(new Dependency.OnPath(file.path())))
        .anyMatch(this::isTouched);
  }

  /**
   * What a file may have been before: its text at the base or on a branch that is being merged, and
   * that of any Markdown which is gone, and so may have been renamed to it.
   */
  Stream<String> earlierTexts(MemoryFile file) {
    Stream<Optional<String>> same =
        Stream.concat(Stream.of(base), repo.mergeHeads().stream())
            .map(commit -> textAt(commit, realPath(file)));
    Stream<Optional<String>> renamed =
        touched.stream()
            .filter(path -> repo.blobAt(base, realPath(file)).isEmpty())
            .filter(path -> PathText.isMarkdown(path) && !isRegularFile(path))
            .map(path -> textAt(base, path));
    return Stream.concat(same, renamed).flatMap(Optional::stream);
  }

  private boolean isRegularFile(String path) {
    return disk.exists(path) && !disk.workTree().isLink(path);
  }

  /** Whether the branch touched a verdict's passage, or brought the verdict about. */
  public boolean covers(Verdict verdict) {
    return isEdited(verdict.file(), verdict.entry().span()) || verdict.isCausedBy(change);
  }

  /**
   * The line of code at which the branch brought a finding about, if a diff of the branch has one.
   */
  Optional<RelatedPlace> cause(Finding finding) {
    Stream<RelatedPlace> cited =
        finding.dependencies().stream()
            .filter(Dependency.OnVerdict.class::isInstance)
            .map(on -> ((Dependency.OnVerdict) on).verdict())
            .flatMap(BranchScope::changedPlaces);
    return Stream.concat(cited, finding.related().stream())
        .filter(place -> touched.contains(place.path()) && !PathText.isMarkdown(place.path()))
        .flatMap(place -> changedLine(place).stream())
        .findFirst();
  }

  private static Stream<RelatedPlace> changedPlaces(Verdict anchor) {
    Stream<RelatedPlace> parts =
        anchor.changes().stream()
            .map(part -> requireNonNullElse(part.after(), part.before()))
            .map(text -> new RelatedPlace(text.path(), text.hull().first(), ""));
    return anchor.citesCode() && anchor.status().needsReview()
        ? Stream.concat(
            parts,
            Stream.of(
                new RelatedPlace(
                    anchor.isCitation() ? anchor.cited().path() : anchor.path(), 1, "")))
        : Stream.empty();
  }

  private Optional<RelatedPlace> changedLine(RelatedPlace from) {
    return code.source(from.path())
        .filter(now -> now.lineCount() > 0)
        .map(
            now -> {
              List<LineDiff.Hunk> changed =
                  LineDiff.hunks(
                      code.at(base, from.path())
                          .map(then -> then.content().lines().toList())
                          .orElse(List.of()),
                      now.content().lines().toList());
              int line =
                  changed.stream()
                      .filter(hunk -> hunk.newEnd() >= from.startLine())
                      .findFirst()
                      .map(hunk -> Math.max(hunk.newStart() + 1, from.startLine()))
                      .orElse(from.startLine());
              return new RelatedPlace(from.path(), Math.min(line, now.lineCount()), "The change");
            });
  }

  /** Citations of a touched file for which memls has no text to compare. */
  Stream<Verdict> mentions(Subject subject) {
    return subject.verdicts().stream()
        .filter(Verdict::isCitation)
        .filter(
            anchor ->
                (anchor.onlyExists() || anchor.status() == Status.UNVERIFIED)
                    && touched.contains(anchor.cited().path())
                    && !isEdited(subject.file(), anchor.entry().span()));
  }

  private boolean isTouched(Dependency dependency) {
    if (dependency instanceof Dependency.OnVerdict on) {
      return on.verdict().isCausedBy(change);
    }
    if (dependency instanceof Dependency.OnPath on) {
      return change.has(on.path());
    }
    return dependency instanceof Dependency.OnLines on
        ? isEdited(on.file(), on.span())
        : pathsCameOrWent;
  }

  public boolean isEdited(MemoryFile file, Span span) {
    int first = file.text().lineOf(span.start());
    int last = file.text().lineOf(span.end());
    return (touched.contains(file.path()) || touched.contains(realPath(file)))
        && hunks.computeIfAbsent(file, this::diff).stream()
            .anyMatch(hunk -> hunk.newStart() <= last && first < hunk.newEnd());
  }

  /** A link that the branch made or changed brings all its lines. */
  private List<LineDiff.Hunk> diff(MemoryFile file) {
    String path = touched.contains(file.path()) ? file.path() : realPath(file);
    return LineDiff.hunks(
        textAt(base, path).orElse("").lines().toList(), file.text().content().lines().toList());
  }

  /** Git keeps the text of a linked file under the path that the link leads to. */
  private String realPath(MemoryFile file) {
    return disk.workTree().isBehindLink(file.path())
        ? disk.behindLinks(file.path()).orElse(file.path())
        : file.path();
  }

  private Optional<String> textAt(String commit, String path) {
    return repo.blobAt(commit, path).flatMap(blob -> repo.text(blob, Limits.MEMORY_FILE_BYTES));
  }
}
