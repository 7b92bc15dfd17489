package dev.memls.verdict;

import static java.util.stream.Collectors.toSet;

import dev.memls.claim.list.ListedNames;
import dev.memls.claim.list.Member;
import dev.memls.claim.list.MemberSet;
import dev.memls.claim.list.SetFinder;
import dev.memls.code.CurrentCode;
import dev.memls.git.History;
import dev.memls.history.Ending;
import dev.memls.memo.Cache;
import dev.memls.mention.list.Listing;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the sets of lists, now and in history, and remembers them for one state of the code. */
final class ListSets {
  private record Then(MemberSet set, String commit) {}

  private record Moved(ListedNames names, String commit) {}

  private record Since(Then then, List<Member> members, boolean added) {}

  private final CurrentCode code;
  private final SetFinder sets;
  private final Cache<ListedNames, Optional<SetFinder.Match>> matches = new Cache<>();
  private final Cache<Then, List<Member>> earlier = new Cache<>();
  private final Cache<Moved, List<Member>> moved = new Cache<>();
  private final Cache<Since, Ending> endings = new Cache<>();

  ListSets(CurrentCode code) {
    this.code = code;
    this.sets = new SetFinder(code);
  }

  Optional<SetFinder.Match> match(Listing list) {
    return matches.get(list.names(), () -> sets.find(list.names()));
  }

  /** The members at a commit, where the set may have moved since, with its folder or its file. */
  List<Member> wherever(MemberSet set, ListedNames names, String commit) {
    List<Member> there = at(set, commit);
    return there.isEmpty()
        ? moved.get(
            new Moved(names, commit),
            () ->
                new SetFinder(code.at(commit))
                    .find(names.anywhere())
                    .filter(old -> old.set().getClass() == set.getClass())
                    .map(SetFinder.Match::members)
                    .orElse(List.of()))
        : there;
  }

  List<Member> at(MemberSet set, String commit) {
    return earlier.get(new Then(set, commit), () -> set.in(code.at(commit, set.restsOn(code))));
  }

  /** The last change that added one of some members, or took one away. */
  Ending ending(MemberSet set, String since, List<Member> members, boolean added) {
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
}
