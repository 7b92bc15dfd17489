package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder holds some number of things.
 *
 * @param folder the end of its path
 * @param isFaint whether the folder is only guessed from the noun
 */
public record CountClaim(String folder, int count, boolean isFaint) implements Claim {
  private static final Pattern SCAFFOLDING =
      Pattern.compile("(?:\\.|(?:index|mod|__init__|README)\\.).*");

  /** The things that a count may mean, by their paths from the folder. */
  private enum Things {
    FILES(paths -> paths.filter(path -> !path.contains("/"))),
    MODULES(
        paths ->
            paths.filter(
                path ->
                    !path.contains("/")
                        && !SCAFFOLDING.matcher(path).matches()
                        && !CodeFiles.isTest(path))),
    FOLDERS(
        paths ->
            paths
                .filter(path -> path.contains("/"))
                .map(path -> path.substring(0, path.indexOf('/')))
                .distinct()),
    ALL_FILES(paths -> paths);

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final UnaryOperator<Stream<String>> select;

    Things(UnaryOperator<Stream<String>> select) {
      this.select = select;
    }

    long countIn(CodeVersion code, String folder) {
      return select
          .apply(code.below(folder).map(path -> path.substring(folder.length() + 1)))
          .count();
    }
  }

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  private Optional<String> place(CodeVersion code) {
    List<String> found = code.has(folder) ? List.of(folder) : code.endingIn(folder);
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private Stream<Things> meanings(CodeVersion code) {
    return place(code).stream()
        .flatMap(
            path ->
                Stream.of(Things.values()).filter(things -> things.countIn(code, path) == count));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return place(code)
        .filter(path -> meanings(code).findAny().isPresent())
        .map(CodePlace::whole)
        .stream()
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return place(code).isPresent() && proof(code).isEmpty();
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String path = place(change.now()).orElseThrow();
    List<String> counts =
        meanings(change.before())
            .map(things -> String.valueOf(things.countIn(change.now(), path)))
            .distinct()
            .toList();
    return Optional.of(
        counts.size() == 1
            ? Breakage.changed(
                    "`%s/` now holds %s, not %s.".formatted(path, counts.get(0), count),
                    counts.get(0),
                    counts.get(0),
                    CodePlace.whole(path))
                .sureIf(!isFaint)
            : Breakage.changed(
                    "`%s/` no longer holds %s.".formatted(path, count),
                    String.join(" ", counts),
                    null,
                    CodePlace.whole(path))
                .sureIf(!isFaint));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return true;
  }
}
