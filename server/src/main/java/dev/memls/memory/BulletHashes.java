package dev.memls.memory;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Tells which bullets of a document may have an equal, from hashes that follow its changes. */
final class BulletHashes {
  static final BulletHashes EMPTY = new BulletHashes(new long[0], Set.of());

  private final long[] sorted;
  private final Set<Long> repeated;

  private BulletHashes(long[] sorted, Set<Long> repeated) {
    this.sorted = sorted;
    this.repeated = repeated;
  }

  BulletHashes after(BlockChange change) {
    long[] went = of(change.went());
    long[] came = of(change.came());
    long[] all = with(without(sorted, went), came);
    var stillRepeated = new HashSet<>(repeated);
    for (long[] touched : List.of(went, came)) {
      for (long hash : touched) {
        int at = firstAtLeast(all, hash);
        if (at + 1 < all.length && all[at + 1] == hash) {
          stillRepeated.add(hash);
        } else if (!stillRepeated.isEmpty()) {
          stillRepeated.remove(hash);
        }
      }
    }
    return new BulletHashes(all, stillRepeated);
  }

  boolean anyRepeats() {
    return !repeated.isEmpty();
  }

  boolean mayHaveAnEqual(Entry bullet) {
    return repeated.contains(hash(bullet));
  }

  private static long[] without(long[] all, long[] some) {
    long[] rest = new long[all.length - some.length];
    int copied = 0;
    for (int i = 0; i < some.length; i++) {
      int at = Math.max(copied, firstAtLeast(all, some[i]));
      System.arraycopy(all, copied, rest, copied - i, at - copied);
      copied = at + 1;
    }
    System.arraycopy(all, copied, rest, copied - some.length, all.length - copied);
    return rest;
  }

  private static long[] with(long[] all, long[] more) {
    long[] both = new long[all.length + more.length];
    int copied = 0;
    for (int i = 0; i < more.length; i++) {
      int at = firstAtLeast(all, more[i]);
      System.arraycopy(all, copied, both, copied + i, at - copied);
      both[at + i] = more[i];
      copied = at;
    }
    System.arraycopy(all, copied, both, copied + more.length, all.length - copied);
    return both;
  }

  /**
   * All hashes are odd, so {@code hash - 1} is never found, and would stand where {@code hash}
   * starts.
   */
  private static int firstAtLeast(long[] sorted, long hash) {
    return -Arrays.binarySearch(sorted, hash - 1) - 1;
  }

  private static long[] of(List<Block> blocks) {
    LongStream.Builder hashes = LongStream.builder();
    for (Block block : blocks) {
      for (Entry entry : block.passages()) {
        if (entry.shape() == Entry.Shape.BULLET) {
          hashes.add(hash(entry));
        }
      }
    }
    long[] all = hashes.build().toArray();
    Arrays.sort(all);
    return all;
  }

  /** FNV-1a of its key. The 32 bits of {@code hashCode} would meet by chance in a large file. */
  private static long hash(Entry entry) {
    long hash = 0xcbf29ce484222325L;
    String key = entry.key();
    for (int i = 0; i < key.length(); i++) {
      hash = (hash ^ key.charAt(i)) * 0x100000001b3L;
    }
    return hash | 1;
  }
}
