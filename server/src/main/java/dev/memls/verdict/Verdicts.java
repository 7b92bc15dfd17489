package dev.memls.verdict;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.claim.list.SetFinder;
import dev.memls.code.CodePlace;
import dev.memls.code.Outline;
import dev.memls.code.Source;
import dev.memls.code.manifest.SkillLocks;
import dev.memls.history.Origin;
import dev.memls.history.Traced;
import dev.memls.memo.Batch;
import dev.memls.memo.Cache;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.mention.Mention;
import dev.memls.mention.Mentions;
import dev.memls.mention.list.Listing;
import dev.memls.mention.list.Listings;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.wording.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The verdicts on the memory of one snapshot. */
public final class Verdicts {
  /** The citations and claims that a change may have ended, and all those of edited passages. */
  public record Scope(TouchedCode change, BiPredicate<MemoryFile, Span> isEdited) {}

  private final Judge judge;
  private final Snapshot snapshot;
  private final CodeMemo memo;
  private final Cache<MemoryFile, List<Verdict>> citationsByFile = new Cache<>();
  private final Cache<MemoryFile, List<Verdict>> byFile = new Cache<>();
  private final Cache<MemoryFile, List<Listing>> listings = new Cache<>();
  private final Cache<MemoryFile, List<ClaimVerdict>> listsByFile = new Cache<>();
  private final Cache<MemoryFile, Confirmations> confirmations = new Cache<>();

  Verdicts(Judge judge, Snapshot snapshot) {
    this.judge = judge;
    this.snapshot = snapshot;
    this.memo = CodeMemo.of(snapshot, judge.code(snapshot));
  }

  /** Those on a file's citations, and on its claims that are stale or could not be checked. */
  public List<Verdict> of(MemoryFile file) {
    return byFile.get(
        file,
        () -> {
          var all = new ArrayList<>(citations(file));
          Batch.map(file.passages(), entry -> everyFailing(file, entry)).forEach(all::addAll);
          all.addAll(evidence(file));
          return withLists(all, lists(file).stream());
        });
  }

  /** The same for one passage, which may be one line of a block. */
  public List<Verdict> of(MemoryFile file, Entry entry) {
    return withLists(
        apartFromLists(file, entry),
        lists(file).stream().filter(list -> entry.span().contains(list.span().start())));
  }

  /** The verdicts on one passage, without those on lists, which need the whole file. */
  public List<Verdict> apartFromLists(MemoryFile file, Entry entry) {
    Entry block =
        entry.shape() == Entry.Shape.LINE
            ? file.passageAt(entry.span().start()).orElseThrow()
            : entry;
    var found = new ArrayList<>(citations(file, entry));
    everyFailing(file, block).stream()
        .filter(claim -> entry.span().contains(claim.span().start()))
        .forEach(found::add);
    found.addAll(evidence(file, entry.parts().stream(), any -> true));
    return found;
  }

  /** The same for as much of a file as a change bears on. */
  public List<Verdict> of(MemoryFile file, Scope scope) {
    var found = new ArrayList<Verdict>();
    for (Entry entry : file.passages()) {
      if (scope.isEdited.test(file, entry.span())) {
        found.addAll(citations(file, entry));
        found.addAll(everyFailing(file, entry));
        continue;
      }
      if (entry.citations().stream().anyMatch(scope.change::mayEnd)) {
        found.addAll(citations(file, entry));
      }
      found.addAll(
          failingClaims(
              file, entry, mention -> mention.readings().stream().anyMatch(scope.change::mayEnd)));
    }
    found.addAll(evidence(file, file.statements(), scope.change::mayEnd));
    Predicate<Listing> touched =
        list -> scope.isEdited.test(file, list.whole()) || scope.change.mayChange(list.names());
    return withLists(found, lists(file, touched).stream());
  }

  public List<Verdict> evidence(MemoryFile file) {
    return evidence(file, file.statements(), any -> true);
  }

  /** Of several lines for one passage, as after a merge, the one that is least in doubt counts. */
  private List<Verdict> evidence(
      MemoryFile file, Stream<Entry> passages, Predicate<Evidence> wanted) {
    if (snapshot.ledger().isEmpty() || !isJudged(file)) {
      return List.of();
    }
    return passages
        .flatMap(
            entry ->
                LedgerLines.in(snapshot).of(file, entry).stream()
                    .filter(line -> !line.evidence().isEmpty())
                    .map(
                        line ->
                            line.evidence().stream()
                                .filter(wanted)
                                .map(
                                    one ->
                                        memo.judge(
                                            new EvidenceCheck(
                                                judge, snapshot, memo.code, file, entry),
                                            one))
                                .toList())
                    .min(
                        comparingLong(
                            all -> all.stream().filter(one -> one.status().needsReview()).count()))
                    .stream())
        .<Verdict>flatMap(List::stream)
        .toList();
  }

