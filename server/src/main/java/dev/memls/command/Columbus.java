package dev.memls.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.Failure;
import dev.memls.Json;
import dev.memls.evidence.Anchor;
import dev.memls.evidence.Status;
import dev.memls.git.Repo;
import dev.memls.lint.Subject;
import dev.memls.memory.Citation;
import dev.memls.memory.CitationParser;
import dev.memls.memory.Target;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columbus's interchange file, in its versions 1 to 4. */
final class Columbus {
  static final String TOOL = "columbus";

  private static final List<String> ARRAYS = List.of("memories", "epics", "stories", "tasks");
  private static final Set<String> OLD_KINDS =
      Set.of("decision", "pattern", "failure", "command", "glossary");
  private static final Set<String> NEW_KINDS = Set.of("adr", "plan", "documentation");

  /** In a kept record, the array that a work item came from. */
  private static final String ARRAY = "_in";

  private final Engine engine;
  private final Snapshot snapshot;

  Columbus(Engine engine, Snapshot snapshot) {
    this.engine = engine;
    this.snapshot = snapshot;
  }

  /** The records that the store does not have yet, and how many it has. */
  Import.Batch read(JsonNode file) {
    int version = file.path("schema_version").asInt();
    if (version < 1 || version > 4) {
      throw Failure.cannot(
          "Nothing was imported: memls reads Columbus's schema_version 1 to 4, and this file has "
              + file.get("schema_version")
              + ".");
    }
    ForeignRecord.expect(
        file, "the file", JsonNode::isArray, "an array", ARRAYS.toArray(String[]::new));
    Set<JsonNode> known =
        ForeignRecord.all(snapshot).stream()
            .flatMap(where -> identities(toRecord(where, version)).stream())
            .collect(toSet());
    var incoming = new ArrayList<Incoming>();
    int present = 0;
    for (String array : ARRAYS) {
      for (JsonNode item : file.path(array)) {
        ObjectNode record = checked(item, array);
        if (identities(record).stream().anyMatch(known::contains)) {
          present++;
        } else {
          known.add(identities(record).get(0));
          incoming.add(incoming(record));
        }
      }
    }
    return new Import.Batch(incoming, present);
  }

  private static ObjectNode checked(JsonNode item, String array) {
    String what = item.has("id") ? item.get("id").asText() : "an item of \"" + array + "\"";
    if (!(item instanceof ObjectNode object)
        || !item.path("title").isTextual()
        || item.get("title").asText().isBlank()) {
      throw Failure.cannot("Nothing was imported: " + what + " has no title.");
    }
    ForeignRecord.expect(item, what, JsonNode::isTextual, "a string", "id", "kind", "body");
    ForeignRecord.expect(
        item, what, JsonNode::isArray, "an array", "tags", "evidence", "links", "refs");
    item.path("evidence")
        .forEach(
            evidence ->
                ForeignRecord.expect(
                    evidence, what, JsonNode::isInt, "a whole number", "line_start", "line_end"));
    return array.equals("memories") ? object.deepCopy() : object.deepCopy().put(ARRAY, array);
  }

  /**
   * The same record is one with the same content, as for Columbus itself, or the same id and time
   * of creation.
   */
  private static List<JsonNode> identities(ObjectNode record) {
    ObjectNode content =
        record
            .deepCopy()
            .without(
                record.has(ARRAY)
                    ? List.of("updated_at")
                    : List.of("id", "created_at", "updated_at"));
    content
        .path("evidence")
        .forEach(
            evidence -> {
              if (evidence instanceof ObjectNode range) {
                range.remove("blob_oid_at_creation");
              }
            });
    return record.has("id") && record.has("created_at")
        ? List.of(content, record.deepCopy().retain("id", "created_at"))
        : List.of(content);
  }

