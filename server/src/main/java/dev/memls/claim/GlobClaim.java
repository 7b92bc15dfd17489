package dev.memls.claim;

import static java.util.Comparator.comparingInt;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.project.Discovery;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Some file matches a pattern. */
public record GlobClaim(String pattern) implements Claim {
  private static final int MOST_PLACES = 8;

  @Override
  public Kind kind() {
    return Kind.PATH;
  }

  /** The pattern may start in any folder. */
  private Stream<String> matches(CodeVersion code) {
    var glob = new Glob("**/" + PathText.join("", pattern));
    String fixed =
        Stream.of(pattern.replaceAll("\\{[^}]*+}", "*").split("[*?/]", -1))
            .max(comparingInt(String::length))
            .orElse("");
    return code.paths().stream()
        .filter(
            path ->
                path.contains(fixed)
                    && glob.matches(path)
                    && !Discovery.isVendored(path)
                    && code.has(path));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return matches(code).limit(MOST_PLACES).map(CodePlace::whole).toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return matches(code).findAny().isEmpty()
        && !code.mayHide(
            PathText.join(
                "", pattern.replaceAll("\\{([^,}]*+)[^}]*+}", "$1").replaceAll("[*?]++", "any")));
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return matches(change.before()).anyMatch(change.now()::mayHide)
        ? Optional.empty()
        : Optional.of(
            Breakage.gone(
                "No file matches `" + pattern + "` any more.", "took the last one away", null));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return true;
  }
}
