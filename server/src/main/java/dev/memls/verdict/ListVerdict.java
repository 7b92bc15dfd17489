package dev.memls.verdict;

import dev.memls.claim.list.Member;
import dev.memls.command.write.Update;
import dev.memls.mention.list.Additions;
import dev.memls.mention.list.Item;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;

/** The verdict on a list that lacks new members. It stands on the first item. */
final class ListVerdict extends ClaimVerdict {
  private final List<Member> missing;
  private final Additions additions;

  ListVerdict(
      FileLists lists, Item first, Outcome outcome, List<Member> missing, Additions additions) {
    super(
        lists.memo().code,
        lists.file(),
        first.passage(),
        first.span(),
        null,
        outcome,
        lists.confirmations());
    this.missing = missing;
    this.additions = additions;
  }

  @Override
  public List<String> missing() {
    return missing.stream().map(Member::name).toList();
  }

  @Override
  public Optional<Update> update() {
    return Optional.of(new Update(Words.list(missing(), 3), additions.edits(missing), false));
  }
}
