package dev.memls.code.manifest.dependency;

import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All the packages and toolchains of one version of a project. */
public final class Dependencies {
  private static final List<DependencyFiles> SOURCES =
      List.of(
          new NodeDependencies(),
          new PythonDependencies(),
          new GoDependencies(),
          new RustDependencies(),
          new MavenDependencies(),
          new GradleDependencies(),
          new DotnetDependencies(),
          new RubyDependencies(),
          new PhpDependencies(),
          new ToolchainFiles());

  private final List<Dependency> all;
  private final boolean complete;
  private final Set<String> consulted;
  private final Map<String, List<Dependency>> byKey = new HashMap<>();

  private final Map<String, List<Dependency>> byWord = new HashMap<>();

  private Dependencies(List<Dependency> all, boolean complete, Set<String> consulted) {
    this.all = all;
    this.complete = complete;
    this.consulted = consulted;
    for (Dependency dependency : all) {
      Words.of(dependency.name())
          .forEach(
              word -> byWord.computeIfAbsent(word, unused -> new ArrayList<>()).add(dependency));
      dependency
          .keys()
          .forEach(key -> byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(dependency));
    }
  }

  public static Dependencies read(ManifestReader reader) {
    var all = new ArrayList<Dependency>();
    for (String path : reader.manifests(name -> true)) {
      SOURCES.stream()
          .filter(source -> source.reads(PathText.folder(path), PathText.name(path)))
          .flatMap(source -> source.read(path, reader))
          .filter(dependency -> !dependency.name().isEmpty())
          .forEach(all::add);
    }
    return new Dependencies(List.copyOf(all), reader.isComplete(), reader.consulted());
  }

  /** Whether a file at this path may list dependencies. */
  public static boolean mayBeIn(String path) {
    String folder = PathText.folder(path);
    String fileName = PathText.name(path);
    for (DependencyFiles source : SOURCES) {
      if (source.reads(folder, fileName)) {
        return true;
      }
    }
    return false;
  }

  /** Those of the manifests nearest the root come first. */
  public List<Dependency> all() {
    return all;
  }

  /** Those that prose may mean by these words, such as "Next.js" or "Spring Boot". */
  public List<Dependency> named(String words) {
    return List.copyOf(byKey.getOrDefault(DependencyNames.key(words), List.of()));
  }

  /** Those whose name has this word, which is in lower case. */
  public List<Dependency> withWord(String word) {
    return List.copyOf(byWord.getOrDefault(word, List.of()));
  }

  /** Whether every manifest could be read, so that a dependency that is not listed is absent. */
  public boolean isComplete() {
    return complete;
  }

  public Set<String> consulted() {
    return consulted;
  }
}
