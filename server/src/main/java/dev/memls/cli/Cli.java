package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.memls.Failure;
import dev.memls.Limits;
import dev.memls.Log;
import dev.memls.Version;
import dev.memls.change.Editor;
import dev.memls.command.Engine;
import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.lsp.Server;
import dev.memls.mcp.AgentServer;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.search.Indexing;
import dev.memls.secret.Secrets;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import dev.memls.text.Spelling;
import dev.memls.text.Words;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command line. */
public final class Cli {
  private static final int FAILED = 1;
  private static final int COULD_NOT_RUN = 2;

  private final Path workingFolder;
  private final InputStream in;
  private final OutputStream rawOut;
  private final PrintStream out;
  private final PrintStream err;

  public Cli(Path workingFolder, InputStream in, OutputStream out, PrintStream err) {
    this.workingFolder = workingFolder;
    this.in = in;
    this.rawOut = out;
    this.out = new PrintStream(new BufferedOutputStream(out), false, UTF_8);
    this.err = err;
  }

  /** Returns the exit status. */
  public int run(String... args) {
    try {
      return dispatch(
          new CommandLine(Usage.of(List.of(args)))
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setExpandAtFiles(false)
              .parseArgs(args));
    } catch (ParameterException e) {
      return complain(describe(e), COULD_NOT_RUN);
    } catch (Failure e) {
      return complain(e.getMessage(), e.isRefusal() ? FAILED : COULD_NOT_RUN);
    } catch (InvalidPathException e) {
      return complain("That is not a path on this system: " + e.getReason() + ".", COULD_NOT_RUN);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      Log.bug("running the command", e);
      return COULD_NOT_RUN;
    } finally {
      out.flush();
    }
  }

  private int complain(String message, int status) {
    err.println("memls: " + Output.printable(Secrets.mask(Words.oneLine(message))));
    return status;
  }

  private static String describe(ParameterException fault) {
    CommandLine.Model.CommandSpec command = fault.getCommandLine().getCommandSpec();
    String help = " See \"" + command.qualifiedName() + " --help\".";
    if (fault instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      boolean flag = word.startsWith("-");
      String what =
          flag
              ? "Unknown option"
              : command.subcommands().isEmpty() ? "Unexpected argument" : "Unknown command";
      return what
          + " \""
          + word
          + "\"."
          + Spelling.suggestion(
              word, flag ? command.optionsMap().keySet() : command.subcommands().keySet())
          + help;
    }
    if (fault.getArgSpec() instanceof CommandLine.Model.OptionSpec option
        && fault.getValue() != null
        && option.type().isEnum()) {
      return option.longestName()
          + " cannot be \""
          + fault.getValue()
          + "\". It can be "
          + Stream.of(option.type().getEnumConstants())
              .map(value -> value.toString().toLowerCase(Locale.ROOT))
              .collect(joining(", "))
          + ".";
    }
    return fault.getMessage() + "." + help;
  }

