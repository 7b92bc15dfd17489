package dev.memls.verdict;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.Breakage;
import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.claim.list.FolderEntries;
import dev.memls.claim.list.ListedNames;
import dev.memls.claim.list.ManifestTasks;
import dev.memls.claim.list.Member;
import dev.memls.claim.list.MemberSet;
import dev.memls.claim.list.SetFinder;
import dev.memls.claim.list.SiblingLines;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Renames;
import dev.memls.git.History;
import dev.memls.history.Ending;
import dev.memls.history.Origin;
import dev.memls.memo.Cache;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.list.Additions;
import dev.memls.mention.list.Item;
import dev.memls.mention.list.ListReach;
import dev.memls.mention.list.Listing;
import dev.memls.text.Markdown;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges lists against one state of the code, and remembers what it found. */
final class ListCheck {
  /**
   * What a list has fallen behind in, at one of its words.
   *
   * @param missing none for a member that left, and for a count
   */
  record Lag(
      Item item,
      Span span,
      ClaimVerdict.Outcome outcome,
      List<Member> missing,
      List<Member> members) {}

  private record Then(MemberSet set, String commit) {}

  private record Moved(ListedNames names, String commit) {}

  private record Since(Then then, List<Member> members, boolean added) {}

  /** A list that had less of its set than this never tried to be whole. */
  private static final double LINES_COVER = 0.6;

  private static final double RUN_COVERS = 0.7;

  /** Lines of one form are often helpers and the like, which nobody means to list. */
  private static final double SIBLINGS_COVERED = 0.8;

  /** A set that is this many times the list was hardly ever listed whole. */
  private static final int MOST_GROWTH = 5;

  private static final int TRACED_ITEMS = 5;
  private static final int MOST_NAMED = 12;

  private final CurrentCode code;
  private final SetFinder sets;
  private final Cache<ListedNames, Optional<SetFinder.Match>> matches = new Cache<>();
  private final Cache<Then, List<Member>> earlier = new Cache<>();
  private final Cache<Moved, List<Member>> moved = new Cache<>();
  private final Cache<Since, Ending> endings = new Cache<>();

  ListCheck(CurrentCode code) {
    this.code = code;
    this.sets = new SetFinder(code);
  }

  Optional<SetFinder.Match> match(Listing list) {
    return matches.get(list.names(), () -> sets.find(list.names()));
  }

  /** {@code origins} tells when the words at a span were written. */
  Stream<Lag> lags(
      MemoryFile file,
      Listing list,
      SetFinder.Match match,
      Function<Span, Stream<Origin>> origins) {
    var one = new OneList(file, list, match, origins);
    return Stream.concat(one.gained(), one.lost());
  }

  private List<Member> at(MemberSet set, String commit) {
    return earlier.get(new Then(set, commit), () -> set.in(code.at(commit, set.restsOn(code))));
  }

  /** The last change that added one of some members, or took one away. */
  private Ending ending(MemberSet set, String since, List<Member> members, boolean added) {
    return endings.get(
        new Since(new Then(set, since), members, added),
        () -> {
          History history = code.disk().history().orElseThrow();
          Set<String> keys = members.stream().map(Member::key).collect(toSet());
          Predicate<String> isBefore =
              commit ->
                  at(set, commit).stream().map(Member::key).collect(toSet()).containsAll(keys)
                      != added;
          if (isBefore.test(history.head())) {
            return new Ending(history.head(), null);
          }
          Stream<History.Change> changes =
              history.changesWithin(members.stream().map(Member::path).toList(), since).stream();
          return Ending.last(changes.filter(set::mayChangeWith), isBefore)
              .filter(found -> !at(set, found.before()).isEmpty())
              .orElse(new Ending(since, null));
        });
  }

  private final class OneList {
    private final MemoryFile file;
    private final Listing list;
    private final SetFinder.Match match;
    private final MemberSet set;
    private final Set<String> keys;
    private final Function<Span, Stream<Origin>> origins;

