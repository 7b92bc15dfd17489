package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A type has a member, as in {@code Cart.total}. A name that is gone altogether is a stale name.
 */
public record MemberClaim(String owner, String name) implements Claim {
  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.NAME;
  }

  private Stream<Source> declaring(CodeVersion code) {
    return code.search(owner, source -> !CodeFiles.isTest(source.path()))
        .filter(found -> DefiningLines.sort(found) == DefiningLines.Sort.DECLARED)
        .map(Occurrence::source)
        .distinct();
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return declaring(code)
        .flatMap(source -> Occurrence.in(source, name))
        .filter(found -> DefiningLines.sort(found).compareTo(DefiningLines.Sort.ASSIGNED) >= 0)
        .limit(1)
        .map(Occurrence::place)
        .toList();
  }

  /** No file has both words. An inherited member still shows where the type is used. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return code.sourcesWith(owner + " " + name)
            .noneMatch(source -> Occurrence.in(source, name).findAny().isPresent())
        && !code.lacks(List.of(name))
        && declaring(code).findAny().isPresent();
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return Optional.of(
        Breakage.removed("`%s` no longer has `%s`.".formatted(owner, name)).sureIf(false));
  }

  @Override
  public List<CodePlace> definition(CodeVersion code) {
    return List.of();
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(owner) && source.content().contains(name);
  }
}
