package dev.memls.code;

import static java.util.Comparator.comparingInt;

import dev.memls.memo.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Tells which of some files may have the words of a text, from hashes alone. */
public final class FileWords {
  /** So many searches that ask every file cost as much as an index does. */
  private static final int SEARCHES_BEFORE_INDEX = 100;

  private final List<String> paths;
  private final List<Hashes> words;
  private final AtomicInteger searches = new AtomicInteger();
  private final Lazy<Buckets> index = new Lazy<>(this::index);

  /** The files with a word in bucket b are {@code files[starts[b]]} up to the next start. */
  private static final class Buckets {
    final int[] starts;
    final int[] files;

    Buckets(int count, int entries) {
      starts = new int[count + 1];
      files = new int[entries];
    }

    int of(int hash) {
      return ((hash * 0x9E3779B9) >>> 4) % (starts.length - 1);
    }

    int size(int bucket) {
      return starts[bucket + 1] - starts[bucket];
    }
  }

  FileWords(List<String> paths, List<Hashes> words) {
    this.paths = paths;
    this.words = words;
  }

  /** In the order in which the files were given. */
  public List<String> filesWith(String text) {
    int[] wanted = Hashes.ofWords(text).toArray();
    IntStream asked =
        wanted.length == 0 || searches.incrementAndGet() < SEARCHES_BEFORE_INDEX
            ? IntStream.range(0, paths.size())
            : inRarestBucket(wanted);
    return asked
        .filter(file -> words.get(file).hasAll(wanted))
        .mapToObj(paths::get)
        .distinct()
        .toList();
  }

  private IntStream inRarestBucket(int[] hashes) {
    Buckets buckets = index.get();
    int rarest =
        IntStream.of(hashes)
            .map(buckets::of)
            .boxed()
            .min(comparingInt(buckets::size))
            .orElseThrow();
    return Arrays.stream(buckets.files, buckets.starts[rarest], buckets.starts[rarest + 1]);
  }

  private Buckets index() {
    int entries = words.stream().mapToInt(Hashes::size).sum();
    var buckets = new Buckets(entries / 8 + 1, entries);
    for (Hashes file : words) {
      for (int hash : file.toArray()) {
        buckets.starts[buckets.of(hash)]++;
      }
    }
    for (int bucket = 1; bucket < buckets.starts.length; bucket++) {
      buckets.starts[bucket] += buckets.starts[bucket - 1];
    }
    for (int file = words.size() - 1; file >= 0; file--) {
      for (int hash : words.get(file).toArray()) {
        buckets.files[--buckets.starts[buckets.of(hash)]] = file;
      }
    }
    return buckets;
  }
}
