package dev.memls.command.write;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Change;
import dev.memls.command.Option;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.Removal;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes one entry, or one page, out of memory. */
public final class Remove {
  private static final int LONGEST_QUOTE = 80;

  /** Options of {@code remove}. */
  public record Options(
      @Option(
              value = LocatedEntry.HELP,
              label = "ENTRY",
              positional = true,
              kind = Option.Kind.ENTRY)
          @Nullable String entry,
      @Option(LocatedEntry.EXPECT) @Nullable String expect,
      @Option(
              "Also remove what stands under a prose bullet, a heading or a folder of a tree, which is refused without this.")
          boolean children,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  private Remove() {}

  public static Written<Stored> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> plan(change, options));
  }

  static Stored plan(Change change, Options options) {
    LocatedEntry old = LocatedEntry.find(change, options.entry, options.expect);
    List<String> children =
        old.entry() == null ? List.of() : new Removal(old.file(), old.entry()).children();
    // What is nested under a tagged entry is a part of that one fact.
    if (!children.isEmpty()
        && !options.children
        && !old.file().isTagged(requireNonNull(old.entry()))) {
      throw Failure.refused(
          "%s has %s nested under it, starting with \"%s\". Give --children to remove all, or reword it with \"memls update\"."
              .formatted(
                  old.address(),
                  Words.count(children.size(), "passage"),
                  Words.shorten(children.get(0), LONGEST_QUOTE)));
    }
    String archive = old.archive(change, "remove");
    if (old.entry() == null) {
      change.delete(old.file().path());
    } else {
      change.edit(old.file().path(), new Removal(old.file(), old.entry()).edits());
    }
    return Stored.at(Stored.Outcome.REMOVED, old, old.draft(), archive).with(children);
  }

  /** Takes the matching entries out of a file, and returns how many. The caller archives it. */
  public static int all(Change change, String path, Predicate<Entry> goes) {
    // An entry under one that goes moves up, and has its turn in the next round.
    List<Edit> edits =
        Edit.disjoint(
            change.file(path).stream()
                .flatMap(file -> Removal.ofAll(file, file.entries().stream().filter(goes)).stream())
                .toList());
    if (edits.isEmpty()) {
      return 0;
    }
    change.edit(path, edits);
    return edits.size() + all(change, path, goes);
  }
}
