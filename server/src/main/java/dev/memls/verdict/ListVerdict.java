package dev.memls.verdict;

import dev.memls.claim.list.Member;
import dev.memls.code.CurrentCode;
import dev.memls.command.write.Update;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.list.Additions;
import dev.memls.mention.list.Listing;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The verdict on a list that lacks new members. It stands on the first item. */
final class ListVerdict extends ClaimVerdict {
  private final Listing list;
  private final ListCheck.Lag lag;

  ListVerdict(
      CurrentCode code,
      MemoryFile file,
      Listing list,
      ListCheck.Lag lag,
      Supplier<Ignores> comments) {
    super(code, file, lag.item().passage(), lag.span(), null, lag.outcome(), comments);
    this.list = list;
    this.lag = lag;
  }

  @Override
  public List<String> missing() {
    return lag.missing().stream().map(Member::name).toList();
  }

  @Override
  public Optional<Update> update() {
    return Optional.of(
        new Update(
            Words.list(missing(), 3),
            new Additions(file().text(), list, lag.members()).edits(lag.missing()),
            false));
  }
}