  private List<ClaimVerdict> lists(MemoryFile file) {
    return listsByFile.get(file, () -> lists(file, list -> true));
  }

  private List<ClaimVerdict> lists(MemoryFile file, Predicate<Listing> wanted) {
    return Mentions.areReadIn(file) && isJudged(file)
        ? new FileLists(memo, file, span -> origins(file, span), confirmations(file))
            .judge(listings(file).stream().filter(wanted))
        : List.of();
  }

  private Stream<Origin> origins(MemoryFile file, Span span) {
    return judge.origins(snapshot, file, span, Traced.words(file, span));
  }

  /** A word of a list that has a verdict of its own gets no second one as a member or a count. */
  private static List<Verdict> withLists(List<Verdict> others, Stream<ClaimVerdict> lists) {
    Stream<ClaimVerdict> failing =
        lists
            .filter(list -> list.status().isDrift() || list.whyUnchecked().isPresent())
            .filter(
                list ->
                    list instanceof ListVerdict
                        || others.stream()
                            .noneMatch(
                                other ->
                                    other.span().overlaps(list.span())
                                        && other.status().isDrift()));
    return Stream.concat(others.stream(), failing).toList();
  }

  /** Those on all of a file's citations and claims that hold or once held, excused ones too. */
  public List<Verdict> all(MemoryFile file) {
    return Stream.<Stream<? extends Verdict>>of(
            file.passages().stream().flatMap(entry -> all(file, entry, span -> true)),
            lists(file).stream().filter(ListVerdict.class::isInstance),
            evidence(file).stream())
        .<Verdict>flatMap(some -> some)
        .toList();
  }

  /** The citations and claims of one passage that hold or once held. */
  public List<Verdict> all(MemoryFile file, Entry entry) {
    return all(file, file.passageAt(entry.span().start()).orElseThrow(), entry.span()::touches)
        .toList();
  }

  public Optional<Verdict> at(MemoryFile file, int offset) {
    return file.passageAt(offset)
        .flatMap(
            entry ->
                all(file, entry, span -> span.touches(offset))
                    .findFirst()
                    .or(
                        () ->
                            evidence(file, Stream.of(entry.partAt(offset)), any -> true).stream()
                                .filter(one -> one.span().touches(offset))
                                .max(comparing(Verdict::status))));
  }

  private Stream<Verdict> all(MemoryFile file, Entry entry, Predicate<Span> wanted) {
    return Stream.concat(
        everyCitation(file, entry).stream().filter(verdict -> wanted.test(verdict.span())),
        Mentions.in(file, entry).stream()
            .filter(mention -> wanted.test(mention.span()))
            .flatMap(
                mention ->
                    failing(file, entry, mention, true)
                        .or(() -> holding(file, entry, mention))
                        .stream()));
  }

  /**
   * Starts to judge some files on another thread. It first looks their claims up in the code, while
   * the caller's first verdict waits for git's history, and then works towards the caller from the
   * last file.
   */
  public void lookAhead(List<MemoryFile> files) {
    List<MemoryFile> small =
        files.stream()
            .filter(file -> file.format().isJudged() && !Batch.isShared(file.passages()))
            .toList();
    Runnable lookUp =
        () -> {
          for (MemoryFile file : small) {
            file.passages().forEach(entry -> Mentions.in(file, entry).forEach(memo.claims::stands));
          }
          for (int i = small.size() - 1; i >= 0; i--) {
            of(small.get(i));
          }
        };
    var thread = new Thread(lookUp, "memls-look-ahead");
    // Whatever fails here fails again, and is reported, when its verdict is asked for.
    thread.setUncaughtExceptionHandler((same, fault) -> {});
    thread.setDaemon(true);
    thread.start();
  }

  public List<Listing> listings(MemoryFile file) {
    return listings.get(file, () -> Listings.in(file));
  }

  /** The set in the code that a list is about. */
  public Optional<SetFinder.Match> setOf(Listing list) {
    return memo.lists.match(list);
  }

  /** Whether the code certainly lacks what some words seem to name, be it that it never had it. */
  public boolean isUnfound(Mention mention) {
    List<Claim> meant =
        mention.readings().stream()
            .filter(claim -> !claim.isFaint() && claim.kind() != Claim.Kind.DEPENDENCY)
            .toList();
    return !meant.isEmpty()
        && meant.stream().allMatch(memo.claims::isRefuted)
        && !memo.claims.stands(mention);
  }

