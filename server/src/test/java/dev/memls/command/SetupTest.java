package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Json;
import dev.memls.platform.UserFolders;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetupTest {
  private static final String SETTINGS = ".claude/settings.json";
  private final Fixture project = Fixture.committed("");

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "cursor", "gemini", "copilot", "opencode", "git"})
  void itIsIdempotentAndRemoveUndoesIt(String host) {
    String config = project.read(".git/config");
    assertThat(project.run("setup", host, "--dry-run").out()).contains("memls");
    assertThat(project.state()).isEmpty();
    assertThat(project.ok("setup", host).get("files")).isNotEmpty();
    assertThat(project.state().values()).noneMatch(text -> text.contains(project.root.toString()));
    assertThat(project.ok("setup", host).get("files")).isEmpty();
    project.ok("setup", "--remove");
    assertThat(project.state()).isEmpty();
    assertThat(project.read(".git/config")).isEqualTo(config);
    assertThat(project.has(".git/hooks/pre-commit")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\n    \"b\": 1,\n    \"a\": {\"c\": []}\n}\n",
        "\uFEFF{\r\n\t// Mine.\r\n\t\"b\": \"é\" // Last.\r\n}",
        "{\"b\": [1, 2,], /* x, */ \"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"say done\"}]},],},}",
        "{\n  \"hooks\": {\n    \"PreToolUse\": [],\n    \"Stop\": [\n      {\"hooks\": []}\n    ]\n  },\n  \"z\": null\n}\n"
      })
  void allElseInAFileStaysByteForByte(String before) {
    project.write(SETTINGS, before).ok("setup", "claude");
    JsonNode hooks = Json.settings(project.read(SETTINGS).replace("\uFEFF", "")).get("hooks");
    assertThat(Stream.of("SessionStart", "PostToolUse", "Stop"))
        .allMatch(event -> hooks.get(event).toString().contains("memls hook claude"));
    project.ok("setup", "claude", "--remove");
    assertThat(project.read(SETTINGS)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      claude ¦ .claude/settings.json ¦ {"a": ¦ not valid JSON
      claude ¦ .claude/settings.json ¦ {"hooks": []} ¦ is not an object
      codex ¦ .codex/config.toml ¦ a = = 1 ¦ not valid TOML
      """)
  void aFileThatItCannotParseIsLeftWithTheReason(
      String host, String path, String text, String reason) {
    Fixture.Run run = project.write(path, text).run("setup", host);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(path + " was left alone", reason);
    assertThat(project.read(path)).isEqualTo(text);
  }

  @Test
  void aLinkOutOfTheProjectIsNotFollowed() {
    Fixture outside = Fixture.plain("").write("rc", "mine\n");
    assertThat(project.link(".gitattributes", outside.root + "/rc").run("setup", "git").err())
        .contains("outside the project");
    assertThat(outside.read("rc")).isEqualTo("mine\n");
  }

  @Test
  void withNoNameItTakesWhatTheProjectUses() {
    assertThat(
            project
                .write("CLAUDE.md", "Rule.\n")
                .write(".cursor/rules/a.mdc", "Rule.\n")
                .ok("setup")
                .get("hosts"))
        .map(JsonNode::asText)
        .containsExactly("claude", "cursor", "git");
    assertThat(project.run("setup", "cladue").err()).contains("Did you mean \"claude\"?");
  }

  @Test
  void aTeammateWithoutMemlsGetsNoError() throws Exception {
    project.ok("setup", "gemini");
    var hook =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                Json.settings(project.read(".gemini/settings.json")).findValue("command").asText())
            .redirectErrorStream(true);
    hook.environment().putAll(Map.of("PATH", "/nowhere", "HOME", project.root.toString()));
    Process run = hook.start();
    assertThat(run.getInputStream()).isEmpty();
    assertThat(run.waitFor()).isZero();
  }

  @Test
  void removeTakesOnlyWhatSetupWrote() {
    String own =
        """
        -- .cursor/mcp.json --
        {"mcpServers": {"memls": {"command": "/opt/memls", "args": ["mcp", "--root", "web"]}}}
        -- .mcp.json --
        {"mcpServers": {"memls": {"command": "memls", "args": ["mcp"]}}}
        -- .gemini/settings.json --
        {"hooks": {"AfterAgent": [{"hooks": [{"command": "cd web && memls hook gemini"}]}]}}
        """;
    Map<String, String> before = project.update(own).state();
    project.ok("setup", "cursor", "git");
    project.replace(".gitattributes", "MEMORY.md merge=memls\n", "notes/*.md merge=memls\n");
    project.ok("setup", "git");
    project.ok("setup", "--remove");
    assertThat(project.read(".gitattributes")).contains("notes/*.md").doesNotContain("AGENTS.md");
    assertThat(project.delete(".gitattributes").state()).isEqualTo(before);
  }

  @Test
  void theSettingsOfVersion1AreBroughtUpToDateAndKeepTheUsersTimeout() {
    project
        .write(
            SETTINGS,
            """
      {"hooks": {"PostToolUse": [{"matcher": "Read|Edit|Write|MultiEdit|NotebookEdit", "hooks": [{"type": "command", "timeout": 30,
        "command": "PATH=\\"$PATH:node_modules/.bin:$HOME/.local/share/memls/bin\\"; memls hook claude 2>/dev/null || true"}]}]}}
      """)
        .ok("setup", "claude");
    JsonNode hooks = Json.settings(project.read(SETTINGS)).get("hooks");
    assertThat(hooks.get("PostToolUse")).hasSize(1);
    assertThat(hooks.at("/PostToolUse/0/matcher").asText()).startsWith("Bash|");
    assertThat(hooks.at("/PostToolUse/0/hooks/0/timeout").asInt()).isEqualTo(30);
    assertThat(hooks.at("/PostToolUse/0/hooks/0/command"))
        .isEqualTo(hooks.at("/Stop/0/hooks/0/command"));
  }

  @Test
  void openCodeGetsItsServerInTheSettingsThatAreThere() {
    project.write("opencode.jsonc", "{\n  // Mine.\n}\n").ok("setup", "opencode");
    assertThat(project.read("opencode.jsonc")).contains("// Mine.", "memls");
    assertThat(project.has("opencode.json")).isFalse();
  }

  @Test
  void aTeammateCanRemoveWhatWasCommitted() {
    project.ok("setup", "claude", "codex", "cursor", "gemini", "copilot", "opencode");
    Fixture clone = project.commit("Set up").cloned();
    clone.ok("setup", "--remove");
    assertThat(clone.state()).isEmpty();
  }

  @Test
  void theNoteOfAnOriginalHoldsNoneOfItsValues() {
    project
        .write(SETTINGS, "{\"hooks\": { }, \"env\": {\"A\": \"Orbanth\"}, \"z\": {}}")
        .ok("setup", "claude");
    assertThat(Fixture.at(UserFolders.data().resolve("setup")).state().values())
        .anyMatch(note -> note.contains("hooks"))
        .noneMatch(note -> note.contains("Orbanth"));
  }

  @Test
  void theHookGoesWhereAConditionalIncludeSendsGit() {
    Fixture home = Fixture.plain("-- work --\n[core]\nhooksPath = tools/hooks\n");
    project.git("config", "includeIf.gitdir:" + project.root + "/.path", home.root + "/work");
    project.ok("setup", "git");
    assertThat(project.read("tools/hooks/pre-commit")).contains("memls check --staged");
    assertThat(project.has(".git/hooks/pre-commit")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "lefthook.yml, 'pre-commit: {}'",
    ".config/lefthook.toml, '[pre-commit]'",
    ".git/hooks/pre-commit, '#!/bin/sh\ncall_lefthook run pre-commit'"
  })
  void aHookThatLefthookWouldWipeIsLeftWithTheCommandToAdd(String path, String text) {
    Fixture.Run run = project.script(path, text).run("setup", "git");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("lefthook", "memls check --staged");
    assertThat(project.read(".git/config")).contains("memls merge");
    project
        .write("lefthook.yml", "pre-commit:\n  jobs:\n    - run: memls check --staged\n")
        .ok("setup", "git");
  }
}