    OneList(
        MemoryFile file,
        Listing list,
        SetFinder.Match match,
        Function<Span, Stream<Origin>> origins) {
      this.file = file;
      this.list = list;
      this.match = match;
      this.set = match.set();
      this.keys = list.names().keys();
      this.origins = origins;
    }

    private Wording wording(Item item) {
      return new Wording(file, item.passage(), item.span());
    }

    private boolean isInSet(Item item) {
      return match.members().stream().anyMatch(member -> member.isAmong(Set.of(item.key())));
    }

    /** The commit that first wrote an item, under any description. */
    private Optional<Origin> written(Item item) {
      return origins.apply(item.span()).reduce((newer, older) -> older);
    }

    /** When half of it stood, since an item that is added or reworded is no look at the whole. */
    private Optional<Origin> written() {
      List<Item> items = list.items().stream().filter(this::isInSet).toList();
      int step = (items.size() + TRACED_ITEMS - 1) / TRACED_ITEMS;
      List<Origin> each =
          IntStream.iterate(0, at -> at < items.size(), at -> at + step)
              .mapToObj(at -> written(items.get(at)))
              .flatMap(Optional::stream)
              .sorted(
                  comparing(origin -> code.disk().history().orElseThrow().timeOf(origin.commit())))
              .toList();
      return each.stream().skip((each.size() - 1L) / 2 + (each.isEmpty() ? 1 : 0)).findFirst();
    }

    Stream<Lag> gained() {
      Item first = list.items().get(0);
      var reach = new ListReach(file, list);
      List<Member> unlisted =
          match.members().stream()
              .filter(member -> !member.isAmong(keys) && !reach.isBeside(member))
              .toList();
      if (unlisted.isEmpty()
          || match.members().size() > MOST_GROWTH * match.matched()
          || wording(first).journal().isPresent()
          || reach.isOpen()) {
        return Stream.empty();
      }
      Optional<Origin> origin = written();
      List<Member> then = origin.map(at -> membersAt(at.commit())).orElse(match.members());
      boolean alone =
          !(set instanceof ManifestTasks) && covers(then, member -> member.isAmong(keys));
      boolean mayBeSplit = set instanceof ManifestTasks || list.form() != Listing.Form.RUN;
      if (!alone
          && !(mayBeSplit
              && covers(then, member -> member.isAmong(keys) || reach.isInFile(member)))) {
        return Stream.empty();
      }
      List<Member> absent =
          unlisted.stream().filter(member -> alone || !reach.isInFile(member)).toList();
      List<Member> missing =
          origin.map(at -> newSince(at.commit(), absent, then)).orElse(List.of());
      if (missing.isEmpty()) {
        return ClaimCheck.historyGap(code, origin.stream().toList())
            .filter(why -> !absent.isEmpty())
            .map(
                why ->
                    lag(
                        first,
                        first.span(),
                        ClaimVerdict.Outcome.unchecked(Claim.Kind.LIST, why),
                        List.of()))
            .stream();
      }
      Ending ending = ending(set, origin.orElseThrow().commit(), missing, true);
      boolean sure =
          !(set instanceof SiblingLines) && !reach.isSelection() && list.form() != Listing.Form.RUN;
      return Stream.concat(
          Stream.of(
              lag(
                  first,
                  first.span(),
                  outcome(Claim.Kind.LIST, lacking(missing).sureIf(sure), ending, missing),
                  missing)),
          Stream.of(then.size(), keys.size())
              .distinct()
              .filter(size -> size < match.members().size())
              .flatMap(
                  size ->
                      reach.count(size).stream()
                          .map(
                              count ->
                                  lag(
                                      first,
                                      count,
                                      outcome(
                                          Claim.Kind.VALUE,
                                          recounted(size).sureIf(sure),
                                          ending,
                                          missing),
                                      List.of()))));
    }

