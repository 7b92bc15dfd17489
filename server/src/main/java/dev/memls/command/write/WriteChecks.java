package dev.memls.command.write;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.engine.Engine;
import dev.memls.lint.Finding;
import dev.memls.memory.EntryLine;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.platform.Failure;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secret;
import dev.memls.secret.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a command from writing what {@code check} would call an error, or any secret. */
public final class WriteChecks {
  private WriteChecks() {}

  /**
   * Looks at the text as it was given, since quoting or an ignore comment in it could hide a secret
   * from the rules.
   */
  public static void refuseSecrets(Snapshot snapshot, String text) {
    List<Secret> secrets = snapshot.settings().isOff("secret") ? List.of() : Secrets.find(text);
    if (!secrets.isEmpty()) {
      throw Failure.refused(
          "Refused (secret): the text holds what looks like a "
              + secrets.get(0).label()
              + ". Say where the secret is kept, and not what it is.");
    }
  }

  /**
   * Checks tags on their own, as a page's are in no entry and an untagged file would take a bullet
   * without any.
   */
  static void refuseBadTags(Engine engine, Change change, List<String> tags) {
    String example = " Give tags such as kind:decision and area:auth.";
    if (tags.stream().noneMatch(Tag::isKindTag)
        && !change.base().settings().isOff("missing-kind")) {
      throw Failure.refused(
          "Refused (missing-kind): one tag must say what sort of fact it is: "
              + String.join(", ", change.base().store().kinds().names())
              + "."
              + example);
    }
    if (tags.stream().allMatch(Tag::isKindTag)
        && !change.base().settings().isOff("missing-relevance")) {
      throw Failure.refused(
          "Refused (missing-relevance): a tag must say where it matters, by area:, tech:, env: or topic:."
              + example);
    }
    refuseFaults(
        engine,
        change,
        MemoryFile.TAGGED_MARKER + "\n- " + EntryLine.body(tags, "Fact.", Map.of()),
        Format.TAGGED);
  }

  /** The archive counts too: an old reference to an id must never come to mean another fact. */
  static void refuseUsedId(Change change, @Nullable String id) {
    Optional<LocatedEntry> holder =
        id == null
            ? Optional.empty()
            : LocatedEntry.withId(change.now().memoryFiles(), id).findFirst();
    if (holder.isPresent()) {
      throw Failure.refused(
          "The id \"%s\" is taken, at %s. An id is never used again."
              .formatted(id, holder.get().address()));
    }
  }

  /** Lints a text as if it were a file of its own. */
  public static void refuseFaults(Engine engine, Change change, String text, Format format) {
    List<Finding> faults = faults(engine, change.base(), MemoryFile.probe(text, format));
    if (!faults.isEmpty()) {
      throw refusal(faults.get(0));
    }
  }

  private static Failure refusal(Finding fault) {
    return Failure.refused("Refused (" + fault.rule().id() + "): " + fault.complaint());
  }

  /** Lints the changed files as a whole. Faults that a file had already do not count. */
  public static void refuseNewErrors(Engine engine, Change change) {
    for (FileChange changed : change.files()) {
      change
          .now()
          .recognised(changed.path())
          .filter(after -> after.format() != Format.ARCHIVE && changed.after() != null)
          .ifPresent(after -> refuseNewErrors(engine, change, changed, after));
    }
  }

  private static void refuseNewErrors(
      Engine engine, Change change, FileChange changed, MemoryFile after) {
    var had = new HashMap<String, Integer>();
    for (MemoryFile before : change.base().recognised(changed.path()).stream().toList()) {
      faults(engine, change.base(), before)
          .forEach(fault -> had.merge(identity(before, fault), 1, Integer::sum));
    }
    for (Finding fault : faults(engine, change.now(), after)) {
      if (had.merge(identity(after, fault), -1, Integer::sum) >= 0) {
        continue;
      }
      if (!isUntaggedBystander(after, changed, fault)) {
        throw refusal(fault);
      }
      change.notice(
          "Half of the bullets in %s now have tags, so \"memls check\" expects them of the rest. An editor's quick fix adds them."
              .formatted(changed.path()));
    }
  }

  private static List<Finding> faults(Engine engine, Snapshot snapshot, MemoryFile file) {
    return engine.linter().quick(engine.subject(snapshot, file)).stream()
        .filter(
            finding ->
                finding.severity() == Severity.ERROR
                    || Set.of("entry-format", "hidden-text", "secret")
                        .contains(finding.rule().id()))
        .toList();
  }

  private static String identity(MemoryFile file, Finding fault) {
    return fault.rule().id() + " " + fault.span().in(file.text().content());
  }

  /**
   * A new tagged entry can tip a file into expecting tags of its older bullets. That is not its
   * fault.
   */
  private static boolean isUntaggedBystander(MemoryFile file, FileChange changed, Finding fault) {
    return changed.before() != null
        && file.format() == Format.TAGGED
        && file.passageAt(fault.span().start())
            .filter(
                entry ->
                    !entry.hasTags()
                        && requireNonNull(changed.before()).contains(entry.source(entry.span())))
            .isPresent();
  }
}
