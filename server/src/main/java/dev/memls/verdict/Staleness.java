package dev.memls.verdict;

import dev.memls.claim.Breakage;
import dev.memls.code.CodePlace;
import dev.memls.git.Commit;
import dev.memls.git.Repo;
import dev.memls.history.Ending;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The proof that a claim is stale.
 *
 * @param held the last commit known to prove it; null for a stated path that history never had
 * @param ending the commit that ended it, if history tells
 * @param uncommitted whether HEAD still proves it
 * @param was where it was proved
 */
record Staleness(
    Breakage breakage,
    @Nullable Commit held,
    @Nullable Commit ending,
    boolean uncommitted,
    List<CodePlace> was) {

  static Staleness of(Repo repo, Breakage breakage, Ending ending, List<CodePlace> was) {
    return new Staleness(
        breakage,
        repo.commit(ending.before()).orElse(null),
        Optional.ofNullable(ending.commit()).flatMap(repo::commit).orElse(null),
        ending.commit() == null && repo.head().equals(Optional.of(ending.before())),
        was);
  }

  String message() {
    if (ending != null || uncommitted) {
      String change = ending != null ? ending.describe() : "An uncommitted change";
      return breakage.problem() + " " + change + " " + breakage.deed() + ".";
    }
    return breakage.problem() + (held == null ? "" : " It held at " + held.describe() + ".");
  }
}