  private int dispatch(ParseResult top) {
    ParseResult parsed = top;
    while (parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
    }
    CommandLine command = parsed.commandSpec().commandLine();
    if (parsed.isUsageHelpRequested() || top.isVersionHelpRequested()) {
      out.print(
          parsed.isUsageHelpRequested()
              ? command.getUsageMessage(CommandLine.Help.Ansi.OFF)
              : "memls " + Version.current() + "\n");
      return 0;
    }
    String words = parsed.commandSpec().qualifiedName().replaceFirst("^memls ?", "");
    if (words.equals(Usage.LSP)) {
      return Server.serve(in, rawOut);
    }
    if (words.equals(Usage.MCP)) {
      return AgentServer.serve(
          byRoot(parsed.matchedOptionValue("--root", null), Map.of()).keySet().iterator().next(),
          in,
          rawOut);
    }
    Optional<UseCase> useCase =
        Stream.of(UseCase.values()).filter(known -> known.words().equals(words)).findFirst();
    if (useCase.isEmpty()) {
      err.print(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return COULD_NOT_RUN;
    }
    return execute(useCase.get(), parsed);
  }

  private int execute(UseCase useCase, ParseResult parsed) {
    String format = parsed.matchedOptionValue("--format", "text");
    if (!Output.formats(useCase).contains(format)) {
      throw Failure.cannot(
          "--format cannot be \""
              + format
              + "\". It can be "
              + String.join(", ", Output.formats(useCase))
              + ".");
    }
    Map<String, Object> values = Usage.values(useCase, parsed, this::fromWorkingFolder);
    // A file to be made, an id, or a file that another scope names cannot be told by its being
    // there.
    if (values.containsKey("output") && !values.containsValue("-")) {
      values.put(
          "output", workingFolder.resolve(parsed.<String>matchedPositionalValue(0, "")).toString());
    }
    if (values.containsKey("entry")
        && (values.containsKey("scope")
            || !parsed.matchedPositionalValue(0, "").matches(".+:\\d+"))) {
      values.put("entry", parsed.matchedPositionalValue(0, ""));
    }
    if ("-".equals(values.get("file"))) {
      values.put("text", readInput());
    }
    Map<Path, Map<String, Object>> byRoot =
        byRoot(parsed.matchedOptionValue("--root", null), values);
    if (byRoot.size() > 1 && (useCase != UseCase.CHECK || values.containsKey("dryRun"))) {
      throw Failure.cannot("These paths lie in different projects. Run the command once for each.");
    }
    var results = new LinkedHashMap<Path, Result>();
    byRoot.forEach(
        (root, own) -> {
          var engine =
              new Engine(new Project(root), Editor.NONE, new Indexing(false, new ProgressBar(err)));
          if (useCase != UseCase.CHECK && !own.containsKey("dryRun")) {
            engine
                .snapshot()
                .settings()
                .faults()
                .forEach(fault -> complain(Settings.FILE + ": " + fault.message(), 0));
          }
          results.put(engine.project().root(), useCase.run(engine, Usage.options(useCase, own)));
        });
    Path root = results.keySet().iterator().next();
    Result result =
        results.size() == 1 ? requireNonNull(results.get(root)) : Output.combine(results);
    String text = new Output(root, Roots.real(workingFolder)).render(result, format);
    if (!text.isEmpty()) {
      out.println(text);
    }
    out.flush();
    result.remarks().forEach(remark -> complain(remark, 0));
    return result.failed() ? FAILED : 0;
  }

  /**
   * Makes an argument absolute if it starts with a path that exists here. Otherwise it is from the
   * root, or an id.
   */
  private String fromWorkingFolder(String argument) {
    Matcher end = Pattern.compile("(?<=..)(?::|#|$)").matcher(argument);
    while (end.find()) {
      Path file = workingFolder.resolve(argument.substring(0, end.start()));
      if (Files.exists(file)) {
        return PathText.of(file.normalize()) + argument.substring(end.start());
      }
    }
    return argument.equals(".") ? PathText.of(workingFolder) : argument;
  }

  /** The options for each project that the named paths lie in. */
  private Map<Path, Map<String, Object>> byRoot(
      @Nullable String given, Map<String, Object> values) {
    if (given != null) {
      if (!Files.isDirectory(workingFolder.resolve(given))) {
        throw Failure.cannot("--root: there is no folder " + given + ".");
      }
      return Map.of(workingFolder.resolve(given), values);
    }
    if (!(values.get("paths") instanceof List<?> paths)) {
      Object inHand = values.containsKey("scope") ? "" : values.getOrDefault("entry", "");
      return Map.of(rootOf(inHand.toString().replaceFirst(":\\d+$", "")), values);
    }
    var byRoot = new LinkedHashMap<Path, Map<String, Object>>();
    paths.stream()
        .map(Object::toString)
        .collect(groupingBy(this::rootOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (root, own) -> {
              var options = new HashMap<>(values);
              options.put("paths", own);
              byRoot.put(root, options);
            });
    return byRoot;
  }

  private Path rootOf(String path) {
    return Roots.of(
        Path.of(path).isAbsolute() ? Path.of(path) : workingFolder, List.of(workingFolder));
  }

  private String readInput() {
    try {
      byte[] bytes = in.readNBytes(Limits.INPUT_BYTES + 1);
      if (bytes.length > Limits.INPUT_BYTES) {
        throw Failure.cannot(
            "Standard input is larger than " + Limits.size(Limits.INPUT_BYTES) + ".");
      }
      return Decoded.of(bytes).intact("standard input");
    } catch (IOException e) {
      throw Failure.cannot("Cannot read standard input", e);
    }
  }
}
