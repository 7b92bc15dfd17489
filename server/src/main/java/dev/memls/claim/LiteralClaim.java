package dev.memls.claim;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The code has a string that is no name, such as a URL or the path of a log. */
public record LiteralClaim(String text) implements Claim {
  private static final Pattern STRING = Pattern.compile("[^\\s\"'`]++");
  private static final int MOST_PLACES = 8;

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return code.search(text)
        .filter(found -> DefiningLines.sort(found) == DefiningLines.Sort.QUOTED)
        .limit(MOST_PLACES)
        .map(Occurrence::place)
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return code.lacks(List.of(text));
  }

  /**
   * The code may now build the same string from parts, so only another string in its place ends the
   * claim.
   */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return Successors.of(text, STRING, change)
        .filter(
            next ->
                !text.contains(next)
                    && !next.contains(text)
                    && next.chars().noneMatch(c -> "${%".indexOf(c) >= 0))
        .flatMap(
            next ->
                new LiteralClaim(next)
                    .proof(change.now()).stream()
                        .filter(CodePlace::isFreeOfSecrets)
                        .findFirst()
                        .map(
                            place ->
                                Breakage.changed(
                                    "The code has `%s` now, not `%s`.".formatted(next, text),
                                    next,
                                    next,
                                    place)));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(text);
  }
}
