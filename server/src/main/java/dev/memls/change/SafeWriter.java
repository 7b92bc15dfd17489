package dev.memls.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.function.Function;

/** The one way in which memls changes a project's files. */
public final class SafeWriter {
  /** How often a change is planned anew while other programs keep writing. */
  private static final int ATTEMPTS = 10;

  /**
   * A plan and what became of it. It is not {@code saved} after a dry run, or when an editor holds
   * it.
   */
  public record Outcome<R>(R result, Change change, boolean saved) {}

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
    snapshot.settings().faults().stream()
        .findFirst()
        .ifPresent(
            fault -> {
              throw Failure.cannot("Mend " + Settings.FILE + " first: " + fault.message());
            });
    Path folder = project.root().resolve(snapshot.store().path(".memls"));
    var journal = new Journal(project.root(), folder, step);
    if (dryRun) {
      return plan(planner);
    }
    // Planned before the lock is taken, a refusal or a change of nothing leaves no trace on disk.
    Outcome<R> planned = journal.isPending() ? null : plan(planner);
    for (int attempt = 1; planned != null && !planned.change.files().isEmpty(); attempt++) {
      Editor.Outcome outcome = offerToEditor(planned.change);
      if (outcome == Editor.Outcome.APPLIED) {
        return planned;
      }
      if (outcome == Editor.Outcome.UNSUPPORTED) {
        break;
      }
      if (attempt == 2) {
        throw Failure.refused(
            "The editor did not accept the edit to " + planned.change.files().get(0).path() + ".");
      }
      planned = plan(planner);
    }
    if (planned != null && planned.change.files().isEmpty()) {
      return new Outcome<>(planned.result, planned.change, true);
    }
    try (StoreLock lock = StoreLock.acquire(folder)) {
      requireNonNull(lock);
      return landLocked(journal, planner);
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

  /** The plan is made again under the lock, since it may rest on files that it does not write. */
  private <R> Outcome<R> landLocked(Journal journal, Function<Change, R> planner)
      throws IOException {
    journal.recover();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Outcome<R> planned = plan(planner);
      List<Journal.Write> writes =
          planned.change.files().stream().map(file -> encode(planned.change.base(), file)).toList();
      if (writes.isEmpty() || journal.land(writes)) {
        return new Outcome<>(planned.result, planned.change, true);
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
        requireNonNullElse(
            change.base().buffers().get(file.path()),
            project.snapshot().buffers().getOrDefault(file.path(), Buffer.of("", -1, null)));
    boolean open =
        project.snapshot().buffers().containsKey(file.path())
            && buffer.text().equals(file.before());
    return change.files().size() == 1 && open && file.after() != null
        ? editor.apply(file, buffer)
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
