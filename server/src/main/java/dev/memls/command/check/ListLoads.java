package dev.memls.command.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.Load;
import dev.memls.host.Loading;
import dev.memls.host.Misplaced;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.When;
import dev.memls.lint.loading.LoadingFaults;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.HostFiles;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Spelling;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what an agent that works at some place loads. */
public final class ListLoads {

  /** Options of {@code loads}. */
  public record Options(
      @Option(
              value =
                  "An agent, such as claude or codex. The default is those that the project uses.",
              label = "HOST",
              positional = true,
              kind = Option.Kind.HOST)
          @Nullable String host,
      @Option(
              value = "The file or folder that it works on. The default is the working folder.",
              label = "PATH",
              positional = true,
              kind = Option.Kind.PLACE)
          @Nullable String path,
      @Option(
              value =
                  "For a file, the folder that the agent starts in. The default is the working folder.",
              label = "FOLDER",
              kind = Option.Kind.PLACE)
          @Nullable String from,
      @Option("Also list the tokens of each section, and the paths that it is about.")
          boolean sections) {}

  /**
   * A file that is loaded.
   *
   * @param tokens an estimate, for the whole file
   * @param cutAt the offset in bytes of the first text that is lost
   */
  public record Loaded(
      String file,
      When when,
      String why,
      int bytes,
      int tokens,
      @JsonInclude @Nullable Integer cutAt,
      @Nullable Integer cutLine,
      @Nullable List<SectionSize> sections) {
    static Loaded of(Load load, @Nullable List<SectionSize> sections) {
      Text text = load.file().text();
      Optional<Integer> cut =
          Optional.ofNullable(load.budget()).map(Budget::cut).map(Budget.Cut::offset);
      return new Loaded(
          load.path(),
          load.when(),
          load.why(),
          text.content().getBytes(UTF_8).length,
          Checkpoint.tokens(text.content()),
          cut.map(offset -> text.content().substring(0, offset).getBytes(UTF_8).length)
              .orElse(null),
          cut.map(offset -> text.lineOf(offset) + 1).orElse(null),
          sections);
    }

    private String describe(String name, int width) {
      return Budget.format(
              "  %s  %,7d bytes  %,6d tokens  %s%s",
              name + " ".repeat(width - name.length()),
              bytes,
              tokens,
              why,
              cutLine == null ? "" : "; CUT at line " + cutLine)
          + Stream.ofNullable(sections)
              .flatMap(List::stream)
              .map(section -> "\n" + section.describe())
              .collect(joining());
    }
  }

  /**
   * What one agent loads.
   *
   * @param tokens an estimate for the files that are there without anyone asking
   */
  public record Agent(
      String host, String name, int tokens, List<Loaded> files, List<Loading.Skipped> neverLoaded) {

    private String describe(UnaryOperator<String> place) {
      int width =
          files.stream().mapToInt(loaded -> place.apply(loaded.file).length()).max().orElse(0);
      long automatic = files.stream().filter(loaded -> loaded.when.isAutomatic()).count();
      return Stream.of(
              Stream.of(
                  Budget.format(
                      "%s starts with %s, about %,d tokens",
                      name, Words.count(automatic, "file"), tokens)),
              files.stream()
                  .filter(loaded -> loaded.when.isAutomatic())
                  .map(loaded -> loaded.describe(place.apply(loaded.file), width)),
              Stream.of(" and can add").filter(line -> automatic < files.size()),
              files.stream()
                  .filter(loaded -> !loaded.when.isAutomatic())
                  .map(loaded -> loaded.describe(place.apply(loaded.file), width)),
              neverLoaded.stream()
                  .map(skipped -> "  never " + place.apply(skipped.file()) + ": " + skipped.why()))
          .flatMap(lines -> lines)
          .collect(joining("\n"));
    }
  }