  private Incoming incoming(ObjectNode record) {
    String title = record.get("title").asText();
    String body = record.path("body").asText("");
    boolean page = !body.isBlank() || record.has(ARRAY);
    Draft draft =
        Draft.BLANK
            .withText(page ? "# " + Words.oneLine(title) + "\n\n" + body : Words.oneLine(title))
            .withTags(tags(record))
            .withEvidence(citations(record, true));
    ObjectNode kept = record.deepCopy();
    // What the page itself holds exactly is not kept twice.
    if (title.equals(Words.oneLine(title))) {
      kept.remove("title");
    }
    if (!body.isEmpty() && body.equals(Pages.withoutTitle(draft.text()))) {
      kept.remove("body");
    }
    String id = record.path("id").asText("");
    boolean known =
        !record.hasNonNull("kind")
            || record.has(ARRAY)
            || OLD_KINDS.contains(kind(record))
            || NEW_KINDS.contains(kind(record));
    Draft named =
        ForeignRecord.withFields(draft, id, record.path("updated_at").asText(""))
            .withRawField(TOOL, ForeignRecord.pack(kept));
    return new Incoming(
        id.isEmpty() ? Words.shorten(Secrets.mask(title), 40) : id,
        Incoming.texts(record),
        named,
        page ? id + " " + title : null,
        known ? null : "its kind, " + record.get("kind") + ", is none of Columbus's");
  }

  private List<String> tags(JsonNode record) {
    String kind = record.has(ARRAY) ? "plan" : kind(record);
    return ForeignRecord.tags(
        snapshot.store(),
        kind.equals("adr") ? "decision" : kind.equals("documentation") ? "reference" : kind,
        record.path("tags"));
  }

  private static String kind(JsonNode record) {
    return record.path("kind").asText().strip().toLowerCase(Locale.ROOT);
  }

  private List<String> citations(JsonNode record, boolean pinned) {
    Stream<String> ranges =
        record
            .path("evidence")
            .valueStream()
            .map(
                evidence -> {
                  var lines =
                      new Target.Lines(
                          evidence.path("line_start").asInt(), evidence.path("line_end").asInt());
                  String path = evidence.path("path").asText();
                  Optional<String> pin =
                      pinned
                          ? engine
                              .code()
                              .evidence()
                              .pinInBlob(
                                  engine.code().snapshot(),
                                  path,
                                  evidence.path("blob_oid_at_creation").asText(),
                                  lines)
                          : Optional.empty();
                  return lines.first() < 1
                      ? path
                      : path + ":" + lines + pin.map(hash -> "@" + hash).orElse("");
                });
    Stream<String> links =
        Stream.concat(record.path("links").valueStream(), record.path("refs").valueStream())
            .flatMap(
                link ->
                    switch (link.path("target_type").asText()) {
                      case "file" -> Stream.of(link.path("target_ref").asText());
                      case "dir" ->
                          Stream.of(link.path("target_ref").asText().replaceFirst("/?$", "/"));
                      case "symbol" ->
                          Stream.of(
                              "symbol:" + link.path("target_ref").asText().replaceFirst("@.*", ""));
                      default -> Stream.empty();
                    });
    return Stream.concat(ranges, links)
        .filter(citation -> CitationParser.parse(citation, 0, Citation.Form.CODE).isPresent())
        .distinct()
        .limit(100)
        .toList();
  }

  /** The whole file. Version 4 has no place for work items, and {@code dropped} is told of each. */
  ObjectNode write(@Nullable Integer wanted, Consumer<String> dropped) {
    List<Located> all = ForeignRecord.all(snapshot);
    boolean old =
        all.stream()
            .map(where -> ForeignRecord.of(where, TOOL))
            .anyMatch(kept -> kept.has(ARRAY) || OLD_KINDS.contains(kind(kept)));
    int version = requireNonNullElse(wanted, old ? 3 : 4);
    if (version != 3 && version != 4) {
      throw Failure.cannot("memls writes Columbus's schema version 3 or 4.");
    }
    ObjectNode file = Json.object().put("schema_version", version);
    file.putArray("memories");
    List<ObjectNode> records = all.stream().map(where -> toRecord(where, version)).toList();
    Set<String> reserved =
        records.stream().map(record -> record.path("id").asText()).collect(toSet());
    Iterator<String> fresh =
        Stream.iterate(1, number -> number + 1)
            .map(number -> String.format(Locale.ROOT, "mem_%03d", number))
            .filter(id -> !reserved.contains(id))
            .iterator();
    var seen = new HashSet<String>();
    for (ObjectNode record : records) {
      String array = record.has(ARRAY) ? record.remove(ARRAY).asText() : "memories";
      if (array.equals("memories") && (!record.has("id") || !seen.add(record.get("id").asText()))) {
        record.put("id", fresh.next());
      }
      if (version == 4 && !array.equals("memories")) {
        dropped.accept(record.path("id").asText());
      } else {
        file.withArrayProperty(array).add(record);
      }
    }
    return file;
  }

