package dev.memls.code.manifest;

import dev.memls.code.CodeCache;
import dev.memls.code.CurrentCode;
import dev.memls.code.FileTree;
import dev.memls.code.manifest.dependency.Dependencies;
import dev.memls.code.manifest.read.ManifestCache;
import dev.memls.code.manifest.read.ManifestReader;
import dev.memls.project.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the manifests at a project's root say of its name and its stack. */
public record ProjectSummary(String name, List<String> stack) {
  /** A file at the root, what it shows, and the dotted keys at which it may name the project. */
  private record Kind(String file, String technology, List<String> nameKeys) {
    Kind(String file, String technology, String... nameKeys) {
      this(file, technology, List.of(nameKeys));
    }
  }

  private static final List<Kind> KINDS =
      List.of(
          new Kind("tsconfig.json", "TypeScript"),
          new Kind("package.json", "Node.js", "name"),
          new Kind("deno.json", "Deno", "name"),
          new Kind("deno.jsonc", "Deno", "name"),
          new Kind("pyproject.toml", "Python", "project.name", "tool.poetry.name"),
          new Kind("requirements.txt", "Python"),
          new Kind("setup.py", "Python"),
          new Kind("Cargo.toml", "Rust", "package.name"),
          new Kind("go.mod", "Go"),
          new Kind("pom.xml", "Java"),
          new Kind("pom.xml", "Maven", "artifactId"),
          new Kind("build.gradle", "Gradle"),
          new Kind("build.gradle.kts", "Gradle"),
          new Kind("Gemfile", "Ruby"),
          new Kind("composer.json", "PHP", "name"),
          new Kind("mix.exs", "Elixir"),
          new Kind("pubspec.yaml", "Dart", "name"),
          new Kind("Package.swift", "Swift"),
          new Kind("CMakeLists.txt", "CMake"),
          new Kind("Dockerfile", "Docker"));

  /** Where the project's name is in the manifests that are not data files. */
  private static final Map<String, Pattern> NAME_PATTERNS =
      Map.of(
          "go.mod", Pattern.compile("(?m)^module\\s++\\S*?([^/\\s]++)(?:/v\\d++)?\\s*$"),
          "CMakeLists.txt", Pattern.compile("(?im)^project\\(\\s*+([\\w-]++)"));

  private static final List<String> FRAMEWORKS =
      List.of(
          "next",
          "react",
          "vue",
          "svelte",
          "express",
          "prisma",
          "django",
          "flask",
          "fastapi",
          "rails",
          "tokio",
          "axum",
          "spring-boot");

  public static ProjectSummary of(Snapshot snapshot) {
    var files = CurrentCode.of(snapshot, new CodeCache());
    var present = KINDS.stream().filter(kind -> files.text(kind.file).isPresent()).toList();
    var reader =
        new ManifestReader(
            files, new ManifestCache(), () -> present.stream().map(Kind::file).distinct().toList());
    var stack = new LinkedHashSet<String>();
    present.forEach(kind -> stack.add(kind.technology));
    if (files.paths().stream().anyMatch(path -> path.endsWith(".csproj"))) {
      stack.add(".NET");
    }
    Dependencies dependencies = Dependencies.read(reader);
    FRAMEWORKS.stream().filter(name -> !dependencies.named(name).isEmpty()).forEach(stack::add);
    String name =
        present.stream()
            .flatMap(kind -> names(kind, files, reader))
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(String.valueOf(snapshot.root().getFileName()));
    return new ProjectSummary(name, List.copyOf(stack));
  }

  private static Stream<String> names(Kind kind, FileTree files, ManifestReader reader) {
    Pattern pattern = NAME_PATTERNS.get(kind.file);
    return pattern == null
        ? kind.nameKeys.stream()
            .map(keys -> reader.data(kind.file).get(keys.split("\\.", -1)).text())
        : pattern.matcher(files.text(kind.file).orElse("")).results().map(found -> found.group(1));
  }
}
