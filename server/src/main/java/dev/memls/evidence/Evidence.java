package dev.memls.evidence;

import dev.memls.Lazy;
import dev.memls.git.Commit;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.text.Decoded;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The evidence of one project. It remembers verdicts, and judges again only what a change may have
 * touched.
 */
public final class Evidence {
  /** A verdict, or that the text is no citation, and the snapshot in which that was found. */
  private record Judged(Snapshot basis, Optional<Anchor> anchor) {}

  /** All the anchors of one version of a file. */
  private record Survey(Snapshot basis, MemoryFile file, List<Anchor> anchors) {}

  private final Sources sources = new Sources();
  private final CodeIndex index = new CodeIndex();
  private final FirstSights firstSights = new FirstSights();
  private final Lazy<PinnedBaselines> pins;
  private final Map<String, Origins> origins = new HashMap<>();
  private final Map<String, Map<String, Judged>> judged = new HashMap<>();
  private final Map<String, Survey> surveys = new ConcurrentHashMap<>();

  public Evidence(Path root) {
    this.pins = new Lazy<>(() -> new PinnedBaselines(new PinCache(root)));
  }

  public FirstSights firstSights() {
    return firstSights;
  }

  PinnedBaselines pins() {
    return pins.get();
  }

  Codebase codebase(Snapshot snapshot) {
    return new Codebase(snapshot, sources, index);
  }

  /** A file as it is now, if it can be read. */
  public Optional<Source> source(Snapshot snapshot, String path) {
    return codebase(snapshot).now(path);
  }

  /** The present path of a file that is gone, if it was renamed. */
  public Optional<String> renamed(Snapshot snapshot, String path) {
    return Renames.ofFile(codebase(snapshot), path);
  }

  /** The anchors of all the project's memory. */
  public List<Anchor> anchors(Snapshot snapshot) {
    return snapshot.knowledge().stream().flatMap(file -> anchors(snapshot, file).stream()).toList();
  }

  public List<Anchor> anchors(Snapshot snapshot, MemoryFile file) {
    Survey last = surveys.get(file.path());
    return last != null && last.basis.equals(snapshot) && last.file.equals(file)
        ? last.anchors
        : survey(snapshot, file);
  }

  private synchronized List<Anchor> survey(Snapshot snapshot, MemoryFile file) {
    Map<String, Judged> known = judged.getOrDefault(file.path(), Map.of());
    var used = new HashMap<String, Judged>();
    var anchors = new ArrayList<Anchor>();
    file.passages().forEach(entry -> judge(snapshot, file, entry, known, used, anchors));
    judged.put(file.path(), used);
    surveys.put(file.path(), new Survey(snapshot, file, List.copyOf(anchors)));
    return anchors;
  }

  public List<Anchor> anchors(Snapshot snapshot, MemoryFile file, Entry entry) {
    if (entry.citations().isEmpty()) {
      return List.of();
    }
    var anchors = new ArrayList<Anchor>();
    synchronized (this) {
      Map<String, Judged> known = judged.computeIfAbsent(file.path(), path -> new HashMap<>());
      judge(snapshot, file, entry, known, known, anchors);
    }
    return anchors;
  }

  private void judge(
      Snapshot snapshot,
      MemoryFile file,
      Entry entry,
      Map<String, Judged> known,
      Map<String, Judged> used,
      List<Anchor> into) {
    Span taken = Span.at(0);
    for (Citation citation :
        file.format().isKnowledge() ? entry.citations() : List.<Citation>of()) {
      // Between backticks, a path with a space in it comes before the words that it is made of.
      if (taken.contains(citation.span())) {
        continue;
      }
      String key = key(file, entry, citation);
      Judged result = known.get(key);
      if (result == null || !stillHolds(result, snapshot, file)) {
        result =
            new Judged(
                snapshot, new Inquiry(this, codebase(snapshot), file, entry, citation).judge());
      }
      used.put(key, result);
      if (result.anchor.isPresent()) {
        Anchor anchor = result.anchor.get();
        into.add(new Anchor(file, entry, citation, anchor.path(), anchor.base(), anchor.verdict()));
        taken = citation.span();
      }
    }
  }

  /** All of the memory file that a verdict depends on. */
  private String key(MemoryFile file, Entry entry, Citation citation) {
    return citation.text()
        + "\n"
        + (citation.span().start() - entry.span().start())
        + firstSights.wasTyped(file, citation)
        + entry.key();
  }

  private static boolean stillHolds(Judged result, Snapshot snapshot, MemoryFile file) {
    Snapshot basis = result.basis;
    if (basis.equals(snapshot) || !basis.disk().equals(snapshot.disk())) {
      return basis.equals(snapshot);
    }
    // Where nothing is cited, or prose may excuse it, the headings and lines around the entry count
    // too.
    Optional<Anchor> found =
        result.anchor.filter(
            anchor -> anchor.entry().hasTags() || anchor.status() == Status.CURRENT);
    if (found.isEmpty()) {
      return false;
    }
    Anchor anchor = found.get();
    boolean restsOnOneFile =
        anchor.status() == Status.CURRENT && anchor.citation().form() != Citation.Form.SYMBOL;
    Stream<String> relevant =
        restsOnOneFile
            ? Stream.of(anchor.path())
            : Stream.concat(basis.buffers().keySet().stream(), snapshot.buffers().keySet().stream())
                .filter(path -> !path.equals(file.path()) || path.equals(anchor.path()));
    return relevant.allMatch(
        path -> Objects.equals(basis.buffers().get(path), snapshot.buffers().get(path)));
  }

