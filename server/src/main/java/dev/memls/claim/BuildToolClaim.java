package dev.memls.claim;

import static java.util.stream.Collectors.toMap;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The project has the file without which a tool has nothing to do. */
public record BuildToolClaim(String tool, List<String> files) implements Claim {
  /** By how a command starts. */
  private static final Map<String, String> FILES =
      Map.of(
          "swift (?:build|test|run)", "Package.swift",
          "cargo (?:build|test|run|check|clippy)", "Cargo.toml",
          "go (?:build|test|vet|mod)", "go.mod",
          "mvn (?!archetype)", "pom.xml",
          "gradle (?!init)", "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
          "cmake ", "CMakeLists.txt",
          "bundle (?:install|exec)", "Gemfile gems.rb",
          "pre-commit (?:run|install)", ".pre-commit-config.yaml .pre-commit-config.yml");

  private static final Map<Pattern, String> BY_START =
      FILES.entrySet().stream()
          .collect(toMap(tool -> Pattern.compile(tool.getKey()), Map.Entry::getValue));

  public static Optional<BuildToolClaim> of(List<String> words) {
    String command = String.join(" ", words);
    return BY_START.entrySet().stream()
        .filter(tool -> tool.getKey().matcher(command).lookingAt())
        .findFirst()
        .map(tool -> new BuildToolClaim(words.get(0), List.of(tool.getValue().split(" ", -1))));
  }

  @Override
  public Kind kind() {
    return Kind.COMMAND;
  }

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return files.stream()
        .flatMap(name -> code.endingIn(name).stream())
        .map(CodePlace::whole)
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return proof(code).isEmpty() && files.stream().noneMatch(code::mayHide);
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String file = PathText.name(proof(change.before()).get(0).path());
    return Optional.of(
        Breakage.removed("`%s` needs a %s, and the project has none now.".formatted(tool, file)));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return files.stream().anyMatch(steps::contains);
  }
}
