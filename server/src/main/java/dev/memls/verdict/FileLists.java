package dev.memls.verdict;

import static java.util.Comparator.comparingInt;

import dev.memls.claim.list.SetFinder;
import dev.memls.history.Origin;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.list.Listing;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The verdicts on the lists of one file. */
record FileLists(
    CodeMemo memo,
    MemoryFile file,
    Function<Span, Stream<Origin>> origins,
    Confirmations confirmations) {
  private record Matched(Listing list, SetFinder.Match match) {}

  /** Those that have fallen behind, confirmed ones too. */
  List<ClaimVerdict> judge(Stream<Listing> lists) {
    List<Matched> all =
        lists
            .flatMap(list -> memo.lists.match(list).map(match -> new Matched(list, match)).stream())
            .sorted(comparingInt(one -> -one.match.matched()))
            .toList();
    var verdicts = new ArrayList<ClaimVerdict>();
    var told = new HashSet<List<String>>();
    for (Matched one : all) {
      var check = new ListCheck(this, one.list, one.match);
      // Of the lists of commands in a file, only the longest is told what they all lack.
      check
          .gained()
          .filter(verdict -> one.list.names().command() == null || told.add(verdict.missing()))
          .forEach(verdicts::add);
      check.lost().forEach(verdicts::add);
    }
    return verdicts;
  }

  ClaimVerdict verdict(Span span, ClaimVerdict.Outcome outcome) {
    return new ClaimVerdict(
        memo.code,
        file,
        file.passageAt(span.start()).orElseThrow(),
        span,
        null,
        outcome,
        confirmations);
  }
}
