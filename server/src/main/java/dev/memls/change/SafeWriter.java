package dev.memls.change;

import dev.memls.platform.Failure;
import dev.memls.project.Buffer;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The one way in which memls changes a project's files. */
public final class SafeWriter {
  /** How often a change is planned anew while other programs keep writing. */
  private static final int ATTEMPTS = 10;

  /** An editor rejects an edit if its user has typed since, so the change is planned once more. */
  private static final int EDITOR_ATTEMPTS = 2;

  /**
   * A plan and what became of it. It is not {@code saved} after a dry run, or when an editor holds
   * it.
   */
  public record Outcome<R>(R result, Change change, boolean saved) {
    private Outcome<R> asSaved() {
      return new Outcome<>(result, change, true);
    }
  }

  private final Snapshots project;
  private final Editor editor;
  private final Runnable step;

  public SafeWriter(Snapshots project, Editor editor) {
    this(project, editor, () -> {});
  }

  SafeWriter(Snapshots project, Editor editor, Runnable step) {
    this.project = project;
    this.editor = editor;
    this.step = step;
  }

  /**
   * Plans a change and lands it. {@code planner} may run more than once, and must touch nothing
   * itself.
   */
  public <R> Outcome<R> write(boolean dryRun, Function<Change, R> planner) {
    Snapshot snapshot = project.readAgain();
    if (!snapshot.settings().faults().isEmpty()) {
      String fault = snapshot.settings().faults().get(0).message();
      throw Failure.cannot("Mend " + Settings.FILE + " first: " + fault);
    }
    if (dryRun) {
      return plan(planner);
    }
    Path folder = snapshot.root().resolve(snapshot.store().path(".memls"));
    var journal = new Journal(snapshot.root(), folder, step);
    try {
      if (journal.isPending()) {
        recovered(folder, journal, () -> true);
      }
      Optional<Outcome<R>> done = withoutLock(folder, journal, planner);
      Outcome<R> outcome =
          done.isPresent()
              ? done.get()
              : recovered(folder, journal, () -> onDisk(journal, planner));
      outcome.change.landed();
      editor.landed(
          outcome.change.files().stream().filter(file -> !outcome.change.isArchive(file)).toList());
      return outcome;
    } catch (IOException e) {
      throw Failure.refused(
          journal.isPending()
              ? "The change is unfinished, and the next write will complete it"
              : "Nothing was changed",
          e);
    } finally {
      project.readAgain();
    }
  }

  /**
   * Handles what needs no lock: a refusal, an empty change, and a change to one open file, which
   * the editor makes once its archive is written. Empty for any other change.
   */
  private <R> Optional<Outcome<R>> withoutLock(
      Path folder, Journal journal, Function<Change, R> planner) throws IOException {
    for (int attempt = 0; attempt < EDITOR_ATTEMPTS; attempt++) {
      Outcome<R> planned = plan(planner);
      Change change = planned.change;
      if (change.files().isEmpty()) {
        return Optional.of(planned.asSaved());
      }
      List<FileChange> edited =
          change.files().stream().filter(file -> !change.isArchive(file)).toList();
      Optional<Buffer> buffer =
          edited.size() == 1 ? editable(change, edited.get(0)) : Optional.empty();
      if (buffer.isEmpty()) {
        return Optional.empty();
      }
      List<Journal.Write> archives = encode(change, change::isArchive);
      boolean archived =
          archives.isEmpty() || recovered(folder, journal, () -> journal.land(archives));
      if (archived && editor.apply(edited.get(0), buffer.get())) {
        return Optional.of(planned);
      }
      if (!archives.isEmpty()) {
        break; // Each attempt would leave another.
      }
    }
    throw Failure.refused("The editor did not accept the edit.");
  }

  /** The plan is made again under the lock, since it may rest on files that it does not write. */
  private <R> Outcome<R> onDisk(Journal journal, Function<Change, R> planner) throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Outcome<R> planned = plan(planner);
      List<Journal.Write> writes = encode(planned.change, file -> true);
      if (writes.isEmpty() || journal.land(writes)) {
        return planned.asSaved();
      }
    }
    throw Failure.refused("Nothing was changed: another program keeps writing to the same files.");
  }

  /** Takes the lock, settles what an earlier writer left unfinished, and does the work. */
  private static <T> T recovered(Path folder, Journal journal, StoreLock.Work<T> work)
      throws IOException {
    return StoreLock.holding(
        folder,
        () -> {
          journal.recover();
          return work.run();
        });
  }

  /** Plans the change, ignoring buffers without unsaved edits, which may be older than the disk. */
  private <R> Outcome<R> plan(Function<Change, R> planner) {
    Snapshot base = project.readAgain();
    for (Map.Entry<String, Buffer> open : base.buffers().entrySet()) {
      if (!open.getValue().isUnsaved(base.disk().memory(open.getKey()))) {
        base = base.withBuffer(open.getKey(), null);
      }
    }
    var change = new Change(base, Instant.now());
    R result = planner.apply(change);
    change.completeArchives();
    return new Outcome<>(result, change, false);
  }

  /** The buffer in which the editor could make a change. */
  private Optional<Buffer> editable(Change change, FileChange file) {
    Buffer buffer =
        change
            .base()
            .buffers()
            .getOrDefault(file.path(), project.snapshot().buffers().get(file.path()));
    return Optional.ofNullable(buffer)
        .filter(
            open ->
                editor.takesEdits(real(file))
                    && open.text().equals(file.before())
                    && file.after() != null);
  }

  private List<Journal.Write> encode(Change change, Predicate<FileChange> wanted) {
    var writes = new ArrayList<Journal.Write>();
    for (FileChange file : change.files().stream().filter(wanted).toList()) {
      if (editor.hasUnsavedEdits(real(file))) {
        throw Failure.refused(
            file.path() + " has unsaved edits in the editor. Save it, and try again.");
      }
      writes.add(
          new Journal.Write(
              file,
              change.base().disk().memory(file.path()).decoded().encoding(),
              change.modelOf(file).orElse(null)));
    }
    return writes;
  }

  private Path real(FileChange file) {
    return Roots.real(project.snapshot().root().resolve(file.path()));
  }
}