  private ObjectNode toRecord(Located where, int version) {
    Draft draft = where.draft();
    ObjectNode record = ForeignRecord.of(where, TOOL);
    String title = where.entry() == null ? Pages.heading(draft.text()) : draft.text();
    String body = where.entry() == null ? Pages.withoutTitle(draft.text()) : "";
    List<String> asImported = record.isEmpty() ? List.of() : tags(record);
    if (!Words.oneLine(record.path("title").asText()).equals(title)) {
      record.put("title", title);
    }
    if (!Draft.BLANK.withText(record.path("body").asText("")).text().equals(body)) {
      record.put("body", body);
    }
    List<String> relevance = draft.tags().stream().filter(tag -> !tag.startsWith("kind:")).toList();
    if (!relevance.isEmpty()
        && (asImported.isEmpty() || !relevance.equals(asImported.subList(1, asImported.size())))) {
      record.set("tags", Json.tree(relevance));
    }
    String kind =
        draft.tags().stream().filter(tag -> tag.startsWith("kind:")).findFirst().orElse("kind:");
    boolean kindHolds =
        asImported.contains(kind) && (version == 4 ? NEW_KINDS : OLD_KINDS).contains(kind(record));
    if (!kindHolds && !record.has(ARRAY)) {
      record.put("kind", kindFor(kind.substring("kind:".length()), version));
    }
    List<String> cited = draft.evidence().stream().map(CitationParser::withoutPin).toList();
    if (!record.has(ARRAY) && (asImported.isEmpty() || !cited.equals(citations(record, false)))) {
      putEvidence(record, where);
    }
    return record;
  }

  private static String kindFor(String kind, int version) {
    if (version == 4) {
      return kind.equals("decision") ? "adr" : kind.equals("plan") ? "plan" : "documentation";
    }
    return OLD_KINDS.contains(kind)
        ? kind
        : kind.equals("bug") || kind.equals("gotcha") ? "failure" : "pattern";
  }

  /** A blob id tells Columbus that the code is as it was, so only current evidence gets one. */
  private void putEvidence(ObjectNode record, Located where) {
    record.remove(List.of("evidence", "links"));
    Subject subject = engine.againstCode(snapshot, where.file());
    for (Anchor anchor :
        where.entries().stream().flatMap(entry -> subject.anchorsOf(entry).stream()).toList()) {
      if (anchor.citation().target() instanceof Target.Lines lines) {
        ObjectNode range =
            record
                .withArrayProperty("evidence")
                .addObject()
                .put("path", anchor.path())
                .put("line_start", lines.first())
                .put("line_end", lines.last());
        Decoded code = subject.snapshot().source(anchor.path()).decoded();
        if (anchor.status() == Status.CURRENT) {
          range.put("blob_oid_at_creation", Repo.blobId(code.encoding().encode(code.content())));
        }
      } else {
        String symbol =
            anchor.citation().target() instanceof Target.Name name
                    && !PathText.isMarkdown(anchor.path())
                ? name.name()
                : null;
        record
            .withArrayProperty("links")
            .addObject()
            .put("target_type", symbol == null ? "file" : "symbol")
            .put("target_ref", requireNonNullElse(symbol, anchor.path()));
      }
    }
  }
}
