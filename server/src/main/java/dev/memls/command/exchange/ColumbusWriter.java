package dev.memls.command.exchange;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.claim.Status;
import dev.memls.command.write.Draft;
import dev.memls.command.write.LocatedEntry;
import dev.memls.command.write.Pages;
import dev.memls.lint.Subject;
import dev.memls.memory.CitationParser;
import dev.memls.memory.Tag;
import dev.memls.memory.Target;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes Columbus's interchange file, in version 3 or 4. */
final class ColumbusWriter {
  private static final String NO_BLOB = "0".repeat(40);

  private final Columbus columbus;

  ColumbusWriter(Columbus columbus) {
    this.columbus = columbus;
  }

  /** The whole file. Version 4 has no place for work items, and {@code dropped} is told of each. */
  ObjectNode write(@Nullable Integer wanted, Consumer<String> dropped) {
    List<LocatedEntry> all = ForeignRecord.all(columbus.snapshot());
    boolean old =
        all.stream()
            .map(where -> ForeignRecord.of(where, Columbus.TOOL))
            .anyMatch(
                kept ->
                    kept.has(Columbus.ARRAY) || Columbus.OLD_KINDS.contains(Columbus.kind(kept)));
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
      String array =
          record.has(Columbus.ARRAY) ? record.remove(Columbus.ARRAY).asText() : "memories";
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

  ObjectNode toRecord(LocatedEntry where, int version) {
    ObjectNode record = ForeignRecord.of(where, Columbus.TOOL);
    Draft draft = asWritten(where.draft(), record);
    String title = where.entry() == null ? Pages.heading(draft.text()) : where.headed(draft.text());
    String body = where.entry() == null ? Pages.withoutTitle(draft.text()) : where.details();
    List<String> asImported = record.isEmpty() ? List.of() : columbus.tags(record);
    if (!Words.oneLine(record.path("title").asText()).equals(title)) {
      record.put("title", title);
    }
    if (!Draft.BLANK.withText(record.path("body").asText("")).text().equals(body)) {
      record.put("body", body);
    }
    List<String> relevance = draft.tags().stream().filter(tag -> !Tag.isKindTag(tag)).toList();
    if (!relevance.isEmpty()
        && (asImported.isEmpty() || !relevance.equals(asImported.subList(1, asImported.size())))) {
      record.set("tags", Json.tree(relevance));
    }
    String kind = draft.tags().stream().filter(Tag::isKindTag).findFirst().orElse("kind:");
    boolean kindHolds =
        asImported.contains(kind)
            && (version == 4 ? Columbus.NEW_KINDS : Columbus.OLD_KINDS)
                .contains(Columbus.kind(record));
    if (!kindHolds && !record.has(Columbus.ARRAY)) {
      record.put("kind", kindFor(Tag.valueOf(kind), version));
      // Columbus has few kinds, and an import takes a kind back from the tags.
      if (asImported.isEmpty()
          && !draft.tags().isEmpty()
          && !columbus.tags(record).contains(kind)) {
        record.set("tags", Json.tree(draft.tags()));
      }
    }
    List<String> cited = draft.evidence().stream().map(CitationParser::withoutPin).toList();
    if (!record.has(Columbus.ARRAY)
        && (asImported.isEmpty() || !cited.equals(columbus.citations(record)))) {
      putEvidence(record, where);
    }
    return record;
  }

  /** A list of evidence that the record's own text ended in is part of that text. */
  private static Draft asWritten(Draft draft, ObjectNode record) {
    String own =
        record.path(record.path("body").asText().isBlank() ? "title" : "body").asText().strip();
    boolean isOwn =
        Draft.endsInEvidence(own) && Words.oneLine(draft.fact()).endsWith(Words.oneLine(own));
    if (!isOwn) {
      return draft;
    }
    return draft
        .withText(draft.isPage() ? "# " + Pages.heading(draft.text()) + "\n\n" + own : own)
        .withEvidence(List.of());
  }

  private static String kindFor(String kind, int version) {
    if (version == 4) {
      return Map.of("decision", "adr", "plan", "plan").getOrDefault(kind, "documentation");
    }
    if (Columbus.OLD_KINDS.contains(kind)) {
      return kind;
    }
    return kind.equals("bug") || kind.equals("gotcha") ? "failure" : "pattern";
  }

  /** Columbus calls evidence stale if its blob is not the file's, and sound if it has no blob. */
  private static Optional<String> blob(Snapshot code, Verdict anchor) {
    if (anchor.status() == Status.CURRENT) {
      return Optional.of(code.source(anchor.cited().path()).blobId());
    }
    Optional<String> then =
        anchor
            .baselineCommit()
            .flatMap(
                commit ->
                    code.disk().repo().flatMap(repo -> repo.blobAt(commit, anchor.cited().path())));
    return anchor.status().isDrift() ? then.or(() -> Optional.of(NO_BLOB)) : Optional.empty();
  }

  private void putEvidence(ObjectNode record, LocatedEntry where) {
    record.remove(List.of("evidence", "links"));
    Subject subject = columbus.engine().againstCode(columbus.snapshot(), where.file());
    for (Verdict anchor :
        where.entries().stream().flatMap(entry -> subject.citationsOf(entry).stream()).toList()) {
      if (anchor.cited().citation().target() instanceof Target.Lines lines) {
        ObjectNode range =
            record
                .withArrayProperty("evidence")
                .addObject()
                .put("path", anchor.cited().path())
                .put("line_start", lines.first())
                .put("line_end", lines.last());
        blob(subject.snapshot(), anchor).ifPresent(id -> range.put("blob_oid_at_creation", id));
      } else {
        String symbol =
            anchor.cited().citation().target() instanceof Target.Name name
                    && !PathText.isMarkdown(anchor.cited().path())
                ? name.name()
                : null;
        record
            .withArrayProperty("links")
            .addObject()
            .put("target_type", symbol == null ? "file" : "symbol")
            .put("target_ref", requireNonNullElse(symbol, anchor.cited().path()));
      }
    }
  }
}
