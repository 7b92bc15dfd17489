package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Data;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.project.Discovery;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The packages of a Node workspace.
 *
 * @param members the package.json of each; the root's only if there are no others
 */
record NodeWorkspace(String root, List<String> members, ManifestReader reader) {
  private static final String MANIFEST = "package.json";

  /** Where no workspace is declared, pnpm takes every package below the folder. */
  static NodeWorkspace around(String folder, ManifestReader reader) {
    String root = rootOf(folder, reader);
    Data patterns = patterns(root, reader);
    return of(root, patterns.exists() ? patterns.texts() : List.of("**"), reader);
  }

  static String rootOf(String folder, ManifestReader reader) {
    return ManifestReader.upFrom(folder).stream()
        .filter(above -> patterns(above, reader).exists())
        .findFirst()
        .orElse(folder);
  }

  private static Data patterns(String folder, ManifestReader reader) {
    Data declared = reader.data(PathText.join(folder, MANIFEST)).get("workspaces");
    return reader
        .data(PathText.join(folder, "pnpm-workspace.yaml"))
        .get("packages")
        .or(declared.get("packages"))
        .or(declared);
  }

  private static NodeWorkspace of(String root, List<String> patterns, ManifestReader reader) {
    List<String> members =
        Stream.concat(reader.manifests(MANIFEST::equals).stream(), vendored(root, patterns, reader))
            .distinct()
            .filter(path -> patterns.stream().anyMatch(pattern -> matches(root, pattern, path)))
            .filter(
                path ->
                    patterns.stream()
                        .noneMatch(
                            pattern ->
                                pattern.startsWith("!")
                                    && matches(root, pattern.substring(1), path)))
            .toList();
    return new NodeWorkspace(
        root,
        members.isEmpty() ? reader.in(root, List.of(MANIFEST)).stream().toList() : members,
        reader);
  }

  /** A member that a pattern puts in a folder such as vendor/ is the project's own all the same. */
  private static Stream<String> vendored(
      String root, List<String> patterns, ManifestReader reader) {
    return patterns.stream()
        .map(pattern -> PathText.join(root, pattern.replaceFirst("[^/]*[*?\\[{].*", "")))
        .filter(start -> Discovery.isVendored(start + "/" + MANIFEST))
        .flatMap(start -> reader.below(start).stream())
        .filter(path -> PathText.name(path).equals(MANIFEST) && !path.contains("node_modules/"));
  }

  private static boolean matches(String folder, String pattern, String manifest) {
    return new Glob("./" + PathText.join(folder, pattern + "/" + MANIFEST)).matches(manifest);
  }

  /** Whether a filter is one package's name, and not a path or a pattern. */
  static boolean isName(String filter) {
    return filter.startsWith("@") || !(filter.startsWith(".") || filter.contains("/"));
  }

  void addPackages(Definitions found) {
    for (String path : withRoot()) {
      Data name = reader.data(path).get("name");
      var definition =
          new Definition(name.text(), path, Math.max(1, name.line()), PathText.folder(path));
      found.addManifest(path);
      if (name.exists()) {
        found.add(definition);
      }
      spellings(path).forEach(spelling -> found.addSpelling(spelling, definition));
    }
  }

  /** The manifests that the filters pick. One that picks none leaves the answer open. */
  List<String> select(List<String> filters, String folder) {
    var selected = new LinkedHashSet<String>();
    for (String filter : filters) {
      List<String> picked =
          withRoot().stream().filter(path -> picks(filter, folder, path)).toList();
      if (picked.isEmpty()) {
        reader.markIncomplete();
      }
      selected.addAll(picked);
    }
    return List.copyOf(selected);
  }

  private boolean picks(String filter, String folder, String path) {
    if (!isName(filter)) {
      return matches(folder, filter + "/**", path) || matches(root, filter, path);
    }
    // As one step, so that a star also matches the slash of a scoped name.
    var glob = new Glob(filter.replace('/', ':'));
    return spellings(path).anyMatch(name -> glob.matches(name.replace('/', ':')));
  }

  /**
   * pnpm takes a name without its scope, and npm takes the package's folder or the one above it.
   */
  private Stream<String> spellings(String path) {
    String name = reader.data(path).get("name").text();
    String folder = PathText.relative(root, PathText.folder(path));
    return Stream.of(name, PathText.name(name), folder, PathText.folder(folder))
        .filter(word -> !word.isEmpty());
  }

  List<String> withRoot() {
    return Stream.concat(members.stream(), reader.in(root, List.of(MANIFEST)).stream()).toList();
  }
}
