package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tasks of a Rakefile, of the files that it loads, and of the .rake files below it. */
final class RakeTasks implements Runner {
  static final Runner RUNNER = new RakeTasks();

  private static final List<String> FILES =
      List.of("Rakefile", "rakefile", "Rakefile.rb", "rakefile.rb");
  private static final Options OPTIONS =
      new Options(
          Map.of(
              "-C",
              Selector.FOLDER,
              "--directory",
              Selector.FOLDER,
              "-f",
              Selector.FILE,
              "--rakefile",
              Selector.FILE),
          Set.of("-T", "--tasks", "-D", "--describe", "-W", "-I", "-r", "-R", "-e", "-j"),
          Map.of());
  private static final Pattern BEFORE_ARGUMENTS = Pattern.compile("^[^\\[]++");

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments = command.arguments(OPTIONS);
    // Rails has commands of its own, and hands the others to rake.
    boolean isRails = command.words().get(command.start()).endsWith("rails");
    return Invocation.operands(arguments).stream()
        .limit(isRails ? 1 : Long.MAX_VALUE)
        .flatMap(task -> task.parts(BEFORE_ARGUMENTS))
        .filter(task -> !isRails || task.value().contains(":"))
        .map(task -> command.use(task, Kind.TASK, OPTIONS.selectors(arguments)))
        .toList();
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    String rakefile = use.file(folder).or(() -> reader.nearest(folder, FILES)).orElse(null);
    if (rakefile == null) {
      return;
    }
    String home = PathText.folder(rakefile);
    var waiting = new ArrayDeque<>(List.of(rakefile));
    reader.below(home).stream()
        .filter(path -> path.endsWith(".rake") && !Discovery.isVendored(path))
        .forEach(waiting::add);
    var seen = new HashSet<>(waiting);
    found.addManifest(rakefile);
    while (!waiting.isEmpty()) {
      String path = waiting.remove();
      reader
          .parsed(path, Rakefile.class, Rakefile::parse)
          .ifPresentOrElse(
              file -> {
                file.tasks().forEach(found::add);
                file.patterns().forEach(pattern -> found.addPattern(pattern, '*'));
                for (String loaded : file.loads()) {
                  Stream.of(PathText.folder(path), home, PathText.join(home, "lib"))
                      .flatMap(base -> reader.in(base, List.of(loaded + ".rb", loaded)).stream())
                      .filter(other -> !other.endsWith("config/application.rb") && seen.add(other))
                      .forEach(waiting::add);
                }
              },
              reader::markIncomplete);
    }
  }
}
