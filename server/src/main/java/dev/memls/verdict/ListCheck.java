package dev.memls.verdict;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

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
import dev.memls.mention.list.Additions;
import dev.memls.mention.list.Item;
import dev.memls.mention.list.ListReach;
import dev.memls.mention.list.Listing;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import dev.memls.wording.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges one list against the set that it is about. */
final class ListCheck {
  /** A list that had less of its set than this never tried to be whole. */
  private static final double LINES_COVER = 0.6;

  private static final double RUN_COVERS = 0.7;

  /** Lines of one form are often helpers and the like, which nobody means to list. */
  private static final double SIBLINGS_COVERED = 0.8;

  /** One that had less than this may be a selection, and its finding is an info. */
  private static final double SURELY_WHOLE = 0.85;

  /** A set that is this many times the list was hardly ever listed whole. */
  private static final int MOST_GROWTH = 5;

  private static final int TRACED_ITEMS = 5;
  private static final int MOST_NAMED = 12;

  private final FileLists lists;
  private final CurrentCode code;
  private final ListSets sets;
  private final Listing list;
  private final MemberSet set;
  private final List<Member> members;
  private final Set<String> keys;
  private final ListReach reach;

  ListCheck(FileLists lists, Listing list, SetFinder.Match match) {
    this.lists = lists;
    this.code = lists.memo().code;
    this.sets = lists.memo().lists;
    this.list = list;
    this.set = match.set();
    this.members = match.members();
    this.keys = list.names().keys();
    this.reach = new ListReach(lists.file(), list);
  }

  private Wording wording(Item item) {
    return new Wording(lists.file(), item.passage(), item.span());
  }

  private boolean isListed(Member member) {
    return member.isAmong(keys);
  }

  private boolean isInSet(Item item) {
    return members.stream().anyMatch(member -> member.isAmong(Set.of(item.key())));
  }

  /** The commit that first wrote an item, under any description. */
  private Optional<Origin> written(Item item) {
    return lists.origins().apply(item.span()).reduce((newer, older) -> older);
  }

  /** When half of it stood, since an item that is added or reworded is no look at the whole. */
  private Optional<Origin> written() {
    List<Item> items = list.items().stream().filter(this::isInSet).toList();
    int step = (items.size() + TRACED_ITEMS - 1) / TRACED_ITEMS;
    List<Origin> each =
        IntStream.iterate(0, at -> at < items.size(), at -> at + step)
            .mapToObj(at -> written(items.get(at)))
            .flatMap(Optional::stream)
            .sorted(comparing(origin -> history().timeOf(origin.commit())))
            .toList();
    return each.stream().skip(Math.max(0, each.size() - 1) / 2).findFirst();
  }

  private History history() {
    return code.disk().history().orElseThrow();
  }

  /** The verdict on what the set has gained, and one on a count that leads into the list. */
  Stream<ClaimVerdict> gained() {
    List<Member> unlisted =
        members.stream().filter(member -> !isListed(member) && reach.wouldName(member)).toList();
    if (unlisted.isEmpty()
        || members.size() > MOST_GROWTH * keys.size()
        || wording(list.items().get(0)).journal().isPresent()
        || reach.isOpen()) {
      return Stream.empty();
    }
    Optional<Origin> origin = written();
    List<Member> then =
        origin.map(at -> sets.wherever(set, list.names(), at.commit())).orElse(members);
    // Commands are spread over a file, and a long list may be split under several headings.
    boolean isSpread =
        set instanceof ManifestTasks
            || (list.form() != Listing.Form.RUN && share(then, this::isListed) < leastShare());
    Predicate<Member> isKnown = member -> isListed(member) || (isSpread && reach.isInFile(member));
    List<Member> absent = unlisted.stream().filter(not(isKnown)).toList();
    if (absent.isEmpty()) {
      return Stream.empty();
    }
    double known = share(then, isKnown);
    if (known < leastShare()) {
      return Stream.empty();
    }
    List<Member> missing = origin.map(at -> newSince(at.commit(), absent, then)).orElse(List.of());
    if (missing.isEmpty()) {
      return ClaimCheck.historyGap(code, origin.stream().toList())
          .map(
              why ->
                  lists.verdict(
                      list.items().get(0).span(),
                      ClaimVerdict.Outcome.unchecked(Claim.Kind.LIST, why)))
          .stream();
    }
    boolean sure =
        known >= SURELY_WHOLE
            && keys.size() >= ListedNames.FEWEST
            && list.form() != Listing.Form.RUN
            && set.isPlainlyMeantBy(list.names())
            && !reach.isSelection();
    return lacking(
        missing, sets.ending(set, origin.orElseThrow().commit(), missing, true), then.size(), sure);
  }

