package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Something in the project listens on a port. */
public record PortClaim(String port) implements Claim {
  private static final Pattern LEAD =
      Pattern.compile(
          "(?i)(?:port|listen|addr|expose)[^\\d]{0,30}$|(?:localhost|0\\.0\\.0\\.0|127\\.0\\.0\\.1|\"):$");
  private static final Pattern NUMBER = Pattern.compile("\\d{2,5}+");
  private static final int MOST_PLACES = 8;

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return code.search(port)
        .filter(found -> !CodeFiles.isTest(found.path()) && LEAD.matcher(found.before()).find())
        .limit(MOST_PLACES)
        .map(Occurrence::place)
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return code.lacks(List.of(port));
  }

  /**
   * A port that is no longer set may be the tool's default, so only another port ends the claim.
   */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return Successors.of(port, NUMBER, change)
        .flatMap(
            next ->
                new PortClaim(next)
                    .proof(change.now()).stream()
                        .findFirst()
                        .map(
                            place ->
                                Breakage.changed(
                                    "The port is now %s, not %s.".formatted(next, port),
                                    next,
                                    next,
                                    place)));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(port);
  }
}
