package dev.memls.memory;

import dev.memls.memo.Batch;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/**
 * What a look at each block of a document found. Most blocks give nothing and take no room, so a
 * change costs a look at the new blocks and no pass over the others.
 */
public final class BlockResults<T> {
  private record Found<T>(int block, List<T> results) {}

  private final Function<Block, List<T>> look;
  private final List<Found<T>> found;

  /** Those of an empty document. Several threads may call {@code look} at once. */
  public BlockResults(Function<Block, List<T>> look) {
    this(look, List.of());
  }

  private BlockResults(Function<Block, List<T>> look, List<Found<T>> found) {
    this.look = look;
    this.found = found;
  }

  public BlockResults<T> after(BlockChange change) {
    var known = new IdentityHashMap<Block, List<T>>();
    change.went().forEach(block -> known.put(block, List.of()));
    var above = new ArrayList<Found<T>>();
    var below = new ArrayList<Found<T>>();
    for (Found<T> one : found) {
      int index = one.block - change.at();
      if (index < 0) {
        above.add(one);
      } else if (index < change.went().size()) {
        known.put(change.went().get(index), one.results);
      } else {
        below.add(
            new Found<>(one.block + change.came().size() - change.went().size(), one.results));
      }
    }
    List<List<T>> fresh =
        Batch.map(
            change.came(),
            block -> known.containsKey(block) ? known.get(block) : look.apply(block));
    for (int i = 0; i < fresh.size(); i++) {
      if (!fresh.get(i).isEmpty()) {
        above.add(new Found<>(change.at() + i, fresh.get(i)));
      }
    }
    above.addAll(below);
    return new BlockResults<>(look, above);
  }

  /** Each result with the index of its block, in order. */
  public void forEach(ObjIntConsumer<T> action) {
    for (Found<T> one : found) {
      one.results.forEach(result -> action.accept(result, one.block));
    }
  }
}
