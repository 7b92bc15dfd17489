package dev.memls.cli;

import static java.util.Objects.requireNonNull;

import dev.memls.Version;
import dev.memls.command.Option;
import dev.memls.command.UseCase;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * Makes the command line's grammar from the options records, and the records from a parsed line.
 */
final class Usage {
  static final String LSP = "lsp";
  static final String MCP = "mcp";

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
    top.addSubcommand(MCP, command(MCP, "Serve an agent over stdio.").addOption(root()));
    return top.addSubcommand(
        LSP,
        command(LSP, "Serve an editor over stdio.")
            .addOption(
                OptionSpec.builder("--stdio")
                    .description("Accepted, and the only transport.")
                    .build()));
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
    for (RecordComponent component : useCase.options().getRecordComponents()) {
      Option option = component.getAnnotation(Option.class);
      if (option != null && option.positional()) {
        spec.addPositional(
            PositionalParamSpec.builder()
                .type(component.getType())
                .auxiliaryTypes(String.class)
                .arity(component.getType() == List.class ? "0..*" : "0..1")
                .index(component.getType() == List.class ? "0..*" : "0")
                .required(false)
                .paramLabel(option.label())
                .description(option.value())
                .build());
      } else if (option != null) {
        var flag =
            OptionSpec.builder(flag(component))
                .type(component.getType())
                .paramLabel(option.label())
                .description(option.value());
        spec.addOption(
            (component.getType() == List.class ? flag.auxiliaryTypes(String.class) : flag).build());
      }
    }
    spec.addOption(root());
    spec.addOption(
        OptionSpec.builder("--format")
            .type(String.class)
            .paramLabel("FORMAT")
            .description(String.join(", ", Output.formats(useCase)) + ".")
            .build());
  }

  private static OptionSpec root() {
    return OptionSpec.builder("--root")
        .type(String.class)
        .paramLabel("DIR")
        .description("The project. The default is the nearest folder with .memls.json or .git.")
        .build();
  }

  private static String flag(RecordComponent component) {
    return "--" + component.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  /**
   * The value of each component that the line gives. {@code path} rewrites those that start with a
   * path.
   */
  static Map<String, Object> values(
      UseCase useCase, ParseResult parsed, UnaryOperator<String> path) {
    var values = new HashMap<String, Object>();
    for (RecordComponent component : useCase.options().getRecordComponents()) {
      Option option = component.getAnnotation(Option.class);
      Object value =
          option == null
              ? null
              : option.positional()
                  ? parsed.matchedPositionalValue(0, null)
                  : parsed.matchedOptionValue(flag(component), null);
      if (option != null && value != null) {
        values.put(
            component.getName(),
            !option.path()
                ? value
                : value instanceof List<?> list
                    ? list.stream().map(item -> path.apply(item.toString())).toList()
                    : path.apply(value.toString()));
      }
    }
    return values;
  }

  /**
   * An absent flag is false, an absent list empty unless it may be null, and anything else null.
   */
  static Record options(UseCase useCase, Map<String, Object> values) {
    RecordComponent[] components = useCase.options().getRecordComponents();
    Object[] arguments =
        Stream.of(components)
            .map(
                component ->
                    values.getOrDefault(
                        component.getName(),
                        component.getType() == boolean.class
                            ? (Object) false
                            : component.getType() == List.class
                                    && !component
                                        .getAnnotatedType()
                                        .isAnnotationPresent(Nullable.class)
                                ? List.of()
                                : null))
            .toArray();
    try {
      return useCase
          .options()
          .getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("every options record is public", e);
    }
  }
}
