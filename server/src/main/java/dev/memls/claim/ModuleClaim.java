package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A dotted name, such as {@code shop.tax}, is a file or a folder of the project. */
public record ModuleClaim(String dotted) implements Claim {
  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.PATH;
  }

  private String path() {
    return dotted.replace('.', '/');
  }

  private String last() {
    return PathText.name(path());
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return code.withStem(last()).stream()
        .filter(
            found ->
                CodeFiles.isCode(found)
                    && ("/" + PathText.folder(found) + "/" + last()).endsWith("/" + path()))
        .map(CodePlace::whole)
        .toList();
  }

  /** Its package may still offer the name, by an alias or as an attribute. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return proof(code).isEmpty();
  }

  @Override
  public boolean mayHaveHeldIn(ClaimHistory history) {
    return history.git().pathsThrough(PathText.name(PathText.folder(path()))).stream()
        .anyMatch(
            old ->
                ("/" + old).contains("/" + path() + "/")
                    || ("/" + old).contains("/" + path() + "."));
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String old = proof(change.before()).get(0).path();
    boolean isOffered =
        !change.now().lacks(List.of(dotted))
            || change.now().source(PathText.folder(old) + "/__init__.py").stream()
                .flatMap(source -> Occurrence.in(source, last()))
                .anyMatch(found -> !found.before().endsWith("."));
    return isOffered || change.now().mayHide(old)
        ? Optional.empty()
        : Optional.of(Breakage.ofPath(old, Renames.of(change.now(), old).orElse(null), null));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return steps.contains(PathText.name(PathText.folder(path())));
  }
}
