package dev.memls.command.exchange;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.command.write.Draft;
import dev.memls.command.write.LocatedEntry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Tag;
import dev.memls.platform.Json;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.Words;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Another tool's record, as it is kept beside the entry or page that was made of it. Export gives
 * it back, changed only where the entry has changed since.
 */
public final class ForeignRecord {
  /** The fields of a closing comment, or keys of front matter, that hold such records. */
  public static final List<String> KEYS = List.of("columbus", "fusion", "lwc");

  /** Characters that would end a field or the comment, or open a code span. */
  private static final Pattern UNSAFE =
      Pattern.compile("[;<>`\\s&&[^ ]]|(?<=-)-|(?<= ) |[\\p{C}\\p{Z}&&[^ ]&&[\\x00-\\uFFFF]]");

  private ForeignRecord() {}

  static String pack(ObjectNode record) {
    return UNSAFE
        .matcher(Json.compact(record))
        .replaceAll(unsafe -> String.format("\\\\u%04x", (int) unsafe.group().charAt(0)));
  }

  /** An empty record for an entry that came from no such tool. */
  static ObjectNode of(LocatedEntry where, String tool) {
    String packed = where.draft().fields().get(tool);
    return packed != null
            && Json.read(packed, JsonNode.class, "The " + tool + " field at " + where.address())
                instanceof ObjectNode record
        ? record
        : Json.object();
  }

  /** The store's tagged entries and pages. */
  static List<LocatedEntry> all(Snapshot snapshot) {
    return snapshot.knowledge().stream()
        .filter(file -> file.owner() == Owner.STORE)
        .flatMap(
            file ->
                file.format() == Format.PAGE
                    ? Stream.of(new LocatedEntry(file, null))
                    : file.entries().stream()
                        .filter(
                            entry ->
                                file.format() == Format.TAGGED
                                    && (entry.hasTags() || MemoryFile.isTopBullet(entry))
                                    && entry.hasText())
                        .map(entry -> new LocatedEntry(file, entry)))
        .toList();
  }

  /**
   * A kind, and the tool's free tags as relevance tags. A store that lacks the kind gets {@code
   * convention}.
   */
  static List<String> tags(Store store, String kind, JsonNode free) {
    List<String> given = free.valueStream().map(JsonNode::asText).toList();
    List<String> relevance =
        given.stream()
            .map(tag -> Tag.isWellFormed(tag) ? tag : "topic:" + Words.slug(Words.shorten(tag, 60)))
            .filter(tag -> Tag.isWellFormed(tag) && !Tag.isKindTag(tag))
            .distinct()
            .toList();
    String own =
        Stream.concat(
                given.stream().filter(Tag::isKindTag).map(Tag::valueOf),
                Stream.of(kind, "convention"))
            .filter(store.kinds()::has)
            .findFirst()
            .orElseThrow();
    return Stream.concat(
            Stream.of("kind:" + own),
            relevance.isEmpty() ? Stream.of("topic:imported") : relevance.stream())
        .toList();
  }

  /** Sets the draft's id and date from the tool's values, where those are valid in memls. */
  static Draft withFields(Draft draft, String id, String time) {
    Draft named = Draft.isWord(id) ? draft.withField("id", id) : draft;
    return time.matches("\\d{4}-\\d\\d-\\d\\d.*")
        ? named.withField("updated", time.substring(0, 10))
        : named;
  }

  /** When Columbus or Fusion last changed a record. */
  static String changed(JsonNode record) {
    return record.path("updated_at").asText("");
  }

  /** Compares two times in ISO 8601; as texts, if one has no offset. */
  static boolean isLater(String time, String other) {
    try {
      return OffsetDateTime.parse(time).isAfter(OffsetDateTime.parse(other));
    } catch (DateTimeParseException e) {
      return time.compareTo(other) > 0;
    }
  }

  /** Fails unless each of these fields is absent or of the given sort. */
  static void expect(
      JsonNode record, String what, Predicate<JsonNode> sort, String sortName, String... fields) {
    for (String field : fields) {
      if (record.hasNonNull(field) && !sort.test(record.get(field))) {
        throw Import.malformed("\"" + field + "\" of " + what + " must be " + sortName);
      }
    }
  }
}
