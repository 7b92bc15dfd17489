package dev.memls.command.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Seen;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.memory.EntryLine;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes one entry, and keeps whatever of it is not given anew. */
public final class Update {
  /** Options of {@code update}. */
  public record Options(
      @Option(
              value = LocatedEntry.HELP,
              label = "ENTRY",
              positional = true,
              kind = Option.Kind.ENTRY)
          @Nullable String entry,
      @Option(LocatedEntry.EXPECT) @Nullable String expect,
      @Option("The new fact. On a command line, - reads it from standard input.")
          @Nullable String text,
      @Option(value = "The new tags, in place of the old.", label = "TAG,…") List<String> tags,
      @Option(
              value = "New evidence, in place of what is listed. An empty value clears it.",
              label = "CITATION",
              kind = Option.Kind.PATH)
          List<String> evidence,
      @Option(value = "A new id.", label = "ID") @Nullable String id,
      @Option(value = Provenance.HELP, label = "HOW") @Nullable Provenance provenance,
      @Option(value = Option.TYPE, label = "TYPE") @Nullable String type,
      @Option("Also record that the fact, as it now reads, holds for the code as it is.")
          boolean confirm,
      @Option(value = Seen.HELP, label = "TOKEN") @Nullable String seen,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  private Update() {}

  public static Written<Stored> run(Engine engine, Options options) {
    return Writes.landChecked(engine, options.dryRun, change -> plan(engine, change, options));
  }

  static Stored plan(Engine engine, Change change, Options options) {
    if (Stream.of(options.text, options.id, options.provenance, options.type)
            .allMatch(Objects::isNull)
        && options.tags.isEmpty()
        && options.evidence.isEmpty()) {
      throw Failure.cannot(
          "Give something to change: the text, tags, evidence, id, provenance or type.");
    }
    LocatedEntry old = LocatedEntry.find(change, options.entry, options.expect);
    if (options.seen != null) {
      Confirm.requireSeen(engine, change, old, options.seen);
    }
    return revise(engine, change, old, options, Stored.Outcome.UPDATED);
  }

  private static Stored reword(
      Engine engine, Change change, LocatedEntry old, Options options, Stored.Outcome outcome) {
    if (Stream.of(options.id, options.provenance, options.type).anyMatch(Objects::nonNull)
        || !options.tags.isEmpty()
        || !options.evidence.isEmpty()) {
      throw Failure.refused(
          old.address()
              + " is a heading, a table row or code, so it takes a new text and nothing else.");
    }
    String text = Arguments.required(options.text, "a text that is not empty");
    WriteChecks.refuseSecrets(change.base(), text);
    Edit edit = new Rewording(old.file(), requireNonNull(old.entry())).to(text);
    boolean same = edit.replacement().equals(edit.span().in(old.file().text().content()));
    String archive = same ? "" : old.archive(change, "update");
    change.edit(old.file().path(), List.of(edit));
    LocatedEntry now = settled(engine, change, old, old.in(change), options);
    return Stored.at(same ? Stored.Outcome.PRESENT : outcome, now, now.draft(), archive);
  }

  static Stored revise(
      Engine engine, Change change, LocatedEntry old, Options options, Stored.Outcome outcome) {
    if (old.entry() != null && !old.entry().isSentence()) {
      return reword(engine, change, old, options, outcome);
    }
    Draft was = old.draft();
    Draft draft =
        was.withTags(options.tags)
            .withField("id", options.id)
            .withField("provenance", options.provenance)
            .withField("type", options.type);
    if (options.text != null) {
      WriteChecks.refuseSecrets(
          change.base(), Arguments.required(options.text, "a text that is not empty"));
      draft = DraftCitations.carry(engine, change, old, draft.withText(options.text));
    }
    if (!options.evidence.isEmpty()) {
      draft = DraftCitations.cite(engine, change, draft, options.evidence);
    }
    if (!options.tags.isEmpty()) {
      if (old.entry() != null && old.file().format() != Format.TAGGED) {
        throw Failure.refused(old.address() + " is not in a tagged file, so it takes no tags.");
      }
      WriteChecks.refuseBadTags(engine, change, draft.tags());
    }
    if (draft.equals(was)) {
      return Stored.at(Stored.Outcome.PRESENT, settled(engine, change, old, old, options), was, "");
    }
    if (!Objects.equals(draft.fields().get("id"), was.fields().get("id"))) {
      WriteChecks.refuseUsedId(change, options.id);
    }
    String archive = old.archive(change, outcome == Stored.Outcome.REPLACED ? "replace" : "update");
    return Stored.at(
        outcome,
        settled(engine, change, old, rewrite(change, old, was, draft.dated(change)), options),
        draft,
        archive);
  }

  private static LocatedEntry settled(
      Engine engine, Change change, LocatedEntry old, LocatedEntry entry, Options options) {
    if (options.confirm) {
      Confirm.vouchFor(engine, change, old, entry);
    } else if (!options.evidence.isEmpty()) {
      WriteNotices.ofNewPins(engine, change, entry);
    }
    LocatedEntry now = entry.in(change);
    WriteNotices.ofDoubt(engine, change, now);
    return now;
  }

  static LocatedEntry rewrite(Change change, LocatedEntry old, Draft was, Draft draft) {
    Entry entry = old.entry();
    MemoryFile file = old.file();
    if (entry == null) {
      change.edit(file.path(), Pages.revise(file, draft));
    } else if (!entry.isSentence()) {
      throw Failure.refused(old.address() + " is a heading or a table row. Edit it by hand.");
    } else if (draft.isPage()) {
      if (!file.path().equals(change.base().store().memory()) || entry.hasDetails()) {
        throw Failure.refused(
            "A text of several lines becomes a page, which "
                + old.address()
                + " cannot: it is in another file than the memory, or has details under it.");
      }
      change.edit(file.path(), List.of(Edit.delete(file.text().wholeLines(entry.span()))));
      return Pages.add(change, draft);
    } else {
      change.edit(file.path(), edits(entry, was, draft));
    }
    return old.in(change);
  }

  /**
   * Only the parts that differ are written: a wrapped fact keeps its lines, and other comments
   * stay.
   */
  private static List<Edit> edits(Entry entry, Draft was, Draft draft) {
    var edits = new ArrayList<Edit>();
    if (!draft.fact().equals(was.fact())) {
      edits.add(new Edit(entry.body(), body(entry, draft)));
    } else if (!draft.tags().equals(was.tags())) {
      edits.add(
          new Edit(
              entry.tagRun(),
              draft.tags().stream()
                  .map(tag -> "[" + tag + "]")
                  .collect(joining(" ", "", entry.hasTags() ? "" : " "))));
    }
    if (!draft.fields().equals(was.fields())) {
      String comment = EntryLine.comment(draft.fields());
      edits.add(
          entry
              .metadata()
              .map(old -> new Edit(old.span(), comment))
              .orElseGet(() -> Edit.insert(entry.span().end(), " " + comment)));
    }
    return edits;
  }

  /** A task keeps its box, unless the new text brings one. */
  private static String body(Entry entry, Draft draft) {
    if (entry.shape() != Entry.Shape.CHECKBOX) {
      return EntryLine.body(draft.tags(), draft.fact(), Map.of());
    }
    boolean boxed = draft.fact().matches("\\[[ xX]] .*");
    String box = (boxed ? draft.fact() : entry.text()).substring(0, "[x]".length());
    return box
        + " "
        + EntryLine.body(List.of(), draft.fact().substring(boxed ? box.length() : 0), Map.of());
  }
}
