package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real commits and merges, in which git runs what {@code setup git} wrote. */
class GitSetupIT {
  private static final String FILE = "AGENTS.md";
  private static final String SECRET = "- Log in with `mysql -u app -pQv7plumKettle`.\n";
  private static final String SHIM = ".local/share/memls/bin/memls";
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  private final Fixture project = Fixture.committed("-- AGENTS.md --\n- Use tabs.\n");
  private final Fixture home = Fixture.plain("");

  /** Installs memls in a folder of the home, as an extension is, and runs it from there. */
  private void memls(String folder, String... args) {
    home.script(
        folder + "/memls",
        "#!/bin/sh\nMEMLS_LAUNCHER='%1$s/%2$s/memls' MEMLS_LIB='%3$s/server/target/lib' exec '%3$s/server/src/main/dist/bin/memls' \"$@\"\n"
            .formatted(home.root, folder, CHECKOUT));
    project.environment.put("HOME", home.root.toString());
    var command =
        new ProcessBuilder(
                Stream.concat(Stream.of(home.root + "/" + folder + "/memls"), Stream.of(args))
                    .toList())
            .directory(project.root.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    command.environment().putAll(project.environment);
    assertThat(Fixture.io(() -> command.start().waitFor())).isZero();
  }

  private void setUpGit() {
    memls("v1", "setup", "git");
  }

  private boolean commits(String path, String text) {
    project.write(path, text).git("add", "-A");
    return project.tryGit("commit", "-m", "Step").status() == 0;
  }

  private String merged(String base, String ours, String theirs) {
    project.git("config", "core.hooksPath", "/dev/null");
    project.branches(FILE, base, ours, theirs).tryGit("merge", "--no-edit", "theirs");
    return project.read(FILE);
  }

  @Test
  void aMemlsThatIsGoneBlocksNoCommitAndTheNextOneMendsTheLauncher() {
    setUpGit();
    assertThat(commits(FILE, SECRET)).isFalse();
    home.delete("v1");
    assertThat(commits(FILE, SECRET)).isTrue();
    memls("v2", "--version");
    assertThat(home.read(SHIM)).contains("/v2/");
    assertThat(commits(FILE, SECRET.replace("app", "web"))).isFalse();
    memls("v3", "--version");
    assertThat(home.read(SHIM)).contains("/v2/");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gone", "no Java", "a Java that fails"})
  void aMemlsThatCannotStartLeavesCommitsAndMergesToGit(String fault) {
    setUpGit();
    switch (fault) {
      case "gone" -> home.delete("v1");
      case "no Java" -> {
        Stream.of("git", "sh").forEach(program -> home.link("bare/" + program, onPath(program)));
        project.environment.putAll(Map.of("PATH", home.root + "/bare", "JAVA_HOME", ""));
      }
      default -> project.environment.put("MEMLS_JAVA_OPTS", "-XX:+NoSuchFlag");
    }
    assertThat(commits(FILE, SECRET)).isTrue();
    assertThat(merged("# A\n\n- a\n", "# B\n\n- a\n- b\n", "# A\n\n- a\n- c\n"))
        .matches("# B\n\n- a\n<{7} .*\n- b\n=======\n- c\n>{7} .*\n");
  }

  private static String onPath(String program) {
    return Stream.of(System.getenv("PATH").split(":", -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow()
        .toString();
  }

  @Test
  void aSafeConflictIsResolvedAndAnotherKeepsTheUsersMarkers() {
    setUpGit();
    project
        .append(".gitattributes", "*.md conflict-marker-size=10\n")
        .git("config", "merge.conflictStyle", "diff3");
    String text = "- At `localhost:%s`.\n\n# B\n\n- a\n%s";
    assertThat(
            merged(
                text.formatted(3000, ""),
                text.formatted(4000, "- b\n"),
                text.formatted(5173, "- c\n")))
        .matches(
            "<{10} .*\n.*4000.*\n\\|{10} .*\n.*3000.*\n={10}\n.*5173.*\n>{10} .*\n\n# B\n\n- a\n- b\n- c\n");
  }

  @Test
  void aRebaseKeepsItsCommit() {
    setUpGit();
    project.git("config", "core.hooksPath", "/dev/null");
    project.branches(FILE, "- a\n", "- a\n- b\n", "- a\n- c\n").git("rebase", "theirs");
    assertThat(project.read(FILE)).isEqualTo("- a\n- c\n- b\n");
    assertThat(project.git("log", "-2", "--format=%s")).isEqualTo("Ours\nTheirs\n");
  }

  @Test
  void aCrissCrossKeepsAFactThatBothSidesHave() {
    setUpGit();
    String text = "# Notes\n\n- Deploys go out on %s.\n- Tests need a database.\n";
    merged(text.formatted("Monday"), text.formatted("Friday"), text.formatted("Tuesday"));
    project
        .write(FILE, text.formatted("Friday"))
        .commit("Keep ours")
        .git("checkout", "-q", "theirs");
    project.tryGit("merge", "main~1");
    project.write(FILE, text.formatted("Tuesday")).commit("Keep theirs").tryGit("merge", "main");
    assertThat(project.read(FILE)).contains("<<<<<<<", "Friday", "Tuesday");
  }

  @Test
  void eachProjectOfARepositoryKeepsItsCheck() {
    project.write("a/.memls.json", "{}").write("it's b/.memls.json", "{}").commit("Projects");
    memls("v1", "setup", "git", "--root", "a");
    memls("v1", "setup", "git", "--root", "it's b");
    assertThat(commits("a/" + FILE, SECRET)).isFalse();
    memls("v1", "setup", "git", "--root", "a", "--remove");
    assertThat(commits("a/" + FILE, SECRET)).isTrue();
    assertThat(commits("it's b/" + FILE, SECRET)).isFalse();
    assertThat(project.read(".git/config")).contains("memls merge");
    project.delete("it's b");
    assertThat(commits(FILE, "- On a branch without that project.\n")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#!/bin/sh\nset -e\nexec touch ran\n", "#!/usr/bin/env perl\nopen(F, '>ran');\n"})
  void aHookThatIsThereKeepsRunning(String script) {
    project.script(".git/hooks/pre-commit", script);
    setUpGit();
    assertThat(commits(FILE, SECRET)).isFalse();
    assertThat(commits(FILE, "- Use spaces.\n")).isTrue();
    assertThat(project.has("ran")).isTrue();
  }

  @Test
  void aLinkedHookKeepsItsScriptAndItsName() {
    String script = "#!/bin/sh\ntouch \"ran-$(basename \"$0\")\"\n";
    project
        .script("scripts/hook", script)
        .commit("Script")
        .link(".git/hooks/pre-commit", "../../scripts/hook");
    setUpGit();
    assertThat(project.read("scripts/hook")).isEqualTo(script);
    assertThat(commits(FILE, SECRET)).isFalse();
    assertThat(commits(FILE, "- Use spaces.\n")).isTrue();
    assertThat(project.has("ran-pre-commit")).isTrue();
  }

  @Test
  void aHookThatWasSwitchedOffStaysOff() {
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n");
    setUpGit();
    assertThat(commits(FILE, SECRET)).isFalse();
    assertThat(commits(FILE, "- Use spaces.\n")).isTrue();
  }
}
