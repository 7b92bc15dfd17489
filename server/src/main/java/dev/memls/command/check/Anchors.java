package dev.memls.command.check;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.claim.Claim;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.Excerpt;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Seen;
import dev.memls.engine.Engine;
import dev.memls.git.Commit;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.verdict.Verdict;
import dev.memls.wording.Excuse;
import java.util.List;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists citations with their status. */
public final class Anchors {
  /** Options of {@code anchors}. */
  public record Options(
      @Option(value = Option.PATHS, label = "PATH", positional = true, kind = Option.Kind.PATH)
          List<String> paths,
      @Option("Show how changed code differs from its baseline.") boolean diff,
      @Option(
              "List claims too: the names, commands, versions and paths that prose states without citing.")
          boolean claims) {}

  /** A place in the code. A file or folder has no lines. */
  public record Place(String path, @Nullable Integer startLine, @Nullable Integer endLine) {
    static Place of(CodePlace found) {
      return new Place(
          found.path(),
          found.lines().map(Target.Lines::first).orElse(null),
          found.lines().map(Target.Lines::last).orElse(null));
    }

    String describe() {
      return startLine == null || endLine == null
          ? path
          : path + ":" + new Target.Lines(startLine, endLine);
    }
  }

  /**
   * One citation or claim.
   *
   * @param text the citation as written
   * @param claim for a claim, its kind
   * @param fact the text of its entry
   * @param seen for one in doubt, the token that {@code confirm} takes
   * @param excuse for a stale claim that is not reported, the wording that excuses it
   * @param before with {@code diff}, the baseline; {@code after} is the code now
   */
  public record Item(
      String file,
      int line,
      int column,
      String text,
      Status status,
      @Nullable Place now,
      String fact,
      @Nullable String note,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Place> candidates,
      @Nullable String commit,
      @Nullable String diff,
      @Nullable String before,
      @Nullable String after,
      Claim.@Nullable Kind claim,
      String handle,
      @Nullable Doubt doubt,
      @Nullable String seen,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean reformatted,
      @Nullable String excuse) {
    static Item of(Verdict verdict, boolean withDiff) {
      MemoryFile file = verdict.file();
      // Finding the commits of cited lines takes time, and a claim has its commit already.
      boolean detailed = verdict.kind().isPresent() || (withDiff && verdict.status().needsReview());
      List<Verdict.Change> changes =
          withDiff && verdict.status().needsReview() ? verdict.changes() : List.of();
      boolean shown =
          withDiff
              && verdict.kind().isEmpty()
              && verdict.status().needsReview()
              && verdict.mayShow();
      return new Item(
          file.path(),
          file.line(verdict.span()),
          file.text().columnOf(verdict.span().start()) + 1,
          verdict.text(),
          verdict.status(),
          verdict.now().map(Place::of).orElse(null),
          verdict.statement(),
          verdict.note().isEmpty() ? null : Secrets.mask(verdict.note()),
          verdict.candidates().stream().map(Place::of).toList(),
          detailed
              ? verdict.commits().stream().findFirst().map(Commit::describe).orElse(null)
              : null,
          shown ? verdict.diff().orElse(null) : null,
          code(changes.stream().map(Verdict.Change::before)),
          shown
              ? code(
                  changes.isEmpty()
                      ? verdict.excerpt().stream()
                      : changes.stream().flatMap(part -> Stream.ofNullable(part.after())))
              : null,
          verdict.isCitation() ? null : verdict.kind().orElse(null),
          file.handle(verdict.entry()),
          verdict.doubt().orElse(null),
          (detailed || verdict.evidence().isPresent()) && verdict.status().needsReview()
              ? Seen.of(List.of(verdict))
              : null,
          verdict.isReformatted(),
          verdict.excuse().map(Excuse::describe).orElse(null));
    }

    private static @Nullable String code(Stream<Excerpt> parts) {
      return parts
          .map(lines -> String.join("\n", lines.shown()) + "\n")
          .reduce((first, next) -> first + "\n" + next)
          .orElse(null);
    }

    /** The citation and its status, on one line. */
    public String headline(UnaryOperator<String> place) {
      return "%s:%s: %s %s".formatted(place.apply(file), line, status, text)
          + (now != null && (status.isDrift() || claim != null) ? " -> " + now.describe() : "")
          + (commit == null || (note != null && note.contains(commit)) ? "" : ", in " + commit)
          + (note == null ? "" : ". " + note);
    }

    String describe(UnaryOperator<String> place) {
      return headline(place)
          + " (entry "
          + handle
          + ")"
          + candidates.stream().map(candidate -> "\n    " + candidate.describe()).collect(joining())
          + (diff == null ? "" : "\n" + diff.indent(4).stripTrailing());
    }
  }

  /** Every citation, in file order. */
  public record Listing(List<Item> anchors) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      String counts =
          anchors.stream()
              .collect(groupingBy(Item::status, TreeMap::new, Collectors.counting()))
              .entrySet()
              .stream()
              .map(count -> count.getValue() + " " + count.getKey())
              .collect(joining(", "));
      return anchors.isEmpty()
          ? "No citations."
          : anchors.stream().map(item -> item.describe(place) + "\n").collect(joining())
              + counts
              + ".";
    }
  }

  private Anchors() {}

  public static Listing run(Engine engine, Options options) {
    Snapshot snapshot = engine.snapshot();
    return new Listing(
        Arguments.files(snapshot, options.paths).stream()
            .map(file -> engine.subject(snapshot, file))
            .flatMap(subject -> items(subject, options))
            .toList());
  }

  private static Stream<Item> items(Subject subject, Options options) {
    return (options.claims
            ? subject.judge().in(subject.snapshot()).all(subject.file())
            : Stream.concat(subject.citations().stream(), subject.evidence()).toList())
        .stream()
            .sorted(comparingInt(verdict -> verdict.span().start()))
            .map(verdict -> Item.of(verdict, options.diff));
  }
}
