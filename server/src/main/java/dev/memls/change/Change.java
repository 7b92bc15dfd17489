package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.git.LineDiff;
import dev.memls.memo.Derived;
import dev.memls.memory.Document;
import dev.memls.memory.Format;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Buffer;
import dev.memls.project.Content;
import dev.memls.project.MergeTraces;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secret;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a command would do to a project's files. Nothing is touched until a {@link SafeWriter} lands
 * it.
 */
public final class Change {
  private final Snapshot base;
  private final Instant time;
  private final Map<String, FileChange> files = new LinkedHashMap<>();
  private final Map<String, String> archives = new HashMap<>();
  private final Set<String> unreported = new HashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final List<Runnable> afterLanding = new ArrayList<>();
  private final Derived derived = new Derived();
  private Snapshot now;

  public Change(Snapshot base, Instant time) {
    this.base = base;
    this.time = time;
    this.now = base;
  }

  /** The project before the change. */
  public Snapshot base() {
    return base;
  }

  /** The project with what is planned so far. A deleted file shows as empty. */
  public Snapshot now() {
    return now;
  }

  /** For what its steps share. */
  public Derived derived() {
    return derived;
  }

  public Instant time() {
    return time;
  }

  /** The day of the change, in UTC. */
  public String date() {
    return LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
  }

  public boolean exists(String path) {
    return files.containsKey(path) ? files.get(path).after() != null : base.content(path).exists();
  }

  /**
   * The file as planned so far; empty if it is not there. It fails for a file that must not be
   * written.
   */
  public Optional<MemoryFile> file(String path) {
    original(path);
    return exists(path) ? now.named(path) : Optional.empty();
  }

  public void put(String path, String text) {
    refuseConflicts(path);
    set(path, text);
  }

  /** Puts a text in place of one with merge conflicts, which no other change may touch. */
  public void resolve(String path, String text) {
    set(path, text);
  }

  private void refuseConflicts(String path) {
    if (base.memory(path)
            .filter(file -> file.format() != Format.ARCHIVE && file.format() != Format.LEDGER)
            .filter(file -> !new MergeTraces(base, file).conflicts().isEmpty())
            .isPresent()
        && !files.containsKey(path)) {
      throw Failure.refused(
          "Cannot change "
              + path
              + ": it has a merge conflict. Run \"memls check --fix\", and resolve what is left.");
    }
  }

  public void edit(String path, List<Edit> edits) {
    refuseConflicts(path);
    edits.forEach(edit -> refuseNonText(path, edit.replacement()));
    Buffer planned = now.buffers().get(path);
    // Knowing the edit saves the parser a comparison of the whole file, in each of a changeset's
    // steps.
    if (edits.size() == 1 && files.containsKey(path) && planned != null && !planned.hasMark()) {
      Buffer edited = planned.edited(edits.get(0), false);
      plan(path, edited.text(), edited);
    } else {
      set(path, Edit.apply(now.content(path).text().orElse(""), edits));
    }
  }

  public void delete(String path) {
    set(path, null);
  }

  private void set(String path, @Nullable String text) {
    String shown = requireNonNullElse(text, "");
    refuseNonText(path, shown);
    plan(path, text, Buffer.of(shown, 0, null));
  }

  private void plan(String path, @Nullable String text, Buffer buffer) {
    // No character takes more than three bytes.
    if (text != null
        && text.length() > Limits.MEMORY_FILE_BYTES / 3
        && text.getBytes(UTF_8).length > Limits.MEMORY_FILE_BYTES) {
      throw Failure.refused(
          path + " would be larger than " + Limits.size(Limits.MEMORY_FILE_BYTES) + ".");
    }
    files.put(path, new FileChange(path, original(path), text));
    now = now.withBuffer(path, buffer);
  }

  private static void refuseNonText(String path, String text) {
    if (text.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(text)) {
      throw Failure.refused(
          "The text for " + path + " holds a NUL or half of a surrogate pair, which is not text.");
    }
  }

  private @Nullable String original(String path) {
    Optional<String> obstacle = obstacle(path);
    if (obstacle.isPresent()) {
      throw Failure.refused("Cannot change " + path + ": " + obstacle.get() + ".");
    }
    return base.content(path).text().orElse(null);
  }

