package dev.memls.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitConfigTest {
  private final Fixture project = Fixture.plain("").in("Work/shop").write("README.md", "");

  @ParameterizedTest
  @CsvSource({
    "gitdir:ROOT/, true",
    "gitdir:ROOT/.git, true",
    "gitdir:ROOT, false",
    "gitdir:Work/, true",
    "gitdir:work/, false",
    "gitdir/i:work/, true",
    "gitdir:W*/shop/.git, true",
    "gitdir:W*/.git, false",
    "gitdir:/elsewhere/, false",
    "onbranch:topic/, true",
    "onbranch:topic/a, true",
    "onbranch:topic, false",
    "onbranch:a, false",
    "hasconfig:remote.*.url:https://example.com/**, true",
    "hasconfig:remote.*.url:https://example.com/*, false",
    "hasconfig:remote.*.url:git@example.com:acme/**, true",
    "unknown:x, false"
  })
  void aConditionalIncludeHoldsWhenItDoesForGit(String condition, boolean holds) {
    project.git("init", "-q", "-b", "topic/a");
    project.git("remote", "add", "web", "https://example.com/acme/shop");
    project.git("remote", "add", "ssh", "git@example.com:acme/shop");
    project
        .write(".git/more/first", "[include]\npath = second\n[a]\nlast = included\n")
        .write(".git/more/second", "[a]\nvalue = included\n")
        .append(
            ".git/config",
            "[a]\nvalue = own\n[includeIf \"%s\"]\n\tpath = more/first\n[a]\nlast = own\n"
                .formatted(condition.replace("ROOT", project.root.toString())));
    var config = GitConfig.of(new RepoCache(project.root).current(project.root));
    assertThat(config.getString("a", null, "value"))
        .isEqualTo(project.git("config", "a.value").strip())
        .isEqualTo(holds ? "included" : "own");
    assertThat(config.getString("a", null, "last")).isEqualTo("own");
  }

  @Test
  void aFileThatIsIgnoredThroughOneIsNeverShown() {
    project.git("init", "-q");
    project
        .write(".git/ignore", "private.txt\n")
        .write(".git/work", "[core]\nexcludesFile = " + project.root + "/.git/ignore\n")
        .git("config", "includeIf.gitdir:shop/.path", "work");
    for (String file : new String[] {"private.txt", "public.txt"}) {
      project.write(file, "client: Orbanth\nrate: 410\n");
      project.ok(
          "add",
          "A rate is in " + file.charAt(1),
          "--tags=kind:config,area:a",
          "--evidence=" + file + ":1-2");
      project.replace(file, "410", "520");
      assertThat(project.run("review").out().contains("Orbanth"))
          .isEqualTo(file.equals("public.txt"));
    }
  }
}
