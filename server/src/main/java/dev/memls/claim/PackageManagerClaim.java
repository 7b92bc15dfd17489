package dev.memls.claim;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The project's packages are installed with a program, whose lock file it has. */
public record PackageManagerClaim(Manager manager) implements Claim {
  /** Those that read the same manifest are rivals. */
  public enum Manager {
    NPM("package.json", "package-lock.json npm-shrinkwrap.json", "ci|install|i"),
    PNPM("package.json", "pnpm-lock.yaml", "install|i"),
    YARN("package.json", "yarn.lock", "install|"),
    BUN("package.json", "bun.lock bun.lockb", "install|i|ci"),
    POETRY("pyproject.toml", "poetry.lock", "install|sync|shell|(?:run|add) .*"),
    PDM("pyproject.toml", "pdm.lock", "install|sync|(?:run|add) .*"),
    PIPENV("pyproject.toml", "Pipfile.lock", "install|sync|shell|run .*"),
    UV("pyproject.toml", "uv.lock", "sync");

    private final String manifest;
    private final String lockFiles;
    private final String installs;

    Manager(String manifest, String lockFiles, String installs) {
      this.manifest = manifest;
      this.lockFiles = lockFiles;
      this.installs = installs;
    }

    private Stream<String> locks(CodeVersion code) {
      return Stream.of(lockFiles.split(" ", -1))
          .flatMap(name -> code.endingIn(name).stream())
          .filter(path -> !CodeFiles.isTest(path));
    }
  }

  /** Empty unless the command works from the project's lock file, as {@code npm ci} does. */
  public static Optional<PackageManagerClaim> of(List<String> words) {
    String operands =
        words.stream().skip(1).filter(word -> !word.startsWith("-")).collect(joining(" "));
    return Stream.of(Manager.values())
        .filter(one -> words.get(0).equals(Words.hyphenated(one)) && operands.matches(one.installs))
        .filter(
            one ->
                !words.contains("-g")
                    && !words.contains("--global")
                    && (words.size() == 1 || !operands.isEmpty()))
        .findFirst()
        .map(PackageManagerClaim::new);
  }

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.COMMAND;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return manager.locks(code).map(CodePlace::whole).toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return manager.locks(code).findAny().isEmpty();
  }

  /** A lock file may just have been given up, so another must have come in its folder. */
  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Set<String> folders = manager.locks(change.before()).map(PathText::folder).collect(toSet());
    return Stream.of(Manager.values())
        .filter(rival -> rival.manifest.equals(manager.manifest))
        .flatMap(
            rival ->
                rival
                    .locks(change.now())
                    .filter(
                        lock ->
                            folders.stream()
                                .anyMatch(
                                    folder -> PathText.isWithin(folder, PathText.folder(lock))))
                    .map(
                        lock ->
                            new Breakage(
                                Status.CHANGED,
                                "The project uses %s now, and has no lock file of %s."
                                    .formatted(Words.hyphenated(rival), Words.hyphenated(manager)),
                                "removed it",
                                Words.hyphenated(rival),
                                CodePlace.whole(lock))))
        .findFirst();
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return Stream.of(manager.lockFiles.split(" ", -1)).anyMatch(steps::contains);
  }
}
