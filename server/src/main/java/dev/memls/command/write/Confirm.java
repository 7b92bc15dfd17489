package dev.memls.command.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.Failure;
import dev.memls.change.Change;
import dev.memls.claim.CheckedClaim;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Seen;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.evidence.Anchor;
import dev.memls.evidence.CodeMention;
import dev.memls.evidence.Status;
import dev.memls.evidence.review.Assessment;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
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
                      + " confirmed, until the line is edited.")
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
      LocatedEntry found = LocatedEntry.findPassage(change, name, options.expect);
      Subject subject = engine.againstCode(change.base(), found.file());
      List<CheckedClaim> claims =
          options.movedOnly || !subject.file().equals(found.file())
              ? List.of()
              : staleClaims(subject, found, name, options.citation);
      if (claims.isEmpty() && anchors(subject, found, options.citation).isEmpty()) {
        throw Failure.refused(
            found.address() + " cites no " + requireNonNullElse(options.citation, "code") + ".");
      }
      all.add(
          confirm(
              engine,
              change,
              found,
              anchors(subject, found, options.citation),
              claims,
              options.movedOnly));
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
    var all = new ArrayList<CodeMention>();
    var vouched = new ArrayList<CodeMention>();
    for (String name : names) {
      LocatedEntry found = LocatedEntry.findPassage(change, name, options.expect);
      Subject subject = engine.againstCode(change.base(), found.file());
      all.addAll(mentions(subject, found));
      if (!options.movedOnly) {
        vouched.addAll(anchors(subject, found, options.citation));
        vouched.addAll(staleClaims(subject, found, name, options.citation));
      }
    }
    Seen.require(seen, all, vouched);
  }

  /** Refuses unless the code of an entry that is about to be reworded is what a review showed. */
  static void requireSeen(Engine engine, Change change, LocatedEntry found, String seen) {
    Subject subject = engine.againstCode(change.base(), found.file());
    Seen.require(seen, mentions(subject, found), anchors(subject, found, null));
  }

  private static List<CodeMention> mentions(Subject subject, LocatedEntry found) {
    return Stream.<CodeMention>concat(
            anchors(subject, found, null).stream(), staleClaims(subject, found, "", null).stream())
        .toList();
  }

  /** Confirms all the citations of an entry that a change has just reworded. */
  static void vouchFor(Engine engine, Change change, LocatedEntry found) {
    confirm(
        engine,
        change,
        found,
        anchors(engine.againstCode(change.base(), found.file()), found, null),
        List.of(),
        false);
  }

  private static List<Anchor> anchors(
      Subject subject, LocatedEntry found, @Nullable String citation) {
    return found.entries().stream()
        .flatMap(entry -> subject.anchorsOf(entry).stream())
        .filter(anchor -> citation == null || anchor.citation().text().equals(citation))
        .toList();
  }

  private static Confirmed confirm(
      Engine engine,
      Change change,
      LocatedEntry found,
      List<Anchor> anchors,
      List<CheckedClaim> claims,
      boolean movedOnly) {
    List<Anchor> stale =
        anchors.stream()
            .filter(
                anchor ->
                    movedOnly
                        ? anchor.status() == Status.MOVED
                        : anchor.status().isDrift() || anchor.canPin())
            .toList();
    List<Anchor> doubted =
        anchors.stream().filter(anchor -> anchor.status().needsReview()).toList();
    for (Anchor anchor : movedOnly ? List.<Anchor>of() : doubted) {
      if (!anchor.canConfirm()) {
        throw Failure.refused(
            "Cannot confirm %s. %s Edit the entry, or remove it."
                .formatted(anchor.citation().text(), anchor.verdict().note()));
      }
      WriteNotices.ofMismatch(
          change,
          anchor.entry(),
          anchors.stream().flatMap(each -> each.verdict().after().stream()).toList(),
          Assessment.of(anchor).lost());
    }
    PinAll.repoint(
        engine,
        change,
        found.file(),
        stale,
        claims.stream().map(CheckedClaim::confirmation).toList());
    LocatedEntry now = found.entry() == null || found.entry().isFact() ? found.in(change) : found;
    return new Confirmed(
        now.file().path(),
        now.line(),
        now.handle(),
        Words.shorten(now.echo(), LONGEST_ECHO),
        stale.size(),
        claims.isEmpty() ? null : claims.size(),
        movedOnly && !doubted.isEmpty() ? doubted.size() : null,
        List.of());
  }

  /** Of a code block that is named by a line, only those on that line. */
  private static List<CheckedClaim> staleClaims(
      Subject subject, LocatedEntry found, String name, @Nullable String citation) {
    return found.entries().stream()
        .flatMap(entry -> subject.claims().stale(subject.file(), entry).stream())
        .filter(
            claim ->
                claim.entry().shape() != Entry.Shape.CODE
                    || found.entry() == null
                    || !name.contains(":")
                    || name.endsWith(":" + subject.file().line(claim.span())))
        .filter(claim -> citation == null || claim.text().equals(citation))
        .toList();
  }
}
