package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Data;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.text.PathText;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tasks of a Taskfile and of those that it includes. */
final class TaskfileTasks implements Runner {
  static final Runner RUNNER = new TaskfileTasks();

  private static final List<String> FILES =
      List.of(
          "Taskfile.yml",
          "taskfile.yml",
          "Taskfile.yaml",
          "taskfile.yaml",
          "Taskfile.dist.yml",
          "taskfile.dist.yml",
          "Taskfile.dist.yaml",
          "taskfile.dist.yaml");
  private static final Options OPTIONS =
      new Options(
          Map.of(
              "-d",
              Selector.FOLDER,
              "--dir",
              Selector.FOLDER,
              "-t",
              Selector.FILE,
              "--taskfile",
              Selector.FILE),
          Set.of(
              "-o",
              "--output",
              "-C",
              "--concurrency",
              "-I",
              "--interval",
              "--sort",
              "--completion"),
          Map.of());
  private static final int MOST_FILES = 200;

  /** A file, and the namespaces that its tasks can be called in. The first has no aliases. */
  private record Included(String path, List<String> prefixes) {}

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments = command.arguments(OPTIONS);
    return Invocation.hasAny(arguments, Set.of("-g", "--global", "-i", "--init"))
        ? List.of()
        : Invocation.operands(arguments).stream()
            .map(task -> command.use(task, Kind.TASK, OPTIONS.selectors(arguments)))
            .toList();
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    var waiting = new ArrayDeque<Included>();
    Optional<String> first =
        use.has(Selector.FILE)
            ? use.file(folder).flatMap(path -> locate(path, reader))
            : reader.nearest(folder, FILES);
    first.ifPresent(path -> waiting.add(new Included(path, List.of(""))));
    for (int files = 0; files < MOST_FILES && !waiting.isEmpty(); files++) {
      Included file = waiting.remove();
      Data taskfile = reader.data(file.path);
      found.addManifest(file.path);
      // A YAML merge brings in what stands elsewhere.
      if (Stream.of(taskfile, taskfile.get("includes")).anyMatch(table -> table.get("<<").exists())
          || taskfile.get("tasks").children().stream()
              .anyMatch(
                  task ->
                      task.get("<<").exists()
                          && !task.get("aliases").exists()
                          && hasAliases(taskfile))) {
        reader.markIncomplete();
      }
      taskfile.get("tasks").children().forEach(task -> add(task, file, found));
      taskfile
          .get("includes")
          .children()
          .forEach(include -> follow(include, file, reader, found).ifPresent(waiting::add));
    }
    if (!waiting.isEmpty() || (first.isEmpty() && use.has(Selector.FILE))) {
      reader.markIncomplete();
    }
  }

  private static boolean hasAliases(Data data) {
    return data.name().equals("aliases")
        || data.children().stream().anyMatch(TaskfileTasks::hasAliases);
  }

  private static void add(Data task, Included file, Definitions found) {
    Data commands = task.get("cmds").or(task.get("cmd")).or(task);
    var definition =
        new Definition(
            file.prefixes.get(0) + task.name(),
            file.path,
            task.line(),
            String.join("\n", commands.texts()));
    found.add(definition);
    for (String prefix : file.prefixes) {
      for (String name :
          Stream.concat(Stream.of(task.name()), task.get("aliases").texts().stream()).toList()) {
        found.addSpelling(prefix + name, definition);
        if (name.contains("*")) {
          found.addPattern(prefix + name, '*');
        } else if (name.equals("<<")) {
          found.addPattern(prefix + "*", '*');
        } else if (name.equals("default") && !prefix.isEmpty()) {
          found.addSpelling(prefix.substring(0, prefix.length() - 1), definition);
        }
      }
    }
  }

  private static Optional<Included> follow(
      Data include, Included parent, ManifestReader reader, Definitions found) {
    List<String> namespaces =
        include.get("flatten").text().equals("true")
            ? List.of("")
            : Stream.concat(Stream.of(include.name()), include.get("aliases").texts().stream())
                .map(name -> name + ":")
                .toList();
    List<String> prefixes =
        parent.prefixes.stream()
            .flatMap(prefix -> namespaces.stream().map(name -> prefix + name))
            .limit(MOST_FILES)
            .toList();
    String target = include.get("taskfile").or(include).text();
    Optional<String> path = locate(PathText.join(PathText.folder(parent.path), target), reader);
    if (path.isEmpty()) {
      // It is remote, has a computed name, or is one that each developer writes.
      prefixes.forEach(prefix -> found.addPossible(name -> (name + ":").startsWith(prefix)));
    }
    return path.map(file -> new Included(file, prefixes));
  }

  private static Optional<String> locate(String path, ManifestReader reader) {
    return reader.has(path) ? Optional.of(path) : reader.in(path, FILES);
  }
}
