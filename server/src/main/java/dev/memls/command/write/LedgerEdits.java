package dev.memls.command.write;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.claim.Status;
import dev.memls.claim.citation.Terms;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.compare.Constants;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.Evidence;
import dev.memls.memory.ledger.Ledger;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.platform.Failure;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.LedgerLines;
import dev.memls.verdict.Pinning;
import dev.memls.verdict.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a change writes to the ledger. */
public record LedgerEdits(Engine engine, Change change) {
  private static final int MOST_NAMED = 3;

  /** Records the evidence for a passage, or for each line of a block. */
  void verify(LocatedEntry found, List<String> given) {
    CurrentCode code = engine.judge().code(change.base());
    List<CodePlace> places =
        given.stream()
            .map(each -> DraftCitations.resolve(engine, change.base(), each))
            .distinct()
            .toList();
    for (CodePlace place : places) {
      refuseUnfit(found, place);
      keep(code, place);
    }
    List<Evidence> evidence = places.stream().map(place -> Pinning.of(code, place)).toList();
    for (Entry entry : passages(found)) {
      record(found.file(), entry, line -> line.verifiedBy(evidence));
    }
    noteWhatIsNotShown(found, code, places);
  }

  void markInstruction(LocatedEntry found) {
    passages(found).forEach(entry -> record(found.file(), entry, LedgerLine::asInstruction));
  }

  private List<Entry> passages(LocatedEntry found) {
    if (!engine.code().equals(engine) || PathText.leavesRoot(found.file().path())) {
      throw Failure.refused(
          found.address()
              + " is not in the project, so its ledger cannot verify it. Cite the code with \"update --evidence\".");
    }
    return found.entries().stream().flatMap(entry -> entry.parts().stream()).toList();
  }

  private void refuseUnfit(LocatedEntry found, CodePlace place) {
    Disk disk = change.base().disk();
    String real = disk.behindLinks(place.path()).orElse(place.path());
    if (Stream.of(place.path(), real)
        .anyMatch(
            path -> !path.isEmpty() && disk.workTree().isIgnored(path, disk.isFolder(path)))) {
      throw Failure.refused(
          "Git ignores " + place.path() + ", so a teammate would not have that evidence.");
    }
    if (real.equals(Ledger.FILE)
        || real.equals(disk.behindLinks(found.file().path()).orElse(found.file().path()))) {
      throw Failure.refused(
          "A file is no evidence for itself. Cite the code, or give --instruction.");
    }
  }

  /** Keeps the text for a later diff, in case it is never committed as it is now. */
  private void keep(CurrentCode code, CodePlace place) {
    Optional<Excerpt> text =
        Optional.ofNullable(place.excerpt())
            .or(() -> code.source(place.path()).flatMap(Pinning::allOf));
    change.afterLanding(() -> engine.judge().keep(change.base(), text.orElse(null)));
  }

  private void noteWhatIsNotShown(LocatedEntry found, CurrentCode code, List<CodePlace> places) {
    String shown =
        places.stream()
            .map(
                place ->
                    place.path()
                        + "\n"
                        + (place.excerpt() != null
                            ? Constants.with(place.excerpt())
                            : code.text(place.path())
                                .orElseGet(() -> String.join("\n", code.entriesOf(place.path())))))
            .collect(joining("\n"));
    boolean countsEntries = places.stream().anyMatch(place -> code.disk().isFolder(place.path()));
    List<String> absent =
        Stream.ofNullable(found.entry())
            .map(Terms::of)
            .flatMap(
                terms ->
                    Stream.concat(
                        terms.namesNotIn(shown).stream(),
                        countsEntries ? Stream.empty() : terms.allNumbersNotIn(shown).stream()))
            .toList();
    if (!absent.isEmpty()) {
      change.notice(
          Secrets.mask(
              "%s says %s, which its evidence does not have. Check it."
                  .formatted(found.address(), Words.list(absent, MOST_NAMED))));
    }
  }

