package dev.memls.cli;

import static java.util.stream.Collectors.joining;

import dev.memls.docs.Page;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** docs/commands.md is made from the command line's own grammar. */
class CommandsPageTest {
  private static final String HEAD =
      """
      # Commands

      <!-- Generated from the options by CommandsPageTest. -->

      `memls COMMAND [--root DIR] [--format text|json]`; `check` also has the formats `github` and `sarif`. Every command that writes
      takes `--dry-run`, which prints the diff. [For programs](interfaces.md) has the JSON.

      Results go to stdout and all else to stderr. The exit status is 0 if all is well; 1 if `check` or `verify` found an
      error, or a write was refused; and 2 for wrong usage, or if the command could not run. A path counts from the working folder if it
      exists there, else from the root.

      `ENTRY` is `FILE:LINE`, for a page `FILE:1`, or the handle that every result shows: an id, or else a hash that holds when lines shift.
      """;

  private static final Set<String> OF_ALL = Set.of("--help", "--root", "--format", "--dry-run");

  @Test
  void thePageIsWhatTheHelpSays() {
    String sections =
        Usage.JOBS.stream()
            .map(
                job ->
                    "\n## "
                        + job.title()
                        + "\n"
                        + Stream.of(job.commands().split(" ", -1))
                            .flatMap(CommandsPageTest::commands)
                            .map(CommandsPageTest::section)
                            .collect(joining()))
            .collect(joining());

    new Page("commands.md").assertIs(HEAD + sections);
  }

  private static Stream<CommandSpec> commands(String word) {
    CommandSpec command = Usage.of(List.of(word)).subcommands().get(word).getCommandSpec();
    return command.subcommands().isEmpty()
        ? Stream.of(command)
        : command.subcommands().values().stream().map(inner -> inner.getCommandSpec());
  }

  private static String section(CommandSpec command) {
    String rows =
        Stream.<ArgSpec>concat(
                command.positionalParameters().stream(),
                command.options().stream().filter(option -> !OF_ALL.contains(option.longestName())))
            .map(
                argument ->
                    "| `%s` | %s |\n"
                        .formatted(name(argument), argument.description()[0].replace("|", "\\|")))
            .collect(joining());
    return "\n### %s\n\n%s\n%s"
        .formatted(
            command.qualifiedName().replace("memls ", ""),
            command.usageMessage().description()[0],
            rows.isEmpty() ? "" : "\n| | |\n|---|---|\n" + rows);
  }

  private static String name(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      return option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }
    return argument.paramLabel() + (argument.arity().max() > 4 ? "…" : "");
  }
}
