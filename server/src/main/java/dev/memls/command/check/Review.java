package dev.memls.command.check;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.claim.Doubt;
import dev.memls.code.Excerpt;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Seen;
import dev.memls.engine.Engine;
import dev.memls.git.Commit;
import dev.memls.git.LineDiff;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Removal;
import dev.memls.platform.Failure;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queue of entries whose code changed, highest doubt first. */
public final class Review {
  private static final int DIFF_LINES = 60;

  /** Options of {@code review}. */
  public record Options(
      @Option(
              value = "Memory files, or code whose facts are wanted. The default is all.",
              label = "PATH",
              positional = true,
              kind = Option.Kind.PATH)
          List<String> paths,
      @Option(value = "Only what this branch put in doubt since it left REV.", label = "REV")
          @Nullable String since,
      @Nullable String entry) {}

  /**
   * One entry in doubt.
   *
   * @param reason what became of its code, in a sentence for each citation or claim
   * @param commits those that changed the code, the one that bears most on the fact first
   * @param diff only the changed hunks; empty if the old text cannot be had or shown
   * @param confirmable false if it cites code that is gone, and so must be edited or removed
   * @param seen the token by which a confirmation vouches for just the code that is shown here
   * @param children what stands under it, and would be removed with it
   */
  public record Item(
      String handle,
      String file,
      int line,
      String text,
      Doubt doubt,
      String reason,
      List<String> commits,
      String diff,
      boolean confirmable,
      String seen,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> children,
      @JsonIgnore boolean takesEvidence) {

    /** What a reviewer reads. */
    public String describe(UnaryOperator<String> place) {
      return "%s  %s doubt  %s:%s\n  %s\n  %s\n%s%s"
          .formatted(
              handle,
              doubt,
              place.apply(file),
              line,
              text,
              reason,
              commits.size() > 1
                  ? commits.stream().map(commit -> "    " + commit + "\n").collect(joining())
                  : "",
              diff.indent(4));
    }

    /** The command that vouches for what is shown. */
    public String confirmation() {
      return "memls confirm " + handle + " --seen " + seen;
    }

    /**
     * None has a text among its words, since a shell would run what stands between backticks in it.
     */
    private String commands(UnaryOperator<String> place) {
      return (confirmable ? "  Still true: " + confirmation() + "\n" : "")
          + "  Changed:    edit %s:%s, or pipe the new text to memls update %s --text -%s\n"
              .formatted(
                  place.apply(file),
                  line,
                  handle,
                  confirmable
                      ? " --confirm --seen " + seen
                      : takesEvidence ? " --evidence PATH:LINES" : "")
          + "  Obsolete:   memls remove "
          + handle
          + (children.isEmpty() ? "\n" : " --children\n    which also removes:\n" + nested());
    }

    /** Its children, one on each line. */
    public String nested() {
      return children.stream().map(child -> "      " + child + "\n").collect(joining());
    }
  }

