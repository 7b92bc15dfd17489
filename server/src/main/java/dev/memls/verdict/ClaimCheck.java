package dev.memls.verdict;

import dev.memls.claim.Claim;
import dev.memls.claim.ClaimHistory;
import dev.memls.claim.EndingChange;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.CurrentCode;
import dev.memls.history.Ending;
import dev.memls.history.Origin;
import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.memory.Format;
import dev.memls.mention.Mention;
import dev.memls.platform.Limits;
import dev.memls.wording.Excuse;
import dev.memls.wording.Wording;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges claims against one state of the code, and remembers what it found. */
final class ClaimCheck {
  static final String NO_HISTORY = "that takes git history, and there is none";

  private record Held(Claim claim, String commit) {}

  private final CurrentCode code;
  private final Lazy<Optional<ClaimHistory>> history;
  private final Cache<Claim, Boolean> refuted = new Cache<>();
  private final Cache<Claim, Boolean> proved = new Cache<>();
  private final Cache<Claim, List<CodePlace>> definitions = new Cache<>();
  private final Cache<Held, Optional<Staleness>> explained = new Cache<>();

  ClaimCheck(CurrentCode code) {
    this.code = code;
    this.history = new Lazy<>(() -> code.disk().history().map(all -> new ClaimHistory(code, all)));
  }

  /** Whether some reading holds. Of a name, it is enough that the code has the word. */
  boolean stands(Mention mention) {
    return mention.readings().stream().anyMatch(this::stands);
  }

  private boolean stands(Claim claim) {
    boolean isName = claim.kind() == Claim.Kind.NAME && !claim.isFaint();
    return isName ? !isRefuted(claim) : isProved(claim);
  }

  boolean isRefuted(Claim claim) {
    return refuted.get(claim, () -> claim.isRefutedBy(code));
  }

  private boolean isProved(Claim claim) {
    return proved.get(claim, () -> !claim.proof(code).isEmpty());
  }

  /** The first reading that the code proves. */
  Optional<ClaimVerdict.Outcome> holding(Mention mention) {
    return mention.readings().stream()
        .map(
            claim ->
                ClaimVerdict.Outcome.holding(
                    claim.kind(), definitions.get(claim, () -> claim.definition(code))))
        .filter(outcome -> !outcome.places().isEmpty())
        .findFirst();
  }

  /**
   * The outcome of a mention that held when it was written and fails now, or of which that cannot
   * be told. The first reading that holds now or held then decides, and history is read only for
   * those that fail.
   */
  Optional<ClaimVerdict.Outcome> failing(
      Wording wording, Mention mention, Supplier<Stream<Origin>> origins, boolean evenIfExcused) {
    String gap = null;
    for (Claim claim : mention.readings()) {
      // Most words that may be packages never were, which is quicker to tell than that they are
      // gone.
      if (claim.kind() == Claim.Kind.DEPENDENCY && !isProved(claim) && neverHeld(claim)) {
        continue;
      }
      if (!isRefuted(claim)) {
        boolean last = claim.equals(mention.readings().get(mention.readings().size() - 1));
        if (last || isProved(claim)) {
          return Optional.empty();
        }
        continue;
      }
      if (neverHeld(claim)) {
        continue;
      }
      Optional<Excuse> excuse = wording.excuse(claim.kind() == Claim.Kind.PATH);
      boolean isExcused = excuse.isPresent();
      if ((isExcused && !evenIfExcused) || (claim.isFaint() && wording.isExample())) {
        return Optional.empty();
      }
      var passed = new ArrayList<Origin>();
      Optional<String> held = heldWhenWritten(claim, origins.get(), passed);
      boolean isSkill = wording.file().format() == Format.SKILL;
      if (held.isEmpty() && !passed.isEmpty() && !isSkill) {
        excuse = excuse.or(wording::hint);
        held =
            excuse.isPresent() && !evenIfExcused ? held : heldEarlier(claim, passed, origins.get());
      }
      if (held.isPresent()) {
        return outcome(wording, claim, held.get(), excuse.orElse(null));
      }
      gap = isSkill || claim.isFaint() || isExcused ? null : historyGap(code, passed).orElse(gap);
    }
    return Optional.ofNullable(gap)
        .map(why -> ClaimVerdict.Outcome.unchecked(mention.readings().get(0).kind(), why));
  }

