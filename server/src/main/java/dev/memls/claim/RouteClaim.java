package dev.memls.claim;

import static java.util.stream.Collectors.joining;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The code spells out a URL path, such as {@code /api/orders/:id}. */
public record RouteClaim(String route) implements Claim {
  private static final Pattern PARAMETER = Pattern.compile("/[:{<\\[*]");
  private static final Pattern ROUTE = Pattern.compile("/[\\w/:{}<>.-]*+");
  private static final int MOST_PLACES = 8;

  @Override
  public Kind kind() {
    return Kind.NAME;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    String fixed = PARAMETER.split(route, 2)[0];
    Pattern rest =
        Pattern.compile(
            Stream.of(route.substring(fixed.length()).split("/", -1))
                    .skip(1)
                    .map(
                        step ->
                            step.matches("[\\w.-]*+")
                                ? "/" + Pattern.quote(step)
                                : "/[:{<$*][^/\"'`]*+")
                    .collect(joining())
                + "/?[\"'`]");
    return fixed.isEmpty()
        ? List.of()
        : code.search(fixed)
            .filter(
                found ->
                    found.before().matches(".*[\"'`](?:[A-Z]{3,7} )?")
                        && rest.matcher(found.after()).lookingAt()
                        && !CodeFiles.isTest(found.path()))
            .limit(MOST_PLACES)
            .map(Occurrence::place)
            .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return code.lacks(List.of(route)) && proof(code).isEmpty();
  }

  /** Whether a router could take every step from a prefix, another string or the name of a file. */
  private boolean mayBePutTogether(CodeVersion code) {
    return Stream.of(route.split("/", -1))
        .filter(step -> step.matches("\\w[\\w.-]*+"))
        .allMatch(
            step -> isRouteFile(code, step) || code.search(step).anyMatch(RouteClaim::mayBeStep));
  }

  private static boolean isRouteFile(CodeVersion code, String step) {
    return code.withStem(step).stream()
        .anyMatch(
            path ->
                path.matches(
                    "(?i)(?:.*/)?(?:app|pages|routes|api|public|static|commands|skills)/.*"));
  }

  private static boolean mayBeStep(Occurrence found) {
    return found
            .before()
            .matches(
                "(?i).*(?:[\"'`][^\"'`\\s]*/|(?:route|path|prefix|mapping|controller|resources?|group|get|post|put|delete)\\W{1,4})")
        && found.after().matches("(?:[/\"'`?,\\s].*)?");
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    // A shorter ending of the same route means that its start became a prefix.
    Optional<String> next =
        Successors.of(route, ROUTE, change)
            .filter(other -> !route.endsWith(other) && !other.equals("/"));
    return next.isEmpty() && mayBePutTogether(change.now())
        ? Optional.empty()
        : Optional.of(
            Successors.describe(
                "`" + route + "` is no longer in the code.", next, RouteClaim::new, change));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(PARAMETER.split(route, 2)[0]);
  }
}
