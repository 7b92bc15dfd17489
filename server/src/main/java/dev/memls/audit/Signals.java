package dev.memls.audit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.Claim;
import dev.memls.code.CodeFiles;
import dev.memls.code.PathResolver;
import dev.memls.git.History;
import dev.memls.lint.Subject;
import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.Counts;
import dev.memls.mention.Mention;
import dev.memls.mention.Mentions;
import dev.memls.mention.MissingPath;
import dev.memls.mention.list.Listing;
import dev.memls.text.Markdown;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import dev.memls.verdict.Verdicts;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@link Signal}s of the passages of one file. */
final class Signals {
  static final Pattern PLAN =
      Pattern.compile(
          "(?i)\\b(?:not yet|yet to|not (?:implemented|supported)|planned|todo|tbd|wip|pending|in progress|coming soon|upcoming|future"
              + "|currently|for now|will be|stub(?:bed)?|placeholder|phase \\d|roadmap|next steps?)\\b|^\\[ ]|🚧|计划|未实现|未実装");

  private static final Pattern VERSION = Pattern.compile("\\d\\.\\d|\\bv\\d");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.])\\d");
  private static final Pattern ORDER =
      Pattern.compile(
          "(?i)\\b(?:always|never|must|should|do not|don't|avoid|prefer|ensure|make sure|follow|keep|before|when|if)\\b");
  private static final Pattern DESCRIBING =
      Pattern.compile(
          "(?i)structure|architect|layout|overview|module|component|feature|stack|director|package|crate|files|api|endpoint|tools|status|dependenc");
  private static final Pattern ADVISING =
      Pattern.compile(
          "(?i)style|convention|guideline|rule|principle|practice|commit|pull request|\\bPR|workflow|review|troubleshoot|tips|adding|example");

  private static final int LONG_LIST = 6;
  private static final int MOST_NAMED = 5;

  private final Subject subject;
  private final MemoryFile file;
  private final Verdicts verdicts;
  private final Siblings siblings;
  private final Set<Span> doubted;
  private final Map<Span, List<Listing>> listsByFirst;
  private final Lazy<Optional<String>> lastEdit;

  Signals(Subject subject, List<Standing> all) {
    this.subject = subject;
    this.file = subject.file();
    this.verdicts = subject.judge().in(subject.snapshot());
    this.siblings = new Siblings(file);
    this.doubted =
        all.stream()
            .filter(one -> one.state() == State.STALE)
            .map(one -> one.entry().span())
            .collect(toSet());
    this.listsByFirst =
        verdicts.listings(file).stream()
            .collect(groupingBy(list -> list.items().get(0).passage().span()));
    this.lastEdit =
        new Lazy<>(
            () -> subject.code().changes(file.path()).findFirst().map(History.Change::commit));
  }

  /** Each with what it is about, where that is worth saying. */
  Map<Signal, String> of(Entry entry) {
    var found = new EnumMap<Signal, String>(Signal.class);
    readWords(entry, found);
    readLists(entry, found);
    readCode(entry, found);
    return found;
  }

  private void readWords(Entry entry, Map<Signal, String> found) {
    String text = entry.text();
    String section =
        file.document().sections().topicAt(entry.span().start()).map(Entry::text).orElse("");
    boolean isSample = entry.shape() == Entry.Shape.CODE;
    Map.of(
            Signal.PLAN,
            !isSample && (PLAN.matcher(text).find() || PLAN.matcher(section).find()),
            Signal.COUNT,
            !isSample && Counts.in(text).findAny().isPresent(),
            Signal.VERSION,
            !isSample && VERSION.matcher(text).find(),
            Signal.NUMBER,
            !isSample && NUMBER.matcher(text).find(),
            Signal.ORDER,
            ORDER.matcher(text).find(),
            Signal.DESCRIBING_SECTION,
            DESCRIBING.matcher(section).find(),
            Signal.ADVISING_SECTION,
            ADVISING.matcher(section).find(),
            Signal.SAMPLE,
            isSample)
        .forEach((signal, fires) -> note(found, signal, fires));
  }

  private static void note(Map<Signal, String> found, Signal signal, boolean fires) {
    if (fires) {
      found.put(signal, "");
    }
  }

  /** What a list may lack is asked once, of its first item. */
  private void readLists(Entry entry, Map<Signal, String> found) {
    List<Entry> list = siblings.of(entry);
    boolean leads = list.size() > 1 && list.get(0).span().equals(entry.span());
    note(found, Signal.LIST, leads);
    note(found, Signal.LONG_LIST, leads && list.size() >= LONG_LIST);
    note(found, Signal.BESIDE_STALE, list.stream().map(Entry::span).anyMatch(doubted::contains));
    for (Listing listing : listsByFirst.getOrDefault(entry.span(), List.of())) {
      note(found, listing.form() == Listing.Form.RUN ? Signal.RUN : Signal.LIST_OF_CODE, true);
      Set<String> keys = listing.names().keys();
      List<String> unlisted =
          verdicts.setOf(listing).stream()
              .flatMap(match -> match.members().stream())
              .filter(member -> !member.isAmong(keys))
              .map(member -> Markdown.code(member.name()))
              .toList();
      if (!unlisted.isEmpty()) {
        found.put(Signal.PARTIAL_LIST, Words.list(unlisted, MOST_NAMED));
      }
    }
  }

  private void readCode(Entry entry, Map<Signal, String> found) {
    List<Verdict> cited = verdicts.citations(file, entry);
    var paths = new LinkedHashSet<String>();
    var names = new LinkedHashSet<String>();
    for (Citation citation : entry.citations()) {
      if (cited.stream().noneMatch(one -> one.span().overlaps(citation.span()))
          && looksLikeOwnFile(citation)) {
        paths.add(Markdown.code(citation.path()));
      }
    }
    for (Mention mention : Mentions.in(file, file.passageAt(entry.span().start()).orElseThrow())) {
      if (entry.span().contains(mention.span())) {
        Claim.Kind kind = mention.readings().get(0).kind();
        note(found, Signal.COMMAND, kind == Claim.Kind.COMMAND);
        note(found, Signal.PATH, kind == Claim.Kind.PATH);
        if (verdicts.isUnfound(mention)
            && cited.stream().noneMatch(one -> one.span().overlaps(mention.span()))) {
          (kind == Claim.Kind.PATH ? paths : names)
              .add(Markdown.code(file.document().masked(mention.span())));
        }
      }
    }
    Map.of(Signal.UNFOUND_PATH, paths, Signal.UNFOUND_NAME, names)
        .forEach(
            (signal, some) ->
                found.compute(
                    signal,
                    (same, none) ->
                        some.isEmpty() ? null : Words.list(List.copyOf(some), MOST_NAMED)));
    note(found, Signal.PATH, !cited.isEmpty());
    note(found, Signal.CODE, !entry.codeSpans().isEmpty());
    note(
        found,
        Signal.CHANGED_CODE,
        cited.stream().anyMatch(one -> changedSinceLastEdit(one.path())));
  }

  private boolean looksLikeOwnFile(Citation citation) {
    var missing =
        new MissingPath(
            subject.snapshot().disk(), file, citation, PathResolver.readings(file, citation));
    return !missing.readings().isEmpty()
        && (citation.path().endsWith("/") || CodeFiles.isSource(citation.path()))
        && missing.namesFile()
        && !missing.isIgnored()
        && PathResolver.byEnding(subject.code(), citation).isEmpty();
  }

  private boolean changedSinceLastEdit(String path) {
    return lastEdit
        .get()
        .filter(
            commit ->
                subject.snapshot().disk().history().orElseThrow().commitsSince(path, commit) > 0)
        .isPresent();
  }
}
