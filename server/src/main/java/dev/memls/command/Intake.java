package dev.memls.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.memls.Failure;
import dev.memls.change.Change;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Stores the records of a batch, each of which may be refused by itself. */
final class Intake {
  private final Engine engine;
  private final Change change;
  private final Set<String> ids;

  private Intake(Engine engine, Change change) {
    this.engine = engine;
    this.change = change;
    this.ids = Located.ids(change.now().memoryFiles());
  }

  static Import.Imported store(Engine engine, Change change, Batch batch) {
    return new Intake(engine, change).store(batch);
  }

  private Import.Imported store(Batch batch) {
    var refused = new ArrayList<Import.Refusal>();
    var accepted = new ArrayList<Batch.Item>();
    for (Batch.Item item : batch.items()) {
      try {
        vet(item.record());
        accepted.add(item);
      } catch (Failure e) {
        refused.add(new Import.Refusal(Secrets.mask(item.record().name()), e.getMessage()));
      }
    }
    retire(
        accepted.stream().map(Batch.Item::replaces).filter(Objects::nonNull).distinct().toList());
    add(accepted.stream().map(Batch.Item::record).toList());
    batch.notices().forEach(change::notice);
    return new Import.Imported(accepted.size(), batch.present(), refused);
  }

  private void vet(Incoming record) {
    if (record.fault() != null) {
      throw Failure.refused("Refused: " + record.fault() + ".");
    }
    Vetting.refuseSecrets(change.base(), record.raw());
    if (record.isPage()) {
      Vetting.refuseFaults(engine, change, Pages.render(record.draft()), Format.PAGE);
    } else {
      Vetting.refuseFaults(engine, change, "- " + record.draft().body(), Format.TAGGED);
    }
  }

  /** Archives the versions that later ones replace, which take over their ids. */
  private void retire(List<Located> old) {
    var removals = new LinkedHashMap<String, List<Edit>>();
    for (Located version : old) {
      String path = version.file().path();
      String archive = version.archive(change, "replace");
      change.notice("Later versions replace what " + archive + " still has.");
      ids.remove(version.draft().fields().get("id"));
      if (version.entry() == null) {
        change.delete(path);
      } else {
        removals
            .computeIfAbsent(path, key -> new ArrayList<>())
            .add(version.file().removal(version.entry()));
      }
    }
    removals.forEach(change::edit);
  }

  /** Entries are appended in one edit, so a large import does not parse the file for each. */
  private void add(List<Incoming> records) {
    var lines = new ArrayList<Draft>();
    Set<String> keys =
        change.file(change.base().store().memory()).stream()
            .flatMap(file -> file.entries().stream())
            .map(Entry::key)
            .collect(toSet());
    for (Incoming record : records) {
      String id = record.draft().fields().get("id");
      Draft draft = id == null || ids.add(id) ? record.draft() : record.draft().withoutField("id");
      // Two records may differ only in what an entry does not show, and two entries may not.
      if (!record.isPage() && keys.add(Entry.key(draft.tags(), Words.oneLine(draft.fact())))) {
        lines.add(draft);
      } else {
        Pages.add(change, draft, requireNonNullElse(record.page(), record.name()));
      }
    }
    if (!lines.isEmpty()) {
      Destination.MEMORY.append(change, lines);
    }
  }
}
