package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;

/** The targets of a makefile and of those that it includes. */
final class MakeTargets implements Runner {
  static final Runner RUNNER = new MakeTargets();

  private static final List<String> FILES = List.of("GNUmakefile", "makefile", "Makefile");
  private static final List<String> GENERATORS =
      List.of(
          "CMakeLists.txt",
          "configure",
          "configure.ac",
          "Makefile.am",
          "Makefile.in",
          "Makefile.PL");
  private static final Set<String> BUILT_IN_SOURCES = Words.of("c cc cpp o s sh f p y l m mod r");
  private static final Options OPTIONS =
      new Options(
          Map.of(
              "-C",
              Selector.FOLDER,
              "--directory",
              Selector.FOLDER,
              "-f",
              Selector.FILE,
              "--file",
              Selector.FILE,
              "--makefile",
              Selector.FILE),
          Set.of("-I", "-o", "-W"),
          Map.of());

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments = command.arguments(OPTIONS);
    // A number is the value of -j or -l, which may also stand alone.
    return Invocation.operands(arguments).stream()
        .filter(target -> !target.value().chars().allMatch(Character::isDigit))
        .map(target -> command.use(target, Kind.TARGET, OPTIONS.selectors(arguments)))
        .toList();
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    List<String> names =
        use.has(Selector.FILE)
            ? use.values(Selector.FILE)
            : reader.in(folder, FILES).map(PathText::name).stream().toList();
    if (names.isEmpty() && reader.in(folder, GENERATORS).isPresent()) {
      reader.markIncomplete();
    }
    var makefiles = new LinkedHashMap<String, Makefile>();
    var variables = new MakeVariables();
    var waiting = new ArrayDeque<String>();
    names.forEach(name -> waiting.add(PathText.join(folder, name)));
    while (!waiting.isEmpty()) {
      String path = waiting.remove();
      if (makefiles.containsKey(path)) {
        continue;
      }
      reader
          .parsed(path, Makefile.class, Makefile::parse)
          .ifPresentOrElse(
              makefile -> {
                makefiles.put(path, makefile);
                found.addManifest(path);
                makefile.assignments().forEach(variables::assign);
                makefile
                    .includes()
                    .forEach(
                        include -> waiting.addAll(included(include, folder, variables, reader)));
              },
              reader::markIncomplete);
    }
    // A built-in or suffix rule makes a target from a file of the same stem.

    found.addPossible(target -> hasSource(PathText.join(folder, target), reader.below(folder)));
    for (Makefile makefile : makefiles.values()) {
      if (makefile.computesRules()) {
        reader.markIncomplete();
      }
      makefile
          .rules()
          .forEach(
              rule ->
                  variables.expand(rule.name()).forEach(target -> add(rule.named(target), found)));
    }
  }

  private static boolean hasSource(String target, NavigableSet<String> files) {
    String stem = PathText.join(PathText.folder(target), PathText.stem(target));
    return files.stream()
        .filter(path -> path.startsWith(stem + ".") && !path.equals(target))
        .anyMatch(
            path -> !stem.equals(target) || BUILT_IN_SOURCES.contains(PathText.extension(path)));
  }

  private static void add(Definition rule, Definitions found) {
    if (rule.name().contains("%")) {
      found.addPattern(rule.name(), '%');
    } else if (rule.name().equals(".DEFAULT")) {
      found.addPossible(name -> true);
    } else if (!rule.name().matches("\\.[A-Z_]++")) {
      found.add(rule);
    }
  }

  /** Includes are relative to the working folder, and not to the file that has them. */
  private static List<String> included(
      String include, String folder, MakeVariables variables, ManifestReader reader) {
    var paths = new ArrayList<String>();
    for (String name : variables.expand(include)) {
      String path = PathText.join(folder, name);
      if (name.endsWith(".d") || PathText.name(name).startsWith(".env")) {
        continue; // Prerequisites that a compiler wrote, or settings.
      }
      if (name.contains("%") || name.startsWith("/")) {
        reader.markIncomplete();
      } else if (name.contains("*")) {
        var glob = new Glob("./" + path);
        reader.below(PathText.folder(path.substring(0, Math.max(0, path.indexOf('*'))))).stream()
            .filter(glob::matches)
            .forEach(paths::add);
      } else {
        // An optional file that git lacks may be installed, generated or written by each developer.
        paths.add(path);
      }
    }
    return paths;
  }
}
