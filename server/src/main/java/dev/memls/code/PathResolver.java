package dev.memls.code;

import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.project.Disk;
import dev.memls.text.PathText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a written path means. */
public final class PathResolver {
  /** A path from the root, and the folder from which the citation spells it. */
  public record Resolved(String path, String base) {}

  private PathResolver() {}

  /**
   * The folders that a path may start from: the root, then the file's folder and its parents; for a
   * link, its folder first.
   */
  public static List<String> bases(MemoryFile file, Citation citation) {
    if (PathText.leavesRoot(file.path()) || citation.path().startsWith("/")) {
      return List.of("");
    }
    var bases = new LinkedHashSet<String>();
    if (citation.form() != Citation.Form.LINK) {
      bases.add("");
    }
    String folder = file.path();
    do {
      folder = PathText.folder(folder);
      bases.add(folder);
    } while (!folder.isEmpty());
    return List.copyOf(bases);
  }

  /** Each reading of the path that stays inside the project. */
  public static List<Resolved> readings(MemoryFile file, Citation citation) {
    // In a link, a leading slash means the root. Anywhere else it is a route or a system path.
    if (citation.path().startsWith("~")
        || (PathText.leavesRoot(citation.path())
            && !citation.path().startsWith("..")
            && citation.form() != Citation.Form.LINK)) {
      return List.of();
    }
    return readings(bases(file, citation), citation.path());
  }

  /** Each reading of a path from these folders that stays inside the project. */
  public static List<Resolved> readings(List<String> bases, String path) {
    return bases.stream()
        .map(base -> new Resolved(PathText.join(base, path), base))
        .filter(reading -> !reading.path.isEmpty() && !PathText.leavesRoot(reading.path))
        .toList();
  }

  /**
   * The first reading that is there. For a name without a pin, one that has the name goes first.
   */
  public static Optional<Resolved> direct(
      CurrentCode code, List<Resolved> readings, Citation citation) {
    Stream<Resolved> there =
        readings.stream()
            .filter(
                reading -> code.exists(reading.path) && fits(code.disk(), reading.path, citation));
    return citation.pin() == null && citation.target() instanceof Target.Name cited
        ? there.reduce(
            (best, next) -> !hasName(code, best, cited) && hasName(code, next, cited) ? next : best)
        : there.findFirst();
  }

  private static boolean hasName(CurrentCode code, Resolved reading, Target.Name cited) {
    return code.source(reading.path)
        .filter(source -> !source.outline().cited(cited.name()).isEmpty())
        .isPresent();
  }

  /** The visible paths that end in the citation's. */
  public static List<String> byEnding(CurrentCode code, Citation citation) {
    return code.endingIn(tail(citation)).stream()
        .filter(path -> fits(code.disk(), path, citation))
        .toList();
  }

  public static String tail(Citation citation) {
    String path = PathText.join("", citation.path());
    return path.startsWith("../") ? path.replaceFirst("^(?:\\.\\./)++", "") : path;
  }

  /** A folder has no lines or declarations, and only a folder ends in a slash. */
  private static boolean fits(Disk disk, String path, Citation citation) {
    return citation.isWhole()
        ? !citation.path().endsWith("/") || disk.isFolder(path)
        : !disk.isFolder(path);
  }
}
