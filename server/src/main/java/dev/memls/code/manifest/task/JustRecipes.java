package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The recipes of a justfile, its imports and its modules. */
final class JustRecipes implements Runner {
  static final Runner RUNNER = new JustRecipes();

  private static final List<String> FILES =
      List.of("justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile");
  private static final Options OPTIONS =
      new Options(
          Map.of("-f", Selector.FILE, "--justfile", Selector.FILE),
          Set.of(
              "-d",
              "--working-directory",
              "--shell",
              "--shell-arg",
              "--color",
              "--dotenv-path",
              "--dotenv-filename",
              "-E"),
          Map.of());
  private static final Set<String> RUN_NO_RECIPE =
      Set.of(
          "--set",
          "--evaluate",
          "--completions",
          "--command",
          "-c",
          "--list",
          "-l",
          "-g",
          "--global-justfile");
  private static final int MOST_FILES = 200;

  /**
   * What a justfile defines with all that it includes. A module's recipes are {@code module::x}.
   */
  private static final class Recipes {
    final Map<String, Definition> byName = new LinkedHashMap<>();
    final Set<String> modules = new HashSet<>();
    final Set<String> withoutParameters = new HashSet<>();

    /** Optional modules that git lacks. */
    final Set<String> unread = new HashSet<>();

    int files;
  }

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments = command.arguments(OPTIONS);
    if (Invocation.hasAny(arguments, RUN_NO_RECIPE)) {
      return List.of();
    }
    var uses = new ArrayList<TaskUse>();
    var earlier = new ArrayList<String>();
    var options = new ArrayList<Argument>();
    for (Argument argument : arguments) {
      if (!argument.isOperand() && earlier.isEmpty()) {
        options.add(argument);
      } else if (!argument.isOperand() || argument.value().contains("/")) {
        break;
      } else if (!earlier.isEmpty() || !argument.value().contains("=")) {
        Map<Selector, List<String>> selectors = OPTIONS.selectors(options);
        if (!earlier.isEmpty()) {
          selectors.put(Selector.AFTER, List.copyOf(earlier));
        }
        uses.add(command.use(argument, Kind.RECIPE, selectors));
        earlier.add(argument.value());
      }
    }
    return uses;
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    var recipes = new Recipes();
    Optional<String> next = use.file(folder).or(() -> reader.nearest(folder, FILES));
    while (next.isPresent()) {
      String path = next.get();
      found.addManifest(path);
      String home = PathText.folder(path);
      next =
          read(path, "", recipes, reader) && !home.isEmpty()
              ? reader.nearest(PathText.folder(home), FILES)
              : Optional.empty();
    }
    String module = "";
    for (String word : use.values(Selector.AFTER)) {
      if (recipes.modules.contains(module + word)) {
        module += word + "::";
      } else if (recipes.withoutParameters.contains(module + word)) {
        module = "";
      } else {
        reader.markIncomplete();
        return;
      }
    }
    String entered = module;
    found.addPossible(name -> recipes.unread.stream().anyMatch((entered + name)::startsWith));
    for (Definition recipe : recipes.byName.values()) {
      if (recipe.name().startsWith(module)) {
        found.add(recipe.named(recipe.name().substring(module.length())));
      }
    }
  }

  /** Returns whether the file falls back to the folders above. */
  private static boolean read(String path, String prefix, Recipes recipes, ManifestReader reader) {
    Justfile file = reader.parsed(path, Justfile.class, Justfile::parse).orElse(null);
    if (file == null || ++recipes.files > MOST_FILES) {
      reader.markIncomplete();
      return false;
    }
    for (Definition recipe : file.recipes()) {
      recipes.byName.putIfAbsent(prefix + recipe.name(), recipe.named(prefix + recipe.name()));
      if (!file.withParameters().contains(recipe.name())) {
        recipes.withoutParameters.add(prefix + recipe.name());
      }
    }
    file.aliases()
        .forEach(
            alias ->
                recipes.byName.putIfAbsent(
                    prefix + alias.name(), alias.named(prefix + alias.name())));
    for (Justfile.Include include : file.includes()) {
      String module = prefix + include.module();
      if (!include.module().isEmpty()) {
        recipes.modules.add(module);
        recipes.byName.putIfAbsent(
            module, new Definition(module, path, include.line(), include.path()));
      }
      Optional<String> source = reader.in(PathText.folder(path), candidates(include));
      if (source.isPresent()) {
        read(source.get(), include.module().isEmpty() ? prefix : module + "::", recipes, reader);
      } else if (include.optional() && !include.module().isEmpty()) {
        recipes.unread.add(module + "::");
      } else {
        reader.markIncomplete();
      }
    }
    return file.fallsBack();
  }

  private static List<String> candidates(Justfile.Include include) {
    String folder = include.path().isEmpty() ? include.module() : include.path();
    Stream<String> inFolder =
        Stream.concat(Stream.of("mod.just"), FILES.stream()).map(name -> folder + "/" + name);
    return Stream.concat(Stream.of(include.path().isEmpty() ? folder + ".just" : folder), inFolder)
        .toList();
  }
}