  /**
   * Records that passages hold for their evidence as it is now, and that their stale claims are
   * meant.
   */
  void confirm(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      verdict
          .now()
          .filter(place -> verdict.evidence().isPresent())
          .ifPresent(place -> keep(engine.judge().code(change.base()), place));
      record(
          verdict.file(),
          verdict.entry(),
          line ->
              verdict
                  .acceptance()
                  .map(word -> accepting(line, word))
                  .orElseGet(() -> repinned(line, verdict)));
    }
  }

  /** The word has two hashes, and takes the place of one with the same first. */
  private static LedgerLine accepting(LedgerLine line, String word) {
    String claim = word.substring(0, word.lastIndexOf('-'));
    return line.accepting(
        Stream.concat(
                line.accepted().stream().filter(old -> !old.startsWith(claim)), Stream.of(word))
            .toList());
  }

  private static LedgerLine repinned(LedgerLine line, Verdict verdict) {
    return line.verifiedBy(
        line.evidence().stream()
            .map(
                old ->
                    verdict
                        .evidence()
                        .filter(old::equals)
                        .flatMap(same -> verdict.evidenceNow())
                        .orElse(old))
            .toList());
  }

  /** Verifies new words by the evidence of the old, as that is now. */
  void carry(LocatedEntry old, LocatedEntry now) {
    List<Verdict> evidence = old.entry() == null ? List.of() : evidenceOf(old.file(), old.entry());
    if (now.entry() != null
        && !evidence.isEmpty()
        && evidence.stream().allMatch(Verdict::canConfirm)) {
      record(
          now.file(),
          now.entry(),
          line ->
              line.verifiedBy(
                  evidence.stream().flatMap(one -> one.evidenceNow().stream()).toList()));
    }
  }

  private List<Verdict> evidenceOf(MemoryFile file, Entry entry) {
    return engine.againstCode(change.base(), file).verdictsOf(entry).stream()
        .filter(one -> one.evidence().isPresent())
        .toList();
  }

  private void record(MemoryFile file, Entry entry, UnaryOperator<LedgerLine> edit) {
    LedgerLines lines = LedgerLines.in(change.now());
    LedgerLine own = blank(file, entry);
    List<LedgerLine> old = lines.of(file, entry);
    // A line that serves a copy of the passage too stays that one line.
    LedgerLine base = old.isEmpty() ? own : counting(file, entry, old);
    boolean isInPlace = base.file().equals(file.path()) || lines.isInPlace(base);
    LedgerLine next = edit.apply(isInPlace && !own.file().isEmpty() ? base : own.like(base));
    Ledger ledger = change.now().ledger();
    change.put(
        Ledger.FILE,
        ledger.with(Stream.concat(ledger.lines().filter(not(old::contains)), Stream.of(next))));
  }

  private LedgerLine blank(MemoryFile file, Entry entry) {
    Disk disk = change.base().disk();
    return LedgerLine.of(
        file,
        entry,
        disk.workTree().isIgnored(disk.behindLinks(file.path()).orElse(file.path()), false));
  }

  /** Of several lines for one passage, the one whose evidence is judged, with what all accept. */
  private LedgerLine counting(MemoryFile file, Entry entry, List<LedgerLine> lines) {
    if (lines.size() == 1) {
      return lines.get(0);
    }
    List<Evidence> judged =
        evidenceOf(file, entry).stream().flatMap(one -> one.evidence().stream()).toList();
    return lines.stream()
        .filter(line -> line.evidence().equals(judged))
        .max(comparing(LedgerLine::instruction))
        .orElse(lines.get(0))
        .accepting(lines.stream().flatMap(line -> line.accepted().stream()).toList());
  }

  /**
   * Drops the lines whose passage is gone and what a merge left over, and follows what moved.
   * Returns how many lines that changed.
   */
  public int tidy() {
    Snapshot now = change.now();
    Ledger ledger = now.ledger();
    if (ledger.isEmpty() && ledger.faults().stream().noneMatch(Ledger.Fault::isMarker)) {
      return 0;
    }
    LedgerLines lines = LedgerLines.in(now);
    var kept =
        new HashSet<>(ledger.lines().filter(line -> cannotBeSeen(now, line.file())).toList());
    Stream<MemoryFile> others =
        ledger
            .lines()
            .filter(lines::isInPlace)
            .map(LedgerLine::file)
            .distinct()
            .flatMap(path -> now.named(path).stream());
    for (MemoryFile file : Stream.concat(now.judged().stream(), others).toList()) {
      for (Entry entry : file.statements().toList()) {
        List<LedgerLine> own = lines.of(file, entry);
        if (!own.isEmpty() && !kept.containsAll(own)) {
          LedgerLine line = counting(file, entry, own);
          for (Verdict verdict : evidenceOf(file, entry)) {
            line = verdict.status() == Status.CURRENT ? repinned(line, verdict) : line;
          }
          kept.add(lines.isInPlace(line) ? line : blank(file, entry).like(line));
        }
      }
    }
    long changed =
        ledger.lines().filter(not(kept::contains)).count()
            + ledger.faults().stream().filter(Ledger.Fault::isMarker).count();
    if (changed > 0) {
      change.put(Ledger.FILE, ledger.with(kept.stream()));
    }
    return (int) changed;
  }

  /**
   * A teammate's private file, or one that is not checked out or cannot be read, may have the
   * passage.
   */
  private static boolean cannotBeSeen(Snapshot snapshot, String path) {
    return path.isEmpty()
        || snapshot.disk().workTree().isSparse(path)
        || snapshot.disk().workTree().submoduleOf(path).isPresent()
        || snapshot
            .named(path)
            .filter(file -> file.whyUnreadable().isPresent() || !file.conflicts().isEmpty())
            .isPresent();
  }
}
