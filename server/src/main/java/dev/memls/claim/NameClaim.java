package dev.memls.claim;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The code defines a function, type, constant, environment variable, setting, table or scoped
 * package.
 */
public record NameClaim(String name) implements Claim {
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*+");
  private static final Pattern HYPHENATED = Pattern.compile("[\\p{L}_][\\p{L}\\d_-]*+");
  private static final Pattern SCOPED = Pattern.compile("@[\\w.-]++/[\\w.-]++");
  private static final Pattern CAPITALS = Pattern.compile("[A-Z][A-Z\\d]*+(?:_++[A-Z\\d]++)++");
  private static final Pattern PLAIN_WORD = Pattern.compile("\\p{L}\\p{Ll}*+\\d*+|\\p{Lu}++\\d*+");

  /** Variables that a runtime, a shell or CI reads, whether or not the project does. */
  private static final Pattern OF_OTHER_PROGRAMS =
      Pattern.compile(
          "(?:GITHUB|GH)_(?:TOKEN|ACTIONS|OUTPUT|ENV|SHA|REF)|NODE_(?:ENV|OPTIONS|PATH|DEBUG)|RUST_(?:BACKTRACE|LOG)"
              + "|(?:RAILS|RACK|MIX)_ENV|(?:JAVA|ANDROID)_HOME|(?:HTTPS?|NO)_PROXY|(?:NO|FORCE)_COLOR|VIRTUAL_ENV"
              + "|(?:CARGO|CGO|XDG|LD|DYLD|LC|UV|PIP|COMPOSE)_\\w++");

  private static final int MOST_PLACES = 8;

  /** A name with more uses than this and no definition among them is a library's. */
  private static final int MOST_LOOKED_AT = 2000;

  @Override
  public Kind kind() {
    return Kind.NAME;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    // An environment variable is defined by being read, and an ordinary word not by being quoted.
    DefiningLines.Sort least =
        CAPITALS.matcher(name).matches()
            ? DefiningLines.Sort.USE
            : PLAIN_WORD.matcher(name).matches()
                ? DefiningLines.Sort.ASSIGNED
                : DefiningLines.Sort.QUOTED;
    var bySort =
        code.search(name)
            .limit(MOST_LOOKED_AT)
            .collect(groupingBy(DefiningLines::sort, TreeMap::new, toList()));
    return Optional.ofNullable(bySort.tailMap(least, true).lastEntry()).stream()
        .flatMap(best -> best.getValue().stream())
        .limit(MOST_PLACES)
        .map(Occurrence::place)
        .toList();
  }

  @Override
  public List<CodePlace> definition(CodeVersion code) {
    return proof(code).stream().map(this::wholeDeclaration).distinct().toList();
  }

  private CodePlace wholeDeclaration(CodePlace line) {
    return Stream.ofNullable(line.excerpt())
        .filter(excerpt -> excerpt.source().outline().parsed())
        .flatMap(
            excerpt ->
                excerpt.source().outline().find(name).stream()
                    .filter(found -> found.lines().filter(excerpt.hull()::overlaps).isPresent()))
        .findFirst()
        .orElse(line);
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return !OF_OTHER_PROGRAMS.matcher(name).matches()
        && code.lacks(List.of(name))
        && code.withStem(name).isEmpty()
        && !isPutTogether(code);
  }

  /**
   * Frameworks make {@code APP_LOG_LEVEL} of the prefix {@code APP_} and a field {@code log_level}.
   */
  private boolean isPutTogether(CodeVersion code) {
    if (!CAPITALS.matcher(name).matches()) {
      return false;
    }
    return IntStream.range(0, name.length())
        .filter(i -> name.charAt(i) == '_')
        .anyMatch(
            i -> {
              String field = name.substring(i + 1);
              return code.search(name.substring(0, i + 1)).findAny().isPresent()
                  && !code.lacks(List.of(field, field.toLowerCase(Locale.ROOT)));
            });
  }

  /**
   * A framework makes {@code spanCreated} of {@code span_created}. A spelling that came as this one
   * went is its new name instead.
   */
  private boolean isDerived(EndingChange change) {
    String snake = name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|-", "_").toLowerCase(Locale.ROOT);
    boolean isCompound = snake.contains("_") && Character.isLowerCase(name.charAt(0));
    return Stream.of(snake, Words.camelCase(snake))
        .filter(other -> isCompound && !other.equals(name))
        .map(NameClaim::new)
        .anyMatch(
            other ->
                !other.proof(change.before()).isEmpty() && !other.proof(change.now()).isEmpty());
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return isDerived(change)
        ? Optional.empty()
        : Optional.of(
            Successors.describe(
                    "`" + name + "` is no longer in the code.",
                    Successors.of(
                        name,
                        name.startsWith("@") ? SCOPED : name.contains("-") ? HYPHENATED : WORD,
                        change),
                    NameClaim::new,
                    change)
                .sureIf(!name.matches("\\p{Ll}++")));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(name);
  }

  /** Whether one file declares it. An ordinary word does not count, since many files have one. */
  public boolean isDeclaredIn(Source source) {
    return !name.matches("\\p{Ll}++")
        && Occurrence.in(source, name)
            .map(DefiningLines::sort)
            .anyMatch(
                sort ->
                    sort == DefiningLines.Sort.DECLARED
                        || (sort == DefiningLines.Sort.ASSIGNED
                            && CAPITALS.matcher(name).matches()));
  }
}