  /** The commit that put a citation in its entry. */
  synchronized Optional<String> origin(
      Snapshot snapshot, MemoryFile file, Entry entry, Citation citation) {
    Disk disk = snapshot.disk();
    return disk.head()
        .flatMap(
            head ->
                origins
                    .compute(
                        file.path(),
                        (path, known) ->
                            known != null && known.head().equals(head)
                                ? known
                                : new Origins(
                                    disk.repo().orElseThrow(),
                                    head,
                                    file,
                                    old -> !disk.exists(old)))
                    .of(file, entry, citation));
  }

  /**
   * How many commits touched a cited file or folder since the citation was written, if history can
   * tell.
   */
  public Optional<Long> commitsSinceWritten(Snapshot snapshot, Anchor anchor) {
    return origin(snapshot, anchor.file(), anchor.entry(), anchor.citation())
        .flatMap(
            commit ->
                snapshot
                    .disk()
                    .history()
                    .map(history -> history.commitsSince(anchor.path(), commit)));
  }

  /**
   * The commit in which the baseline's text last went from its file. Empty if the change is not
   * committed.
   */
  public Optional<Commit> culprit(Snapshot snapshot, Anchor anchor) {
    Baseline baseline = anchor.verdict().baseline();
    Optional<History> history = snapshot.disk().history();
    if (baseline == null || baseline.text() == null || history.isEmpty()) {
      return Optional.empty();
    }
    Codebase code = codebase(snapshot);
    Excerpt text = baseline.text();
    Predicate<Optional<Source>> intact =
        version ->
            version
                .filter(
                    source ->
                        text.ranges().size() == 1
                            ? !source.find(text.bare()).isEmpty()
                            : CitedText.in(source, anchor.citation().target()).stream()
                                .anyMatch(found -> found.pin().equals(baseline.pin())))
                .isPresent();
    List<String> paths = Stream.of(anchor.nowPath(), text.path()).distinct().toList();
    if (paths.stream().anyMatch(path -> intact.test(code.at(history.get().head(), path)))) {
      return Optional.empty();
    }
    return paths.stream()
        .flatMap(
            path ->
                history
                    .get()
                    .changesSince(path, baseline.commit())
                    .filter(
                        change ->
                            intact.test(code.version(path, change.before()))
                                && !intact.test(code.version(path, change.after())))
                    .findFirst()
                    .stream())
        .findFirst()
        .flatMap(change -> snapshot.disk().repo().orElseThrow().commit(change.commit()));
  }

  /**
   * Edits that pin each citation typed into a tagged entry to the text that it first resolved to.
   */
  public List<Edit> pinTyped(Snapshot snapshot, MemoryFile file) {
    var edits = new ArrayList<Edit>();
    for (Entry entry : file.entries()) {
      boolean typed =
          file.isTagged(entry)
              && entry.citations().stream()
                  .anyMatch(citation -> firstSights.wasTyped(file, citation));
      for (Anchor anchor : typed ? anchors(snapshot, file, entry) : List.<Anchor>of()) {
        Baseline baseline = anchor.verdict().baseline();
        if (baseline != null
            && anchor.citation().pin() == null
            && firstSights.wasTyped(file, anchor.citation())) {
          keep(snapshot, baseline.text());
          edits.add(anchor.citation().pinned(baseline.pin()));
        }
      }
    }
    return edits;
  }

  /** The pin of some lines of a git blob, if git has the blob or the file still is it. */
  public Optional<String> pinInBlob(
      Snapshot snapshot, String path, String blob, Target.Lines lines) {
    Codebase code = codebase(snapshot);
    Decoded now = snapshot.source(PathText.join("", path)).decoded();
    Optional<Source> source =
        Repo.blobId(now.encoding().encode(now.content())).equals(blob)
            ? code.now(PathText.join("", path))
            : snapshot
                .disk()
                .repo()
                .filter(repo -> repo.hasObject(blob))
                .flatMap(repo -> code.version(path, blob));
    Optional<Excerpt> text = source.flatMap(version -> version.excerpt(lines));
    text.ifPresent(found -> keep(snapshot, found));
    return text.map(Excerpt::pin);
  }

  /** Keeps text that is being pinned, so that a diff can be shown whatever becomes of it in git. */
  public synchronized void keep(Snapshot snapshot, @Nullable Excerpt text) {
    if (text != null) {
      pins().keep(codebase(snapshot), text.path(), text, true);
    }
  }
}