  private boolean neverHeld(Claim claim) {
    return history.get().map(past -> past.neverHeld(claim)).orElseGet(claim::isFaint);
  }

  /** Why the history of a statement with these origins is not all here. */
  static Optional<String> historyGap(CurrentCode code, List<Origin> origins) {
    if (code.disk().repo().isEmpty()) {
      return Optional.of(NO_HISTORY);
    }
    if (origins.stream().anyMatch(origin -> origin.kind() == Origin.Kind.CUT_OFF)) {
      return Optional.of(
          code.repo().isShallow()
              ? "this shallow clone lacks the history; run git fetch --unshallow"
              : "only the newest " + Limits.HISTORY_COMMITS + " commits are read");
    }
    return Optional.of("git lacks some old files, as in a partial clone")
        .filter(why -> !code.repo().hasAllObjects());
  }

  /** A commit that wrote these words, here or in another file, and at which the claim held. */
  private Optional<String> heldWhenWritten(
      Claim claim, Stream<Origin> origins, List<Origin> passed) {
    for (Iterator<Origin> each = origins.takeWhile(Origin::sameWords).iterator();
        each.hasNext(); ) {
      Origin origin = each.next();
      if (history.get().orElseThrow().heldAt(claim, origin.commit())) {
        return Optional.of(origin.commit());
      }
      passed.add(origin);
    }
    return Optional.empty();
  }

  /**
   * A line that was written stale counts too, if the claim held in its old words or just before.
   */
  private Optional<String> heldEarlier(Claim claim, List<Origin> written, Stream<Origin> origins) {
    ClaimHistory past = history.get().orElseThrow();
    boolean isValue = claim.kind() == Claim.Kind.VALUE || claim.kind() == Claim.Kind.DEPENDENCY;
    return Stream.concat(
            origins.filter(origin -> !origin.sameWords() && !isValue).map(Origin::commit),
            past.shortlyBefore(written.get(written.size() - 1).commit()).stream())
        .filter(commit -> past.heldAt(claim, commit))
        .findFirst();
  }

  /** A line that has both the old and the new tells of the change, and is not behind it. */
  private Optional<ClaimVerdict.Outcome> outcome(
      Wording wording, Claim claim, String held, @Nullable Excuse excuse) {
    if (claim.kind() != Claim.Kind.PATH && code.searchGap().isPresent()) {
      return code.searchGap()
          .filter(why -> excuse == null)
          .map(why -> ClaimVerdict.Outcome.unchecked(claim.kind(), why));
    }
    return explained
        .get(new Held(claim, held), () -> explain(claim, held))
        .filter(
            stale -> {
              if (wording.file().format() == Format.SKILL
                  && claim.kind() == Claim.Kind.NAME
                  && stale.was().stream().allMatch(place -> CodeFiles.isTest(place.path()))) {
                return false;
              }
              String next = stale.breakage().replacement();
              return next == null || claim.kind() == Claim.Kind.VALUE || !wording.mentions(next);
            })
        .map(stale -> ClaimVerdict.Outcome.stale(claim.kind(), stale, excuse));
  }

  private Optional<Staleness> explain(Claim claim, String held) {
    Ending ending = history.get().orElseThrow().ending(claim, held);
    CodeVersion before = code.at(ending.before());
    List<CodePlace> was = claim.proof(before);
    if (claim.kind() == Claim.Kind.PATH
        && was.stream().anyMatch(place -> ExpectedAbsence.isExpected(code, place.path()))) {
      return Optional.empty();
    }
    var change =
        new EndingChange(before, ending.commit() == null ? code : code.at(ending.commit()), code);
    return claim.explain(change).map(breakage -> Staleness.of(code.repo(), breakage, ending, was));
  }
}