    /** The set may have moved since, with its folder or its file. */
    private List<Member> membersAt(String commit) {
      List<Member> there = at(set, commit);
      return there.isEmpty()
          ? moved.get(
              new Moved(list.names(), commit),
              () ->
                  new SetFinder(code.at(commit))
                      .find(list.names().anywhere())
                      .filter(old -> old.set().getClass() == set.getClass())
                      .map(SetFinder.Match::members)
                      .orElse(List.of()))
          : there;
    }

    private boolean covers(List<Member> then, Predicate<Member> isKnown) {
      double least =
          set instanceof SiblingLines
              ? SIBLINGS_COVERED
              : list.form() == Listing.Form.RUN ? RUN_COVERS : LINES_COVER;
      return then.stream().filter(member -> member.isAmong(keys)).count() >= ListedNames.FEWEST - 1
          && then.stream().filter(isKnown).count() >= least * then.size();
    }

    private List<Member> newSince(String commit, List<Member> members, List<Member> then) {
      Set<String> old = then.stream().map(Member::key).collect(toSet());
      return members.stream()
          .filter(member -> old.add(member.key()))
          .filter(member -> !set.isRenamed(member, code.disk().history().orElseThrow(), commit))
          .toList();
    }

    private Breakage lacking(List<Member> missing) {
      List<String> names =
          missing.stream().map(new Additions(file.text(), list, match.members())::spelt).toList();
      return new Breakage(
          Status.CHANGED,
          "This list lacks %s, which %s has gained."
              .formatted(
                  Words.list(names.stream().map(Markdown::code).toList(), MOST_NAMED),
                  set.describe(code)),
          missing.size() == 1 ? "added it" : "added the latest",
          missing.stream().map(Member::name).collect(joining(" ")),
          missing.get(0).place(code));
    }

    private Breakage recounted(int before) {
      String now = String.valueOf(match.members().size());
      return Breakage.changed(
          "There are %s in %s now, not %s.".formatted(now, set.describe(code), before),
          now,
          now,
          match.members().get(0).place(code));
    }

    /** Each item that named a member when it was written, and names none now. */
    Stream<Lag> lost() {
      return list.items().stream()
          .filter(item -> !isInSet(item) && set.lacks(item.name(), code))
          .filter(item -> wording(item).excuse(set instanceof FolderEntries).isEmpty())
          .flatMap(item -> written(item).flatMap(origin -> lost(item, origin.commit())).stream());
    }

    private Optional<Lag> lost(Item item, String commit) {
      return at(set, commit).stream()
          .filter(
              member ->
                  member.isAmong(Set.of(item.key()))
                      && set.lacks(member.name(), code)
                      && (member.line() > 0 || !code.mayHide(member.path())))
          .findFirst()
          .map(
              former -> {
                boolean isPath = set instanceof FolderEntries;
                Breakage breakage =
                    isPath
                        ? Breakage.ofPath(
                            former.path(), Renames.of(code, former.path()).orElse(null), null)
                        : Breakage.removed(
                                "`%s` is no longer in %s."
                                    .formatted(former.name(), set.describe(code)))
                            .sureIf(false);
                Ending ending = ending(set, commit, List.of(former), false);
                return lag(
                    item,
                    item.span(),
                    outcome(
                        isPath ? Claim.Kind.PATH : Claim.Kind.NAME,
                        breakage,
                        ending,
                        List.of(former)),
                    List.of());
              });
    }

    private ClaimVerdict.Outcome outcome(
        Claim.Kind kind, Breakage breakage, Ending ending, List<Member> changed) {
      List<CodePlace> places =
          changed.stream().map(member -> CodePlace.whole(member.path())).distinct().toList();
      return ClaimVerdict.Outcome.stale(
          kind, Staleness.of(code.repo(), breakage, ending, places), null);
    }

    private Lag lag(Item item, Span span, ClaimVerdict.Outcome outcome, List<Member> missing) {
      return new Lag(item, span, outcome, missing, match.members());
    }
  }
}
