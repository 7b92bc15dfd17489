package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of the project's programs takes a long option, such as {@code --dry-run}. */
public record FlagClaim(String flag) implements Claim {
  private static final Pattern FLAG = Pattern.compile("--\\w[\\w-]*+");

  /** Where an option parser is told of a flag. Elsewhere a flag is passed to some other program. */
  private static final Pattern BEFORE_FLAG =
      Pattern.compile(
          "(?i)(?:opt(?:ion)?s?|argument|flag|\\.on|\\.arg\\w*+ ?==|arg\\w*+ ?===?|includes|case|when|names)\\b[^\"']{0,24}(?:[\"']-\\w[\"'], *+)?[\"'](?:-\\w[,|] ?)?$|^\\s*+(?:[\"']-\\w[\"'], *+)?[\"']$");

  private static final Pattern SHELL_CASE = Pattern.compile("(?:=\\*)?(?: ?\\| ?-[\\w-]++)*+\\)");
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?:[fF]lags?(?:\\(\\))?\\.\\w++\\((?:&[\\w.]++, )?|\\blong(?: = |\\())$");
  private static final Pattern DERIVED =
      Pattern.compile(
          "(?:#\\[(?:arg|clap|structopt)\\([^\\]]*\\blong\\b(?! ?=)[^\\]]*+\\])\\s*+(?:pub(?:\\(\\w++\\))? )?$");
  private static final Pattern PARSER = Pattern.compile("[Oo]ption|[Ff]lag|[Aa]rg");
  private static final int ATTRIBUTE_CHARS = 200;
  private static final int MOST_PLACES = 8;

  @Override
  public Kind kind() {
    return Kind.NAME;
  }

  private String name() {
    return flag.substring(2);
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return Stream.of(
            code.search(flag).filter(FlagClaim::isParsed),
            code.search('"' + name() + '"')
                .filter(found -> BEFORE_NAME.matcher(found.before()).find()),
            code.search(
                    name().replace('-', '_') + ":",
                    source ->
                        source.path().endsWith(".rs")
                            && source.content().contains("#[derive")
                            && source.content().contains("long"))
                .filter(FlagClaim::isDerived))
        .flatMap(found -> found)
        .filter(found -> !CodeFiles.isTest(found.path()))
        .limit(MOST_PLACES)
        .map(Occurrence::place)
        .toList();
  }

  private static boolean isParsed(Occurrence found) {
    String before = found.before();
    if (before.matches("\\s*+(?:-[\\w-]++ ?\\| ?)*+")) {
      return SHELL_CASE.matcher(found.after()).lookingAt();
    }
    return BEFORE_FLAG.matcher(before).find()
        && (before.chars().anyMatch(Character::isLetterOrDigit)
            || BEFORE_FLAG.matcher(found.lead(ATTRIBUTE_CHARS).replaceAll("\\s++", "")).find());
  }

  /** A field whose attribute makes it a flag. */
  private static boolean isDerived(Occurrence found) {
    return DERIVED.matcher(found.lead(ATTRIBUTE_CHARS)).find();
  }

  /** Parsers make flags of fields and parameters, and a {@code --no-} flag of each switch. */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    String positive = name().replaceFirst("^no-", "");
    return code.lacks(List.of(flag, "--" + positive))
        && proof(code).isEmpty()
        && Stream.of(positive, positive.replace('-', '_'), Words.camelCase(positive))
            .distinct()
            .flatMap(
                field ->
                    code.search(
                        field,
                        source ->
                            !CodeFiles.isTest(source.path())
                                && PARSER.matcher(source.content()).find()))
            .noneMatch(FlagClaim::mayMakeFlag);
  }

  private static boolean mayMakeFlag(Occurrence found) {
    String around = (found.lead(ATTRIBUTE_CHARS) + found.after()).toLowerCase(Locale.ROOT);
    return DefiningLines.sort(found) != DefiningLines.Sort.USE
        && Stream.of("option", "flag", "arg").anyMatch(around::contains);
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Optional<String> next =
        Successors.of(flag, FLAG, change)
            .or(
                () ->
                    Successors.of(name(), Pattern.compile("\\w[\\w-]*+"), change)
                        .map(name -> "--" + name.replace('_', '-')));
    return Optional.of(
        Successors.describe(
            "`" + flag + "` is no longer in the code.", next, FlagClaim::new, change));
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(name()) || source.content().contains(name().replace('-', '_'));
  }
}
