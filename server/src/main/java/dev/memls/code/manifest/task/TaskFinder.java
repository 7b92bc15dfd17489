package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.memo.Lazy;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks names up in one version of a project. Uses that differ only by name share the work. */
public final class TaskFinder {
  /** A use without its name. A null folder means any. */
  private record Question(
      Tool tool, Kind kind, Map<Selector, List<String>> selectors, @Nullable String folder) {}

  private record Answer(Definitions definitions, Lazy<Boolean> complete, Set<String> consulted) {}

  private static final Pattern PLAIN_PATH = Pattern.compile("[\\p{L}\\d_.@][\\p{L}\\d_.@/ +-]*+");

  private final Supplier<ManifestReader> readers;
  private final Map<Question, Answer> answers = new ConcurrentHashMap<>();

  public TaskFinder(Supplier<ManifestReader> readers) {
    this.readers = readers;
  }

  public Lookup find(TaskUse use, String folder) {
    // An installed program works in every folder.
    return lookUp(use, use.tool() == Tool.ENTRY_POINT ? "" : folder);
  }

  public Lookup findAnywhere(TaskUse use) {
    return lookUp(use, use.tool() == Tool.ENTRY_POINT ? "" : null);
  }

  public List<Definition> defined(TaskUse use, String folder) {
    return known(use, folder).definitions.all();
  }

  private Answer known(TaskUse use, @Nullable String folder) {
    var question = new Question(use.tool(), use.kind(), use.selectors(), folder);
    Answer answer = answers.get(question);
    if (answer == null) {
      answer = answer(use, folder);
      answers.put(question, answer);
    }
    return answer;
  }

  private Lookup lookUp(TaskUse use, @Nullable String folder) {
    Answer answer = known(use, folder);
    // Completeness needs the list of all files, so it is asked only of a name that is not found.
    Lookup found = answer.definitions.lookUp(use.name(), false, answer.consulted);
    return found instanceof Lookup.Defined
        ? found
        : answer.definitions.lookUp(use.name(), answer.complete.get(), answer.consulted);
  }

  private Answer answer(TaskUse use, @Nullable String folder) {
    ManifestReader reader = readers.get();
    Runner runner = use.tool().runner();
    var found = new Definitions();
    List<String> folders =
        folder == null
            ? foldersAnywhere(use, reader)
            : workingFolder(use, folder, reader).stream().toList();
    if (folders.isEmpty()) {
      reader.markIncomplete();
    }
    folders.forEach(each -> runner.collect(use, each, reader, found));
    return new Answer(found, new Lazy<>(reader::isComplete), reader.consulted());
  }

  private static List<String> foldersAnywhere(TaskUse use, ManifestReader reader) {
    Stream<String> withManifest =
        reader.manifests(use.tool().runner().manifestNames()::contains).stream()
            .map(PathText::folder);
    List<String> starts = Stream.concat(Stream.of(""), withManifest).toList();
    if (use.has(Selector.FOLDER)) {
      starts = starts.stream().flatMap(start -> ManifestReader.upFrom(start).stream()).toList();
    }
    return starts.stream()
        .distinct()
        .flatMap(start -> workingFolder(use, start, reader).stream())
        .distinct()
        .toList();
  }

  /** Empty if the folder is not in the project, or the command has a variable for a path. */
  private static Optional<String> workingFolder(TaskUse use, String start, ManifestReader reader) {
    if (PathText.leavesRoot(start)
        || !Stream.of(Selector.FOLDER, Selector.FILE)
            .flatMap(selector -> use.values(selector).stream())
            .allMatch(PLAIN_PATH.asMatchPredicate())) {
      return Optional.empty();
    }
    String folder =
        use.values(Selector.FOLDER).stream().reduce(PathText.join("", start), PathText::join);
    return folder.isEmpty() || !reader.below(folder).isEmpty()
        ? Optional.of(folder)
        : Optional.empty();
  }
}
