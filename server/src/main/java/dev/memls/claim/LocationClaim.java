package dev.memls.claim;

import static java.util.Objects.requireNonNullElse;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A file defines a name, as in "{@code parse()} in {@code src/main.rs}".
 *
 * @param file that the file is there
 */
public record LocationClaim(PathClaim file, Claim name, String written) implements Claim {
  @Override
  public Kind kind() {
    return Kind.PATH;
  }

  private Optional<Source> source(CodeVersion code) {
    List<CodePlace> places = file.proof(code);
    return places.size() == 1 ? code.source(places.get(0).path()) : Optional.empty();
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return source(code).filter(source -> source.content().contains(written)).stream()
        .flatMap(
            source -> name.proof(code).stream().filter(place -> place.path().equals(source.path())))
        .toList();
  }

  /** The file is still there, without a trace of the name. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return source(code).filter(source -> !name.mayBeProvedBy(source)).isPresent();
  }

  /** A name that is gone altogether is a stale name. */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String old = source(change.now()).orElseThrow().path();
    List<CodePlace> now =
        name.proof(change.now()).stream().filter(place -> !CodeFiles.isTest(place.path())).toList();
    if (now.stream().map(CodePlace::path).distinct().count() != 1) {
      return Optional.empty();
    }
    String path = now.get(0).path();
    return Optional.of(
        new Breakage(
                Status.MOVED,
                "`%s` is no longer in %s.".formatted(written, old),
                "moved it away, and it is now in " + path,
                path,
                now.get(0))
            .replacedBy(requireNonNullElse(file.respelt(old, path), path)));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return file.mayEndWith(changed, steps);
  }
}
