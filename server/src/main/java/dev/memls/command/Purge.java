package dev.memls.command;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.Failure;
import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.project.Store;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes every entry with one tag out of the memory, the map or both. */
public final class Purge {
  /** The tagged files. */
  public enum From {
    MEMORY,
    REPO_MAP,
    BOTH;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Options of {@code purge}. */
  public record Options(
      @Option(value = "The exact tag.", label = "TAG") @Nullable String tag,
      @Option(value = "memory (the default), repo-map or both.", label = "FILE")
          @Nullable From target,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /** How many entries went, and the copies that still have them. */
  public record Purged(int removed, List<String> archives) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return removed == 0
          ? "No entry has that tag."
          : "Removed "
              + Words.count(removed, "entry")
              + ". They are in "
              + archives.stream().map(place).collect(joining(" and "))
              + ".";
    }
  }

  private Purge() {}

  static Written<Purged> run(Engine engine, Options options) {
    return engine.write(options.dryRun, change -> plan(change, options));
  }

  static Purged plan(Change change, Options options) {
    String tag = Arguments.required(options.tag, "the tag to purge, with --tag");
    if (!Tag.isWellFormed(tag)) {
      throw Failure.cannot("\"" + tag + "\" is not a tag. " + Tag.fault(tag));
    }
    Store store = change.base().store();
    List<String> paths =
        options.target == From.BOTH
            ? List.of(store.memory(), store.map())
            : List.of(options.target == From.REPO_MAP ? store.map() : store.memory());
    int removed = 0;
    var archives = new ArrayList<String>();
    for (MemoryFile file : paths.stream().flatMap(path -> change.file(path).stream()).toList()) {
      List<Entry> doomed =
          file.entries().stream().filter(entry -> entry.tagNames().contains(tag)).toList();
      if (!doomed.isEmpty()) {
        archives.add(change.archive(file.path(), Archive.Shelf.MEMORY, "purge-" + Words.slug(tag)));
        change.edit(file.path(), doomed.stream().map(file::removal).toList());
        removed += doomed.size();
      }
    }
    return new Purged(removed, archives);
  }
}
