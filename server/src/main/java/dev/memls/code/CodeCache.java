package dev.memls.code;

import dev.memls.code.manifest.read.ManifestCache;
import dev.memls.git.Repo;
import dev.memls.memo.RecentCache;
import dev.memls.platform.Limits;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** What is known of a project's source files by their content, and so holds in every snapshot. */
public final class CodeCache {
  private static final long MOST_CHARS = 24 << 20;
  private static final long MOST_HASHES = 16 << 20;
  private static final long MOST_FILES_LISTED = 400_000;

  /** A filter may make a file differ from its blob, so the words of a file are marked as such. */
  private static final String CHECKED_OUT = "file ";

  final ManifestCache manifests = new ManifestCache();
  final RecentCache<String, CodeVersion> versions =
      new RecentCache<>(MOST_FILES_LISTED, version -> version.paths().size());
  private final RecentCache<String, Source> sources =
      new RecentCache<>(MOST_CHARS, source -> source.content().length());
  private final RecentCache<String, Hashes> hashes = new RecentCache<>(MOST_HASHES, Hashes::weight);

  Source source(String path, String content) {
    return sources
        .find(path)
        .filter(known -> known.content().equals(content))
        .orElseGet(() -> sources.keep(path, new Source(path, content)));
  }

  Optional<Source> source(Repo repo, String path, String blob) {
    String key = path + "\0" + blob;
    return sources
        .find(key)
        .or(() -> text(repo, blob).map(text -> sources.keep(key, new Source(path, text))));
  }

  private static Optional<String> text(Repo repo, String blob) {
    return repo.decoded(blob, Limits.SOURCE_FILE_BYTES).map(Pin::textOf);
  }

  Hashes words(Repo repo, String blob) {
    return stored(repo, CHECKED_OUT + blob)
        .or(() -> stored(repo, blob))
        .orElseGet(
            () -> {
              Optional<String> text = text(repo, blob);
              // A partial clone may fetch the blob later.
              return text.isEmpty() && !repo.hasObject(blob)
                  ? Hashes.NONE
                  : store(repo, blob, Hashes.ofWords(text.orElse("")));
            });
  }

  /** Those of a file that git has not seen change are kept on disk, by its blob. */
  Hashes words(Snapshot snapshot, String path) {
    Disk disk = snapshot.disk();
    Optional<String> key =
        disk.workTree()
            .unchangedBlob(path)
            .filter(blob -> !snapshot.buffers().containsKey(path))
            .map(CHECKED_OUT::concat);
    if (key.isEmpty()) {
      return hashed(snapshot, path, "words", Hashes::ofWords);
    }
    Repo repo = disk.repo().orElseThrow();
    return stored(repo, key.get())
        .orElseGet(() -> store(repo, key.get(), Hashes.ofWords(text(snapshot, path))));
  }

  Hashes lines(Snapshot snapshot, String path) {
    return hashed(snapshot, path, "lines", Hashes::ofLines);
  }

  private Optional<Hashes> stored(Repo repo, String key) {
    return hashes
        .find(key)
        .or(() -> repo.cache("words").find(key).map(bytes -> hashes.keep(key, Hashes.read(bytes))));
  }

  private Hashes store(Repo repo, String key, Hashes words) {
    repo.cache("words").keep(key, words.bytes());
    return hashes.keep(key, words);
  }

  /** A file is read again only if its size, time or identity differs. */
  private Hashes hashed(
      Snapshot snapshot, String path, String kind, Function<String, Hashes> hashing) {
    Supplier<Hashes> fresh = () -> hashing.apply(text(snapshot, path));
    return stamp(snapshot.root().resolve(path))
        .filter(stamp -> !snapshot.buffers().containsKey(path))
        .map(stamp -> hashes.get(kind + stamp + path, fresh))
        .orElseGet(fresh);
  }

  private static String text(Snapshot snapshot, String path) {
    return Pin.textOf(snapshot.peekSource(path).decoded());
  }

  /** None for a file written a moment ago, which may be written again within one tick. */
  private static Optional<String> stamp(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(attributes.lastModifiedTime().toInstant())
          .filter(time -> time.isBefore(Instant.now().minusSeconds(2)))
          .map(time -> time.toEpochMilli() + " " + attributes.size() + attributes.fileKey());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
