package dev.memls.command.exchange;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the store's entries and pages in another tool's format, or all of it as a backup. */
public final class Export {
  /** The formats that are written. */
  public enum To {
    COLUMBUS,
    FUSION,
    MEMLS
  }

  /** Options of {@code export}. */
  public record Options(
      @Option(
              value =
                  "The file to write, or for Fusion the folder. The default is standard output.",
              label = "TARGET",
              positional = true,
              kind = Option.Kind.OUTPUT)
          @Nullable String output,
      @Option(value = "memls (a backup; the default), columbus or fusion.", label = "TOOL")
          @Nullable To to,
      @Option(
              value = "Columbus's 3 or 4. The default is 3 if 4 would lose something imported.",
              label = "N")
          @Nullable Integer schemaVersion,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /** The export itself, which is JSON in any format. */
  public record Printed(@JsonValue JsonNode json, List<String> remarks) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return Json.pretty(json);
    }
  }

  /** Where the export went. */
  public record Exported(String output) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Exported to " + place.apply(output) + ".";
    }
  }

  private Export() {}

  public static Result run(Engine engine, Options options) {
    To to = requireNonNullElse(options.to, To.MEMLS);
    var remarks = new LinkedHashSet<String>();
    Snapshot snapshot = engine.state().readAgain();
    JsonNode json =
        redacted(
            switch (to) {
              case MEMLS -> Json.tree(Backup.of(snapshot, remarks::add));
              case FUSION -> Json.tree(new Fusion(snapshot).records(Instant.now()));
              case COLUMBUS ->
                  new ColumbusWriter(new Columbus(engine, snapshot))
                      .write(
                          options.schemaVersion,
                          id ->
                              remarks.add(
                                  "Version 4 has no epics, stories or tasks, so "
                                      + id
                                      + " is left out."));
            },
            remarks);
    var topics = new LinkedHashMap<String, String>();
    if (to == To.FUSION) {
      json.forEach(
          record -> topics.put(record.get("key").asText(), Fusion.takeTopic((ObjectNode) record)));
    }
    String output = options.output;
    if (output == null || output.equals("-")) {
      return new Printed(json, List.copyOf(remarks));
    }
    return Writes.land(
        engine.code(),
        options.dryRun,
        change -> {
          String path = Arguments.path(change.base(), output);
          remarks.forEach(change::notice);
          if (to == To.FUSION) {
            writeFolder(change, path, json, topics);
          } else {
            writeFile(change, path, json, to);
          }
          return new Exported(path);
        });
  }

  private static void writeFile(Change change, String path, JsonNode json, To to) {
    String old = change.base().content(path).text().orElse("");
    if (!old.isBlank() && !isExport(old, to)) {
      throw Failure.refused(path + " is there already, and is no export in this format.");
    }
    change.put(path, Json.pretty(json) + "\n");
  }

  /**
   * Records that the folder has under other keys stay, and so do its later versions. A topic that
   * it has is appended to, as Fusion does.
   */
  private static void writeFolder(
      Change change, String folder, JsonNode records, Map<String, String> topics) {
    String index = PathText.join(folder, Fusion.INDEX);
    var byKey = new LinkedHashMap<String, JsonNode>();
    Json.read(change.base().content(index).text().orElse("[]"), JsonNode.class, index)
        .forEach(record -> byKey.put(record.path("key").asText(), record));
    for (JsonNode record : records) {
      String key = record.get("key").asText();
      JsonNode theirs = byKey.getOrDefault(key, record);
      if (ForeignRecord.isLater(ForeignRecord.changed(theirs), ForeignRecord.changed(record))) {
        change.notice("The folder has a later version of " + key + ", which stays.");
        continue;
      }
      byKey.put(key, record);
      String path = PathText.join(folder, key + ".md");
      String had = change.base().content(path).text().orElse("");
      if (!had.endsWith(record.get("content").asText())) {
        change.put(path, had + topics.get(key));
      }
    }
    change.put(index, Json.pretty(byKey.values()) + "\n");
  }

  private static boolean isExport(String text, To to) {
    try {
      JsonNode json = Json.read(text, JsonNode.class, "The old file");
      return to == To.COLUMBUS
          ? json.has("schema_version") && json.has("memories")
          : json.path("format").asText().equals(Backup.TOOL);
    } catch (Failure e) {
      return false;
    }
  }

  private static JsonNode redacted(JsonNode json, Set<String> remarks) {
    if (json instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(redacted(field.getValue(), remarks)));
    }
    if (json instanceof ArrayNode array) {
      IntStream.range(0, array.size()).forEach(i -> array.set(i, redacted(array.get(i), remarks)));
    }
    if (!json.isTextual() || Secrets.find(json.asText()).isEmpty()) {
      return json;
    }
    remarks.add(
        "The memory holds a secret, which is redacted in the export. \"memls check\" shows where.");
    return TextNode.valueOf(Secrets.redact(json.asText()));
  }
}
