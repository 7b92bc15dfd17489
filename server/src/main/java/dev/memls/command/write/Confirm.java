package dev.memls.command.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.change.Change;
import dev.memls.claim.Status;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Seen;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records that a person or an agent has looked at an entry's changed code, and that the fact still
 * holds.
 */
public final class Confirm {
  private static final int LONGEST_ECHO = 600;

  /** Options of {@code confirm}. */
  public record Options(
      @Option(
              value = LocatedEntry.HELP,
              label = "ENTRY",
              positional = true,
              kind = Option.Kind.ENTRY)
          @Nullable String entry,
      @Option(value = "More entries.", label = "ENTRY", positional = true, kind = Option.Kind.ENTRY)
          List<String> entries,
      @Option(LocatedEntry.EXPECT) @Nullable String expect,
      @Option(
              value = "Confirm only this citation or claim of the entry, given as it is written.",
              label = "CITATION")
          @Nullable String citation,
      @Option(value = Seen.HELP, label = "TOKEN") @Nullable String seen,
      @Option("Only follow code that moved, and vouch for nothing.") boolean movedOnly,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /**
   * The entry, how many of its citations were pinned anew, and how many stale claims were silenced.
   *
   * @param left with {@code movedOnly}, how many citations still need review
   * @param others the same for each further entry
   */
  public record Confirmed(
      String file,
      int line,
      String handle,
      String text,
      int confirmed,
      @Nullable Integer claims,
      @Nullable Integer left,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Confirmed> others)
      implements Result {

    @Override
    public String text(UnaryOperator<String> place) {
      String done =
          (confirmed == 0
                  ? ""
                  : " " + Words.count(confirmed, "citation") + " updated to the code as it is now.")
              + (claims == null
                  ? ""
                  : " "
                      + Words.count(claims, "stale claim")
                      + " confirmed, until the line or its code changes.")
              + (left == null
                  ? ""
                  : " "
                      + Words.count(left, "citation")
                      + " left for review, since the code did more than move.");
      return "%s:%s:%s\n  %s (entry %s)"
              .formatted(
                  place.apply(file),
                  line,
                  done.isEmpty() ? " its evidence is current already." : done,
                  text,
                  handle)
          + others.stream().map(other -> "\n" + other.text(place)).collect(joining());
    }
  }

  private Confirm() {}

  public static Written<Confirmed> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> plan(engine, change, options));
  }

  private static Confirmed plan(Engine engine, Change change, Options options) {
    List<String> names =
        Stream.concat(Stream.ofNullable(options.entry), options.entries.stream())
            .distinct()
            .toList();
    Arguments.required(String.join("", names), "the entry, by its handle or as FILE:LINE");
    if (names.size() > 1 && (options.expect != null || options.citation != null)) {
      throw Failure.cannot("--expect and --citation are for one entry.");
    }
    if (options.seen != null) {
      requireSeen(engine, change, names, options, options.seen);
    }
    var all = new ArrayList<Confirmed>();
    for (String name : names) {
      LocatedEntry found = LocatedEntry.find(change, name, options.expect);
      List<Verdict> verdicts = verdicts(engine, change, found, options.citation);
      if (verdicts.isEmpty()) {
        throw Failure.refused(
            found.address() + " cites no " + requireNonNullElse(options.citation, "code") + ".");
      }
      all.add(confirm(engine, change, found, verdicts, options.movedOnly));
    }
    Confirmed first = all.get(0);
    return new Confirmed(
        first.file,
        first.line,
        first.handle,
        first.text,
        first.confirmed,
        first.claims,
        first.left,
        all.subList(1, all.size()));
  }

  private static void requireSeen(
      Engine engine, Change change, List<String> names, Options options, String seen) {
    var all = new ArrayList<Verdict>();
    var vouched = new ArrayList<Verdict>();
    for (String name : names) {
      LocatedEntry found = LocatedEntry.find(change, name, options.expect);
      all.addAll(verdicts(engine, change, found, null));
      if (!options.movedOnly) {
        vouched.addAll(verdicts(engine, change, found, options.citation));
      }
    }
    Seen.require(seen, all, vouched);
  }

  /** Refuses unless the code of an entry that is about to be reworded is what a review showed. */
  static void requireSeen(Engine engine, Change change, LocatedEntry found, String seen) {
    List<Verdict> all = verdicts(engine, change, found, null);
    Seen.require(seen, all, all.stream().filter(Verdict::isCitation).toList());
  }

  /**
   * Pins the citations of an entry that a change has just reworded. New words that are stale stay
   * in doubt.
   */
  static void vouchFor(Engine engine, Change change, LocatedEntry found) {
    Subject subject = engine.againstCode(change.base(), found.file());
    List<Verdict> cited =
        found.entries().stream()
            .flatMap(entry -> subject.citationsOf(entry).stream())
            .filter(verdict -> !takesComment(verdict))
            .toList();
    confirm(engine, change, found, cited, false);
  }

  /** An entry's citations and stale claims. The prose of another scope is not about this code. */
  private static List<Verdict> verdicts(
      Engine engine, Change change, LocatedEntry found, @Nullable String only) {
    Subject subject = engine.againstCode(change.base(), found.file());
    return found.entries().stream()
        .flatMap(entry -> subject.verdictsOf(entry).stream())
        .filter(
            verdict ->
                verdict.isCitation()
                    || (verdict.status().isDrift() && subject.file().equals(found.file())))
        .filter(
            verdict ->
                only == null
                    || only.equals(verdict.span().in(found.file().text().content()))
                    || (verdict.isCitation() && only.equals(verdict.cited().citation().text())))
        .toList();
  }

  /** Code that only moved is followed, and needs nobody's word. */
  private static Optional<List<Edit>> move(Verdict verdict) {
    return verdict
        .update()
        .filter(
            update -> verdict.status() == Status.MOVED && (verdict.isCitation() || update.safe()))
        .map(Verdict.Update::edits);
  }

  private static boolean takesComment(Verdict verdict) {
    return verdict.kind().isPresent()
        && move(verdict).isEmpty()
        && !verdict.confirmation().isEmpty();
  }

  private static Confirmed confirm(
      Engine engine, Change change, LocatedEntry found, List<Verdict> verdicts, boolean movedOnly) {
    List<Verdict> doubted =
        verdicts.stream().filter(verdict -> verdict.status().needsReview()).toList();
    for (Verdict verdict : movedOnly ? List.<Verdict>of() : doubted) {
      if (verdict.confirmation().isEmpty()) {
        throw Failure.refused(
            "Cannot confirm %s. %s Edit the entry, or remove it."
                .formatted(verdict.text(), verdict.note()));
      }
      if (verdict.kind().isEmpty()) {
        WriteNotices.ofMismatch(
            change,
            verdict.entry(),
            verdicts.stream()
                .filter(Verdict::isCitation)
                .flatMap(each -> each.excerpt().stream())
                .toList(),
            verdict.lostTerms());
      }
    }
    Function<Verdict, List<Edit>> edits =
        verdict -> move(verdict).orElseGet(() -> movedOnly ? List.of() : verdict.confirmation());
    List<Verdict> settled =
        verdicts.stream().filter(verdict -> !edits.apply(verdict).isEmpty()).toList();
    PinAll.apply(engine, change, found.file(), settled, edits);
    int claims = (int) settled.stream().filter(Confirm::takesComment).count();
    LocatedEntry now =
        found.entry() == null || found.entry().isSentence() || claims == 0
            ? found.in(change)
            : found;
    return new Confirmed(
        now.file().path(),
        now.line(),
        now.handle(),
        Words.shorten(now.echo(), LONGEST_ECHO),
        settled.size() - claims,
        claims == 0 ? null : claims,
        movedOnly && !doubted.isEmpty() ? doubted.size() : null,
        List.of());
  }
}
