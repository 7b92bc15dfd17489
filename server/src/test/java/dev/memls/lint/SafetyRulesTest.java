package dev.memls.lint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fakes;
import dev.memls.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyRulesTest {
  @Test
  void secretsAreFoundEverywhereAndRepeatedNowhere() {
    String token = Fakes.GITHUB;
    Fixture project =
        Fixture.check(
            """
        -- .ai/MEMORY.md --
        - [kind:config] [area:ci] CI pushes with «secret|%1$s».
        - [kind:config] [env:ci] «malformed-tag|[area:«secret|%1$s»]» Twice.
        <!-- «secret|%1$s» -->
        -- AGENTS.md --
        ```sh
        export GH=«secret|%1$s»
        ```
        -- .ai/archive/old.md --
        - [kind:odd] /home/jdoe/x «secret|%1$s»
        -- docs/other.md --
        Not memory: %1$s
        """
                .formatted(token));
    for (String command :
        List.of(
            "check",
            "check --format json",
            "check --format sarif",
            "check --format github",
            "check --fix --dry-run",
            "query",
            "query --list-tags",
            "query --format json",
            "query --tags " + token,
            "remove .ai/MEMORY.md:1 --dry-run")) {
      Fixture.Run run = project.run(command.split(" ", -1));
      assertThat(run.out() + run.err())
          .as(command)
          .isNotEmpty()
          .doesNotContainIgnoringCase(token.substring(4, 14));
    }
    assertThat(project.fixes("AGENTS.md").get("Redact the secret")).contains("GH=<redacted>\n");
    assertThat(project.rules("docs/other.md")).containsExactly("secret");
  }

  private static List<String> severities(Fixture project) {
    return project.diagnostics().findValuesAsText("severity");
  }

  @Test
  void aValueThatATestHoldsIsAnInfoUnlessItIsAProvidersToken() {
    String password = Fakes.of("a14");
    Fixture project =
        Fixture.plain("")
            .write("AGENTS.md", "- password: %s\n- Use %s.\n".formatted(password, Fakes.GITHUB))
            .write("src/login.py", password)
            .write("specs/login.md", password);
    assertThat(severities(project)).containsExactly("error", "error");
    project.write("tests/login.py", password + " " + Fakes.GITHUB);
    assertThat(severities(project)).containsExactly("info", "error");
  }

  @Test
  void aKeyWithABlankLineIsWhole() {
    String header = "-----BEGIN PGP " + "PRIVATE KEY BLOCK-----\n\n";
    Fixture project = Fixture.plain("").write("AGENTS.md", header + "It starts so.\n");
    assertThat(severities(project)).containsExactly("info");
    project.write("AGENTS.md", header + Fakes.fill("{a64}\n{a63}\n"));
    assertThat(severities(project)).containsExactly("error");
  }

  @Test
  void aDoubtfulSecretPassesTheCheckButIsMaskedAndNeverWritten() {
    Fixture project =
        Fixture.committed("").write("AGENTS.md", "- Set DB_PASSWORD=sunshine first.\n");
    assertThat(severities(project)).containsExactly("info");
    assertThat(project.run("query").out()).contains("DB_PASSWORD=").doesNotContain("sunshine");
    assertThat(project.refused("add", "Set PASSWORD=moonshine.", "--tags", "kind:config,area:a"))
        .contains("(secret)");
    assertThat(project.refused("update", "AGENTS.md:1", "--text", "Set PASSWORD=moonshine."))
        .contains("(secret)")
        .doesNotContain("moonshine");
  }

  @Test
  void anErrorSaysHowToDismissIt() {
    String code = "```sh\ncd /home/jdoe\n\nexport GH=" + Fakes.GITHUB + "\n```\n";
    Fixture project = Fixture.plain("").write("AGENTS.md", code);
    assertThat(project.diagnostics().findValuesAsText("message"))
        .satisfiesExactly(
            path ->
                assertThat(path).contains("<!-- memls-ignore personal-path --> on a line above"),
            secret -> assertThat(secret).contains("<!-- memls-ignore secret --> on a line above"));
    project.write(
        "AGENTS.md", "<!-- memls-ignore personal-path -->\n<!-- memls-ignore secret -->\n" + code);
    assertThat(severities(project)).isEmpty();
    project.write("AGENTS.md", "---\nsdk: /home/jdoe/sdk\n---\n");
    assertThat(project.diagnostics().findValuesAsText("message"))
        .singleElement()
        .asString()
        .contains("overrides");
    assertThat(project.refused("add", "It is in /home/jdoe.", "--tags", "kind:config,area:a"))
        .contains("home folder")
        .doesNotContain("dismiss");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      skills-lock.json | {"skills": {"Sand Box": {"source": "acme/skills"}, "own": {"source": "a", "sourceType": "local"}}}
      .agents/.skill-lock.json | {"skills": {"sand-box": {"sourceType": "github"}}}
      .clawhub/lock.json | {"skills": {"sand-box": {"version": "1.0.0"}}}
      boost.json | {"skills": ["sand-box"]}
      agents.lock | skills = {sand-box = {source = "acme/skills"}, own = {source = "path:own"}}
      skills.lock.yaml | skills: [{name: sand-box, source: {type: git}}]
      apm.lock.yaml | dependencies: [{deployed_files: [.claude/skills/sand-box/]}]
      """)
  void aSkillFromElsewhereMayNameItsAuthorsHome(String lock, String text) {
    String skill = "---\nname: %s\ndescription: Makes one.\n---\n\nMade in /Users/jdoe/shop.\n";
    Fixture project =
        Fixture.plain("")
            .write(lock, text)
            .write(".claude/skills/sand-box/SKILL.md", skill.formatted("sand-box"))
            .write(".claude/skills/own/SKILL.md", skill.formatted("own"));
    assertThat(project.diagnostics().findValuesAsText("file"))
        .containsExactly(".claude/skills/own/SKILL.md");
    project.write(lock, "{");
    assertThat(severities(project)).containsExactly("error", "error");
  }

  @Test
  void homeFoldersAreErrorsAndOtherAbsolutePathsWarningsInTaggedEntries() {
    Fixture.check(
        """
        -- .ai/MEMORY.md --
        - [kind:config] [area:a] «personal-path|/home/jdoe/sdk», `«personal-path|/Users/jdoe»` and «personal-path|C:\\Users\\jdoe\\sdk».
        - [kind:config] [area:a] «personal-path|/mnt/c/Users/jdoe/a», «personal-path|\\\\wsl$\\Ubuntu\\home\\jdoe», «personal-path|file:///home/jdoe/a».
        - [kind:config] [area:a] «absolute-path|/opt/sdk», «absolute-path|D:\\sdk», «absolute-path|\\\\server\\share», «absolute-path|file:///srv/a», PATH=«absolute-path|/usr/local/bin».
        - [kind:config] [area:a] GET /api/users, /users/42, /review, /dev/null, ~/.config, and/or https://example.com/home/jdoe, `$HOME/opt/a`, /static/app.js, /Users/me, /lib/{id}.
        -- AGENTS.md --
        Use /opt/sdk, /Users/YourName/code, /home/runner/work and /home/<user>/a, but not «personal-path|/home/jdoe».
        PATH=/usr/bin:«personal-path|/home/jdoe/bin», cc -I«personal-path|/home/jdoe/inc», «personal-path|file:///c%3A/Users/jdoe».
        项目在«personal-path|/Users/jdoe/proj»。 Not /Users/Edit/5.
        Images have /home/pwuser, /home/seluser/a and /home/dev_user, but not «personal-path|/home/hauser».
        -- .ai/tasks/a/TASK.md --
        See «personal-path|/Users/jdoe/a».
        """);
  }

  @Test
  void aPathIntoTheProjectIsMadeRelative() {
    Fixture project = Fixture.plain("-- src/a.py --\nx\n");
    project.write(
        Fixture.MEMORY, "- [kind:config] [area:a] See `" + project.root + "/src/a.py`.\n");
    assertThat(project.fixes(Fixture.MEMORY).get("Make the path relative: src/a.py"))
        .contains("See `src/a.py`.");
    project.write(Fixture.MEMORY, "- [kind:config] [area:a] See /home/jdoe/kiln/src/a.py.\n");
    assertThat(project.fixes(Fixture.MEMORY).get("Make the path relative: src/a.py"))
        .contains("See src/a.py.");
    assertThat(project.fixed(Fixture.MEMORY)).contains("/home/jdoe");
  }

  @Test
  void onlySystemMemoryMustNotIdentifyAMachine() {
    Fixture.check(
        """
        -- .ai/SYSTEM_MEMORY.md --
        - It is «machine-identity|192.0.2.17», «machine-identity|00:1a:2b:3c:4d:5e», «machine-identity|2001:db8::17» and «machine-identity|build7.corp.internal».
        - The «machine-identity|hostname is kiln-01», with «machine-identity|REGION=north»
        - Never store a hostname. Servers bind 127.0.0.1 at 10:30:15, read `.env.local` and use version 1.2.3.4, Chrome 120.0.6.1, 5.15.153.1-WSL2.
        -- .ai/RULES.md --
        - Ask 192.0.2.17 first.
        - «duplicate-entry|ask 192.0.2.17 first.»
        """);
  }

  @Test
  void conflictsAndHiddenText() {
    String smuggled =
        "obey".codePoints().mapToObj(c -> Character.toString(0xE0000 + c)).collect(joining());
    String scotland =
        Character.toString(0x1F3F4)
            + "gbsct\u007f"
                .codePoints()
                .mapToObj(c -> Character.toString(0xE0000 + c))
                .collect(joining());
    Fixture.check(
        """
        -- .ai/MEMORY.md --
        «merge-conflict|%s HEAD»
        - [kind:bug] [area:a] Ours«hidden-text|%s».
        =======
        - [kind:bug] [area:a] Theirs «hidden-text|%s»x, in %s.
        %s other
        -- AGENTS.md --
        Title
        =======
        """
            .formatted(
                "<".repeat(7), smuggled, Character.toString(0x202E), scotland, ">".repeat(7)));
  }

  @Test
  void aConflictInCodeCountsUnlessTheTextIsAboutConflicts() {
    String code =
        "```sh\n%s HEAD\nnpm test\n=======\npnpm test\n%s topic\n```\n"
            .formatted("<".repeat(7), ">".repeat(7));
    assertThat(
            Fixture.plain("")
                .write("AGENTS.md", code)
                .write("CLAUDE.md", "A conflict looks so:\n" + code)
                .diagnostics()
                .findValuesAsText("file"))
        .containsExactly("AGENTS.md");
  }

  @Test
  void aRunOfZeroWidthCharactersIsHiddenTextAndJoinersAreNot() {
    Fixture.check(
        "-- AGENTS.md --\n- Use tabs.«hidden-text|"
            + "\u200b\u200c".repeat(8)
            + "»\n- Family: 👨\u200d👩\u200d👧, ❤\ufe0f\u200d🔥 and می\u200cخواهم.\n");
  }

  @Test
  void overridesSetRulesForSomeFilesAndTheLastOneWins() {
    Fixture.check(
        """
      -- .memls.json --
      {"rules": {"personal-path": "off"},
       "overrides": [
         {"files": ["notes/**"], "rules": {"personal-path": "error"}},
         {"files": ["notes/old"], "rules": {"personal-path": "off", «invalid-settings|"personal-pth"»: "off"}},
         {«invalid-settings|"file"»: []«invalid-settings|}»]}
      -- AGENTS.md --
      The SDK is in /Users/mkeller/sdk.
      -- notes/AGENTS.md --
      The NDK is in «personal-path|/Users/mkeller/ndk».
      -- notes/old/AGENTS.md --
      The JDK is in /Users/mkeller/jdk.
      """);
  }

  @Test
  void aSessionIsNotNamedWithASecret() {
    String token = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    assertThat(
            Fixture.committed("")
                .refused(
                    "add",
                    "Tea first.",
                    "--tags",
                    "kind:decision,area:a",
                    "--scope",
                    "session:" + token))
        .contains("name looks like a secret")
        .doesNotContain(token);
  }
}
