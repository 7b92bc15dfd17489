package dev.memls.claim;

import static java.util.stream.Collectors.joining;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line of code or configuration has a version that no list of dependencies gives, such as the
 * project's own, a build target or the tag of an image.
 *
 * @param version with any letters that are joined to it, as in {@code net7.0}
 * @param words those beside it in the passage, of which the line or its file's name must have one
 * @param inManifest whether only manifests count. They outrank a workflow or a script that lags too
 */
public record EchoClaim(String version, List<String> words, boolean inManifest) implements Claim {
  private static final Pattern NUMBERS =
      Pattern.compile("\\d++(?:\\.\\d++)++(?:[-.]?(?:alpha|beta|rc|dev|SNAPSHOT)[.\\d]*+)?");
  private static final Pattern VERSIONS =
      Pattern.compile("[a-z]*+\\d++(?:[\"']?[;,] ?[\"']?[a-z]*+\\d++)*+");
  private static final Pattern CONFIGURATION =
      Pattern.compile(
          "(?i)[^.]*+|.*(?:version|docker|const|__init__|env).*|.*\\.(?:ya?ml|toml|json|xml|plist|properties|props|ini|cfg|sh|mk|cmake|nix|tf)");
  private static final Pattern WORD =
      Pattern.compile("\\p{Lu}?\\p{Ll}{2,}+|\\p{Lu}{3,}+(?!\\p{Ll})");
  private static final int MOST_LOOKED_AT = 2000;
  private static final int MOST_PLACES = 8;

  /** In lower case and in the singular, with those of a name in camel case apart. */
  public static Stream<String> wordsOf(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group().toLowerCase(Locale.ROOT).replaceFirst("(?<=...)s$", ""));
  }

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  private String plain() {
    return version.replaceFirst("^v(?=\\d)", "");
  }

  private boolean isRead(String path) {
    return inManifest
        ? Manifests.isManifest(path)
        : !CodeFiles.isTest(path) && CONFIGURATION.matcher(PathText.name(path)).matches();
  }

  private Stream<Occurrence> echoes(CodeVersion code) {
    return Stream.of(plain(), "v" + plain())
        .flatMap(
            text ->
                code.filesWith(text).stream()
                    .filter(this::isRead)
                    .flatMap(path -> code.source(path).stream())
                    .flatMap(source -> Occurrence.in(source, text)))
        .limit(MOST_LOOKED_AT)
        .filter(found -> !found.before().matches(".*\\d\\."))
        .filter(
            found ->
                wordsOf(
                        PathText.stem(found.path())
                            + " "
                            + found.before()
                            + version
                            + found.after())
                    .anyMatch(words::contains));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return echoes(code).limit(MOST_PLACES).map(Occurrence::place).toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return echoes(code).findAny().isEmpty();
  }

  /** Only a line that is still there, with other numbers, shows that the version changed. */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return echoes(change.before())
        .limit(MOST_PLACES)
        .flatMap(old -> changed(old, change).stream())
        .findFirst();
  }

  private Optional<Breakage> changed(Occurrence old, EndingChange change) {
    String before = (old.before() + old.span().in(old.source().content()) + old.after()).strip();
    Optional<Source> now = change.now().source(old.path());
    List<String> lines = now.map(Source::uncommentedLines).orElse(List.of());
    List<Integer> alike =
        IntStream.range(0, lines.size())
            .filter(at -> withoutNumbers(lines.get(at)).equals(withoutNumbers(before)))
            .filter(at -> !old.source().content().contains(lines.get(at).strip() + "\n"))
            .boxed()
            .toList();
    if (alike.stream().map(at -> lines.get(at).strip()).distinct().count() != 1) {
      return Optional.empty();
    }
    CodePlace place = CodePlace.line(now.orElseThrow(), alike.get(0) + 1);
    String after = lines.get(alike.get(0)).strip();
    if (!place.isFreeOfSecrets() || after.equals(before)) {
      return Optional.empty();
    }
    return Optional.of(
        Breakage.changed(
                "%s has %s now, not %s."
                    .formatted(old.path(), Markdown.code(Words.shorten(after, 100)), version),
                after,
                successor(before, after).orElse(null),
                place)
            .sureIf(inManifest));
  }

  private static String withoutNumbers(String line) {
    return VERSIONS.matcher(NUMBERS.matcher(line.strip()).replaceAll("0")).replaceAll("0");
  }

  /** The one number that changed, at the precision that the passage has. */
  private Optional<String> successor(String before, String after) {
    List<String> had = NUMBERS.matcher(before).results().map(MatchResult::group).toList();
    List<String> has = NUMBERS.matcher(after).results().map(MatchResult::group).toList();
    List<Integer> changed =
        IntStream.range(0, Math.min(had.size(), has.size()))
            .filter(at -> !had.get(at).equals(has.get(at)))
            .boxed()
            .toList();
    if (changed.size() != 1 || had.size() != has.size()) {
      return Optional.empty();
    }
    String next = has.get(changed.get(0));
    return Optional.of(
        version.replaceFirst("\\d.*", "")
            + (version.endsWith(had.get(changed.get(0)))
                ? next
                : Stream.of(next.split("\\.", -1))
                    .limit(version.split("\\.", -1).length)
                    .collect(joining("."))));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(plain());
  }
}