  private double leastShare() {
    if (keys.size() < ListedNames.FEWEST) {
      return 1;
    }
    if (set instanceof SiblingLines lines) {
      return lines.areDeclarations() ? 1 : SIBLINGS_COVERED;
    }
    return list.form() == Listing.Form.RUN ? RUN_COVERS : LINES_COVER;
  }

  private double share(List<Member> then, Predicate<Member> isKnown) {
    return then.stream().filter(this::isListed).count() < ListedNames.FEWEST - 1
        ? 0
        : (double) then.stream().filter(isKnown).count() / then.size();
  }

  private List<Member> newSince(String commit, List<Member> absent, List<Member> then) {
    Set<String> known = then.stream().map(Member::key).collect(toCollection(HashSet::new));
    return absent.stream()
        .filter(member -> known.add(member.key()) && !set.isRenamed(member, history(), commit))
        .toList();
  }

  private Stream<ClaimVerdict> lacking(
      List<Member> missing, Ending ending, int sizeThen, boolean sure) {
    var additions = new Additions(lists.file().text(), list, members);
    List<String> names = missing.stream().map(additions::spelt).map(Markdown::code).toList();
    var breakage =
        new Breakage(
            Status.CHANGED,
            "This list lacks %s, which %s has gained."
                .formatted(Words.list(names, MOST_NAMED), set.describe(code)),
            missing.size() == 1 ? "added it" : "added the latest",
            missing.stream().map(Member::name).collect(joining(" ")),
            missing.get(0).place(code));
    Stream<ClaimVerdict> counts =
        Stream.of(sizeThen, keys.size())
            .distinct()
            .filter(size -> size < members.size())
            .flatMap(
                size ->
                    reach.count(size).stream()
                        .map(
                            count ->
                                lists.verdict(
                                    count,
                                    outcome(
                                        Claim.Kind.VALUE,
                                        recounted(size).sureIf(sure),
                                        ending,
                                        missing))));
    var verdict =
        new ListVerdict(
            lists,
            list.items().get(0),
            outcome(Claim.Kind.LIST, breakage.sureIf(sure), ending, missing),
            missing,
            additions);
    return Stream.concat(Stream.of(verdict), counts);
  }

  private Breakage recounted(int before) {
    String now = String.valueOf(members.size());
    return Breakage.changed(
        "There are %s in %s now, not %s.".formatted(now, set.describe(code), before),
        now,
        now,
        members.get(0).place(code));
  }

  /** A verdict on each item that named a member when it was written, and names none now. */
  Stream<ClaimVerdict> lost() {
    return list.items().stream()
        .filter(item -> !isInSet(item) && set.lacks(item.name(), code))
        .filter(item -> wording(item).excuse(set instanceof FolderEntries).isEmpty())
        .flatMap(item -> written(item).flatMap(origin -> lost(item, origin.commit())).stream());
  }

  private Optional<ClaimVerdict> lost(Item item, String commit) {
    boolean isPath = set instanceof FolderEntries;
    return sets.at(set, commit).stream()
        .filter(member -> member.isAmong(Set.of(item.key())) && set.lacks(member.name(), code))
        .filter(member -> !isPath || !code.mayHide(member.path()))
        .findFirst()
        .map(
            former -> {
              Breakage breakage =
                  isPath
                      ? Breakage.ofPath(
                              former.path(), Renames.of(code, former.path()).orElse(null), null)
                          .sureIf(list.names().spelling() == ListedNames.Spelling.PATHS)
                      : Breakage.removed(
                              "`%s` is no longer in %s."
                                  .formatted(former.name(), set.describe(code)))
                          .sureIf(false);
              Ending ending = sets.ending(set, commit, List.of(former), false);
              return lists.verdict(
                  item.span(),
                  outcome(
                      isPath ? Claim.Kind.PATH : Claim.Kind.NAME,
                      breakage,
                      ending,
                      List.of(former)));
            });
  }

  private ClaimVerdict.Outcome outcome(
      Claim.Kind kind, Breakage breakage, Ending ending, List<Member> changed) {
    List<CodePlace> places =
        changed.stream().map(member -> CodePlace.whole(member.path())).distinct().toList();
    return ClaimVerdict.Outcome.stale(
        kind, Staleness.of(code.repo(), breakage, ending, places), null);
  }
}