  /** The queue. */
  public record Queue(List<Item> reviews) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      String counts =
          reviews.stream()
              .collect(groupingBy(Item::doubt, TreeMap::new, Collectors.counting()))
              .entrySet()
              .stream()
              .map(count -> count.getValue() + " " + count.getKey())
              .collect(joining(", "));
      return reviews.isEmpty()
          ? "Nothing needs review."
          : reviews.stream()
                  .map(item -> item.describe(place) + item.commands(place) + "\n")
                  .collect(joining())
              + Words.count(reviews.size(), "entry")
              + " in doubt: "
              + counts
              + ".";
    }
  }

  private Review() {}

  public static Queue run(Engine engine, Options options) {
    Snapshot snapshot = engine.snapshot();
    Optional<BranchScope> scope = BranchScope.of(snapshot, engine.judge(), options.since);
    List<String> paths =
        options.paths.stream().map(given -> Arguments.path(snapshot, given)).toList();
    List<Subject> subjects =
        Stream.concat(
                snapshot.judged().stream(),
                paths.stream()
                    .filter(path -> PathText.isMarkdown(path) && snapshot.memory(path).isEmpty())
                    .flatMap(path -> snapshot.named(path).stream()))
            .filter(file -> file.format() != Format.CHECKPOINT)
            .map(file -> engine.subject(snapshot, file))
            .toList();
    List<Item> items =
        subjects.stream()
            .flatMap(
                subject ->
                    wholeItems(
                        subject,
                        mention ->
                            (paths.isEmpty()
                                    || paths.stream()
                                        .anyMatch(
                                            path ->
                                                PathText.isWithin(mention.file().path(), path)
                                                    || mention.restsOn(path, null)))
                                && (options.entry == null || isAt(mention, options.entry))
                                && scope.map(branch -> branch.covers(mention)).orElse(true)))
            .sorted(comparing(Item::doubt))
            .toList();
    paths.stream()
        .filter(path -> items.isEmpty() && !path.isEmpty() && !snapshot.exists(path))
        .findFirst()
        .ifPresent(
            path -> {
              throw Failure.cannot("There is no file or folder " + path + ".");
            });
    return new Queue(items);
  }

  private static boolean isAt(Verdict mention, String address) {
    return address.equals(mention.file().path() + ":" + mention.file().line(mention.span()))
        || address.equals(mention.file().address(mention.entry()));
  }

  /** The entries of a file that have a wanted citation or claim in doubt, with only those. */
  public static Stream<Item> items(Subject subject, Predicate<Verdict> wanted) {
    return doubtsByEntry(subject, wanted).map(Review::item);
  }

  /** The same with all their doubts, since confirming an entry vouches for them all. */
  private static Stream<Item> wholeItems(Subject subject, Predicate<Verdict> wanted) {
    return doubtsByEntry(subject, mention -> true)
        .filter(doubts -> doubts.stream().anyMatch(wanted))
        .map(Review::item);
  }

  private static Stream<List<Verdict>> doubtsByEntry(Subject subject, Predicate<Verdict> wanted) {
    return subject.verdicts().stream()
        .filter(mention -> mention.status().needsReview() && wanted.test(mention))
        .collect(
            groupingBy(
                mention -> mention.entry().span().start(), TreeMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  private static Item item(List<Verdict> doubts) {
    MemoryFile file = doubts.get(0).file();
    Entry entry = doubts.get(0).entry();
    return new Item(
        file.handle(entry),
        file.path(),
        file.line(entry.isFact() ? entry.span() : doubts.get(0).span()),
        entry.safeText(),
        Collections.min(doubts.stream().map(verdict -> verdict.doubt().orElseThrow()).toList()),
        Secrets.mask(doubts.stream().map(Verdict::reason).distinct().collect(joining(" "))),
        doubts.stream()
            .flatMap(verdict -> verdict.commits().stream())
            .map(Commit::describe)
            .distinct()
            .toList(),
        doubts.stream()
            .flatMap(verdict -> verdict.changes().stream())
            .map(part -> hunks(part, DIFF_LINES))
            .collect(joining()),
        doubts.stream().allMatch(Verdict::canConfirm),
        Seen.of(doubts),
        file.isTagged(entry) ? List.of() : new Removal(file, entry).children(),
        entry.isSentence());
  }

  static String hunks(Verdict.Change part, int most) {
    Excerpt place = requireNonNullElse(part.after(), part.before());
    List<String> lines =
        LineDiff.changed(
                part.before().shown(), part.shownAfter(), place.path(), place.hull().first())
            .lines()
            .toList();
    return lines.stream()
            .limit(most)
            .map(line -> Words.shorten(line, 200) + "\n")
            .collect(joining())
        + (lines.size() > most
            ? "… " + Words.count(lines.size() - (long) most, "more line") + "\n"
            : "");
  }
}
