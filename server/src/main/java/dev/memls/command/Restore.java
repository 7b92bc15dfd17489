package dev.memls.command;

import static java.util.stream.Collectors.joining;

import dev.memls.Failure;
import dev.memls.change.Archive;
import dev.memls.text.PathText;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists a store's archives, and brings one back. */
public final class Restore {
  /** Options of {@code restore}. */
  public record Options(
      @Option(
              value = "The archive to bring back, by path or name. Without it, they are listed.",
              label = "ARCHIVE",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file,
      @Option(value = Scoped.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements Scoped {}

  /** Newest first. */
  public record Listing(List<Archive> archives) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return archives.isEmpty()
          ? "There are no archives."
          : archives.stream()
              .map(
                  archive -> place.apply(archive.file()) + " -> " + place.apply(archive.original()))
              .collect(joining("\n"));
    }
  }

  /**
   * The {@code file} that came back {@code from} an archive, and the {@code archive} of what it
   * held until now.
   */
  public record Restored(String file, String from, @Nullable String archive) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Restored "
          + place.apply(file)
          + "."
          + (archive == null ? "" : " What it held until now is in " + place.apply(archive) + ".");
    }
  }

  private Restore() {}

  static Result run(Engine engine, Options options) {
    String given = options.file;
    if (given == null) {
      return new Listing(Archive.list(engine.project().refresh()));
    }
    return engine.write(
        options.dryRun,
        change -> {
          String path = Arguments.path(change.base(), given);
          Archive archive =
              Archive.list(change.base()).stream()
                  .filter(
                      known ->
                          known.file().equals(path) || PathText.name(known.file()).equals(given))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          Failure.refused(
                              "There is no archive " + given + ". \"memls restore\" lists them."));
          String text = change.file(archive.file()).orElseThrow().text().content();
          boolean differs =
              change
                  .file(archive.original())
                  .filter(file -> !file.text().content().equals(text))
                  .isPresent();
          String kept =
              differs ? change.archive(archive.original(), Archive.Shelf.MEMORY, "restore") : null;
          change.put(archive.original(), text);
          return new Restored(archive.original(), archive.file(), kept);
        });
  }
}
