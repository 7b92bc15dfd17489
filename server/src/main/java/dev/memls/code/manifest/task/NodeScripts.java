package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Data;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.code.manifest.task.Invocation.Argument;
import dev.memls.code.manifest.task.Invocation.Options;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts and workspace packages that npm, pnpm, yarn and bun run. */
final class NodeScripts implements Runner {
  static final Runner RUNNER = new NodeScripts();

  private static final List<String> FILES = List.of("package.json");
  private static final Set<String> OTHER_VALUED =
      Set.of(
          "--loglevel",
          "--reporter",
          "--workspace-concurrency",
          "--env-file",
          "--script-shell",
          "--preload",
          "--registry");
  private static final Options NPM =
      new Options(
          Map.of(
              "--prefix",
              Selector.FOLDER,
              "-C",
              Selector.FOLDER,
              "-w",
              Selector.PACKAGE,
              "--workspace",
              Selector.PACKAGE),
          OTHER_VALUED,
          Map.of(
              "--workspaces",
              Selector.ALL_PACKAGES,
              "--ws",
              Selector.ALL_PACKAGES,
              "-ws",
              Selector.ALL_PACKAGES));
  private static final Options PNPM =
      new Options(
          Map.of(
              "--dir",
              Selector.FOLDER,
              "-C",
              Selector.FOLDER,
              "--prefix",
              Selector.FOLDER,
              "--filter",
              Selector.PACKAGE,
              "-F",
              Selector.PACKAGE),
          OTHER_VALUED,
          Map.of(
              "-r",
              Selector.ALL_PACKAGES,
              "--recursive",
              Selector.ALL_PACKAGES,
              "--parallel",
              Selector.ALL_PACKAGES,
              "-w",
              Selector.WORKSPACE_ROOT,
              "--workspace-root",
              Selector.WORKSPACE_ROOT));
  private static final Options YARN =
      new Options(
          Map.of("--cwd", Selector.FOLDER),
          OTHER_VALUED,
          Map.of("-T", Selector.WORKSPACE_ROOT, "--top-level", Selector.WORKSPACE_ROOT));
  private static final Options BUN =
      new Options(
          Map.of("--cwd", Selector.FOLDER, "--filter", Selector.PACKAGE, "-F", Selector.PACKAGE),
          OTHER_VALUED,
          Map.of("--workspaces", Selector.ALL_PACKAGES));

  private static final Set<String> RUN = Set.of("run", "run-script");
  private static final Set<String> NPM_SHORTHANDS = Set.of("test", "start", "stop");
  private static final Pattern BUILT_IN =
      Pattern.compile(
          "add|audit|create|exec|help|i|info|init|install|link|outdated|patch|publish|remove|rm|unlink|update|upgrade|why");
  private static final Map<Tool, Pattern> ALSO_BUILT_IN =
      Map.of(
          Tool.PNPM,
              Pattern.compile(
                  "approve-builds|bin|cache|ci|config|dedupe|deploy|dlx|doctor|env|fetch|import|licenses|list|ln|login|logout|ls|pack|patch-commit|patch-remove|prune|rb|rebuild|recursive|root|self-update|server|setup|store|t|un|uninstall|up|version|view|whoami"),
          Tool.YARN,
              Pattern.compile(
                  "autoclean|bin|cache|check|config|constraints|dedupe|dlx|explain|global|import|licenses|list|login|logout|node|npm|owner|pack|patch-commit|plugin|policies|rebuild|search|set|stage|tag|team|unplug|up|upgrade-interactive|version|versions|workspace|workspaces"),
          Tool.BUN, Pattern.compile("a|build|c|ci|pm|repl|test|x"));
  private static final Pattern SOURCE_FILE = Pattern.compile(".*/.*|.*\\.(?:[cm]?[jt]sx?|sh|html)");

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    Tool tool = command.tool();
    Options options = options(tool);
    List<Argument> arguments = command.arguments(options);
    List<Argument> operands = Invocation.operands(arguments);
    var packages = new ArrayList<Argument>();
    if (tool == Tool.YARN && operands.size() > 1 && operands.get(0).value().equals("workspace")) {
      packages.add(operands.get(1));
      operands = operands.subList(2, operands.size());
    }
    if (operands.isEmpty()) {
      return List.of();
    }
    boolean saysRun = RUN.contains(operands.get(0).value());
    Argument script = operands.get(saysRun && operands.size() > 1 ? 1 : 0);
    boolean isScript =
        (saysRun ? operands.size() > 1 : isShorthand(tool, script.value()))
            && !(tool == Tool.BUN && SOURCE_FILE.matcher(script.value()).matches())
            && !Invocation.hasAny(arguments, Set.of("--if-present"));
    // Only npm reads its own options after the script's name; the others pass them on.
    List<Argument> own =
        tool == Tool.NPM ? arguments : arguments.subList(0, arguments.indexOf(script));
    own.stream()
        .filter(argument -> options.valued().get(argument.option()) == Selector.PACKAGE)
        .forEach(packages::add);

