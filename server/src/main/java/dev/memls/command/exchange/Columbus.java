package dev.memls.command.exchange;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.change.Change;
import dev.memls.code.Excerpt;
import dev.memls.engine.Engine;
import dev.memls.memory.Citation;
import dev.memls.memory.CitationParser;
import dev.memls.memory.Target;
import dev.memls.project.Snapshot;
import dev.memls.verdict.Judge;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the fields of a Columbus record are in memls's terms. */
record Columbus(Engine engine, Snapshot snapshot) {
  static final String TOOL = "columbus";

  static final Set<String> OLD_KINDS =
      Set.of("decision", "pattern", "failure", "command", "glossary");
  static final Set<String> NEW_KINDS = Set.of("adr", "plan", "documentation");

  /** In a kept record, the array that a work item came from. */
  static final String ARRAY = "_in";

  private static final int MOST_CITATIONS = 100;
  private static final Map<String, String> KINDS_HERE =
      Map.of("adr", "decision", "documentation", "reference");

  List<String> tags(JsonNode record) {
    String kind = record.has(ARRAY) ? "plan" : kind(record);
    return ForeignRecord.tags(
        snapshot.store(), KINDS_HERE.getOrDefault(kind, kind), record.path("tags"));
  }

  static String kind(JsonNode record) {
    return record.path("kind").asText().strip().toLowerCase(Locale.ROOT);
  }

  /** A record's evidence and links, without pins. */
  List<String> citations(JsonNode record) {
    return citations(record, evidence -> "");
  }

  /** The same with a pin for each range whose blob can be had. */
  List<String> pinnedCitations(JsonNode record, Change change) {
    return citations(record, evidence -> pin(evidence, change));
  }

  private static List<String> citations(JsonNode record, Function<JsonNode, String> pin) {
    Stream<String> ranges =
        record
            .path("evidence")
            .valueStream()
            .map(evidence -> range(evidence) + pin.apply(evidence));
    Stream<String> links =
        Stream.concat(record.path("links").valueStream(), record.path("refs").valueStream())
            .flatMap(Columbus::link);
    return Stream.concat(ranges, links)
        .filter(citation -> CitationParser.parse(citation, 0, Citation.Form.CODE).isPresent())
        .distinct()
        .limit(MOST_CITATIONS)
        .toList();
  }

  private static String range(JsonNode evidence) {
    Target.Lines lines = lines(evidence);
    return evidence.path("path").asText() + (lines.first() < 1 ? "" : ":" + lines);
  }

  private static Target.Lines lines(JsonNode evidence) {
    return new Target.Lines(evidence.path("line_start").asInt(), evidence.path("line_end").asInt());
  }

  private String pin(JsonNode evidence, Change change) {
    Judge known = engine.code().judge();
    Snapshot code = engine.code().snapshot();
    Optional<Excerpt> text =
        known.inBlob(
            code,
            evidence.path("path").asText(),
            evidence.path("blob_oid_at_creation").asText(),
            lines(evidence));
    text.ifPresent(pinned -> change.afterLanding(() -> known.keep(code, pinned)));
    return text.map(pinned -> "@" + pinned.pin()).orElse("");
  }

  private static Stream<String> link(JsonNode link) {
    String target = link.path("target_ref").asText();
    return switch (link.path("target_type").asText()) {
      case "file" -> Stream.of(target);
      case "dir" -> Stream.of(target.replaceFirst("/?$", "/"));
      case "symbol" -> Stream.of("symbol:" + target.replaceFirst("@.*", ""));
      default -> Stream.empty();
    };
  }
}
