package dev.memls.mention;

import dev.memls.code.CodeFiles;
import dev.memls.code.CurrentCode;
import dev.memls.code.PathResolver;
import dev.memls.code.PathResolver.Resolved;
import dev.memls.code.Renames;
import dev.memls.git.History;
import dev.memls.memory.Citation;
import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds in git's history the path that a citation meant. */
public final class FormerPaths {
  private static final Pattern SAMPLES =
      Pattern.compile("(?:^|/)(?:tests?/data|test_?data|(?:__)?fixtures(?:__)?|samples)/");

  private FormerPaths() {}

  /** The path in history that the citation reads as, or is the end of. */
  public static Optional<Resolved> find(
      CurrentCode code, Citation citation, List<Resolved> readings) {
    Optional<History> history = code.disk().history();
    if (history.isEmpty()) {
      return Optional.empty();
    }
    // A recent deletion shows early in the walk, so the likeliest reading is tried before all
    // history is read.
    if (!citation.path().endsWith("/")
        && history.get().changes(readings.get(0).path()).findAny().isPresent()) {
      return Optional.of(readings.get(0));
    }
    String tail = "/" + PathResolver.tail(citation);
    var once = new TreeSet<String>();
    for (String path : history.get().pathsThrough(PathText.name(tail))) {
      String slashed = "/" + path;
      int folder =
          citation.isWhole() && citation.path().contains("/") ? slashed.indexOf(tail + "/") : -1;
      if ((folder >= 0 || (slashed.endsWith(tail) && !citation.path().endsWith("/")))
          && !Discovery.isVendored(path)) {
        once.add(folder >= 0 ? slashed.substring(1, folder + tail.length()) : path);
      }
    }
    once.removeIf(
        path ->
            code.disk().workTree().isIgnored(path, citation.path().endsWith("/"))
                || code.disk().exists(path));
    Optional<Resolved> asWritten =
        readings.stream().filter(reading -> once.contains(reading.path())).findFirst();
    // The name of an asset or a fixture also means the real files that it is a sample of.
    once.removeIf(
        path ->
            MissingPath.isBareName(citation)
                && (!CodeFiles.isSource(path) || SAMPLES.matcher(path).find()));
    if (asWritten.isPresent() || once.isEmpty()) {
      return asWritten;
    }
    // Of several old paths with this ending none is picked, so that no rename is guessed.
    return Optional.of(isOneFile(code, once) ? new Resolved(once.first(), "") : readings.get(0));
  }

  /** A file that moved twice has had two paths. */
  private static boolean isOneFile(CurrentCode code, Set<String> paths) {
    if (paths.size() == 1 || paths.size() > Renames.HOPS) {
      return paths.size() == 1;
    }
    List<Optional<String>> now =
        paths.stream().map(path -> Renames.ofFile(code, path)).distinct().toList();
    return now.size() == 1 && now.get(0).isPresent();
  }
}
