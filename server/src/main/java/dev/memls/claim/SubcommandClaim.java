package dev.memls.claim;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One of the project's own programs has a subcommand.
 *
 * @param program that the project provides the program
 */
public record SubcommandClaim(CommandClaim program, String name) implements Claim {
  private static final Pattern WORD = Pattern.compile("[a-z][\\w-]*+");

  /** As in Click, Typer, argparse, Commander, yargs, Cobra, clap, picocli and Thor. */
  private static final Pattern REGISTERS =
      Pattern.compile(
          "(?:(?:\\.(?:command|group|add_parser|subcommand)|Command::new|new Command|@Command)\\((?:name ?= ?)?|add_(?:typer|command)\\(.*name=|\\bUse: ++|^\\s*+(?:command: |desc ))[\"'`]$");

  private static final Pattern DECORATED =
      Pattern.compile(
          "@[\\w.]++(?<=\\.command|\\.group)(?:\\(\\))?\\s++(?:@.*+\\s++)*+(?:async )?def $");
  private static final int DECORATOR_CHARS = 1000;

  @Override
  public Kind kind() {
    return Kind.COMMAND;
  }

  private boolean isOwnProgram(CodeVersion code) {
    String called = program.use().name();
    return !program.proof(code).isEmpty()
        || Stream.of("cmd/", "bin/", "exe/").anyMatch(folder -> code.has(folder + called))
        || code.text("go.mod")
            .filter(
                text ->
                    text.lines()
                        .anyMatch(
                            line -> line.startsWith("module ") && line.endsWith("/" + called)))
            .isPresent();
  }

  private String variant() {
    return Stream.of(name.split("-", -1))
        .map(part -> part.substring(0, 1).toUpperCase(Locale.ROOT) + part.substring(1))
        .collect(joining());
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    if (!isOwnProgram(code)) {
      return List.of();
    }
    return Stream.of(
            code.search(name, SubcommandClaim::hasCommands)
                .filter(found -> REGISTERS.matcher(found.before()).find()),
            code.search("def " + name.replace('-', '_'), SubcommandClaim::hasCommands)
                .filter(found -> DECORATED.matcher(found.lead(DECORATOR_CHARS) + "def ").find()),
            code.search(
                    variant(),
                    source -> hasCommands(source) && source.content().contains("Subcommand"))
                .filter(
                    found ->
                        found.before().isBlank()
                            && found.after().matches(" ?[,({].*")
                            && isInSubcommands(found)))
        .flatMap(found -> found)
        .map(Occurrence::place)
        .toList();
  }

  private static boolean hasCommands(Source source) {
    return !CodeFiles.isTest(source.path())
        && (source.content().contains("ommand")
            || source.content().contains("add_")
            || source.content().contains("Thor"));
  }

  /** Whether the nearest {@code derive} above it is clap's {@code Subcommand}. */
  private static boolean isInSubcommands(Occurrence found) {
    String above = found.lead(Integer.MAX_VALUE);
    int derive = above.lastIndexOf("#[derive(");
    return derive >= 0
        && above.indexOf("\n}", derive) < 0
        && above.substring(derive).lines().findFirst().orElse("").contains("Subcommand");
  }

  /**
   * It may live on as an alias, or be matched by hand, so no line that is about commands may quote
   * it.
   */
  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return isOwnProgram(code)
        && proof(code).isEmpty()
        && code.search(name, source -> !CodeFiles.isTest(source.path()))
            .noneMatch(
                found ->
                    found
                            .before()
                            .matches(
                                "(?i).*(?:command|cmd|alias|case|when|arg|name|use).*[\"'`]|\\s*+[\"']")
                        && found.after().matches("[\"'`].*"))
        && !isAdvised(code)
        && code.search("def " + name.replace('-', '_'), SubcommandClaim::hasCommands)
            .findAny()
            .isEmpty()
        && code.withStem(name).stream()
            .noneMatch(path -> PathText.name(PathText.folder(path)).matches("commands?|cmd|cli"));
  }

  /** A library may register it, while the program's messages still tell users to run it. */
  private boolean isAdvised(CodeVersion code) {
    Pattern before =
        Pattern.compile("\\b" + Pattern.quote(program.use().name()) + "(?: [a-z-]++)? $");
    return code.search(
            name,
            source ->
                !CodeFiles.isTest(source.path()) && source.content().contains(program.use().name()))
        .anyMatch(found -> before.matcher(found.before()).find());
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String problem = "`%s` no longer has the command `%s`.".formatted(program.use().name(), name);
    return Optional.of(
        Successors.describe(
            problem,
            Successors.of(name, WORD, change),
            next -> new SubcommandClaim(program, next),
            change));
  }

  /** What says that the program is the project's must be there too. */
  @Override
  public Set<String> restsOn(CodeVersion code) {
    String called = program.use().name();
    return Stream.of(
            Claim.super.restsOn(code),
            program.restsOn(code),
            Set.of("go.mod", "cmd/" + called, "bin/" + called, "exe/" + called))
        .flatMap(Set::stream)
        .collect(toSet());
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return hasCommands(source);
  }
}
