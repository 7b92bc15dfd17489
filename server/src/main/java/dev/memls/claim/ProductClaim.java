package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.code.manifest.dependency.Dependencies;
import dev.memls.code.manifest.dependency.Dependency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An ordinary word, in a sentence or at the start of a command, is one of the dependencies.
 *
 * @param versioned whether a version follows it, so that it can mean nothing else
 */
public record ProductClaim(String word, boolean versioned) implements Claim {
  public ProductClaim(String word) {
    this(word, false);
  }

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.DEPENDENCY;
  }

  /** "React" may also mean {@code kotlin-react}. */
  private Stream<Dependency> packages(CodeVersion code) {
    Dependencies all = code.manifests().dependencies();
    return Stream.concat(all.named(word).stream(), all.withWord(plain()).stream())
        .distinct()
        .filter(found -> !found.isToolchain() && !CodeFiles.isTest(found.path()));
  }

  private String plain() {
    String lower = word.toLowerCase(Locale.ROOT);
    return lower.endsWith("js") ? lower.replaceFirst("(?<=..)\\.?js$", "") : lower;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return packages(code).map(found -> PackageClaim.place(code, found)).toList();
  }

  /** This is true of most words, so the code is searched only for those that once were proved. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    Dependencies all = code.manifests().dependencies();
    return packages(code).findAny().isEmpty()
        && all.named(word).stream().noneMatch(Dependency::isToolchain)
        && all.isComplete();
  }

  @Override
  public boolean mayHaveHeldIn(ClaimHistory history) {
    return history.manifestsHad(plain());
  }

  /** It may come in by another way, or be a word that the project uses for something of its own. */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    CodeVersion now = change.now();
    List<String> spellings =
        Stream.concat(
                Stream.of(word, word.toLowerCase(Locale.ROOT)),
                packages(change.before()).map(Dependency::name))
            .toList();
    boolean isGone =
        now.lacks(spellings) && spellings.stream().allMatch(name -> now.withStem(name).isEmpty());
    boolean wasNamed = !change.before().manifests().dependencies().named(word).isEmpty();
    // A framework often brings it along, out of sight.
    return Optional.of(Breakage.removed("`" + word + "` is no longer a dependency.").sureIf(false))
        .filter(breakage -> isGone || (wasNamed && (versioned || isUnusedBrand(now))));
  }

  /** "MobX" is no English, so it matters only whether the code still imports it. */
  private boolean isUnusedBrand(CodeVersion now) {
    return word.matches(".*\\p{Ll}[.\\p{Lu}].*")
        && Stream.of(word, plain())
            .flatMap(name -> now.search(name, source -> !CodeFiles.isTest(source.path())))
            .noneMatch(DefiningLines::isImport);
  }

  /** Most such words are English, and a hover on each would be noise. */
  @Override
  public List<CodePlace> definition(CodeVersion code) {
    return code.manifests().dependencies().named(word).isEmpty() ? List.of() : proof(code);
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return Manifests.isManifest(source.path());
  }
}
