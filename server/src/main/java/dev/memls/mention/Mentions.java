package dev.memls.mention;

import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads each parsed passage once, for as long as it and what stands above it are unchanged. */
public final class Mentions {
  private record Read(List<Object> context, String folder, List<Mention> fromStart) {}

  /** The last reading of one passage. */
  private static final class Last {
    volatile @Nullable Read read;
  }

  private Mentions() {}

  /** Not in a checkpoint, which tells of work and not of the code. */
  public static boolean areReadIn(MemoryFile file) {
    return file.format().isJudged() && file.format() != Format.CHECKPOINT;
  }

  public static List<Mention> in(MemoryFile file, Entry entry) {
    if (!areReadIn(file) || entry.isCrowded()) {
      return List.of();
    }
    List<Entry> context = file.document().contextOf(entry);
    List<Object> identities = context.stream().map(Entry::identity).toList();
    String folder = PathText.folder(file.path());
    int start = entry.span().start();
    Last last = entry.derived().get(Last.class, Last::new);
    Read read = last.read;
    if (read == null || !read.context.equals(identities) || !read.folder.equals(folder)) {
      read =
          new Read(
              identities, folder, shifted(new Passage(entry, context, folder).mentions(), -start));
      last.read = read;
    }
    return shifted(read.fromStart, start);
  }

  private static List<Mention> shifted(List<Mention> mentions, int by) {
    return mentions.isEmpty()
        ? List.of()
        : mentions.stream().map(mention -> mention.shift(by)).toList();
  }
}
