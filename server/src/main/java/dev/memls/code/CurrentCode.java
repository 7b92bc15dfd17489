package dev.memls.code;

import static java.util.Comparator.comparing;

import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.git.WorkTree;
import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.project.Discovery;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work tree with the editor's unsaved changes, and the way from there to earlier versions. */
public final class CurrentCode extends CodeVersion {
  /** Shorter lines are in too many files to tell anything. */
  public static final int SHORTEST_LINE = 8;

  private final Snapshot snapshot;
  private final CodeCache cache;
  private final Cache<String, Optional<Source>> sources = new Cache<>();
  private final Lazy<List<String>> codeFiles =
      new Lazy<>(() -> CodeFiles.among(visible()).toList());
  private final Lazy<Optional<String>> gap = new Lazy<>(this::findGap);
  private final Lazy<List<String>> searched = new Lazy<>(this::listSearched);
  private final Lazy<List<Hashes>> lines = new Lazy<>(this::hashLines);

  private CurrentCode(Snapshot snapshot, CodeCache cache) {
    super(cache);
    this.snapshot = snapshot;
    this.cache = cache;
  }

  public static CurrentCode of(Snapshot snapshot, CodeCache cache) {
    return snapshot.derived().get(CurrentCode.class, () -> new CurrentCode(snapshot, cache));
  }

  public Disk disk() {
    return snapshot.disk();
  }

  /** It fails outside a repository, where there is no commit to ask about. */
  public Repo repo() {
    return disk().repo().orElseThrow();
  }

  @Override
  public NavigableSet<String> paths() {
    return disk().workTree().paths();
  }

  /** Whether anything is at a path, also what git ignores and what only an editor has so far. */
  public boolean exists(String path) {
    return snapshot.exists(path);
  }

  public Content content(String path) {
    return snapshot.source(path);
  }

  @Override
  public Optional<Source> source(String path) {
    return sources.get(path, () -> source(path, content(path)));
  }

  /** The same for a pass over many files, which the snapshot should not hold on to. */
  public Optional<Source> peek(String path) {
    return source(path, snapshot.peekSource(path));
  }

  private Optional<Source> source(String path, Content content) {
    return content.text().map(text -> cache.source(path, Pin.textOf(content.decoded())));
  }

  private Stream<String> visible() {
    Stream<String> unsaved =
        snapshot.buffers().keySet().stream()
            .filter(path -> !disk().exists(path) && exists(path) && !paths().contains(path))
            .sorted();
    String archive = disk().store().path("archive");
    return Stream.concat(paths().stream(), unsaved)
        .filter(path -> !PathText.isWithin(path, archive));
  }

  @Override
  FileWords indexWords() {
    List<String> files = codeFiles.get().stream().limit(Limits.SEARCHED_FILES).toList();
    return new FileWords(
        files, files.parallelStream().map(path -> cache.words(snapshot, path)).toList());
  }

  /** The answer for a file that git has not seen change is kept on disk, by its blob. */
  @Override
  boolean hasAsCode(String path, String text) {
    return disk()
        .workTree()
        .unchangedBlob(path)
        .filter(blob -> !snapshot.buffers().containsKey(path))
        .map(
            blob ->
                repo()
                    .cache("texts")
                    .text(
                        Sha256.of(blob + path + "\0" + text),
                        () -> String.valueOf(super.hasAsCode(path, text))))
        .map(Boolean::parseBoolean)
        .orElseGet(() -> super.hasAsCode(path, text));
  }

  /** Why a search does not look into all files of code, and so proves nothing gone. */
  public Optional<String> searchGap() {
    return gap.get();
  }

  private Optional<String> findGap() {
    if (codeFiles.get().size() > Limits.SEARCHED_FILES) {
      return Optional.of(
          "only " + Limits.SEARCHED_FILES + " of the project's files of code are searched");
    }
    return codeFiles.get().stream()
        .filter(disk().workTree()::isSparse)
        .findAny()
        .map(path -> "this sparse checkout lacks some of the code");
  }

  /** The files in which moved text is looked for: source files first, up to a limit. */
  public List<String> searched() {
    return searched.get();
  }

  private List<String> listSearched() {
    return visible()
        .filter(path -> !Discovery.isVendored(path))
        .sorted(comparing(path -> !CodeFiles.isSource(path)))
        .limit(Limits.SEARCHED_FILES)
        .toList();
  }

  private List<Hashes> hashLines() {
    return searched().parallelStream().map(path -> cache.lines(snapshot, path)).toList();
  }

  /**
   * For each searched file with any of the lines of a text, which of them it may have. Markdown
   * only quotes code, so code is not looked for there.
   */
  public Map<String, BitSet> filesWithLines(String from, List<String> bare) {
    var found = new TreeMap<String, BitSet>();
    int[] hashes = bare.stream().mapToInt(String::hashCode).toArray();
    for (int file = 0; file < searched().size(); file++) {
      for (int i = 0; i < hashes.length; i++) {
        if (lines.get().get(file).has(hashes[i])) {
          found.computeIfAbsent(searched().get(file), key -> new BitSet()).set(i);
        }
      }
    }
    found.keySet().removeIf(path -> PathText.isMarkdown(path) && !PathText.isMarkdown(from));
    return found;
  }

  @Override
  public boolean mayHide(String path) {
    WorkTree tree = disk().workTree();
    return disk().exists(path)
        || tree.hides(path)
        || tree.isSparse(path)
        || tree.submoduleOf(path).isPresent();
  }

  @Override
  boolean isThere(String path) {
    return disk().exists(path) || disk().workTree().isSparse(path);
  }

  public CodeVersion at(String commit) {
    Repo repo = repo();
    return cache.versions.get(
        commit + repo.generation(), () -> new CommittedCode(repo, cache, repo.files(commit)));
  }

  /** Only some files and folders of a commit, which is much quicker. */
  public CodeVersion at(String commit, Collection<String> paths) {
    return new CommittedCode(repo(), cache, repo().files(commit, paths));
  }

  /** The words of some files of a commit, whether or not they are code. */
  public FileWords wordsAt(String commit, Collection<String> paths) {
    var some = new CommittedCode(repo(), cache, repo().files(commit, paths));
    return some.wordsOf(List.copyOf(some.paths()));
  }

  public Optional<Source> at(String commit, String path) {
    return disk()
        .repo()
        .flatMap(repo -> repo.blobAt(commit, path))
        .flatMap(blob -> version(path, blob));
  }

  public Optional<Source> version(String path, @Nullable String blob) {
    return blob == null
        ? Optional.empty()
        : disk().repo().flatMap(repo -> cache.source(repo, path, blob));
  }

  /** What a file that is here now held at a commit, under whichever name it had then. */
  public Optional<Source> before(String commit, String path) {
    String then = path;
    for (int hop = 0; hop < Renames.HOPS && at(commit, then).isEmpty(); hop++) {
      String later = then;
      Optional<String> earlier =
          disk().history().flatMap(history -> history.renamedFrom(later, commit));
      if (earlier.isEmpty()) {
        break;
      }
      then = earlier.get();
    }
    return at(commit, then);
  }

  public Stream<History.Change> changes(String path) {
    return disk().history().map(history -> history.changes(path)).orElseGet(Stream::empty);
  }
}
