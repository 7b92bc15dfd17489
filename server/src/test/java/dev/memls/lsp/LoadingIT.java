package dev.memls.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.host.agent.ClaudeNotes;
import org.junit.jupiter.api.Test;

class LoadingIT {
  private static final String RULE = ".claude/rules/api.md";
  private static final String AGENT = ".claude/agents/review.md";

  private final Fixture project =
      Fixture.committed(
          """
      -- api/a.ts --
      a
      -- AGENTS.md --
      Use tabs.
      -- .claude/rules/api.md --
      ---
      paths: api/**
      ---
      Log.
      -- .claude/agents/review.md --
      ---
      name: review
      description: Reviews.
      memory: project
      ---
      """);

  @Test
  void aLensSaysWhoLoadsAFileAndWhen() {
    try (var client = new TestClient(project, TestClient.FULL).open(RULE).open("AGENTS.md")) {
      assertThat(client.lenses("AGENTS.md")).contains("loaded by Claude Code, Codex: always");
      assertThat(client.lenses(RULE)).startsWith("loaded by Claude Code: for api/**");
      client.type(RULE, "api/**", "web/**").expect(RULE, "never-loaded|web/**");
      assertThat(client.lenses(RULE)).startsWith("no agent loads this by itself");
      client.type(RULE, "paths", "globs").expect(RULE, "never-loaded|globs");
      assertThat(client.lenses(RULE)).startsWith("loaded by Claude Code: always");
    }
  }

  @Test
  void frontMatterKeysCompleteAndHaveHovers() {
    try (var client = new TestClient(project, TestClient.FULL).open(AGENT)) {
      assertThat(client.hover(AGENT, "desc"))
          .startsWith("`description` · Claude Code subagent, required");
      assertThat(client.at("completion", AGENT, "memory: ").findValuesAsText("label"))
          .containsExactly("user", "project", "local");
      client.type(AGENT, "memory: project", "too");
      assertThat(client.at("completion", AGENT, "too").findValuesAsText("newText"))
          .contains("tools: ")
          .doesNotContain("name: ");
    }
  }

  @Test
  void claudeCodesNotesAreFoundFromALinkedWorkTreeInAMovedFolder() throws Exception {
    Fixture linked = Fixture.plain("").in("linked");
    project.git("worktree", "add", "-q", linked.root.toString());
    String notes =
        "claude/projects/" + ClaudeNotes.projectSlug(project.root.toString()) + "/memory/MEMORY.md";
    Fixture home =
        Fixture.plain("")
            .write("memls/settings.json", "{\"claudeMemory\": true}")
            .write(notes, "- [Gone](gone.md)\n");
    var check =
        new ProcessBuilder(TestClient.LAUNCHER, "check")
            .directory(linked.root.toFile())
            .redirectErrorStream(true);
    check.environment().put("XDG_CONFIG_HOME", home.root.toString());
    check.environment().put("CLAUDE_CONFIG_DIR", home.root.resolve("claude").toString());
    assertThat(check.start().getInputStream())
        .asString(UTF_8)
        .contains(notes + ":1:10: warning dangling-link");
  }
}