  private Optional<String> obstacle(String path) {
    if (base.project()
        .scopeOf(path)
        .filter(scope -> scope.name().equals(Scope.FEDERATED))
        .isPresent()) {
      return Optional.of("federated memory is read-only");
    }
    Content content = base.content(path);
    if (content.exists() && content.text().isEmpty()) {
      return Optional.of(content.reason());
    }
    OptionalInt damaged = content.decoded().firstDamagedLine();
    if (damaged.isPresent()) {
      return Optional.of(
          "line "
              + damaged.getAsInt()
              + " has bytes that are not UTF-8, which a rewrite would lose");
    }
    return base.recognised(path)
        .flatMap(
            file ->
                file.owner() == Owner.LWC
                    ? Optional.of("LWC generates it from its database")
                    : file.whyUnreadable());
  }

  /**
   * Copies a file, as it was before this change, to the store's archive. Returns the copy's path.
   */
  public String archive(String path, Archive.Shelf shelf, String reason) {
    String text = original(path);
    if (text == null) {
      return "";
    }
    return archives.computeIfAbsent(
        path,
        key -> {
          String copy = Archive.freshPath(this, path, shelf, reason);
          String redacted = withoutSecrets(text);
          if (!redacted.equals(text)) {
            notice(
                path
                    + " held a secret. It is redacted in the archive; rotate it, since git's history or a model may have it.");
          }
          put(copy, redacted);
          keepOutOfGit(shelf);
          return copy;
        });
  }

  /** Puts beside each archive what its file has become. It is the last step of a plan. */
  void completeArchives() {
    archives.forEach(
        (path, copy) -> {
          String after = Archive.afterCopyOf(copy);
          put(after, withoutSecrets(now.content(path).text().orElse("")));
          unreported.add(after);
        });
  }

  /**
   * Redacts secrets, except those that the user marked as false alarms, so that a restore keeps
   * them.
   */
  private String withoutSecrets(String text) {
    List<Secret> secrets = base.settings().isOff("secret") ? List.of() : Secrets.find(text);
    if (secrets.isEmpty()) {
      return text;
    }
    Ignores ignores = Ignores.in(Document.parse(text));
    return Edit.apply(
        text,
        secrets.stream()
            .filter(secret -> !ignores.silences("secret", secret.span()))
            .map(secret -> new Edit(secret.span(), Secrets.REDACTED))
            .toList());
  }

  /** Puts off a side effect, such as filling a cache, so that a dry run or a refusal has none. */
  public void afterLanding(Runnable effect) {
    afterLanding.add(effect);
  }

  void landed() {
    afterLanding.forEach(Runnable::run);
  }

  /** Something that the user should be told along with the result. */
  public void notice(String sentence) {
    notices.add(sentence);
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** The files that really differ, in the order in which they were first touched. */
  public List<FileChange> files() {
    return files.values().stream()
        .filter(file -> !Objects.equals(file.before(), file.after()))
        .toList();
  }

  boolean isArchive(FileChange file) {
    return archives.containsValue(file.path()) || !isReported(file);
  }

  /** A unified diff with secrets masked. An archive, being a plain copy, is only named. */
  public String diff() {
    return files().stream()
        .filter(this::isReported)
        .map(
            file ->
                isArchive(file)
                    ? "Archive: " + file.path() + "\n"
                    : LineDiff.unified(file.path(), masked(file.before()), masked(file.after())))
        .collect(joining());
  }

  static @Nullable String masked(@Nullable String text) {
    return text == null ? null : Secrets.mask(text);
  }

  /**
   * A copy of a whole file would swamp a pull request, and git has its history. A task's stub links
   * to its copy.
   */
  private void keepOutOfGit(Archive.Shelf shelf) {
    String ignore = base.store().path("archive/" + shelf.folder + "/.gitignore");
    if (shelf != Archive.Shelf.TASKS && base.project().scope().isEmpty() && !exists(ignore)) {
      put(ignore, "*\n");
      unreported.add(ignore);
    }
  }

  /** The same for the archives that this change brings back from a backup. */
  public void keepArchivesOutOfGit() {
    for (Archive.Shelf shelf : Archive.Shelf.values()) {
      if (files.keySet().stream()
          .anyMatch(
              path -> PathText.isWithin(path, base.store().path("archive/" + shelf.folder)))) {
        keepOutOfGit(shelf);
      }
    }
  }

  /** Whether it is worth telling the user of. */
  public boolean isReported(FileChange file) {
    return !unreported.contains(file.path());
  }

  /** The file whose permissions a new one takes: an archive is as private as what it copies. */
  Optional<String> modelOf(FileChange file) {
    return archives.entrySet().stream()
        .filter(
            archive ->
                archive.getValue().equals(file.path())
                    || Archive.afterCopyOf(archive.getValue()).equals(file.path()))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
