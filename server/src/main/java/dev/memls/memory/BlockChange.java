package dev.memls.memory;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/** A run of a document's blocks, from the index {@code at}, and the run that took its place. */
public record BlockChange(int at, List<Block> went, List<Block> came) {
  /** Without the blocks at either end that the two share. */
  static BlockChange between(Block[] before, Block[] after) {
    int most = Math.min(before.length, after.length);
    int head = 0;
    while (head < most && before[head] == after[head]) {
      head++;
    }
    int tail = 0;
    while (head + tail < most
        && before[before.length - 1 - tail] == after[after.length - 1 - tail]) {
      tail++;
    }
    return new BlockChange(
        head, run(before, head, before.length - tail), run(after, head, after.length - tail));
  }

  static List<Block> run(Block[] blocks, int from, int to) {
    return List.of(Arrays.copyOfRange(blocks, from, to));
  }

  /** How much a sum over all blocks grows. */
  int growthOf(ToIntFunction<Block> count) {
    int growth = 0;
    for (Block block : came) {
      growth += count.applyAsInt(block);
    }
    for (Block block : went) {
      growth -= count.applyAsInt(block);
    }
    return growth;
  }
}
