package dev.memls.command.upkeep;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.command.write.Pages;
import dev.memls.command.write.Remove;
import dev.memls.engine.Engine;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.platform.Failure;
import dev.memls.project.Store;
import dev.memls.text.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes every entry with one tag out of the memory and its pages, the map, or both. */
public final class Purge {
  /** The tagged files. */
  public enum From {
    MEMORY,
    REPO_MAP,
    BOTH;

    @JsonValue
    @Override
    public String toString() {
      return Words.hyphenated(this);
    }
  }

  /** Options of {@code purge}. */
  public record Options(
      @Option(value = "The exact tag.", label = "TAG") @Nullable String tag,
      @Option(value = "memory (the default), repo-map or both.", label = "FILE")
          @Nullable From target,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /** How many entries went, and the copies that still have them. */
  public record Purged(int removed, List<String> archives) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      String copies = archives.stream().map(place).collect(joining(" and "));
      return removed == 0
          ? "No entry has that tag."
          : "Removed " + Words.count(removed, "entry") + ". The archive has " + copies + ".";
    }
  }

  private Purge() {}

  public static Written<Purged> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> plan(change, options));
  }

  public static Purged plan(Change change, Options options) {
    String tag = Arguments.required(options.tag, "the tag to purge, with --tag");
    if (!Tag.isWellFormed(tag)) {
      throw Failure.cannot(Tag.rejection(tag));
    }
    Store store = change.base().store();
    List<String> paths =
        options.target == From.BOTH
            ? List.of(store.memory(), store.map())
            : List.of(options.target == From.REPO_MAP ? store.map() : store.memory());
    String reason = "purge-" + Words.slug(tag);
    int removed = 0;
    var archives = new LinkedHashSet<String>();
    for (String path : paths) {
      int count = Remove.all(change, path, entry -> entry.tagNames().contains(tag));
      if (count > 0) {
        archives.add(change.archive(path, Archive.Shelf.MEMORY, reason));
      }
      removed += count;
    }
    for (MemoryFile page :
        options.target == From.REPO_MAP ? List.<MemoryFile>of() : Pages.all(change.now())) {
      if (page.pageTags().contains(tag)) {
        archives.add(change.archive(page.path(), Archive.Shelf.MEMORY, reason));
        change.delete(page.path());
        removed++;
      }
    }
    return new Purged(removed, List.copyOf(archives));
  }
}
