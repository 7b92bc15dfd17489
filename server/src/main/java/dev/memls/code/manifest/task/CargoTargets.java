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

/** Cargo's packages, their targets and features, and its aliases. */
final class CargoTargets implements Runner {
  static final Runner RUNNER = new CargoTargets();

  private static final List<String> FILES = List.of("Cargo.toml");
  private static final Map<String, Kind> NAMING =
      Map.of(
          "--bin",
          Kind.BINARY,
          "--example",
          Kind.EXAMPLE,
          "--test",
          Kind.TEST,
          "--bench",
          Kind.BENCHMARK,
          "--features",
          Kind.FEATURE,
          "-F",
          Kind.FEATURE,
          "-p",
          Kind.PACKAGE,
          "--package",
          Kind.PACKAGE);
  private static final Options OPTIONS =
      new Options(
          Map.of(
              "-C",
              Selector.FOLDER,
              "--path",
              Selector.FOLDER,
              "--manifest-path",
              Selector.FILE,
              "-p",
              Selector.PACKAGE,
              "--package",
              Selector.PACKAGE),
          Set.of(
              "--bin",
              "--example",
              "--test",
              "--bench",
              "--features",
              "-F",
              "-Z",
              "--config",
              "--color"),
          Map.of("--workspace", Selector.ALL_PACKAGES, "--all", Selector.ALL_PACKAGES));
  private static final Pattern BUILDS =
      Pattern.compile(
          "b|bench|build|c|check|clippy|d|doc|fix|fmt|insta|llvm-cov|miri|nextest|package|publish|r|run|rustc|rustdoc|t|test");
  private static final Pattern OTHER_BUILT_IN =
      Pattern.compile(
          "add|clean|config|fetch|generate-lockfile|help|info|init|install|locate-project|login|logout|metadata|new|owner|pkgid|remove|report|rm|search|tree|uninstall|update|vendor|version|yank");
  private static final Pattern FEATURE = Pattern.compile("[^\\s,]++");

  @Override
  public List<String> manifestNames() {
    return FILES;
  }

  @Override
  public List<TaskUse> uses(Invocation command) {
    List<Argument> arguments = command.arguments(OPTIONS);
    Argument action =
        Invocation.operands(arguments).stream()
            .filter(operand -> !operand.value().startsWith("+"))
            .findFirst()
            .orElse(null);
    if (action == null) {
      return List.of();
    }
    boolean installsThis =
        action.value().equals("install") && Invocation.hasAny(arguments, Set.of("--path"));
    if (!installsThis && !BUILDS.matcher(action.value()).matches()) {
      return OTHER_BUILT_IN.matcher(action.value()).matches()
          ? List.of()
          : List.of(command.use(action, Kind.ALIAS, Map.of()));
    }
    var uses = new ArrayList<TaskUse>();
    for (Argument argument : arguments) {
      Kind kind = NAMING.get(argument.option());
      if (kind != null) {
        // With a slash it is a dependency's feature, and with an at sign a dependency's version.
        argument
            .parts(FEATURE)
            .filter(name -> !name.value().contains("/") && !name.value().contains("@"))
            .forEach(name -> uses.add(command.use(name, kind, OPTIONS.selectors(arguments))));
      }
    }
    return uses;
  }

  @Override
  public void collect(TaskUse use, String folder, ManifestReader reader, Definitions found) {
    if (use.kind() == Kind.ALIAS) {
      ManifestReader.upFrom(folder).stream()
          .flatMap(
              above -> reader.in(above, List.of(".cargo/config", ".cargo/config.toml")).stream())
          .forEach(
              path -> {
                found.addTable(path, reader.data(path).get("alias"));
                if (reader.data(path).get("include").exists()) {
                  reader.markIncomplete();
                }
              });
      return;
    }
    for (String path : manifests(use, folder, reader, found)) {
      found.addManifest(path);
      new Crate(path, reader).add(use.kind(), found);
    }
  }

  private static List<String> manifests(
      TaskUse use, String folder, ManifestReader reader, Definitions found) {
    String nearest = use.file(folder).or(() -> reader.nearest(folder, FILES)).orElse(null);
    if (nearest == null) {
      return List.of();
    } else if (!reader.has(nearest)) {
      reader.markIncomplete();
    }
    if (!use.has(Selector.PACKAGE)
        && !use.has(Selector.ALL_PACKAGES)
        && !reader.data(nearest).get("workspace").exists()) {
      return List.of(nearest);
    }
    String root = workspaceRoot(PathText.folder(nearest), reader);
    if (!found.entersWorkspace(root)) {
      return List.of();
    }
    List<String> members = members(nearest, root, reader);
    if (use.kind() == Kind.PACKAGE || !use.has(Selector.PACKAGE)) {
      return members;
    }
    List<String> selected =
        members.stream()
            .filter(
                path ->
                    use.values(Selector.PACKAGE)
                        .contains(reader.data(path).get("package", "name").text()))
            .toList();
    if (selected.size() < use.values(Selector.PACKAGE).size()) {
      reader.markIncomplete();
    }
    return selected;
  }

  private static String workspaceRoot(String folder, ManifestReader reader) {
    return ManifestReader.upFrom(folder).stream()
        .filter(above -> reader.data(PathText.join(above, "Cargo.toml")).get("workspace").exists())
        .findFirst()
        .orElse(folder);
  }

  /** A path dependency is a member without being listed, so all count that are not excluded. */
  private static List<String> members(String manifest, String root, ManifestReader reader) {
    Data workspace = reader.data(PathText.join(root, "Cargo.toml")).get("workspace");
    List<String> excluded = workspace.get("exclude").texts();
    Stream<String> listed =
        workspace.get("members").texts().stream()
            .map(member -> PathText.join(root, member + "/Cargo.toml"))
            .filter(reader::has);
    Stream<String> below =
        reader.manifests(FILES::contains).stream()
            .filter(
                path ->
                    PathText.isWithin(path, root)
                        && excluded.stream()
                            .noneMatch(
                                folder -> PathText.isWithin(path, PathText.join(root, folder))));
    return Stream.concat(Stream.of(manifest), Stream.concat(below, listed)).distinct().toList();
  }
}
