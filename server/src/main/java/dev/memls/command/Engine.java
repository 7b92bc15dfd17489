package dev.memls.command;

import static java.util.Objects.requireNonNullElse;

import dev.memls.Failure;
import dev.memls.Lazy;
import dev.memls.change.Change;
import dev.memls.change.Editor;
import dev.memls.change.FileChange;
import dev.memls.change.SafeWriter;
import dev.memls.evidence.Evidence;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Project;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.search.Corpus;
import dev.memls.search.Indexing;
import dev.memls.search.Search;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One project, or one scope seen from a project, with all that memls keeps about it between
 * requests.
 */
public final class Engine {
  private final Project project;
  private final Evidence evidence;
  private final Linter linter = new Linter();
  private final Editor editor;
  private final Lazy<Search> search;
  private final Map<Scope, Engine> scopes = new ConcurrentHashMap<>();

  /** The project whose code a scope's entries cite. Null for a project itself. */
  private final @Nullable Engine owner;

  private @Nullable Corpus corpus;

  public Engine(Path root) {
    this(new Project(root), Editor.NONE, Indexing.SILENT);
  }

  public Engine(Project project, Editor editor, Indexing indexing) {
    this(project, editor, indexing, null);
  }

  private Engine(Project project, Editor editor, Indexing indexing, @Nullable Engine owner) {
    this.project = project;
    this.evidence = new Evidence(project.root());
    this.editor = editor;
    this.search = new Lazy<>(() -> new Search(project.root(), indexing));
    this.owner = owner;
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

  Search search() {
    return search.get();
  }

  public Subject subject(Snapshot snapshot, MemoryFile file) {
    return new Subject(snapshot, file, evidence);
  }

  /** A file of this engine as it must be judged: a scope's file against the code of the project. */
  Subject againstCode(Snapshot snapshot, MemoryFile file) {
    return owner == null
        ? subject(snapshot, file)
        : owner.subject(
            owner.snapshot(), file.at(PathText.of(project.root().resolve(file.path()))));
  }

  /** The engine whose code is cited. */
  Engine code() {
    return requireNonNullElse(owner, this);
  }

  /** The facts of some files. The last answer is kept, with its indexes. */
  public synchronized Corpus corpus(List<MemoryFile> files) {
    corpus = Corpus.of(files, corpus);
    return corpus;
  }

  /** The engines of a scope, which for {@code federated} may be any number. */
  List<Engine> scope(@Nullable String name) {
    return name == null || name.equals(Scope.PROJECT)
        ? List.of(this)
        : Scope.named(name).stream()
            .map(
                scope ->
                    scopes.computeIfAbsent(
                        scope, key -> new Engine(new Project(key), editor, Indexing.SILENT, this)))
            .toList();
  }

  /** The one scope that a command writes to. */
  Engine writable(Scoped options) {
    String scope =
        Optional.ofNullable(options.scope())
            .or(() -> scopeOf(options.entry()))
            .orElse(Scope.PROJECT);
    if (Scope.FEDERATED.equals(scope)) {
      throw Failure.refused("Federated memory is read-only.");
    }
    return scope(scope).get(0);
  }

  private Optional<String> scopeOf(@Nullable String entry) {
    return Optional.ofNullable(entry)
        .flatMap(Located::pathIn)
        .flatMap(path -> project.scopeOf(Arguments.path(snapshot(), path)))
        .map(Scope::name);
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
        owner == null ? null : PathText.of(project.root()),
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
