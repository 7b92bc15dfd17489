package dev.memls.engine;

import static java.util.Objects.requireNonNullElse;

import dev.memls.change.Editor;
import dev.memls.change.SafeWriter;
import dev.memls.lint.Finding;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.memo.Lazy;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Project;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.search.Corpus;
import dev.memls.search.Indexing;
import dev.memls.search.Search;
import dev.memls.text.PathText;
import dev.memls.verdict.Judge;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One project, or one scope seen from a project, with all that memls keeps about it between
 * requests.
 */
public final class Engine {
  private final Project project;
  private final LiveState state;
  private final Judge judge;
  private final Linter linter = new Linter();
  private final Editor editor;
  private final Lazy<Search> search;
  private final Map<Scope, Engine> scopes = new ConcurrentHashMap<>();
  private final Map<String, Engine> nested = new ConcurrentHashMap<>();

  /** The project whose code a scope's entries cite. Null for a project itself. */
  private final @Nullable Engine owner;

  private volatile @Nullable Corpus lastCorpus;

  public Engine(Path root) {
    this(new Project(root), Editor.NONE, Indexing.SILENT);
  }

  public Engine(Project project, Editor editor, Indexing indexing) {
    this(project, editor, indexing, null);
  }

  private Engine(Project project, Editor editor, Indexing indexing, @Nullable Engine owner) {
    this.project = project;
    this.state = new LiveState(project);
    this.judge = new Judge(project.root());
    this.editor = editor;
    this.search = new Lazy<>(() -> new Search(project.root(), indexing));
    this.owner = owner;
  }

  public Project project() {
    return project;
  }

  public LiveState state() {
    return state;
  }

  public Snapshot snapshot() {
    return state.snapshot();
  }

  public Editor editor() {
    return editor;
  }

  public Judge judge() {
    return judge;
  }

  public Linter linter() {
    return linter;
  }

  public Search search() {
    return search.get();
  }

  public Subject subject(Snapshot snapshot, MemoryFile file) {
    return new Subject(snapshot, file, judge);
  }

  /** What a file's own text shows after an edit. It also notes the citations that were typed. */
  public List<Finding> checkEdit(Snapshot snapshot, MemoryFile file) {
    judge.typed().notice(snapshot, file);
    return linter.quick(subject(snapshot, file));
  }

  /** A file of this engine as it must be judged: a scope's file against the code of the project. */
  public Subject againstCode(Snapshot snapshot, MemoryFile file) {
    return owner == null
        ? subject(snapshot, file)
        : owner.subject(
            owner.snapshot(), file.at(PathText.of(project.root().resolve(file.path()))));
  }

  /** The engine whose code is cited. */
  public Engine code() {
    return requireNonNullElse(owner, this);
  }

  /** The facts of some files. The last answer is kept, with its indexes. */
  public Corpus corpus(List<MemoryFile> files) {
    Corpus corpus = Corpus.of(files, lastCorpus);
    lastCorpus = corpus;
    return corpus;
  }

  /** The engines of a scope, which for {@code federated} may be any number. */
  public List<Engine> scope(@Nullable String name) {
    return name == null || name.equals(Scope.PROJECT)
        ? List.of(this)
        : Scope.named(name).stream()
            .map(
                scope ->
                    scopes.computeIfAbsent(
                        scope, key -> new Engine(new Project(key), editor, Indexing.SILENT, this)))
            .toList();
  }

  /** The engine of a project in one of this project's folders. */
  public Engine nested(String folder) {
    return nested.computeIfAbsent(
        folder,
        key -> new Engine(new Project(project.root().resolve(key)), editor, Indexing.SILENT));
  }

  /** The one way in which this project's files are changed. */
  public SafeWriter writer() {
    return new SafeWriter(state, editor);
  }
}
