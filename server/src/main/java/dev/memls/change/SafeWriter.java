package dev.memls.change;

import static java.util.Objects.requireNonNull;

import dev.memls.Failure;
import dev.memls.project.Buffer;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The one way in which memls changes a project's files. */
public final class SafeWriter {
  /** How often a change is planned anew while other programs keep writing. */
  private static final int ATTEMPTS = 10;

  /** An editor declines an edit to a version that its user has typed past. */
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

  private final Project project;
  private final Editor editor;
  private final Runnable step;

  public SafeWriter(Project project, Editor editor) {
    this(project, editor, () -> {});
  }

  SafeWriter(Project project, Editor editor, Runnable step) {
    this.project = project;
    this.editor = editor;
    this.step = step;
  }

  /**
   * Plans a change and lands it. {@code planner} may run more than once, and must touch nothing
   * itself.
   */
  public <R> Outcome<R> write(boolean dryRun, Function<Change, R> planner) {
    Snapshot snapshot = project.refresh();
    if (!snapshot.settings().faults().isEmpty()) {
      String fault = snapshot.settings().faults().get(0).message();
      throw Failure.cannot("Mend " + Settings.FILE + " first: " + fault);
    }
    if (dryRun) {
      return plan(planner);
    }
    Path folder = project.root().resolve(snapshot.store().path(".memls"));
    var journal = new Journal(project.root(), folder, step);
    Optional<Outcome<R>> done = journal.isPending() ? Optional.empty() : offDisk(planner);
    if (done.isPresent()) {
      return done.get();
    }
    try {
      return StoreLock.holding(folder, () -> landLocked(journal, planner));
    } catch (IOException e) {
      throw Failure.refused(
          journal.isPending()
              ? "The change is unfinished, and the next write will complete it"
              : "Nothing was changed",
          e);
    } finally {
      project.refresh();
    }
  }

  /**
   * Settles what needs no lock, and so leaves no trace on disk: a refusal, a change of nothing, and
   * an edit of one open file. Empty for any other change.
   */
  private <R> Optional<Outcome<R>> offDisk(Function<Change, R> planner) {
    for (int attempt = 1; ; attempt++) {
      Outcome<R> planned = plan(planner);
      List<FileChange> files = planned.change.files();
      if (files.isEmpty()) {
        return Optional.of(planned.asSaved());
      }
      Editor.Outcome answer = offerToEditor(planned.change);
      if (answer != Editor.Outcome.DECLINED) {
        return answer == Editor.Outcome.APPLIED ? Optional.of(planned) : Optional.empty();
      }
      if (attempt == EDITOR_ATTEMPTS) {
        throw Failure.refused("The editor did not accept the edit to " + files.get(0).path() + ".");
      }
    }
  }

  /** The plan is made again under the lock, since it may rest on files that it does not write. */
  private <R> Outcome<R> landLocked(Journal journal, Function<Change, R> planner)
      throws IOException {
    journal.recover();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Outcome<R> planned = plan(planner);
      List<Journal.Write> writes =
          planned.change.files().stream().map(file -> encode(planned.change.base(), file)).toList();
      if (writes.isEmpty() || journal.land(writes)) {
        return planned.asSaved();
      }
    }
    throw Failure.refused("Nothing was changed: another program keeps writing to the same files.");
  }

  /** A buffer without edits of its own may lag behind the disk, and is then left out. */
  private <R> Outcome<R> plan(Function<Change, R> planner) {
    Snapshot base = project.refresh();
    for (Map.Entry<String, Buffer> open : base.buffers().entrySet()) {
      if (!open.getValue().isUnsaved(base.disk().memory(open.getKey()))) {
        base = base.withBuffer(open.getKey(), null);
      }
    }
    var change = new Change(base, Instant.now());
    return new Outcome<>(planner.apply(change), change, false);
  }

  private Editor.Outcome offerToEditor(Change change) {
    FileChange file = change.files().get(0);
    Buffer buffer =
        change
            .base()
            .buffers()
            .getOrDefault(file.path(), project.snapshot().buffers().get(file.path()));
    boolean editsOpenFile =
        buffer != null && buffer.text().equals(file.before()) && file.after() != null;
    return editsOpenFile && change.files().size() == 1
        ? editor.apply(file, requireNonNull(buffer))
        : Editor.Outcome.UNSUPPORTED;
  }

  private static Journal.Write encode(Snapshot base, FileChange file) {
    Path real = Roots.real(base.root().resolve(file.path()));
    if (base.buffers().keySet().stream()
        .anyMatch(
            open -> base.disk().locate(open).map(Roots::real).filter(real::equals).isPresent())) {
      throw Failure.refused(
          file.path() + " has unsaved edits in the editor. Save it, and try again.");
    }
    return new Journal.Write(file, base.disk().memory(file.path()).decoded().encoding());
  }
}