    Map<Selector, List<String>> selectors = options.selectors(own);
    selectors.remove(Selector.PACKAGE);
    var uses = new ArrayList<TaskUse>();
    packages.stream()
        .filter(name -> NodeWorkspace.isName(name.value()))
        .forEach(name -> uses.add(command.use(name, Kind.PACKAGE, selectors)));
    if (!packages.isEmpty()) {
      selectors.put(Selector.PACKAGE, packages.stream().map(Argument::value).toList());
    }
    if (tool != Tool.NPM && !(tool == Tool.PNPM && saysRun)) {
      selectors.put(Selector.OR_PROGRAM, List.of());
    }
    if (isScript) {
      uses.add(command.use(script, Kind.SCRIPT, selectors));
    }
    return uses;
  }

  private static Options options(Tool tool) {
    return switch (tool) {
      case PNPM -> PNPM;
      case YARN -> YARN;
      case BUN -> BUN;
      default -> NPM;
    };
  }

  private static boolean isShorthand(Tool tool, String word) {
    Pattern builtIn = ALSO_BUILT_IN.get(tool);
    return builtIn == null
        ? NPM_SHORTHANDS.contains(word)
        : !BUILT_IN.matcher(word).matches() && !builtIn.matcher(word).matches();
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    boolean spansWorkspace =
        use.kind() == Kind.PACKAGE || use.has(Selector.PACKAGE) || use.has(Selector.ALL_PACKAGES);
    if (spansWorkspace && !found.entersWorkspace(NodeWorkspace.rootOf(folder, reader))) {
      return;
    } else if (use.kind() == Kind.PACKAGE) {
      NodeWorkspace.around(folder, reader).addPackages(found);
      return;
    }
    for (String path : manifests(use, folder, reader)) {
      found.addTable(path, reader.data(path).get("scripts"));
      if (reader.has(PathText.join(PathText.folder(path), "server.js"))) {
        found.addPossible("start"::equals); // The default script runs server.js.
      }
      if (use.has(Selector.OR_PROGRAM)) {
        ManifestReader.upFrom(PathText.folder(path))
            .forEach(
                above -> addPrograms(reader.data(PathText.join(above, "package.json")), found));
      }
    }
    if (use.tool() == Tool.BUN) {
      // bun also runs a source file that is named without its extension.
      Set<String> here = reader.below(folder);
      found.addPossible(
          name ->
              Stream.of(".ts", ".tsx", ".js", ".jsx", ".mjs", ".mts", ".cjs", ".cts")
                  .flatMap(ending -> Stream.of(ending, "/index" + ending))
                  .anyMatch(ending -> here.contains(PathText.join(folder, name + ending))));
    }
    if (use.tool() == Tool.YARN
        && reader.nearest(folder, List.of(".yarnrc.yml")).isPresent()
        && found.entersWorkspace(NodeWorkspace.rootOf(folder, reader))) {
      // Since Yarn 2, a script with a colon in its name can be run from any package.
      for (String path : NodeWorkspace.around(folder, reader).members()) {
        Data scripts = reader.data(path).get("scripts");
        found.addPossible(name -> name.contains(":") && scripts.get(name).exists());
      }
    }
  }

  private static List<String> manifests(TaskUse use, String folder, ManifestReader reader) {
    if (use.has(Selector.PACKAGE)) {
      return NodeWorkspace.around(folder, reader).select(use.values(Selector.PACKAGE), folder);
    } else if (use.has(Selector.ALL_PACKAGES)) {
      // A setting, such as includeWorkspaceRoot, may add the root.
      return NodeWorkspace.around(folder, reader).withRoot();
    }
    String start = use.has(Selector.WORKSPACE_ROOT) ? NodeWorkspace.rootOf(folder, reader) : folder;
    return reader.nearest(start, FILES).stream().toList();
  }

  /** Programs are not listed in the project, but most are named after a part of their package. */
  private static void addPrograms(Data manifest, Definitions found) {
    found.addPossible(
        name ->
            Stream.of("dependencies", "devDependencies", "optionalDependencies", "bin")
                .flatMap(table -> manifest.get(table).children().stream())
                .map(Data::name)
                .anyMatch(dependency -> isProgramOf(dependency, name)));
  }

  private static boolean isProgramOf(String dependency, String program) {
    if (dependency.equals("typescript")) {
      return program.equals("tsc");
    }
    // Drops what packages add to the program's name, as in @changesets/cli and @biomejs/biome.
    return Stream.of(dependency.split("[@/]", -1))
        .filter(part -> !part.equals("test"))
        .anyMatch(
            part ->
                Stream.of("", "s", "js", "-cli").anyMatch(ending -> part.equals(program + ending)));
  }
}
