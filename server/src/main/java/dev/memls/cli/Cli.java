package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.memls.change.Editor;
import dev.memls.change.MergeDriver;
import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.command.check.Review;
import dev.memls.engine.Engine;
import dev.memls.host.hook.HookFormat;
import dev.memls.lsp.Server;
import dev.memls.mcp.AgentServer;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.platform.Version;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.search.Indexing;
import dev.memls.secret.Secrets;
import dev.memls.text.Decoded;
import dev.memls.text.Words;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs one command line. */
public final class Cli {
  private static final int FAILED = 1;
  private static final int COULD_NOT_RUN = 2;

  private final WorkingFolder here;
  private final InputStream in;
  private final OutputStream rawOut;
  private final PrintStream out;
  private final PrintStream err;

  public Cli(Path workingFolder, InputStream in, OutputStream out, PrintStream err) {
    this.here = new WorkingFolder(workingFolder);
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
      return complain(UsageError.describe(e), COULD_NOT_RUN);
    } catch (Failure e) {
      return complain(e.getMessage(), e.isRefusal() ? FAILED : COULD_NOT_RUN);
    } catch (InvalidPathException e) {
      return complain("That is not a path on this system: " + e.getReason() + ".", COULD_NOT_RUN);
    } catch (OutOfMemoryError e) {
      String heap =
          "Java's %s MB of memory are too few for this. MEMLS_JAVA_OPTS=-Xmx2g gives it more.";
      return complain(heap.formatted(Runtime.getRuntime().maxMemory() >> 20), COULD_NOT_RUN);
    } catch (RuntimeException | StackOverflowError e) {
      Log.bug("running the command", e);
      return COULD_NOT_RUN;
    } finally {
      out.flush();
    }
  }

  private int complain(String message, int status) {
    remark(message);
    return status;
  }

  private void remark(String message) {
    err.println("memls: " + Output.printable(Secrets.mask(Words.oneLine(message))));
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
          here.root(parsed.matchedOptionValue("--root", null), ""),
          parsed.hasMatchedOption("--root"),
          in,
          rawOut);
    }
    if (words.equals(Usage.HOOK)) {
      return HookFormat.of(parsed.matchedPositionalValue(0, ""))
          .map(format -> HookRun.run(format, here.folder(), in, rawOut))
          .orElseGet(
              () -> complain("hook takes one of " + String.join(", ", HookFormat.IDS) + ".", 0));
    }
    if (words.equals(Usage.MERGE)) {
      return merge(parsed) ? 0 : FAILED;
    }
    Optional<UseCase> useCase =
        Stream.of(UseCase.values()).filter(known -> known.words().equals(words)).findFirst();
    if (useCase.isEmpty()) {
      err.print(command.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return COULD_NOT_RUN;
    }
    return execute(useCase.get(), parsed);
  }

  private boolean merge(ParseResult parsed) {
    List<String> words = parsed.matchedPositionalValue(0, List.of());
    Path top = here.folder();
    var driver =
        new MergeDriver(
            top.resolve(words.get(0)),
            top.resolve(words.get(1)),
            top.resolve(words.get(2)),
            top,
            words.size() > 3 ? words.get(3) : "");
    return parsed.hasMatchedOption(Usage.PREPARE) ? driver.prepare() : driver.merge();
  }

  private int execute(UseCase useCase, ParseResult parsed) {
    String format = parsed.matchedOptionValue("--format", "text");
    if (!Output.formats(useCase).contains(format)) {
      throw Failure.cannot(UsageError.notAmong("--format", format, Output.formats(useCase)));
    }
    Map<String, Object> values = OptionValues.given(useCase, parsed, here);
    if ("-".equals(values.get(useCase == UseCase.UPDATE ? "text" : "file"))) {
      values.put("text", readInput());
    }
    Map<Path, Map<String, Object>> byRoot =
        here.byRoot(parsed.matchedOptionValue("--root", null), values);
    if (byRoot.size() > 1 && (useCase != UseCase.CHECK || values.containsKey("dryRun"))) {
      throw Failure.cannot("These paths lie in different projects. Run the command once for each.");
    }
    var results = new LinkedHashMap<Path, Result>();
    byRoot.forEach((root, own) -> results.put(Roots.real(root), runIn(root, useCase, own)));
    Path root = results.keySet().iterator().next();
    Result result =
        results.size() == 1 ? requireNonNull(results.get(root)) : Output.combine(results);
    var output = new Output(root, Roots.real(here.folder()));
    if (result instanceof Review.Queue queue && format.equals("text") && Terminal.isAttached()) {
      walk(root, queue, output);
    } else {
      output.print(result, format, out);
    }
    out.flush();
    result.remarks().forEach(this::remark);
    return result.failed() ? FAILED : 0;
  }

  private void walk(Path root, Review.Queue queue, Output output) {
    try {
      new ReviewWalk(
              new Engine(root),
              new BufferedReader(new InputStreamReader(in, UTF_8)),
              out,
              output::place)
          .through(queue.reviews());
    } catch (IOException e) {
      throw Failure.cannot("Cannot read standard input", e);
    }
  }

  private Result runIn(Path root, UseCase useCase, Map<String, Object> values) {
    var engine =
        new Engine(new Project(root), Editor.NONE, new Indexing(false, new ProgressBar(err)));
    Result result = useCase.run(engine, OptionValues.record(useCase, values));
    // check is left out, since it reports faulty settings as findings.
    if (useCase != UseCase.CHECK) {
      engine
          .snapshot()
          .settings()
          .faults()
          .forEach(fault -> remark(Settings.FILE + ": " + fault.message()));
    }
    return result;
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