  /** What each agent loads. */
  public record Listing(List<Agent> hosts, @JsonIgnore List<String> remarks) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return hosts.isEmpty()
          ? "No agent that this project shows signs of loads anything here. Name one: "
              + String.join(", ", Hosts.ids())
              + "."
          : hosts.stream().map(agent -> agent.describe(place)).collect(joining("\n\n"));
    }
  }

  private ListLoads() {}

  public static Listing run(Engine engine, Options options) {
    Snapshot snapshot = engine.snapshot();
    Optional<Host> named = Optional.ofNullable(options.host).flatMap(Hosts::withId);
    // A lone argument that names no agent is the path.
    String given =
        options.host != null && named.isEmpty()
            ? options.host
            : requireNonNullElse(options.path, "");
    String path = Arguments.path(snapshot, given);
    if (given.equals(options.host)
        && named.isEmpty()
        && !snapshot.exists(path)
        && !given.matches(".*[./].*")) {
      throw Failure.cannot(
          "\"%s\" is no agent and no path.%s The agents are %s."
              .formatted(
                  given, Spelling.suggestion(given, Hosts.ids()), String.join(", ", Hosts.ids())));
    }
    if (PathText.leavesRoot(path)) {
      throw Failure.cannot(given + " lies outside the project.");
    }
    boolean folder = snapshot.disk().isFolder(path);
    String start = Arguments.path(snapshot, requireNonNullElse(options.from, ""));
    if (!folder && (PathText.leavesRoot(start) || !snapshot.disk().isFolder(start))) {
      throw Failure.cannot("--from: the project has no folder " + options.from + ".");
    }
    return new Listing(
        named.map(List::of).orElseGet(Loads.of(snapshot)::hosts).stream()
            .map(
                host ->
                    describe(
                        engine,
                        snapshot,
                        host,
                        folder ? path : start,
                        folder ? null : path,
                        options.sections))
            .filter(
                agent ->
                    named.isPresent() || !agent.files.isEmpty() || !agent.neverLoaded.isEmpty())
            .toList(),
        folder || snapshot.exists(path)
            ? List.of()
            : List.of("There is no " + path + ", so it is taken for a new file."));
  }

  private static Agent describe(
      Engine engine,
      Snapshot snapshot,
      Host host,
      String start,
      @Nullable String file,
      boolean sections) {
    Loading loading = Loading.of(host, HostFiles.of(snapshot), start, file);
    var never = new LinkedHashMap<String, Loading.Skipped>();
    loading.skipped().forEach(skipped -> never.put(skipped.file(), skipped));
    for (MemoryFile own : snapshot.memoryFiles()) {
      if (Hosts.ownersOf(Misplaced.meant(own.path()).orElse(own.path())).contains(host)
          && loading.folders().contains(Loads.folderServed(own.path()))) {
        LoadingFaults.of(engine.subject(snapshot, own)).stream()
            .filter(Fault::fatal)
            .forEach(
                fault ->
                    never.putIfAbsent(
                        own.path(), new Loading.Skipped(own.path(), fault.message())));
      }
    }
    List<Loaded> files =
        loading.loads().stream()
            .filter(load -> load.when() != When.GLOB || !never.containsKey(load.path()))
            .map(
                load ->
                    Loaded.of(
                        load,
                        sections && load.when().isAutomatic() && PathText.isMarkdown(load.path())
                            ? SectionSize.in(engine.subject(snapshot, load.file()))
                            : null))
            .toList();
    int tokens =
        files.stream().filter(loaded -> loaded.when.isAutomatic()).mapToInt(Loaded::tokens).sum();
    return new Agent(
        host.id(),
        host.name(),
        tokens,
        files,
        never.values().stream()
            .filter(
                skipped -> files.stream().noneMatch(loaded -> loaded.file.equals(skipped.file())))
            .map(skipped -> new Loading.Skipped(skipped.file(), Secrets.mask(skipped.why())))
            .toList());
  }
}
