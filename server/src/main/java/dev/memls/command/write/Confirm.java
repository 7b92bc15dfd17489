package dev.memls.command.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.audit.LikelyEvidence;
import dev.memls.audit.State;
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
import dev.memls.secret.Secrets;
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
  private static final int SHORT_ECHO = 60;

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
      @Option(
              value =
                  "The code that shows it: PATH#NAME, PATH:LINES, a FOLDER/ for its entries, or a PATH. The narrower, the better.",
              label = "CITATION",
              kind = Option.Kind.PATH,
              takesSeveral = true)
          List<String> evidence,
      @Option("Say that no code can make it false, so that it needs no evidence.")
          boolean instruction,
      @Option(value = Seen.HELP, label = "TOKEN") @Nullable String seen,
      @Option("Only follow code that moved, and vouch for nothing.") boolean movedOnly,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /**
   * The entry, how many of its citations were pinned anew, and how many stale claims were silenced.
   *
   * @param state what it has become, if evidence was given or it is an instruction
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
      @Nullable State state,
      @Nullable Integer left,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Confirmed> others)
      implements Result {

    @Override
    public String text(UnaryOperator<String> place) {
      String done =
          (state == null ? "" : state == State.VERIFIED ? " verified." : " an instruction.")
              + (confirmed == 0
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
      return (state == null ? "%s:%s:%s\n  %s (entry %s)" : "%s:%s:%s %s (entry %s)")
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

  static Confirmed plan(Engine engine, Change change, Options options) {
    List<String> names =
        Stream.concat(Stream.ofNullable(options.entry), options.entries.stream())
            .distinct()
            .toList();
    Arguments.required(String.join("", names), "the entry, by its handle or as FILE:LINE");
    if (names.size() > 1 && (options.expect != null || options.citation != null)) {
      throw Failure.cannot("--expect and --citation are for one entry.");
    }
    if (options.instruction && !options.evidence.isEmpty()) {
      throw Failure.cannot("An instruction needs no evidence. Give --evidence or --instruction.");
    }
    boolean verifies = options.instruction || !options.evidence.isEmpty();
    if (verifies && (options.movedOnly || options.citation != null)) {
      throw Failure.cannot(
          "--evidence and --instruction are for a whole passage, and do not go with --citation or --moved-only.");
    }
    if (options.seen != null) {
      requireSeen(engine, change, names, options, options.seen);
    }
    var all = new ArrayList<Confirmed>();
    for (String name : names) {
      LocatedEntry found = LocatedEntry.find(change, name, options.expect);
      List<Verdict> verdicts = verdicts(engine, change, found, options.citation);
      if (verifies) {
        all.add(verify(engine, change, found, verdicts, options));
      } else if (verdicts.isEmpty()) {
        throw Failure.refused(
            found.address()
                + " cites no "
                + requireNonNullElse(options.citation, "code")
                + "."
                + (options.citation == null
                    ? " To verify it, give --evidence, or --instruction."
                    : ""));
      } else {
        all.add(confirm(engine, change, found, verdicts, options.movedOnly));
      }
    }
    Confirmed first = all.get(0);
    return new Confirmed(
        first.file,
        first.line,
        first.handle,
        first.text,
        first.confirmed,
        first.claims,
        first.state,
        first.left,
        all.subList(1, all.size()));
  }

  /** New evidence takes the place of the old, and whatever else is in doubt is vouched for too. */
  private static Confirmed verify(
      Engine engine, Change change, LocatedEntry found, List<Verdict> verdicts, Options options) {
    var ledger = new LedgerEdits(engine, change);
    if (options.instruction) {
      ledger.markInstruction(found);
    } else {
      ledger.verify(found, options.evidence);
    }
    verdicts.stream()
        .filter(one -> one.acceptance().isPresent() && one.status().needsReview())
        .forEach(
            one ->
                change.notice(
                    "%s is confirmed in spite of this: %s"
                        .formatted(found.address(), Secrets.mask(one.reason()))));
    Confirmed rest =
        confirm(
            engine,
            change,
            found,
            verdicts.stream()
                .filter(one -> one.evidence().isEmpty() && one.status().isDrift())
                .toList(),
            false);
    return new Confirmed(
        rest.file,
        rest.line,
        rest.handle,
        Words.shorten(rest.text, SHORT_ECHO),
        rest.confirmed,
        rest.claims,
        options.instruction ? State.INSTRUCTION : State.VERIFIED,
        null,
        List.of());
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
    Seen.require(
        seen,
        all,
        vouched,
        () ->
            names.stream()
                .flatMap(
                    name ->
                        shownByAudit(
                            engine, change, LocatedEntry.find(change, name, options.expect))));
  }

  private static Stream<String> shownByAudit(Engine engine, Change change, LocatedEntry found) {
    var likely = new LikelyEvidence(engine.againstCode(change.base(), found.file()));
    return found.entries().stream().map(entry -> Seen.ofState(likely.state(likely.of(entry))));
  }

  /** Refuses unless the code of an entry that is about to be reworded is what a review showed. */
  static void requireSeen(Engine engine, Change change, LocatedEntry found, String seen) {
    List<Verdict> all = verdicts(engine, change, found, null);
    Seen.require(
        seen,
        all,
        all.stream().filter(Verdict::citesCode).toList(),
        () -> shownByAudit(engine, change, found));
  }

  /**
   * Pins the citations of an entry that a change has just reworded. New words that are stale stay
   * in doubt.
   */
  static void vouchFor(Engine engine, Change change, LocatedEntry old, LocatedEntry found) {
    new LedgerEdits(engine, change).carry(old, found.in(change));
    Subject subject = engine.againstCode(change.base(), found.file());
    List<Verdict> cited =
        found.entries().stream()
            .flatMap(entry -> subject.citationsOf(entry).stream())
            .filter(verdict -> !isAccepted(verdict))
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
                verdict.citesCode()
                    || (verdict.status().isDrift() && subject.file().equals(found.file())))
        .filter(
            verdict ->
                only == null
                    || only.equals(verdict.span().in(found.file().text().content()))
                    || (verdict.evidence().isPresent() && only.equals(verdict.text()))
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

  private static boolean isAccepted(Verdict verdict) {
    return verdict.kind().isPresent() && move(verdict).isEmpty() && verdict.canConfirm();
  }

  private static Confirmed confirm(
      Engine engine, Change change, LocatedEntry found, List<Verdict> verdicts, boolean movedOnly) {
    List<Verdict> doubted =
        verdicts.stream().filter(verdict -> verdict.status().needsReview()).toList();
    for (Verdict verdict : movedOnly ? List.<Verdict>of() : doubted) {
      if (!verdict.canConfirm()) {
        throw Failure.refused(
            "Cannot confirm %s. %s %s"
                .formatted(
                    verdict.text(),
                    verdict.note(),
                    verdict.evidence().isPresent()
                        ? "Give other --evidence."
                        : "Edit the entry, or remove it."));
      }
      if (verdict.kind().isEmpty()) {
        WriteNotices.ofMismatch(
            change,
            verdict.entry(),
            verdicts.stream()
                .filter(Verdict::citesCode)
                .flatMap(each -> each.excerpt().stream())
                .toList(),
            verdict.lostTerms());
      }
    }
    Function<Verdict, List<Edit>> edits =
        verdict -> move(verdict).orElseGet(() -> movedOnly ? List.of() : verdict.confirmation());
    List<Verdict> edited =
        verdicts.stream().filter(verdict -> !edits.apply(verdict).isEmpty()).toList();
    List<Verdict> recorded =
        verdicts.stream()
            .filter(
                verdict ->
                    !movedOnly
                        && verdict.status().isDrift()
                        && verdict.canConfirm()
                        && !edited.contains(verdict))
            .toList();
    new LedgerEdits(engine, change).confirm(recorded);
    if (!edited.isEmpty()) {
      PinAll.apply(engine, change, found.file(), edited, edits);
    }
    List<Verdict> settled = Stream.concat(edited.stream(), recorded.stream()).toList();
    int claims = (int) settled.stream().filter(Confirm::isAccepted).count();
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
        null,
        movedOnly && !doubted.isEmpty() ? doubted.size() : null,
        List.of());
  }
}
