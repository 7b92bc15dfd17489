package dev.memls.code;

import static java.util.Objects.requireNonNull;

import dev.memls.git.Repo;
import dev.memls.platform.Limits;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;

/** The files of a commit, or some of them. */
final class CommittedCode extends CodeVersion {
  private final Repo repo;
  private final CodeCache cache;
  private final NavigableMap<String, String> blobs;

  /** {@code blobs} has the id of each file's content, by its path. */
  CommittedCode(Repo repo, CodeCache cache, Map<String, String> blobs) {
    super(cache);
    this.repo = repo;
    this.cache = cache;
    this.blobs = new TreeMap<>(blobs);
  }

  @Override
  public NavigableSet<String> paths() {
    return blobs.navigableKeySet();
  }

  @Override
  public Optional<Source> source(String path) {
    return Optional.ofNullable(blobs.get(path)).flatMap(blob -> cache.source(repo, path, blob));
  }

  @Override
  FileWords indexWords() {
    return wordsOf(CodeFiles.among(paths().stream()).limit(Limits.SEARCHED_FILES).toList());
  }

  FileWords wordsOf(List<String> paths) {
    return new FileWords(
        paths,
        paths.parallelStream()
            .map(path -> cache.words(repo, requireNonNull(blobs.get(path))))
            .toList());
  }

  @Override
  public boolean mayHide(String path) {
    return false;
  }

  @Override
  boolean isThere(String path) {
    return true;
  }
}
