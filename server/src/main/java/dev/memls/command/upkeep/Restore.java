package dev.memls.command.upkeep;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.change.undo.ArchivedChange;
import dev.memls.change.undo.Undo;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.write.LocatedEntry;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists a store's archives, and undoes the change that one was made for. */
public final class Restore {
  private static final int FACTS_NAMED = 3;
  private static final int LONGEST_FACT = 100;

  /** Options of {@code restore}. */
  public record Options(
      @Option(
              value =
                  "The archive whose change to undo, by path or name. Without it, they are listed.",
              label = "ARCHIVE",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file,
      @Option("Put the old file back as it was, which takes out every later change.") boolean whole,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /** An archive, and the facts that its change touched, as far as that can be told. */
  public record Listed(@JsonUnwrapped Archive archive, List<String> facts) {}

  /** Newest first. */
  public record Listing(List<Listed> archives) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return archives.isEmpty()
          ? "There are no archives."
          : archives.stream()
              .map(
                  listed ->
                      place.apply(listed.archive.file())
                          + " -> "
                          + place.apply(listed.archive.original())
                          + named(listed.facts))
              .collect(joining("\n"));
    }
  }

  /**
   * The {@code file} that was restored {@code from} an archive, and the {@code archive} of what it
   * held until now.
   *
   * @param facts those whose change was undone
   * @param unchanged whether there was nothing to undo
   */
  public record Restored(
      String file,
      String from,
      @Nullable String archive,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> facts,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unchanged)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      if (unchanged) {
        return "There is nothing to undo in " + place.apply(file) + ".";
      }
      return (facts.isEmpty()
              ? "Restored " + place.apply(file) + "."
              : "Undid the change to " + place.apply(file) + ":" + named(facts))
          + (archive == null ? "" : "\nWhat it held until now is in " + place.apply(archive) + ".");
    }
  }

  private Restore() {}

  private static String named(List<String> facts) {
    return facts.stream()
            .limit(FACTS_NAMED)
            .map(fact -> "\n  " + Words.shorten(Entry.withoutPins(fact), LONGEST_FACT))
            .collect(joining())
        + (facts.size() > FACTS_NAMED ? "\n  and " + (facts.size() - FACTS_NAMED) + " more" : "");
  }

  public static Result run(Engine engine, Options options) {
    String given = options.file;
    if (given == null) {
      if (options.whole) {
        throw Failure.cannot("Give the archive to put back. \"memls restore\" lists them.");
      }
      return list(engine.state().readAgain());
    }
    return Writes.land(engine, options.dryRun, change -> plan(change, given, options.whole));
  }

  private static Listing list(Snapshot snapshot) {
    List<Archive> all = Archive.list(snapshot);
    return new Listing(
        all.stream()
            .map(
                archive ->
                    new Listed(
                        archive,
                        ArchivedChange.of(snapshot, archive, all, current(snapshot, archive))
                            .map(ArchivedChange::facts)
                            .orElse(List.of())))
            .toList());
  }

  /** The file that was archived, as it is now. One that is gone is empty, and keeps its format. */
  private static MemoryFile current(Snapshot snapshot, Archive archive) {
    String path = archive.original();
    return (snapshot.content(path).exists() ? snapshot : snapshot.supposing(path, ""))
        .named(path)
        .orElseGet(() -> MemoryFile.probe("", Format.PROSE));
  }

  private static Restored plan(Change change, String given, boolean whole) {
    String path = Arguments.path(change.base(), given);
    List<Archive> all = Archive.list(change.base());
    Archive archive =
        all.stream()
            .filter(known -> known.file().equals(path) || PathText.name(known.file()).equals(given))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.refused(
                        "There is no archive " + given + ". \"memls restore\" lists them."));
    MemoryFile then = change.file(archive.file()).orElseThrow();
    Optional<MemoryFile> now = change.file(archive.original());
    if (whole || now.filter(file -> isSame(file, then)).isPresent()) {
      now.ifPresent(file -> noteLaterEntries(change, file, then));
      return put(change, archive, then.text().content(), List.of());
    }
    if (now.filter(file -> !file.conflicts().isEmpty()).isPresent()) {
      throw Failure.refused(archive.original() + " has a merge conflict. Resolve that first.");
    }
    try {
      return undo(change, archive, all);
    } catch (Failure e) {
      throw Failure.refused(
          "Cannot undo just that change. %s Copy what you need from the archive, or run \"memls restore %s --whole\" to put the old file back without any later change; --dry-run shows how."
              .formatted(e.getMessage(), PathText.name(archive.file())));
    }
  }

  private static boolean isSame(MemoryFile one, MemoryFile other) {
    return one.text().content().equals(other.text().content());
  }

  private static Restored undo(Change change, Archive archive, List<Archive> all) {
    MemoryFile now = current(change.base(), archive);
    ArchivedChange made =
        ArchivedChange.of(change.base(), archive, all, now)
            .orElseThrow(
                () ->
                    Failure.refused(
                        "This archive does not record its change, and comparing the file's versions does not single it out."));
    boolean deleted = made.after().text().length() == 0;
    if (!deleted && !change.exists(archive.original())) {
      throw Failure.refused(archive.original() + " has been deleted since.");
    }
    if (deleted && now.format() == Format.PAGE && now.text().length() > 0) {
      throw Failure.refused(archive.original() + " has been written anew since.");
    }
    String text = Undo.of(made, now);
    refuseIdsInUse(change, now, now.withText(text));
    if (!made.recorded()) {
      change.notice(
          "This archive does not record its change, so that was found by comparing the file's versions.");
    }
    return put(change, archive, text, made.facts());
  }

  /** A bullet that became a page has taken its id there. */
  private static void refuseIdsInUse(Change change, MemoryFile now, MemoryFile restored) {
    Set<String> returning = LocatedEntry.ids(List.of(restored));
    returning.removeAll(LocatedEntry.ids(List.of(now)));
    returning.remove("");
    for (MemoryFile other : change.base().knowledge()) {
      for (String id : LocatedEntry.ids(List.of(other))) {
        if (returning.contains(id)) {
          throw Failure.refused(
              "The id \"%s\" stands in %s now, until \"memls remove %s\" takes it out."
                  .formatted(id, other.path(), id));
        }
      }
    }
  }

  private static Restored put(Change change, Archive archive, String text, List<String> facts) {
    String path = archive.original();
    Optional<String> old = change.file(path).map(file -> file.text().content());
    if (old.equals(Optional.of(text))) {
      return new Restored(path, archive.file(), null, List.of(), true);
    }
    if (redactions(text) > redactions(old.orElse(""))) {
      change.notice(
          "The archive keeps no secret, so " + Secrets.REDACTED + " stands in its place.");
    }
    String kept = old.isPresent() ? change.archive(path, Archive.Shelf.MEMORY, "restore") : null;
    change.put(path, text);
    return new Restored(path, archive.file(), kept, facts, false);
  }

  private static long redactions(String text) {
    return text.lines().filter(line -> line.contains(Secrets.REDACTED)).count();
  }

  private static void noteLaterEntries(Change change, MemoryFile now, MemoryFile then) {
    Set<String> restored = then.entries().stream().map(Entry::key).collect(toSet());
    long later =
        now.document().passages().stream()
            .filter(entry -> entry.isFact() && !restored.contains(entry.key()))
            .count();
    if (later > 0) {
      change.notice(
          "This takes out %s that the archive does not have."
              .formatted(Words.count(later, "later entry")));
    }
  }
}
