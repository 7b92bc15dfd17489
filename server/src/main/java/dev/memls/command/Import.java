package dev.memls.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Failure;
import dev.memls.Json;
import dev.memls.change.Change;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Roots;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
      @Option(value = Scoped.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements Scoped {}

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

  /** The records of one source that are new, and how many were not. */
  record Batch(List<Incoming> records, int present) {}

  private Import() {}

  /** A fault in the source as a whole. */
  static Failure malformed(String reason) {
    return Failure.cannot(NOTHING + ": " + reason + ".");
  }

  static Written<Imported> run(Engine engine, Options options) {
    if (options.text != null) {
      return fromJson(engine, options, null);
    }
    String given =
        Arguments.required(options.file, "a file or folder to import, or - for standard input");
    Path source = engine.code().project().root().resolve(given);
    if (Files.isDirectory(source) || PathText.isMarkdown(given)) {
      return engine.write(
          options.dryRun, change -> fromFolder(engine, change, source, options.from));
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
    return engine.write(
        options.dryRun,
        change ->
            switch (from) {
              case COLUMBUS ->
                  store(engine, change, new ColumbusReader(engine, change.now()).read(json));
              case FUSION -> store(engine, change, new Fusion(change.now()).read(json, topics));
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
      Batch pages =
          Lwc.read(
              change.now(),
              files.stream()
                  .filter(
                      file ->
                          PathText.isMarkdown(file.toString())
                              && !top.relativize(file).startsWith("raw"))
                  .toList());
      if (pages.records.isEmpty() && pages.present == 0) {
        throw malformed(
            source.getFileName() + " holds neither Fusion's " + Fusion.INDEX + " nor LWC's pages");
      }
      return store(engine, change, pages);
    }
    if (indexes.isEmpty()) {
      throw malformed("there is no " + Fusion.INDEX + " in " + source.getFileName());
    }
    var all = new Imported(0, 0, List.of());
    for (Path index : indexes) {
      String text = Arguments.input(change.base(), index.toString(), null);
      JsonNode records = Json.read(text, JsonNode.class, NOTHING + ": " + index);
      all =
          all.and(store(engine, change, new Fusion(change.now()).read(records, index.getParent())));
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

  /**
   * Entries are appended in one edit, so that a large import does not parse the file once for each.
   */
  private static Imported store(Engine engine, Change change, Batch batch) {
    var refused = new ArrayList<Refusal>();
    var lines = new ArrayList<Draft>();
    Set<String> ids = Located.ids(change.now().memoryFiles());
    Set<String> keys =
        change.file(change.base().store().memory()).stream()
            .flatMap(file -> file.entries().stream())
            .map(Entry::key)
            .collect(toSet());
    for (Incoming record : batch.records) {
      try {
        Draft draft = vetted(engine, change, record, ids);
        // Two records may differ only in what an entry does not show, and two entries may not.
        if (record.page() == null
            && !draft.isPage()
            && keys.add(MemoryFile.probe("- " + draft.body()).entries().get(0).key())) {
          lines.add(draft);
        } else {
          Pages.add(change, draft, requireNonNullElse(record.page(), record.name()));
        }
      } catch (Failure e) {
        refused.add(new Refusal(Secrets.mask(record.name()), e.getMessage()));
      }
    }
    if (!lines.isEmpty()) {
      Destination.MEMORY.append(change, lines);
    }
    return new Imported(batch.records.size() - refused.size(), batch.present, refused);
  }

  private static Draft vetted(Engine engine, Change change, Incoming record, Set<String> ids) {
    if (record.fault() != null) {
      throw Failure.refused("Refused: " + record.fault() + ".");
    }
    Vetting.refuseSecrets(change.base(), record.raw());
    Draft draft = record.draft();
    if (draft.isPage() || record.page() != null) {
      Vetting.refuseFaults(engine, change, Pages.render(draft), Format.PAGE);
    } else {
      Vetting.refuseFaults(engine, change, "- " + draft.body(), Format.TAGGED);
    }
    String id = draft.fields().get("id");
    return id == null || ids.add(id) ? draft : draft.withoutField("id");
  }
}
