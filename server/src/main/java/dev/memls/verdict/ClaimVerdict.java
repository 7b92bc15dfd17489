package dev.memls.verdict;

import dev.memls.claim.Claim;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.command.write.Update;
import dev.memls.git.Commit;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import dev.memls.wording.Excuse;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on a claim: a name, a command, a version, a value, or a whole path in any form. */
sealed class ClaimVerdict extends Verdict permits ListVerdict {
  /** More definitions than this are several things with one name. */
  private static final int MOST_MEANT = 3;

  /** A path that reads the same in prose, in a tree and in a shell. */
  private static final Pattern PLAIN_PATH = Pattern.compile("[\\w./@+-]++");

  /**
   * What is known of a claim apart from its place in a file.
   *
   * @param places where the code proves it
   * @param stale null unless it held once and does not now
   */
  record Outcome(
      Claim.Kind kind,
      List<CodePlace> places,
      @Nullable Staleness stale,
      @Nullable Excuse excuse,
      @Nullable String unchecked) {
    static Outcome holding(Claim.Kind kind, List<CodePlace> places) {
      return new Outcome(kind, places, null, null, null);
    }

    static Outcome stale(Claim.Kind kind, Staleness stale, @Nullable Excuse excuse) {
      return new Outcome(
          kind, Stream.ofNullable(stale.breakage().now()).toList(), stale, excuse, null);
    }

    static Outcome unchecked(Claim.Kind kind, String why) {
      return new Outcome(kind, List.of(), null, null, why);
    }
  }

  private final Outcome outcome;
  private final boolean confirmed;

  ClaimVerdict(
      CurrentCode code,
      MemoryFile file,
      Entry entry,
      Span span,
      @Nullable Cited cited,
      Outcome outcome,
      Confirmations confirmations) {
    super(code, file, entry, span, cited);
    this.outcome = outcome;
    // Version 1 of the comment has no state, and lasts until its line is edited.
    this.confirmed =
        outcome.stale != null
            && (confirmations.has(confirmationWord(), entry(), span)
                || confirmations.has(lineWord(), entry(), span));
  }

  /** The same with only its places in one file. */
  ClaimVerdict in(String path, Confirmations confirmations) {
    List<CodePlace> there = places().stream().filter(place -> place.path().equals(path)).toList();
    return new ClaimVerdict(
        code,
        file(),
        entry(),
        span(),
        null,
        new Outcome(outcome.kind, there, outcome.stale, outcome.excuse, null),
        confirmations);
  }

  Optional<Staleness> stale() {
    return Optional.ofNullable(outcome.stale);
  }

  @Override
  public Optional<Claim.Kind> kind() {
    return Optional.of(outcome.kind);
  }

  @Override
  public Status status() {
    if (confirmed || outcome.excuse != null || outcome.unchecked != null) {
      return Status.UNVERIFIED;
    }
    return stale().map(stale -> stale.breakage().status()).orElse(Status.CURRENT);
  }

  @Override
  public List<CodePlace> places() {
    return outcome.places;
  }

  @Override
  public boolean restsOn(String path, Target.@Nullable Lines lines) {
    if (lines == null) {
      Stream<String> was =
          stale().stream().flatMap(stale -> stale.was().stream()).map(CodePlace::path);
      Stream<String> now =
          places().stream().filter(place -> places().size() <= MOST_MEANT).map(CodePlace::path);
      return Stream.concat(was, now).anyMatch(own -> PathText.isWithin(own, path));
    }
    return places().size() <= MOST_MEANT
        && places().stream()
            .anyMatch(
                place ->
                    place.path().equals(path) && place.lines().filter(lines::overlaps).isPresent());
  }

  @Override
  public String note() {
    return reason()
        + (confirmed ? " The line was confirmed." : "")
        + excuse().map(excuse -> " The wording excuses it: " + excuse.describe() + ".").orElse("");
  }

  @Override
  public String reason() {
    return stale()
        .map(Staleness::message)
        .or(() -> whyUnchecked().map(why -> "It is not checked: " + why + "."))
        .orElse("");
  }

  @Override
  public List<Commit> commits() {
    return stale().map(Staleness::ending).stream().toList();
  }

  @Override
  public Optional<Doubt> doubt() {
    return Optional.of(isSure() ? Doubt.HIGH : Doubt.LOW).filter(any -> status().needsReview());
  }

  @Override
  public boolean isSure() {
    // A skill often speaks of tools and of other projects, in words that this one once had too.
    return stale().map(stale -> stale.breakage().sure()).orElse(true)
        && (file().format() != Format.SKILL || outcome.kind == Claim.Kind.PATH);
  }

  @Override
  public Optional<String> whyUnchecked() {
    return Optional.ofNullable(outcome.unchecked);
  }

  @Override
  public Optional<Excuse> excuse() {
    return Optional.ofNullable(outcome.excuse);
  }

  /** Only a moved path is safe. A sentence may say other things that changed with a name. */
  @Override
  public Optional<Update> update() {
    if (isCitation()) {
      return now()
          .filter(place -> status() == Status.MOVED)
          .map(
              place ->
                  new Update(
                      place.path(), renamed(place.path(), cited().base()), cited().isSpeltOut()));
    }
    return stale()
        .map(Staleness::breakage)
        .flatMap(
            breakage ->
                Optional.ofNullable(breakage.replacement())
                    .map(
                        text ->
                            new Update(
                                text,
                                List.of(new Edit(span(), text)),
                                breakage.safe() && PLAIN_PATH.matcher(text).matches())));
  }

  /** A tagged entry cites its evidence, and nobody can vouch for evidence that is gone. */
  private boolean mayBeMeant() {
    return status().isDrift()
        && !(isCitation() && file().isTagged(entry()))
        && file().format() != Format.CHECKPOINT;
  }

  @Override
  public Optional<String> acceptance() {
    return mayBeMeant() && LedgerLines.keeps(file(), entry())
        ? Optional.of(confirmationWord())
        : Optional.empty();
  }

  @Override
  public List<Edit> confirmation() {
    return mayBeMeant() && !LedgerLines.keeps(file(), entry())
        ? List.of(
            Ignores.replace(file().document(), span().start(), lineWord(), confirmationWord()))
        : List.of();
  }

  @Override
  public String state() {
    return text() + "\0" + stale().map(stale -> stale.breakage().instead()).orElse("");
  }

  /** A hash of the claim and its line, then one of what the code has instead. Both are stored. */
  private String confirmationWord() {
    return lineWord() + "-" + Sha256.of(stale().orElseThrow().breakage().instead()).substring(0, 4);
  }

  /** It leaves out the comments, pins and line numbers that memls itself rewrites. */
  private String lineWord() {
    Text text = file().text();
    String line =
        Words.oneLine(
            Entry.plain(
                text.line(text.lineOf(span().start()))
                    .replaceAll("<!--.*?-->|(?<=\\w)(?::|#L)\\d[\\dL,-]*+", " ")));
    return "confirmed-" + Sha256.of(span().in(text.content()) + "\n" + line).substring(0, 8);
  }

  @Override
  public boolean isCausedBy(TouchedCode change) {
    return stale()
        .map(
            stale ->
                stale.ending() != null
                    ? change.hasCommit(stale.ending().id())
                    : stale.was().stream().map(CodePlace::path).anyMatch(change::has))
        .orElse(outcome.unchecked != null && code.searchGap().isPresent());
  }
}
