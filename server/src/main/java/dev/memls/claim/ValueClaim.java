package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.code.WordSearch;
import dev.memls.code.manifest.task.TaskUse.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The code gives a name a literal value. */
public record ValueClaim(String name, String literal) implements Claim {
  /** An optional type and the sign of an assignment, or the comma before a default. */
  private static final Pattern ASSIGNED =
      Pattern.compile(
          "[\"'\\]]{0,2}(?:(?:\\s*+:\\s*+[A-Za-z&][\\w<>\\[\\].&' |]*?| [\\w.]++)?\\s*+[:?]?=|:-|:|>|(?<=[\"']),|\\)?\\s*+(?:\\|\\||\\?\\?|or)|(?= ))\\s*+(?:Field\\((?:default=)?)?"
              + "(\"[^\"]*+\"|'[^']*+'|-?\\d[\\d_]*+(?:\\.\\d++)*+|(?i:true|false))[uUlLfF]{0,2}(?=\\s*+(?:[,;)}\\]]|</|as const|$))");

  private static final int MOST_LOOKED_AT = 2000;

  private record Assignment(Occurrence name, String value) {}

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  private List<Assignment> assignments(CodeVersion code) {
    return code.search(name)
        .limit(MOST_LOOKED_AT)
        .filter(found -> !CodeFiles.isTest(found.path()))
        .flatMap(
            found -> {
              Matcher value = ASSIGNED.matcher(found.after());
              return value.lookingAt()
                  ? Stream.of(new Assignment(found, value.group(1).replaceAll("^[\"']|[\"']$", "")))
                  : Stream.empty();
            })
        .toList();
  }

  private static String plain(String literal) {
    return literal.matches("-?[\\d,_]++(?:\\.\\d++)?")
        ? literal.replaceAll("[,_]|\\.0++$|(?<=\\.\\d{0,9}[1-9])0++$", "")
        : literal.toLowerCase(Locale.ROOT);
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return assignments(code).stream()
        .filter(found -> plain(found.value).equals(plain(literal)))
        .map(found -> found.name.place())
        .toList();
  }

  /** The name has one other value, and the written one stands nowhere beside it. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    List<String> values =
        assignments(code).stream().map(found -> plain(found.value)).distinct().toList();
    Pattern written = WordSearch.word(literal);
    return values.size() == 1
        && !values.contains(plain(literal))
        && code.search(name)
            .noneMatch(
                found -> !CodeFiles.isTest(found.path()) && written.matcher(found.after()).find());
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Assignment now = assignments(change.now()).get(0);
    CodePlace place = now.name.place();
    boolean secret = !place.isFreeOfSecrets();
    return Optional.of(
        secret
            ? Breakage.changed("`" + name + "` has another value now.", "", null, place)
            : Breakage.changed(
                "`%s` is now `%s`, not `%s`.".formatted(name, now.value, literal),
                plain(now.value),
                now.value,
                place));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(name);
  }
}
