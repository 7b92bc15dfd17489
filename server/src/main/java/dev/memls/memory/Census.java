package dev.memls.memory;

import dev.memls.text.Span;
import java.util.List;
import java.util.function.Predicate;

/**
 * What each keystroke asks about a whole document. It follows the changes to the blocks, so that
 * its cost does not grow with the document.
 *
 * @param longBlocks those that are long enough to pass a limit
 * @param withMarkers how many blocks may open or close a merge conflict
 * @param tagged how many passages have tags
 * @param untagged how many bullets at the top level have none
 */
record Census(
    BlockResults<Entry> headings,
    BlockResults<Span> comments,
    BlockResults<Block> longBlocks,
    int withMarkers,
    int tagged,
    int untagged) {
  static final Census EMPTY =
      new Census(
          new BlockResults<>(Census::headingsIn),
          new BlockResults<>(Block::comments),
          new BlockResults<>(block -> block.mayPassALimit() ? List.of(block) : List.of()),
          0,
          0,
          0);

  Census after(BlockChange change) {
    return new Census(
        headings.after(change),
        comments.after(change),
        longBlocks.after(change),
        withMarkers + change.growthOf(block -> Conflict.mayBeIn(block.source()) ? 1 : 0),
        tagged + change.growthOf(block -> count(block, Entry::hasTags)),
        untagged
            + change.growthOf(
                block -> count(block, entry -> !entry.hasTags() && MemoryFile.isTopBullet(entry))));
  }

  private static List<Entry> headingsIn(Block block) {
    Predicate<Entry> isHeading = entry -> entry.shape() == Entry.Shape.HEADING;
    return count(block, isHeading) == 0
        ? List.of()
        : block.passages().stream().filter(isHeading).toList();
  }

  private static int count(Block block, Predicate<Entry> wanted) {
    int count = 0;
    for (Entry entry : block.passages()) {
      count += wanted.test(entry) ? 1 : 0;
    }
    return count;
  }
}
