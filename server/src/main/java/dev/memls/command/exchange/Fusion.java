package dev.memls.command.exchange;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.command.write.Draft;
import dev.memls.command.write.LocatedEntry;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Fusion memory folder: {@code _index.json}, and for each of its records a topic file that ends
 * in the same text.
 */
final class Fusion {
  static final String TOOL = "fusion";
  static final String INDEX = "_index.json";

  private static final Pattern KEY =
      Pattern.compile("[^./\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]{0,150}");
  private static final Pattern STAMP = Pattern.compile("<!-- \\d{4}-[^>]*+>\\R$");
  private static final Set<String> TYPES = Set.of("project", "user", "feedback", "reference");
  private static final int KEY_WORDS = 6;

  /**
   * In a kept record, what its topic file held before the present text: the earlier versions and
   * their times.
   */
  private static final String HISTORY = "_history";

  private final Snapshot snapshot;

  Fusion(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** {@code folder} is null for an index that came without its topic files. */
  ImportBatch read(JsonNode index, @Nullable Path folder) {
    if (!index.isArray()) {
      throw Import.malformed(INDEX + " must be a JSON array");
    }
    var known = new HashSet<List<String>>();
    var byKey = new HashMap<String, List<LocatedEntry>>();
    for (LocatedEntry where : ForeignRecord.all(snapshot)) {
      ObjectNode stored = toRecord(where);
      known.add(content(stored));
      byKey.computeIfAbsent(stored.get("key").asText(), key -> new ArrayList<>()).add(where);
    }
    var batch = new ImportBatch();
    for (JsonNode item : index) {
      ObjectNode record = checked(item);
      if (known.add(content(record))) {
        offer(batch, record, folder, byKey.getOrDefault(record.get("key").asText(), List.of()));
      } else {
        batch.countPresent();
      }
    }
    Set<String> listed =
        index.valueStream().map(record -> record.get("key").asText() + ".md").collect(toSet());
    for (String topic : folder == null ? List.<String>of() : Import.namesIn(folder)) {
      if (topic.endsWith(".md") && !listed.contains(topic)) {
        batch.add(ImportRecord.faulty(topic, INDEX + " does not list it"));
      }
    }
    return batch;
  }

  private static ObjectNode checked(JsonNode item) {
    if (!(item instanceof ObjectNode record)
        || !item.path("key").isTextual()
        || !item.path("content").isTextual()) {
      throw Import.malformed("every record of " + INDEX + " needs a \"key\" and a \"content\"");
    }
    ForeignRecord.expect(
        item, item.get("key").asText(), JsonNode::isArray, "an array", "tags", "related");
    return record.deepCopy();
  }

  private static List<String> content(JsonNode record) {
    return List.of(record.path("key").asText(), record.path("content").asText());
  }

  private void offer(
      ImportBatch batch, ObjectNode record, @Nullable Path folder, List<LocatedEntry> namesakes) {
    Optional<String> fault =
        fault(record).or(() -> folder == null ? Optional.empty() : readHistory(record, folder));
    if (fault.isPresent()) {
      batch.add(ImportRecord.faulty(record.get("key").asText(), fault.get()));
      return;
    }
    for (LocatedEntry where : namesakes) {
      ObjectNode stored = toRecord(where);
      if (isSameRecord(record, stored)) {
        batch.addVersion(
            incoming(record), ForeignRecord.changed(record), where, ForeignRecord.changed(stored));
        return;
      }
    }
    batch.add(incoming(record));
  }

  /** A key is unique only in its folder, and Fusion resets the time of creation on each write. */
  private static boolean isSameRecord(JsonNode record, JsonNode stored) {
    boolean sameBirth =
        record.has("created_at") && record.path("created_at").equals(stored.path("created_at"));
    boolean sameFolder =
        Stream.of("scope", "scope_id")
            .allMatch(field -> record.path(field).equals(stored.path(field)));
    return sameFolder && (sameBirth || isEarlier(stored, record) || isEarlier(record, stored));
  }

  private static boolean isEarlier(JsonNode record, JsonNode later) {
    return later
        .path(HISTORY)
        .asText()
        .contains("-->\n" + record.path("content").asText().strip() + "\n");
  }

  private static Optional<String> fault(JsonNode record) {
    if (record.get("content").asText().isBlank()) {
      return Optional.of("it is empty");
    }
    return KEY.matcher(record.get("key").asText()).matches()
        ? Optional.empty()
        : Optional.of("its key is not a plain file name");
  }

  /** Puts the earlier versions of a topic in its record, or says why the two disagree. */
  private static Optional<String> readHistory(ObjectNode record, Path folder) {
    String name = record.get("key").asText() + ".md";
    String topic =
        Content.read(folder.resolve(name), Limits.INPUT_BYTES)
            .text()
            .orElse("")
            .replace("\r\n", "\n")
            .stripTrailing();
    String latest = record.get("content").asText().replace("\r\n", "\n").stripTrailing();
    String history = topic.substring(0, Math.max(0, topic.length() - latest.length()));
    if (!topic.endsWith(latest) || !STAMP.matcher(history).find()) {
      return Optional.of(name + " does not end in the text that " + INDEX + " has");
    }
    if (!history.equals(stamp(record))) {
      record.put(HISTORY, history);
    }
    return Optional.empty();
  }

  private ImportRecord incoming(ObjectNode record) {
    String key = record.get("key").asText();
    String content = record.get("content").asText();
    String type = record.path("memory_type").asText();
    Draft draft =
        Draft.BLANK
            .withText(content)
            .withTags(tags(record))
            .withField("type", TYPES.contains(type) ? type : null);
    ObjectNode kept = record.deepCopy();
    if (content.equals(draft.isPage() ? draft.text() : Words.oneLine(content))) {
      kept.remove("content");
    }
    Draft named =
        ForeignRecord.withFields(draft, key, ForeignRecord.changed(record))
            .withRawField(TOOL, ForeignRecord.pack(kept));
    return new ImportRecord(key, ImportRecord.texts(record), named, null, null);
  }

  private List<String> tags(JsonNode record) {
    return ForeignRecord.tags(
        snapshot.store(), record.path("memory_type").asText("feedback"), record.path("tags"));
  }

  private static String stamp(JsonNode record) {
    return "\n\n<!-- " + record.path("updated_at").asText() + " -->\n";
  }

  /**
   * The index's records, each with a key of its own. Times carry an offset, without which Fusion's
   * expiry fails.
   */
  List<ObjectNode> records(Instant now) {
    var keys = new HashSet<String>();
    return ForeignRecord.all(snapshot).stream()
        .map(
            where -> {
              ObjectNode record = toRecord(where);
              if (!ForeignRecord.of(where, TOOL).has("key")) {
                String time = now.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", "+00:00");
                record
                    .put("scope", "project")
                    .put("scope_id", "")
                    .put("created_at", time)
                    .put("updated_at", time)
                    .put("usage_count", 0)
                    .putArray("related");
              }
              String key = record.get("key").asText();
              return record.put(
                  "key",
                  IntStream.iterate(1, clash -> clash + 1)
                      .mapToObj(clash -> clash == 1 ? key : key + "-" + clash)
                      .filter(keys::add)
                      .findFirst()
                      .orElseThrow());
            })
        .toList();
  }

  private ObjectNode toRecord(LocatedEntry where) {
    Draft draft = where.draft();
    ObjectNode record = ForeignRecord.of(where, TOOL);
    boolean own = !record.has("key");
    String content = (where.headed(draft.fact()) + "\n" + where.details()).strip();
    if (!Words.oneLine(record.path("content").asText()).equals(Words.oneLine(content))) {
      record.put("content", content);
    }
    if (own || !draft.tags().equals(tags(record))) {
      record.set("tags", Json.tree(draft.tags()));
    }
    if (own || !KEY.matcher(record.get("key").asText()).matches()) {
      String words =
          Words.of(Secrets.mask(draft.text())).stream()
              .filter(word -> word.matches("[a-z]{3,}"))
              .limit(KEY_WORDS)
              .collect(joining("-"));
      record.put(
          "key",
          Stream.of(draft.fields().getOrDefault("id", ""), words, "memory")
              .filter(key -> KEY.matcher(key).matches())
              .findFirst()
              .orElseThrow());
      record.put(
          "memory_type",
          Stream.concat(
                  Stream.of(draft.fields().getOrDefault("type", "")),
                  draft.tags().stream().map(tag -> tag.replace("kind:", "")))
              // Fusion deletes the other types after 90 days.
              .filter(Set.of("user", "feedback")::contains)
              .findFirst()
              .orElse("feedback"));
    }
    return record;
  }

  /**
   * The text of a record's topic file. It takes the history out of the record, which is then as the
   * index has it.
   */
  static String takeTopic(ObjectNode record) {
    JsonNode history = record.remove(HISTORY);
    return (history == null ? stamp(record) : history.asText()) + record.get("content").asText();
  }
}
