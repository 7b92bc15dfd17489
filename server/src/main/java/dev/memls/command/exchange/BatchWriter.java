package dev.memls.command.exchange;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Change;
import dev.memls.command.write.Destination;
import dev.memls.command.write.Draft;
import dev.memls.command.write.LocatedEntry;
import dev.memls.command.write.Pages;
import dev.memls.command.write.Remove;
import dev.memls.command.write.WriteChecks;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.platform.Failure;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Stores the records of a batch, each of which may be refused by itself. */
final class BatchWriter {
  private final Engine engine;
  private final Change change;
  private final Set<String> ids;

  private BatchWriter(Engine engine, Change change) {
    this.engine = engine;
    this.change = change;
    this.ids = LocatedEntry.ids(change.now().memoryFiles());
  }

  static Import.Imported store(Engine engine, Change change, ImportBatch batch) {
    return new BatchWriter(engine, change).store(batch);
  }

  private Import.Imported store(ImportBatch batch) {
    var refused = new ArrayList<Import.Refusal>();
    var accepted = new ArrayList<ImportBatch.Item>();
    for (ImportBatch.Item item : batch.items()) {
      try {
        refuseIfFaulty(item.record());
        accepted.add(item);
      } catch (Failure e) {
        refused.add(new Import.Refusal(Secrets.mask(item.record().name()), e.getMessage()));
      }
    }
    retire(
        accepted.stream()
            .map(ImportBatch.Item::replaces)
            .filter(Objects::nonNull)
            .filter(this::predatesImport)
            .distinct()
            .toList());
    add(accepted.stream().map(ImportBatch.Item::record).toList());
    batch.notices().forEach(change::notice);
    return new Import.Imported(accepted.size(), batch.present(), refused);
  }

  private void refuseIfFaulty(ImportRecord record) {
    if (record.fault() != null) {
      throw Failure.refused("Refused: " + record.fault() + ".");
    }
    WriteChecks.refuseSecrets(change.base(), record.raw());
    if (record.isPage()) {
      WriteChecks.refuseFaults(engine, change, Pages.render(record.draft()), Format.PAGE);
    } else {
      WriteChecks.refuseFaults(engine, change, "- " + record.draft().body(), Format.TAGGED);
    }
  }

  /**
   * Whether this version existed before the import. One that the import itself added has no
   * archive, and must not be replaced.
   */
  private boolean predatesImport(LocatedEntry version) {
    String before = change.base().content(version.file().path()).text().orElse("");
    return version.entry() == null ? !before.isEmpty() : before.contains(source(version.entry()));
  }

  private static String source(Entry entry) {
    return entry.source(entry.span());
  }

  /** Archives the versions that later ones replace, which take over their ids. */
  private void retire(List<LocatedEntry> old) {
    var entries = new LinkedHashMap<String, Set<String>>();
    for (LocatedEntry version : old) {
      String path = version.file().path();
      change.notice("The earlier versions are in " + version.archive(change, "replace") + ".");
      ids.remove(version.draft().fields().get("id"));
      if (version.entry() == null) {
        change.delete(path);
      } else {
        entries.computeIfAbsent(path, key -> new HashSet<>()).add(source(version.entry()));
      }
    }
    entries.forEach(
        (path, sources) -> Remove.all(change, path, entry -> sources.contains(source(entry))));
  }

  /** Entries are appended in one edit, so a large import does not parse the file for each. */
  private void add(List<ImportRecord> records) {
    var lines = new ArrayList<Draft>();
    Set<String> keys =
        change.file(change.base().store().memory()).stream()
            .flatMap(file -> file.entries().stream())
            .map(Entry::key)
            .collect(toSet());
    for (ImportRecord record : records) {
      String id = record.draft().fields().get("id");
      Draft draft = id == null || ids.add(id) ? record.draft() : record.draft().withoutField("id");
      // Records that differ only in fields that an entry does not show would become duplicate
      // entries.
      if (!record.isPage() && keys.add(Entry.key(draft.tags(), Words.oneLine(draft.fact())))) {
        lines.add(draft);
      } else {
        Pages.add(change, draft, requireNonNullElse(record.page(), record.name()));
      }
    }
    if (!lines.isEmpty()) {
      Destination.MEMORY.append(change, lines, null);
    }
  }
}
