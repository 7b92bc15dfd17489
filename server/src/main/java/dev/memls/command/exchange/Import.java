package dev.memls.command.exchange;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Roots;
import dev.memls.text.PathText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes in another tool's memory, or a backup. */
public final class Import {
  private static final int DEEPEST = 6;
  private static final String NOTHING = "Nothing was imported";

  /** The formats that are read. */
  public enum From {
    COLUMBUS,
    FUSION,
    LWC,
    MEMLS
  }

  /** Options of {@code import}. */
  public record Options(
      @Option(
              value = "A JSON file, a Fusion or LWC folder, or - for standard input.",
              label = "SOURCE",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file,
      @Nullable String text,
      @Option(
              value = "columbus, fusion, lwc or memls. By default the source tells.",
              label = "TOOL")
          @Nullable From from,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /** A record that was left out. */
  public record Refusal(String name, String reason) {}

  /** How many records were new, how many the store had, and which were refused. */
  public record Imported(int imported, int present, List<Refusal> refused) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Imported %s; %s present already; %s refused."
          .formatted(imported, present, refused.size());
    }

    @Override
    public boolean failed() {
      return !refused.isEmpty();
    }

    @Override
    public List<String> remarks() {
      return refused.stream().map(refusal -> refusal.name + ": " + refusal.reason).toList();
    }

    private Imported and(Imported other) {
      List<Refusal> all = Stream.concat(refused.stream(), other.refused.stream()).toList();
      return new Imported(imported + other.imported, present + other.present, all);
    }
  }

  private Import() {}

  /** A fault in the source as a whole. */
  static Failure malformed(String reason) {
    return Failure.cannot(NOTHING + ": " + reason + ".");
  }

  public static Written<Imported> run(Engine engine, Options options) {
    if (options.text != null) {
      return fromJson(engine, options, null);
    }
    String given =
        Arguments.required(options.file, "a file or folder to import, or - for standard input");
    Path source = engine.code().project().root().resolve(given);
    if (Files.isDirectory(source) || PathText.isMarkdown(given)) {
      return Writes.land(
          engine, options.dryRun, change -> fromFolder(engine, change, source, options.from));
    }
    return fromJson(engine, options, source);
  }

  private static Written<Imported> fromJson(Engine engine, Options options, @Nullable Path source) {
    String text = Arguments.input(engine.snapshot(), String.valueOf(source), options.text);
    JsonNode json = Json.read(text, JsonNode.class, NOTHING);
    From from = requireNonNullElse(options.from, recognise(json));
    if (from == From.LWC
        || (from == From.MEMLS && !json.path("format").asText().equals(Backup.TOOL))) {
      throw malformed("this is no Columbus export, Fusion index or memls backup");
    }
    Path topics = source != null && source.endsWith(Fusion.INDEX) ? source.getParent() : null;
    return Writes.land(
        engine,
        options.dryRun,
        change ->
            switch (from) {
              case COLUMBUS ->
                  BatchWriter.store(
                      engine,
                      change,
                      new ColumbusReader(new Columbus(engine, change.now()), change).read(json));
              case FUSION ->
                  BatchWriter.store(engine, change, new Fusion(change.now()).read(json, topics));
              default -> Json.read(json, Backup.class, NOTHING).restore(change);
            });
  }

  private static From recognise(JsonNode json) {
    if (json.isArray()) {
      return From.FUSION;
    }
    return json.has("schema_version") ? From.COLUMBUS : From.MEMLS;
  }

  private static Imported fromFolder(
      Engine engine, Change change, Path source, @Nullable From from) {
    List<Path> files = filesBelow(source);
    List<Path> indexes = files.stream().filter(file -> file.endsWith(Fusion.INDEX)).toList();
    if (from == From.LWC || (from == null && indexes.isEmpty())) {
      Path top = Roots.real(source);
      ImportBatch pages =
          Lwc.read(
              change.now(),
              files.stream()
                  .filter(
                      file ->
                          PathText.isMarkdown(file.toString())
                              && !top.relativize(file).startsWith("raw"))
                  .toList());
      if (pages.items().isEmpty() && pages.present() == 0) {
        throw malformed(
            source.getFileName() + " holds neither Fusion's " + Fusion.INDEX + " nor LWC's pages");
      }
      return BatchWriter.store(engine, change, pages);
    }
    if (indexes.isEmpty()) {
      throw malformed("there is no " + Fusion.INDEX + " in " + source.getFileName());
    }
    var all = new Imported(0, 0, List.of());
    for (Path index : indexes) {
      String text = Arguments.input(change.base(), index.toString(), null);
      JsonNode records = Json.read(text, JsonNode.class, NOTHING + ": " + index);
      all =
          all.and(
              BatchWriter.store(
                  engine, change, new Fusion(change.now()).read(records, index.getParent())));
    }
    return all;
  }

  private static List<Path> filesBelow(Path source) {
    try (Stream<Path> all = Files.walk(Roots.real(source), DEEPEST)) {
      return all.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw Failure.cannot("Cannot read " + source, e);
    }
  }

  static List<String> namesIn(Path folder) {
    return filesBelow(folder).stream()
        .filter(file -> Roots.real(folder).equals(file.getParent()))
        .map(file -> file.getFileName().toString())
        .toList();
  }
}
