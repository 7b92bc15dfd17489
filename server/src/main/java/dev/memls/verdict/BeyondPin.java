package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.Status;
import dev.memls.claim.citation.Drift;
import dev.memls.claim.citation.PinnedBaselines;
import dev.memls.claim.citation.Surroundings;
import dev.memls.claim.citation.Terms;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Constants;
import dev.memls.code.compare.Indentation;
import dev.memls.code.compare.Reformatting;
import dev.memls.history.Origin;
import dev.memls.memo.Inputs;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Corrects a verdict that compared lines as a pin sees them. Reformatted code has not changed, and
 * the same lines have if their nesting or a constant that they use did.
 */
record BeyondPin(CitationInFile cited, CurrentCode code, Inputs<CitationInFile> inputs) {

  Drift at(Drift plain) {
    if (plain.baseline() == null || !plain.candidates().isEmpty()) {
      return plain;
    }
    Drift drift = plain.status().needsReview() ? reformatted(plain).orElse(plain) : plain;
    return drift.after().map(now -> withSurroundings(drift, now)).orElse(drift);
  }

  private Optional<Drift> reformatted(Drift drift) {
    return drift
        .before()
        .filter(before -> !Reformatting.isMostlyComment(before))
        .flatMap(
            before ->
                candidates(drift, before)
                    .filter(place -> isReformatted(drift, before, requireNonNull(place.excerpt())))
                    .findFirst())
        .map(drift::reformattedAt);
  }

  /** The follower's lines may end early or late, since a formatter leaves few as they were. */
  private Stream<CodePlace> candidates(Drift drift, Excerpt before) {
    Stream<CodePlace> followed =
        Stream.ofNullable(drift.now())
            .filter(place -> place.excerpt() != null && place.path().equals(before.path()));
    Stream<CodePlace> searched =
        Stream.of(before)
            .filter(
                text ->
                    cited.citation().target() instanceof Target.Lines
                        && Reformatting.find(text, text.source()).isPresent())
            .flatMap(
                text ->
                    code
                        .source(text.path())
                        .flatMap(source -> Reformatting.find(text, source))
                        .stream())
            .map(CodePlace::lines);
    return Stream.concat(followed, searched);
  }

  /** Text that only the cache has is parsed alone, so the new text must be too. */
  private boolean isReformatted(Drift drift, Excerpt before, Excerpt after) {
    boolean alone = !requireNonNull(drift.baseline()).inFile();
    return !before.bare().equals(after.bare())
        && Reformatting.isAll(before, alone ? Source.excerptOf(after.path(), after.lines()) : after)
        && Terms.of(cited.entry())
            .lost(String.join("\n", before.lines()), String.join("\n", after.lines()))
            .stream()
            .allMatch(
                term ->
                    Reformatting.skeleton(after.lines())
                        .contains(Reformatting.skeleton(List.of(term))));
  }

  /** These are compared with the commit that wrote the citation. Most code needs no history. */
  private Drift withSurroundings(Drift drift, Excerpt now) {
    boolean usesConstants = !Constants.usedBy(now).isEmpty();
    if (!usesConstants && !Indentation.matters(now)) {
      return drift;
    }
    List<Origin> origins = inputs.ask(cited, CitationInFile::origins);
    Optional<Origin> first = origins.stream().reduce((newer, older) -> older);
    Optional<Surroundings> changed =
        first
            .filter(origin -> origin.kind() != Origin.Kind.UNCOMMITTED)
            .flatMap(origin -> since(origin.commit(), now));
    if (changed.isPresent()) {
      return isConfirmed(changed.get()) ? drift : drift.changedIn(changed.get());
    }
    boolean compared = first.filter(origin -> origin.kind() == Origin.Kind.COMMITTED).isPresent();
    return compared
            || !usesConstants
            || cited.citation().pin() == null
            || drift.status() != Status.CURRENT
        ? drift
        : withoutOrigin(drift, now, origins);
  }

  /**
   * No commit tells when the pin was made. The cache may know its constants, or history may show
   * that they have been the same for as long as the pinned text has stood.
   */
  private Drift withoutOrigin(Drift drift, Excerpt now, List<Origin> origins) {
    Surroundings unseen = Surroundings.ofUnseenChange(now);
    PinnedBaselines pins = cited.judge().pins();
    if (isConfirmed(unseen) || cited.file().path().equals(MemoryFile.UNWRITTEN)) {
      return drift;
    }
    Optional<String> cached = pins.constantsWhenPinned(now);
    if (cached.isPresent()) {
      return cached.get().equals(Constants.fingerprint(now)) ? drift : drift.changedIn(unseen);
    }
    Optional<String> gap = ClaimCheck.historyGap(code, origins);
    boolean alwaysSo =
        gap.isEmpty()
            && Optional.ofNullable(
                    pins.recover(code, now.path(), cited.citation().target(), now.pin(), List.of())
                        .firstCommit())
                .or(() -> code.disk().head())
                .flatMap(commit -> code.before(commit, now.path()))
                .filter(earlier -> !Constants.changedSince(earlier, now).isEmpty())
                .isEmpty();
    return alwaysSo
        ? drift
        : Drift.of(Status.UNVERIFIED, drift.now(), drift.baseline())
            .unchecked(
                "the constants that it uses cannot be compared, since "
                    + gap.orElse("no commit tells when it was pinned"));
  }

  private Optional<Surroundings> since(String commit, Excerpt now) {
    return code.before(commit, now.path())
        .filter(earlier -> !earlier.content().equals(now.source().content()))
        .flatMap(
            earlier -> {
              List<Excerpt> same = earlier.find(now.bare());
              return Surroundings.between(earlier, same.size() == 1 ? same.get(0) : null, now);
            });
  }

  private boolean isConfirmed(Surroundings changed) {
    return inputs.ask(
        cited,
        other ->
            Ignores.in(other.file().document())
                .silences(changed.confirmation(), other.citation().span()));
  }
}
