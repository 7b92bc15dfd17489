package dev.memls.verdict;

import static java.util.Comparator.comparingInt;

import dev.memls.claim.list.Member;
import dev.memls.claim.list.SetFinder;
import dev.memls.history.Origin;
import dev.memls.memory.Entry;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.list.Listing;
import dev.memls.mention.list.Listings;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The verdicts on the lists of one file. */
record FileLists(
    CodeMemo memo,
    MemoryFile file,
    Function<Span, Stream<Origin>> origins,
    Supplier<Ignores> comments) {
  private record Matched(Listing list, SetFinder.Match match) {}

  /** Those that have fallen behind, confirmed ones too. */
  List<ClaimVerdict> judge(Predicate<Listing> wanted) {
    List<Matched> all =
        Listings.in(file).stream()
            .filter(wanted)
            .flatMap(list -> memo.lists.match(list).map(match -> new Matched(list, match)).stream())
            .sorted(comparingInt(one -> -one.match.matched()))
            .toList();
    var verdicts = new ArrayList<ClaimVerdict>();
    var told = new HashSet<List<Member>>();
    for (Matched one : all) {
      for (ListCheck.Lag lag : memo.lists.lags(file, one.list, one.match, origins).toList()) {
        if (lag.missing().isEmpty()) {
          Entry passage = file.passageAt(lag.span().start()).orElseThrow();
          verdicts.add(
              new ClaimVerdict(
                  memo.code, file, passage, lag.span(), null, lag.outcome(), comments));
        } else if (one.list.names().command() == null || told.add(lag.missing())) {
          // Commands are spread over a file, and only the longest list of them is told.
          verdicts.add(new ListVerdict(memo.code, file, one.list, lag, comments));
        }
      }
    }
    return verdicts;
  }
}