  /** How many citations and claims of a file were judged. Words that never named code are none. */
  public int count(MemoryFile file) {
    List<Verdict> judged = of(file);
    Set<Integer> starts = judged.stream().map(verdict -> verdict.span().start()).collect(toSet());
    Function<Entry, Long> holding =
        entry ->
            Mentions.in(file, entry).stream()
                .filter(one -> !starts.contains(one.span().start()) && memo.claims.stands(one))
                .count();
    return (int)
        (judged.stream().filter(verdict -> verdict.whyUnchecked().isEmpty()).count()
            + Batch.map(file.passages(), holding).stream().mapToLong(Long::longValue).sum());
  }

  public List<Verdict> citations(MemoryFile file) {
    return citationsByFile.get(
        file,
        () ->
            Batch.map(file.passages(), entry -> citations(file, entry)).stream()
                .flatMap(List::stream)
                .toList());
  }

  public List<Verdict> citations(MemoryFile file, Entry entry) {
    List<Verdict> all = everyCitation(file, entry);
    return all.isEmpty()
        ? all
        : all.stream().filter(one -> one.isCitation() && one.excuse().isEmpty()).toList();
  }

  private List<Verdict> everyCitation(MemoryFile file, Entry entry) {
    List<Citation> citations = entry.citations();
    if (citations.isEmpty() || entry.isCrowded() || !isJudged(file)) {
      return List.of();
    }
    var verdicts = new ArrayList<Verdict>(1);
    Span taken = Span.at(0);
    for (Citation citation : citations) {
      // Between backticks, a path with a space in it comes before the words that it is made of.
      Optional<CitationCheck.Outcome> judged =
          taken.contains(citation.span())
              ? Optional.empty()
              : memo.judge(new CitationInFile(judge, snapshot, file, entry, citation));
      if (judged.isPresent()) {
        Verdict verdict = judged.get().at(memo.code, file, entry, citation, confirmations(file));
        judge.note(verdict);
        if (file.format() != Format.SKILL || isProved(verdict)) {
          verdicts.add(verdict);
        }
        taken = verdict.isCitation() ? citation.span() : taken;
      }
    }
    return verdicts;
  }

  /** An installed skill is about no project in particular, and an update would undo any edit. */
  private boolean isJudged(MemoryFile file) {
    return file.format().isKnowledge()
        || (file.format() == Format.SKILL && !SkillLocks.isInstalled(snapshot.disk(), file.path()));
  }

  private static boolean isProved(Verdict verdict) {
    return verdict.whyUnchecked().isEmpty()
        && (!verdict.status().isDrift() || verdict.kind().isPresent() || verdict.hasBaseline());
  }

  private Confirmations confirmations(MemoryFile file) {
    return confirmations.get(file, () -> new Confirmations(snapshot, file));
  }

  /** Its claims that fail, and the near misses among the words that have no verdict. */
  private List<Verdict> everyFailing(MemoryFile file, Entry entry) {
    List<Verdict> failing = failingClaims(file, entry, mention -> true);
    if (entry.codeSpans().isEmpty() || !Mentions.areReadIn(file) || file.format() == Format.SKILL) {
      return failing;
    }
    Predicate<Span> isFree =
        span ->
            Stream.concat(failing.stream(), everyCitation(file, entry).stream())
                .noneMatch(other -> other.span().overlaps(span));
    Stream<ClaimVerdict> misses =
        memo.nearMisses
            .in(file, entry, isFree)
            .map(
                miss ->
                    new ClaimVerdict(
                        memo.code,
                        file,
                        entry,
                        miss.span(),
                        null,
                        miss.outcome(),
                        confirmations(file)))
            .filter(miss -> miss.status().isDrift());
    return Stream.concat(failing.stream(), misses).toList();
  }

  private List<Verdict> failingClaims(MemoryFile file, Entry entry, Predicate<Mention> wanted) {
    var found = new ArrayList<ClaimVerdict>(0);
    for (Mention mention : Mentions.in(file, entry)) {
      if (wanted.test(mention) && isJudged(file)) {
        failing(file, entry, mention, false)
            .filter(claim -> claim.status().isDrift() || claim.whyUnchecked().isPresent())
            .ifPresent(found::add);
      }
    }
    return withoutConsequences(found);
  }

