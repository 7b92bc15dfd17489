package dev.memls.command;

import dev.memls.change.Change;
import dev.memls.change.Editor;
import dev.memls.change.FileChange;
import dev.memls.change.SafeWriter;
import dev.memls.evidence.Evidence;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Project;
import dev.memls.project.Snapshot;
import dev.memls.search.Corpus;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One project, with all that memls keeps about it from one request to the next. */
public final class Engine {
  private final Project project;
  private final Evidence evidence;
  private final Linter linter = new Linter();
  private final Editor editor;
  private @Nullable Corpus corpus;

  public Engine(Path root) {
    this(new Project(root), Editor.NONE);
  }

  public Engine(Project project, Editor editor) {
    this.project = project;
    this.evidence = new Evidence(project.root());
    this.editor = editor;
  }

  public Project project() {
    return project;
  }

  public Snapshot snapshot() {
    return project.snapshot();
  }

  public Evidence evidence() {
    return evidence;
  }

  public Linter linter() {
    return linter;
  }

  public Subject subject(Snapshot snapshot, MemoryFile file) {
    return new Subject(snapshot, file, evidence);
  }

  /** The project's facts. */
  public synchronized Corpus corpus(Snapshot snapshot) {
    corpus = Corpus.of(snapshot.knowledge(), corpus);
    return corpus;
  }

  /** Plans a change and, unless this is a dry run, lands it. */
  <R extends Result> Written<R> write(boolean dryRun, Function<Change, R> planner) {
    SafeWriter.Outcome<R> outcome =
        new SafeWriter(project, editor)
            .write(
                dryRun,
                change -> {
                  R result = planner.apply(change);
                  MapStamp.keepCurrent(change);
                  return result;
                });
    Change change = outcome.change();
    return new Written<>(
        outcome.result(),
        change.files().stream().map(FileChange::path).toList(),
        outcome.saved(),
        dryRun ? change.diff() : null,
        change.notices());
  }

  /** The same for a change that brings new text, which is refused if it adds an error. */
  <R extends Result> Written<R> writeVetted(boolean dryRun, Function<Change, R> planner) {
    return write(
        dryRun,
        change -> {
          R result = planner.apply(change);
          Vetting.refuseNewErrors(this, change);
          return result;
        });
  }
}
