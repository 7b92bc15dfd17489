package dev.memls.verdict;

import dev.memls.claim.NameClaim;
import dev.memls.claim.citation.PinCache;
import dev.memls.claim.citation.PinnedBaselines;
import dev.memls.code.CodeCache;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.history.Origin;
import dev.memls.history.Origins;
import dev.memls.history.Traced;
import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way in to this package: judges the memory of one project, and keeps what that takes. */
public final class Judge {
  private final CodeCache cache = new CodeCache();
  private final TypedCitations typed = new TypedCitations();
  private final Lazy<PinnedBaselines> pins;

  /** For each file, the cited paths whose code has been found there. It only says whom to ask. */
  private final Map<String, Set<String>> arrivals = new ConcurrentHashMap<>();

  /** Text that was seen to match its pin, and is not yet offered to the pin cache, by that pin. */
  private final Map<String, Excerpt> matchedPins = new ConcurrentHashMap<>();

  public Judge(Path root) {
    this.pins = new Lazy<>(() -> new PinnedBaselines(new PinCache(root)));
  }

  public Verdicts in(Snapshot snapshot) {
    return snapshot.derived().get(Verdicts.class, () -> new Verdicts(this, snapshot));
  }

  public CurrentCode code(Snapshot snapshot) {
    return CurrentCode.of(snapshot, cache);
  }

  /** Whether a file by itself proves a name, which takes neither a search nor history. */
  public static boolean declares(Source source, String name) {
    return new NameClaim(name).isDeclaredIn(source);
  }

  public TypedCitations typed() {
    return typed;
  }

  PinnedBaselines pins() {
    return pins.get();
  }

  /** None without a commit. */
  Stream<Origin> origins(Snapshot snapshot, MemoryFile file, Span span, Traced traced) {
    return Origins.in(snapshot, code(snapshot))
        .map(all -> all.of(file, span.start(), traced))
        .orElseGet(Stream::empty);
  }

  void note(Verdict verdict) {
    if (verdict.isCitation()
        && verdict.now().isPresent()
        && !verdict.now().get().path().equals(verdict.cited().path())) {
      arrivals
          .computeIfAbsent(verdict.now().get().path(), path -> ConcurrentHashMap.newKeySet())
          .add(verdict.cited().citation().path());
    }
  }

  boolean hasLed(Citation citation, String path) {
    return arrivals.getOrDefault(path, Set.of()).contains(citation.path());
  }

  void noteMatched(String pin, Excerpt text) {
    matchedPins.put(pin + text.path(), text);
  }

  /** The relative links of an entry that lead nowhere, and never did. */
  public List<DeadLink> deadLinks(Snapshot snapshot, MemoryFile file, Entry entry) {
    return entry.citations().stream()
        .filter(
            citation ->
                citation.form() == Citation.Form.LINK
                    && in(snapshot).citations(file, entry).stream()
                        .noneMatch(cited -> cited.span().equals(citation.span())))
        .flatMap(link -> DeadLink.of(code(snapshot), file, entry, link).stream())
        .toList();
  }

  /** How many commits touched a cited file or folder since the citation was written, if known. */
  public Optional<Long> commitsSinceWritten(Snapshot snapshot, Verdict verdict) {
    return new CitationInFile(
            this, snapshot, verdict.file(), verdict.entry(), verdict.cited().citation())
        .origin()
        .flatMap(
            commit ->
                snapshot
                    .disk()
                    .history()
                    .map(history -> history.commitsSince(verdict.cited().path(), commit)));
  }

  /**
   * Edits that pin each citation typed into a tagged entry to the text that it first resolved to.
   */
  public List<Edit> pinTyped(Snapshot snapshot, MemoryFile file) {
    var edits = new ArrayList<Edit>();
    for (Entry entry : file.entries()) {
      Predicate<Citation> isNew =
          citation -> citation.pin() == null && typed.wasTyped(file, entry, citation);
      if (!file.isTagged(entry) || entry.citations().stream().noneMatch(isNew)) {
        continue;
      }
      for (Verdict verdict : in(snapshot).citations(file, entry)) {
        if (verdict instanceof CitationVerdict cited && isNew.test(cited.cited().citation())) {
          Citation citation = cited.cited().citation();
          cited
              .drift()
              .before()
              .or(
                  () ->
                      new CitationInFile(this, snapshot, file, entry, citation)
                          .typedAgainst(cited.cited().path()))
              .ifPresent(
                  text -> {
                    keep(snapshot, text);
                    edits.add(citation.pinned(text.pin()));
                  });
        }
      }
    }
    return edits;
  }

  /** Some lines of a git blob, if git has the blob or the file still is it. */
  public Optional<Excerpt> inBlob(Snapshot snapshot, String path, String blob, Target.Lines lines) {
    String normal = PathText.join("", path);
    Optional<Source> source =
        snapshot.source(normal).blobId().equals(blob)
            ? code(snapshot).source(normal)
            : snapshot
                .disk()
                .repo()
                .filter(repo -> repo.hasObject(blob))
                .flatMap(repo -> code(snapshot).version(path, blob));
    return source.flatMap(version -> version.excerpt(lines));
  }

  /** Keeps text that is being pinned, so that a diff can be shown whatever becomes of it in git. */
  public void keep(Snapshot snapshot, @Nullable Excerpt text) {
    if (text != null) {
      pins().keep(code(snapshot), text, true);
    }
  }

  /** The same for the text that has been seen to match its pin. Judging by itself writes none. */
  public void keepMatchedPins(Snapshot snapshot) {
    for (String key : List.copyOf(matchedPins.keySet())) {
      Stream.ofNullable(matchedPins.remove(key))
          .forEach(text -> pins().keep(code(snapshot), text, false));
    }
  }
}