  /** What lay in a folder that is gone, or was a member of a name that is gone, is not told too. */
  private static List<Verdict> withoutConsequences(List<ClaimVerdict> stale) {
    Set<String> gone = stale.stream().flatMap(Verdicts::gonePath).collect(toSet());
    Set<Integer> ends = stale.stream().map(claim -> claim.span().end()).collect(toSet());
    return stale.stream()
        .filter(
            claim ->
                gonePath(claim)
                    .flatMap(path -> PathText.foldersDownTo(PathText.folder(path)).stream())
                    .noneMatch(gone::contains))
        .filter(
            claim ->
                Stream.of(".", "::")
                    .noneMatch(
                        dot ->
                            ends.contains(claim.span().start() - dot.length())
                                && claim
                                    .file()
                                    .text()
                                    .content()
                                    .startsWith(dot, claim.span().start() - dot.length())))
        .map(Verdict.class::cast)
        .toList();
  }

  private static Stream<String> gonePath(ClaimVerdict claim) {
    return claim.stale().filter(stale -> claim.kind().equals(Optional.of(Claim.Kind.PATH))).stream()
        .map(stale -> stale.was().get(0).path());
  }

  private Optional<ClaimVerdict> holding(MemoryFile file, Entry entry, Mention mention) {
    return memo.claims
        .holding(mention)
        .filter(
            outcome ->
                citations(file, entry).stream()
                    .noneMatch(one -> one.span().overlaps(mention.span())))
        .map(
            outcome ->
                new ClaimVerdict(
                    memo.code, file, entry, mention.span(), null, outcome, confirmations(file)));
  }

  private Optional<ClaimVerdict> failing(
      MemoryFile file, Entry entry, Mention mention, boolean evenIfExcused) {
    return memo.claims
        .failing(
            new Wording(file, entry, mention.span()),
            mention,
            () -> origins(file, mention.span()),
            evenIfExcused)
        .filter(
            outcome ->
                everyCitation(file, entry).stream()
                    .noneMatch(one -> alreadyTells(one, mention, outcome)))
        .map(
            outcome ->
                new ClaimVerdict(
                    memo.code, file, entry, mention.span(), null, outcome, confirmations(file)));
  }

  /** An entry that cites the very code gets one verdict, that of its citation. */
  private static boolean alreadyTells(Verdict cited, Mention mention, ClaimVerdict.Outcome claim) {
    if (cited.span().overlaps(mention.span())
        && cited.status() != Status.CURRENT
        && cited.kind().isPresent()) {
      return true;
    }
    if (claim.stale() == null || cited.kind().isPresent()) {
      return false;
    }
    CodePlace now = claim.stale().breakage().now();
    return (cited.status().isDrift() && cited.span().overlaps(mention.span()))
        || (cited.status().needsReview()
            && claim.stale().was().stream().anyMatch(was -> cited.restsOn(was.path(), null)))
        || (cited.cited().citation().pin() != null
            && now != null
            && now.lines().filter(lines -> cited.restsOn(now.path(), lines)).isPresent());
  }

  /**
   * Those of other files whose code is in this one. So as not to wait for a check of all memory, it
   * judges only what names the file or something in it, or was followed here before.
   */
  public List<Verdict> restingOn(String path) {
    Optional<Source> source = judge.code(snapshot).source(path);
    Predicate<Citation> mayLeadHere =
        citation ->
            (citation.target() instanceof Target.Name name
                    && citation.form() == Citation.Form.SYMBOL)
                ? source
                    .filter(text -> text.content().contains(Outline.lastWord(name.name())))
                    .isPresent()
                : (citation.path().endsWith(PathText.name(path)) || judge.hasLed(citation, path));
    Predicate<Claim> mayRestHere = claim -> source.filter(claim::mayBeProvedBy).isPresent();
    var cited = new ArrayList<Verdict>();
    var claimed = new ArrayList<ClaimVerdict>();
    for (MemoryFile file :
        snapshot.judged().stream().filter(other -> !other.path().equals(path)).toList()) {
      for (Entry entry : file.passages()) {
        if (entry.citations().stream().anyMatch(mayLeadHere)) {
          cited.addAll(citations(file, entry));
        }
        Mentions.in(file, entry).stream()
            .filter(mention -> mention.readings().stream().anyMatch(mayRestHere))
            .forEach(mention -> holding(file, entry, mention).ifPresent(claimed::add));
      }
      cited.addAll(
          evidence(
              file,
              file.statements(),
              one ->
                  !one.isFolder() && (one.path().equals(path) || !memo.code.exists(one.path()))));
      for (Verdict known : byFile.peek(file).orElse(List.of())) {
        if (known instanceof ClaimVerdict claim && !claim.isCitation()) {
          claimed.add(claim);
        }
      }
    }
    return Stream.concat(
            cited.stream().filter(one -> one.path().equals(path)),
            claimed.stream()
                .filter(claim -> claim.restsOn(path, null))
                .map(claim -> claim.in(path, confirmations(claim.file())))
                .filter(claim -> claim.now().isPresent()))
        .toList();
  }
}
