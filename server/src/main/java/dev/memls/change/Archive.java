package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.memls.project.Discovery;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.PathText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a file from before a change. Its name says which file, why and when, as OpenCaw's do:
 * {@code archive/memory/MEMORY-replace-20260304T091502Z.md}.
 *
 * @param original the path of the file that was copied
 */
public record Archive(String file, String original, String reason, String time) {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern NAME =
      Pattern.compile(
          "(.+?)(?:-(replace|update|remove|restore|merge|unify|split|purge-[a-z0-9-]+?))?-(\\d{8}T\\d{6}Z)(?:-(\\d{1,9}))?\\.md");
  private static final Pattern TASK =
      Pattern.compile("(.+)()-(\\d{8}T\\d{6}Z)(?:-(\\d{1,9}))?\\.md");

  /** The folders of the archive. */
  public enum Shelf {
    MEMORY("memory"),
    SNAPSHOTS("context-snapshots"),
    TASKS("tasks"),
    CHECKPOINTS("checkpoints");

    final String folder;

    Shelf(String folder) {
      this.folder = folder;
    }
  }

  public static String stamp(Instant time) {
    return STAMP.format(time);
  }

  /** Where the file as the change left it is kept, by which a restore tells what the change was. */
  public static String afterCopyOf(String archive) {
    return archive.replaceFirst("\\.md$", ".after.md");
  }

  static String freshPath(Change change, String path, Shelf shelf, String reason) {
    Store store = change.base().store();
    String name =
        switch (shelf) {
          case TASKS -> PathText.name(PathText.folder(path));
          case CHECKPOINTS -> "CHECKPOINT";
          default ->
              path.equals(wellKnown(store, PathText.stem(path)))
                  ? PathText.stem(path)
                  : inShortSteps(URLEncoder.encode(path, UTF_8));
        };
    String stem = name + (reason.isEmpty() ? "" : "-" + reason) + "-" + stamp(change.time());
    return unusedPath(change, store.path("archive/" + shelf.folder + "/" + stem));
  }

  /** A file name has at most 255 bytes, so the start of a longer one becomes folders. */
  private static String inShortSteps(String name) {
    return name.replaceAll("(.{120})(?=.)", "$1/")
        .replaceAll("(^|/)\\.", "$1%2E")
        .replace("./", "%2E/");
  }

  /** {@code stem.md}, or on a clash {@code stem-1.md} and so on. */
  public static String unusedPath(Change change, String stem) {
    return IntStream.iterate(0, clash -> clash + 1)
        .mapToObj(clash -> stem + (clash == 0 ? "" : "-" + clash) + ".md")
        .filter(path -> !change.exists(path))
        .findFirst()
        .orElseThrow();
  }

  private static @Nullable String wellKnown(Store store, String stem) {
    return switch (stem) {
      case "MEMORY" -> store.memory();
      case "REPO_MAP" -> store.map();
      case "SYSTEM_MEMORY", "RULES", "DEBUG", "CONTEXT_SUMMARY" -> store.path(stem + ".md");
      default -> null;
    };
  }

  /** A store's archives, newest first. A name tells only the second, so file times break ties. */
  public static List<Archive> list(Snapshot snapshot) {
    return Discovery.filesIn(snapshot.disk(), snapshot.store().path("archive")).stream()
        .flatMap(path -> parse(snapshot, path).stream())
        .sorted(
            comparing(Archive::time)
                .thenComparingLong(
                    archive -> snapshot.root().resolve(archive.file).toFile().lastModified())
                .thenComparingInt(Archive::clash)
                .reversed())
        .toList();
  }

  private int clash() {
    String suffix = file.substring(file.lastIndexOf(time) + time.length()).replaceAll("\\D", "");
    return suffix.isEmpty() ? 0 : Integer.parseInt(suffix);
  }

  private static Optional<Archive> parse(Snapshot snapshot, String path) {
    Store store = snapshot.store();
    boolean task = PathText.folder(path).equals(store.path("archive/tasks"));
    Matcher name = (task ? TASK : NAME).matcher(PathText.name(path));
    if (!name.matches()) {
      return Optional.empty();
    }
    String shelves = store.path("archive/");
    String stem =
        PathText.folder(path)
                .substring(Math.min(shelves.length() + 1, PathText.folder(path).length()))
                .replaceFirst("^[^/]*+", "")
                .replace("/", "")
            + name.group(1);
    String original = task ? store.path("tasks/" + stem + "/TASK.md") : original(snapshot, stem);
    return PathText.leavesRoot(original) || !isText(snapshot, original)
        ? Optional.empty()
        : Optional.of(
            new Archive(path, original, requireNonNullElse(name.group(2), ""), name.group(3)));
  }

  /** A rule file such as {@code .cursorrules} has no extension. No archive restores settings. */
  private static boolean isText(Snapshot snapshot, String path) {
    return PathText.isMarkdown(path) || snapshot.isProseByName(path);
  }

  private static String original(Snapshot snapshot, String stem) {
    if (stem.equals("CHECKPOINT")) {
      return snapshot.checkpointPath();
    }
    String decoded = URLDecoder.decode(stem.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    return requireNonNullElse(wellKnown(snapshot.store(), stem), PathText.join("", decoded));
  }
}
