package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.code.manifest.dependency.Dependencies;
import dev.memls.code.manifest.dependency.Dependency;
import dev.memls.code.manifest.dependency.DependencyNames;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A manifest depends on a package.
 *
 * @param listed whether the text is plainly about dependencies. Elsewhere the word may mean
 *     anything that the code still has.
 */
public record PackageClaim(String name, boolean listed) implements Claim {
  @Override
  public Kind kind() {
    return Kind.DEPENDENCY;
  }

  static CodePlace place(CodeVersion code, Dependency dependency) {
    return code.source(dependency.path())
        .map(source -> CodePlace.line(source, dependency.line()))
        .orElse(CodePlace.whole(dependency.path()));
  }

  private Stream<Dependency> packages(CodeVersion code) {
    return code.manifests().dependencies().named(name).stream()
        .filter(
            found ->
                !found.isToolchain()
                    && !CodeFiles.isTest(found.path())
                    && (listed || PathText.name(found.name()).equals(PathText.name(name))));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return packages(code).map(found -> place(code, found)).toList();
  }

  /** A package that the code still imports comes in by some other way. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    Dependencies all = code.manifests().dependencies();
    String key = DependencyNames.key(name);
    if (!all.named(name).isEmpty() || !all.isComplete() || !code.withStem(name).isEmpty()) {
      return false;
    }
    return listed
        ? all.withWord(key).isEmpty()
            && code.search(name.toLowerCase(Locale.ROOT))
                .noneMatch(
                    found -> DefiningLines.isImport(found) || Manifests.isManifest(found.path()))
        : code.lacks(List.of(name));
  }

  @Override
  public boolean mayHaveHeldIn(ClaimHistory history) {
    return listed || history.manifestsHad(PathText.name(name));
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return Optional.of(Breakage.removed("`" + name + "` is no longer a dependency."));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return Manifests.isManifest(source.path());
  }
}
