package dev.memls.command.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds one fact, or puts it in the place of another. */
public final class Add {
  /** The share of their words that two facts have in common when they are worth pointing out. */
  private static final double SIMILAR = 0.6;

  private static final int SIMILAR_NAMED = 3;

  /** Options of {@code add}. */
  public record Options(
      @Option(value = "The fact. A text of several lines becomes a page.", positional = true)
          @Nullable String text,
      @Option(
              value = "One kind: and at least one of area:, tech:, env:, topic: and scope:core.",
              label = "TAG,…")
          List<String> tags,
      @Option(
              value = "Code that shows it, such as src/a.ts:4-6 or src/a.ts#parse. It is pinned.",
              label = "CITATION",
              kind = Option.Kind.PATH)
          List<String> evidence,
      @Option(value = "The text of the one entry that this replaces.", label = "OLD")
          @Nullable String replace,
      @Option(value = "A name by which to update or remove the entry later.", label = "ID")
          @Nullable String id,
      @Option(
              value =
                  "memory (the default), repo-map, system, rules, debug, context-map or learning-graph.",
              label = "FILE")
          @Nullable Destination target,
      @Option(
              value =
                  "The heading to put it under. Without this it goes under none that would change what it says.",
              label = "HEADING")
          @Nullable String under,
      @Option(value = Provenance.HELP, label = "HOW") @Nullable Provenance provenance,
      @Option(value = Option.TYPE, label = "TYPE") @Nullable String type,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  private Add() {}

  public static Written<Stored> run(Engine engine, Options options) {
    return Writes.landChecked(engine, options.dryRun, change -> plan(engine, change, options));
  }

  static Stored plan(Engine engine, Change change, Options options) {
    String text = Arguments.required(options.text, "the text of the fact");
    WriteChecks.refuseSecrets(
        change.base(),
        String.join(
            "\n", text, requireNonNullElse(options.id, ""), requireNonNullElse(options.under, "")));
    Destination destination = requireNonNullElse(options.target, Destination.MEMORY);
    String path = destination.path(change.now());
    if (!destination.isTagged() && !options.tags.isEmpty()) {
      throw Failure.refused(path + " holds plain bullets, without tags.");
    }
    if (options.replace != null) {
      return replace(engine, change, path, options, options.replace);
    }
    Draft draft =
        DraftCitations.cite(
                engine, change, Draft.BLANK.withText(text).withTags(options.tags), options.evidence)
            .withField("id", options.id)
            .withField("provenance", options.provenance)
            .withField("type", options.type)
            .dated(change);
    if (draft.isPage() && destination != Destination.MEMORY) {
      throw Failure.refused(
          "A text of several lines becomes a page, so it cannot go to " + path + ".");
    }
    if (destination.isTagged()) {
      WriteChecks.refuseBadTags(engine, change, draft.tags());
    }
    Optional<LocatedEntry> equal =
        (draft.isPage()
                ? pagesSaying(change, draft.text())
                : entriesSaying(change, path, draft.text()))
            .filter(
                same ->
                    same.entry() == null
                        || Placement.fits(same.file(), same.entry(), draft.tags(), options.under))
            .findFirst();
    if (equal.isPresent()) {
      return present(change, equal.get(), draft);
    }
    WriteChecks.refuseUsedId(change, options.id);
    LocatedEntry added =
        DraftCitations.pinInherited(
            engine,
            change,
            draft.isPage()
                ? Pages.add(change, draft)
                : destination.append(change, List.of(draft), options.under));
    WriteNotices.ofNewPins(engine, change, added);
    WriteNotices.ofGone(engine, change, added);
    WriteNotices.ofDisagreement(change, added);
    return Stored.at(Stored.Outcome.ADDED, added, draft, "").near(similar(change, added, draft));
  }

  private static Stored replace(
      Engine engine, Change change, String path, Options options, String old) {
    List<LocatedEntry> matches =
        Stream.concat(entriesSaying(change, path, old), pagesSaying(change, old)).toList();
    if (matches.size() != 1) {
      String addresses = matches.stream().map(LocatedEntry::address).collect(joining(", "));
      String found =
          matches.isEmpty() ? path + " has none" : "there are " + matches.size() + ": " + addresses;
      throw Failure.refused("--replace needs exactly one entry with that text, and " + found + ".");
    }
    var update =
        new Update.Options(
            null,
            null,
            options.text,
            options.tags,
            options.evidence,
            options.id,
            options.provenance,
            options.type,
            false,
            null,
            null,
            false);
    return Update.revise(engine, change, matches.get(0), update, Stored.Outcome.REPLACED);
  }

  private static Stream<LocatedEntry> pagesSaying(Change change, String fact) {
    return Pages.all(change.now()).stream()
        .filter(page -> Pages.read(page).says(fact))
        .map(page -> new LocatedEntry(page, null));
  }

  /** The fact may come with its evidence, and so have more words than the entry is indexed by. */
  private static Stream<LocatedEntry> entriesSaying(Change change, String path, String fact) {
    return change.file(path).stream()
        .flatMap(
            file ->
                FactIndex.byWords(change, file)
                    .find(file, FactIndex.words(fact), (shared, own) -> shared == own ? 1 : 0)
                    .filter(entry -> Draft.of(file, entry).says(fact))
                    .map(entry -> new LocatedEntry(file, entry)));
  }

  private static Stored present(Change change, LocatedEntry equal, Draft draft) {
    Draft known = equal.draft();
    // Saying a fact again starts its time anew, or it would stay hidden once it had expired.
    if (change.base().retentionDays() > 0) {
      Update.rewrite(change, equal, known, known.dated(change));
    }
    boolean hasFields =
        known.fields().entrySet().containsAll(draft.withoutField("updated").fields().entrySet());
    if (!hasFields
        || !known.tags().containsAll(draft.tags())
        || !known.evidence().containsAll(draft.evidence())) {
      change.notice(
          "The entry there keeps its own tags, evidence, id and provenance. \"memls update %s\" changes them."
              .formatted(equal.address()));
    }
    return Stored.at(Stored.Outcome.PRESENT, equal, known, "");
  }

  private static List<Stored.Similar> similar(Change change, LocatedEntry added, Draft draft) {
    if (added.entry() == null) {
      return List.of();
    }
    Set<String> words = FactIndex.words(draft.text());
    FactIndex.Score likeness =
        (shared, own) -> {
          double overlap = (double) shared / (words.size() + own - shared);
          return overlap >= SIMILAR && !words.contains("") ? overlap : 0;
        };
    MemoryFile file = added.file();
    return FactIndex.byWords(change, file)
        .find(file, words, likeness)
        .filter(entry -> file.line(entry.span()) != added.line())
        .limit(SIMILAR_NAMED)
        .map(
            entry ->
                new Stored.Similar(
                    file.path(), file.line(entry.span()), file.handle(entry), entry.safeText()))
        .toList();
  }
}
