package dev.memls.cli;

import static java.util.Objects.requireNonNull;

import dev.memls.command.Option;
import dev.memls.command.UseCase;
import dev.memls.host.hook.HookFormat;
import dev.memls.platform.Version;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Makes the command line's grammar and help from the options records. */
final class Usage {
  static final String LSP = "lsp";
  static final String MCP = "mcp";
  static final String MERGE = "merge";
  static final String PREPARE = "--prepare";
  static final String HOOK = "hook";

  /** The commands that serve one purpose, as the help lists them. */
  record Job(String title, String commands) {}

  static final List<Job> JOBS =
      List.of(
          new Job("Start", "check setup init"),
          new Job("Keep memory true", "audit review confirm anchors refs pin map"),
          new Job("Shorten", "loads unify split"),
          new Job("Recall", "query context tags verify"),
          new Job("Write", "add update remove apply"),
          new Job("Hand over", "checkpoint handoff import export"),
          new Job("Tidy", "clean purge restore"),
          new Job("Run by editors, agents and git", "lsp mcp hook merge"));

  private Usage() {}

  /**
   * Only the command that {@code args} name gets its options, since the others would cost start-up
   * time.
   */
  static CommandSpec of(List<String> args) {
    CommandSpec top =
        command(
                "memls",
                "Keeps the Markdown memory of coding agents well formed, free of secrets and true.")
            .version("memls " + Version.current())
            .addOption(
                OptionSpec.builder("-V", "--version")
                    .versionHelp(true)
                    .description("Print the version.")
                    .build());
    top.usageMessage()
        .commandListHeading("")
        .sectionMap()
        .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Usage::byJob);
    top.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .footer(
            "%nExit status: 0 fine; 1 errors found, or a write refused; 2 wrong usage, or could not run.");
    for (UseCase useCase : UseCase.values()) {
      String[] words = useCase.words().split(" ", 2);
      CommandSpec leaf = command(words[words.length - 1], useCase.summary());
      if (args.contains(words[0])) {
        addOptions(leaf, useCase);
      }
      if (words.length == 2 && !top.subcommands().containsKey(words[0])) {
        top.addSubcommand(
            words[0],
            command(words[0], "Check or stamp the repository map: map status, map stamp."));
      }
      (words.length == 2 ? requireNonNull(top.subcommands().get(words[0])).getCommandSpec() : top)
          .addSubcommand(leaf.name(), leaf);
    }
    top.addSubcommand(
        MERGE,
        command(MERGE, "Merge three versions of a memory file, as git's merge driver.")
            .addOption(
                OptionSpec.builder(PREPARE)
                    .description(
                        "Write no markers: if conflicts are left, resolve the safe ones in all three files, for git merge-file.")
                    .build())
            .addPositional(
                PositionalParamSpec.builder()
                    .type(List.class)
                    .auxiliaryTypes(String.class)
                    .arity("3..4")
                    .required(true)
                    .paramLabel("BASE OURS THEIRS [PATH]")
                    .hideParamSyntax(true)
                    .description("Git's %%O %%A %%B %%P. The result is written to OURS.")
                    .build()));
    top.addSubcommand(
        HOOK,
        command(HOOK, "Answer one event of an agent: JSON in, JSON out.")
            .addPositional(
                PositionalParamSpec.builder()
                    .type(String.class)
                    .arity("0..1")
                    .required(false)
                    .paramLabel("HOST")
                    .description(String.join(", ", HookFormat.IDS) + ".")
                    .build()));
    top.addSubcommand(MCP, command(MCP, "Serve an agent over stdio.").addOption(root()));
    return top.addSubcommand(
        LSP,
        command(LSP, "Serve an editor over stdio.")
            .addOption(
                OptionSpec.builder("--stdio")
                    .description("Accepted, and the only transport.")
                    .build()));
  }

  private static String byJob(CommandLine.Help help) {
    var text = new StringBuilder();
    for (Job job : JOBS) {
      text.append("\n").append(job.title).append(":\n");
      for (String name : job.commands.split(" ", -1)) {
        String summary =
            requireNonNull(help.subcommands().get(name))
                .commandSpec()
                .usageMessage()
                .description()[0];
        text.append("  %-11s %s\n".formatted(name, summary));
      }
    }
    return text.toString();
  }

  private static CommandSpec command(String name, String summary) {
    CommandSpec spec =
        CommandSpec.create()
            .name(name)
            .addOption(
                OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
    spec.usageMessage()
        .description(summary)
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .width(100)
        .longOptionsMaxWidth(28);
    return spec;
  }

  private static void addOptions(CommandSpec spec, UseCase useCase) {
    useCase
        .parameters()
        .forEach(
            (component, option) ->
                spec.add(
                    option.positional()
                        ? positional(component, option, position(useCase, component))
                        : named(component, option)));
    spec.addOption(root());
    spec.addOption(
        OptionSpec.builder("--format")
            .type(String.class)
            .paramLabel("FORMAT")
            .description(String.join(", ", Output.formats(useCase)) + ".")
            .build());
  }

  /** Which argument a component is, from 0. */
  static int position(UseCase useCase, RecordComponent component) {
    return (int)
        useCase.parameters().entrySet().stream()
            .takeWhile(other -> !other.getKey().getName().equals(component.getName()))
            .filter(other -> other.getValue().positional())
            .count();
  }

  private static ArgSpec positional(RecordComponent component, Option option, int position) {
    boolean many = component.getType() == List.class;
    return PositionalParamSpec.builder()
        .type(component.getType())
        .auxiliaryTypes(String.class)
        .arity(many ? "0..*" : "0..1")
        .index(position + (many ? "..*" : ""))
        .required(false)
        .paramLabel(option.label())
        .description(option.value())
        .build();
  }

  private static ArgSpec named(RecordComponent component, Option option) {
    var flag =
        OptionSpec.builder(flag(component))
            .type(component.getType())
            .paramLabel(option.label())
            .description(option.value());
    return (component.getType() == List.class
            ? flag.auxiliaryTypes(String.class).arity(option.takesSeveral() ? "1..*" : "1")
            : flag)
        .build();
  }

  private static OptionSpec root() {
    return OptionSpec.builder("--root")
        .type(String.class)
        .paramLabel("DIR")
        .description("The project. The default is the nearest folder with .memls.json or .git.")
        .build();
  }

  static String flag(RecordComponent component) {
    return "--" + UseCase.nameOf(component).replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }
}
