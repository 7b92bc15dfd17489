package dev.memls.command;

import static java.util.Objects.requireNonNullElse;

import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.project.Discovery;
import dev.memls.project.Roots;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what users give to commands: paths, lists and tags. */
public final class Arguments {
  private Arguments() {}

  public static String required(@Nullable String value, String what) {
    if (value == null || value.isBlank()) {
      throw Failure.cannot("Give " + what + ".");
    }
    return value;
  }

  /** A list whose items may also be joined by commas. */
  public static List<String> split(List<String> values) {
    return values.stream()
        .flatMap(value -> Stream.of(value.split(",", -1)))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .distinct()
        .toList();
  }

  public static int positive(@Nullable Integer given, int otherwise, String what) {
    if (given != null && given < 1) {
      throw Failure.cannot("The " + what + " must be a positive whole number.");
    }
    return requireNonNullElse(given, otherwise);
  }

  /** Tags to look for. */
  public static Set<String> tags(List<String> given) {
    return split(given).stream()
        .map(tag -> Tag.normalise(tag).orElseThrow(() -> Failure.cannot(Tag.rejection(tag))))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A path as the project names it. A relative one starts at the root. */
  public static String path(Snapshot snapshot, String given) {
    return snapshot
        .project()
        .pathOf(
            snapshot
                .disk()
                .locate(given)
                .orElseThrow(() -> Failure.cannot("\"" + given + "\" is not a path.")));
  }

  /**
   * A command's input: {@code text} if a front end has read it already, else that of {@code file}.
   */
  public static String input(Snapshot snapshot, @Nullable String file, @Nullable String text) {
    if (text != null) {
      return text;
    }
    Content content =
        Content.read(
            snapshot.root().resolve(path(snapshot, required(file, "a file to read"))),
            Limits.INPUT_BYTES);
    if (content.text().isEmpty()) {
      throw Failure.cannot("Cannot read " + file + ": " + content.reason() + ".");
    }
    return content.decoded().intact(String.valueOf(file));
  }

  /**
   * The files that paths name: a file whatever it is, and a folder's memory. With no path, all
   * memory.
   */
  public static List<MemoryFile> files(Snapshot snapshot, List<String> paths) {
    if (paths.isEmpty()) {
      return snapshot.memoryFiles();
    }
    var files = new LinkedHashMap<Path, MemoryFile>();
    for (String given : paths) {
      String path = path(snapshot, given);
      Stream<MemoryFile> named =
          snapshot.content(path).kind() != Content.Kind.FOLDER
              ? Stream.of(
                  snapshot
                      .named(path)
                      .orElseThrow(
                          () -> Failure.cannot("There is no file or folder " + given + ".")))
              : inFolder(snapshot, path);
      named.forEach(
          file -> files.putIfAbsent(Roots.real(snapshot.root().resolve(file.path())), file));
    }
    return List.copyOf(files.values());
  }

  /** A named folder is looked into even where discovery does not go, as outside the root. */
  private static Stream<MemoryFile> inFolder(Snapshot snapshot, String folder) {
    List<MemoryFile> known =
        snapshot.memoryFiles().stream()
            .filter(file -> PathText.isWithin(file.path(), folder))
            .toList();
    return known.isEmpty() && !folder.isEmpty()
        ? Discovery.filesIn(snapshot.disk(), folder).stream()
            .flatMap(path -> snapshot.recognised(path).stream())
        : known.stream();
  }
}
