package dev.memls.claim;

import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.code.manifest.dependency.Dependency;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A manifest has a package or toolchain at a version, at the precision written.
 *
 * @param folder that of the memory file
 */
public record VersionClaim(String folder, String name, String version) implements Claim {
  @Override
  public Kind kind() {
    return Kind.DEPENDENCY;
  }

  /**
   * The manifests of the nearest folder at or above the memory file that has the name, or else all.
   */
  private List<Dependency> named(CodeVersion code) {
    List<Dependency> all =
        code.manifests().dependencies().named(name).stream()
            .filter(
                found ->
                    !CodeFiles.isTest(found.path())
                        && found.compare(version) != Dependency.Agreement.UNKNOWN)
            .toList();
    return PathText.foldersDownTo(folder).stream()
        .map(
            place ->
                all.stream().filter(found -> PathText.folder(found.path()).equals(place)).toList())
        .filter(own -> !own.isEmpty())
        .reduce((outer, inner) -> inner)
        .orElse(all);
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return named(code).stream()
        .filter(found -> found.compare(version) == Dependency.Agreement.AGREES)
        .map(found -> PackageClaim.place(code, found))
        .toList();
  }

  /** A version may come from a property or catalog in another file. */
  @Override
  public Set<String> restsOn(CodeVersion code) {
    return code.manifests().dependencies().consulted();
  }

  private Stream<Dependency> differing(CodeVersion code) {
    return named(code).stream()
        .filter(found -> found.compare(version) == Dependency.Agreement.DIFFERS);
  }

  /**
   * "React 18+" stays true of React 19, while "Python 3.10+" says the least that the project runs
   * on. A file such as .nvmrc picks one version to work with, and sets no least.
   */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    boolean atLeast = version.endsWith("+") || version.startsWith(">");
    return proof(code).isEmpty()
        && differing(code)
            .anyMatch(
                found ->
                    !atLeast
                        || (found.isToolchain() && !PathText.name(found.path()).startsWith(".")));
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Set<String> proving = proof(change.before()).stream().map(CodePlace::path).collect(toSet());
    return differing(change.now())
        .filter(
            found ->
                proving.contains(found.path()) || proving.stream().noneMatch(change.now()::has))
        .findFirst()
        .map(
            now ->
                Breakage.changed(
                    "%s has %s `%s` now, not %s."
                        .formatted(now.path(), name, now.resolved(), version),
                    now.corrected(version).orElse(now.resolved()),
                    now.corrected(version).orElse(null),
                    PackageClaim.place(change.now(), now)));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return Manifests.isManifest(source.path());
  }
}
