package dev.memls.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadsTest {
  private static final String SKILL = "---\nname: ship\ndescription: Ships it.\n---\n";

  private final Fixture project =
      Fixture.committed(
          """
      -- AGENTS.md --
      Use tabs.
      -- CLAUDE.md --
      @docs/style.md
      -- docs/style.md --
      Be brief.
      -- api/AGENTS.md --
      Validate.
      -- api/CLAUDE.md --
      Validate well.
      -- api/a.ts --
      a
      -- .claude/rules/all.md --
      Be kind.
      -- .claude/rules/api.md --
      ---
      paths: api/**
      ---
      Log.
      -- .claude/commands/ship.md --
      Ship.
      """);

  private static List<String> loaded(Fixture project, String... args) {
    return project
        .ok(Stream.concat(Stream.of("loads"), Stream.of(args)).toArray(String[]::new))
        .at("/hosts/0/files")
        .valueStream()
        .map(file -> file.get("file").asText() + " " + file.get("when").asText())
        .toList();
  }

  @Test
  void listsTheFilesInOrderForAPlace() {
    assertThat(loaded(project, "claude"))
        .containsExactly(
            "CLAUDE.md always",
            "docs/style.md always",
            ".claude/rules/all.md always",
            ".claude/rules/api.md glob",
            ".claude/commands/ship.md manual");
    assertThat(loaded(project, "claude", "api/a.ts"))
        .contains(".claude/rules/api.md path", "api/CLAUDE.md path");
    assertThat(loaded(project, "claude", "docs/style.md")).noneMatch(line -> line.contains("api"));
    assertThat(loaded(project.in("api"), "codex"))
        .containsExactly("AGENTS.md always", "api/AGENTS.md path");
    assertThat(project.run("loads", "claude").out())
        .contains(
            "Claude Code starts with 3 files",
            "through CLAUDE.md",
            "never AGENTS.md: Claude Code reads CLAUDE.md instead.");
  }

  @Test
  void withoutAnAgentItListsThoseInUse() {
    assertThat(project.ok("loads", "api").findValuesAsText("host"))
        .containsExactly("claude", "codex");
    assertThat(project.run("loads", "cladue").err()).contains("Did you mean \"claude\"?");
    assertThat(Fixture.committed("").run("loads").out()).contains("Name one: claude");
  }

  @ParameterizedTest
  @CsvSource({
    "claude, .claude/agents/ship.md, on-request",
    "claude, AGENTS.md, always",
    "codex, .codex/skills/ship/SKILL.md, on-request",
    "cursor, .cursor/rules/a.mdc, on-request",
    "cursor, .cursor/commands/a.md, manual",
    "copilot, .github/copilot-instructions.md, always",
    "copilot-vscode, .github/prompts/a.prompt.md, manual",
    "copilot, .github/instructions/a.instructions.md, always",
    "roo, .roorules-code, manual",
    "devin, .devin/workflows/a.md, manual",
    "copilot, .github/agents/a.agent.md, on-request",
    "gemini, .gemini/commands/git/a.toml, manual",
    "gemini, .agents/skills/ship/SKILL.md, on-request",
    "windsurf, .windsurf/workflows/a.md, manual",
    "cline, .clinerules, always",
    "cline, .clinerules/workflows/a.md, manual",
    "roo, .roo/rules-code/a.xml, manual",
    "roo, AGENT.md, always",
    "kiro, .kiro/steering/a.md, always",
    "devin, .devin/global_rules.md, always",
    "opencode, .opencode/command/a.md, manual",
    "openclaw, SOUL.md, always",
    "openclaw, skills/ship/SKILL.md, on-request"
  })
  void eachAgentsFilesAreLoadedAndChecked(String host, String path, String when) {
    Fixture one = Fixture.committed("").write(path, SKILL + "The SDK is in /Users/mkeller/sdk.\n");
    assertThat(loaded(one, host)).containsExactly(path + " " + when);
    assertThat(one.rules()).containsExactly("personal-path");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      gemini ¦ .gemini/settings.json ¦ {"context": {"fileName": ["TEAM.md"],},}
      opencode ¦ opencode.jsonc ¦ {"instructions": ["T*.md"]} // Shared.
      codex ¦ .codex/config.toml ¦ project_doc_fallback_filenames = ["TEAM.md"]
      """)
  void settingsAddFiles(String host, String settings, String text) {
    Fixture one =
        Fixture.committed("").write(settings, text).write("TEAM.md", "See /Users/mkeller/sdk.\n");
    assertThat(loaded(one, host)).containsExactly("TEAM.md always");
    assertThat(one.rules()).containsExactly("personal-path");
    assertThat(loaded(one.write(settings, "{{"), host)).isEmpty();
  }

  @Test
  void aLinkedFileGetsTheChecksOfBothAgentsOnce() {
    Fixture one =
        Fixture.committed("")
            .write("AGENTS.md", "@gone.md\n\n" + "Words.\n\n".repeat(5000))
            .link("CLAUDE.md", "AGENTS.md");
    assertThat(one.rules()).containsExactly("dangling-link", "over-budget");
    assertThat(one.ok("loads", "codex").at("/hosts/0/files/0/cutAt").asInt())
        .isEqualTo(32 * 1024 + 2);
    assertThat(one.ok("loads", "claude").at("/hosts/0/files/0/cutAt").isNull()).isTrue();
  }

  @Test
  void aSkillThatIsLinkedIntoAnotherAgentsFolderIsOneFile() {
    Fixture one =
        Fixture.committed("")
            .write(".agents/skills/ship/SKILL.md", SKILL + "See /Users/mkeller/sdk.\n")
            .link(".claude/skills/ship", "../../.agents/skills/ship");
    assertThat(loaded(one, "claude")).containsExactly(".claude/skills/ship/SKILL.md on-request");
    assertThat(one.diagnostics().findValuesAsText("file"))
        .containsExactly(".agents/skills/ship/SKILL.md");
  }

  @Test
  void openClawsLimitsHoldOnlyInItsWorkspace() {
    Fixture one = Fixture.committed("").write("USER.md", "Tea.\n\n".repeat(700));
    Stream.of("AGENTS.md", "IDENTITY.md")
        .forEach(name -> one.write(name, "Rule.\n\n".repeat(2800)));
    assertThat(one.rules()).isEmpty();
    one.write("SOUL.md", "Calm.\n\n".repeat(2400)).write("BOOTSTRAP.md", "Start.\n");
    assertThat(one.run("check").out())
        .contains(
            "USER.md:1001:1: warning over-budget: OpenClaw takes only 4,000 characters",
            "1 warning. ");
    one.write("SOUL.md", "Calm.\n\n".repeat(2800));
    assertThat(one.run("check").out())
        .contains(
            "BOOTSTRAP.md:1:1: warning over-budget: OpenClaw has 0 of its 60,000 characters left");
  }

  @ParameterizedTest
  @CsvSource({".windsurf/rules/a.md, 12000", ".github/agents/a.agent.md, 30000"})
  void aLongFileIsCut(String path, int most) {
    assertThat(Fixture.committed("").write(path, "Use it.\n\n".repeat(most / 9)).rules()).isEmpty();
    assertThat(Fixture.committed("").write(path, "Use it.\n\n".repeat(most / 9 + 2)).rules())
        .containsExactly("over-budget");
  }

  @Test
  void aLongDescriptionIsCut() {
    assertThat(
            Fixture.committed("")
                .write(
                    ".agents/skills/a/SKILL.md",
                    "---\ndescription: " + "word ".repeat(300) + "\n---\n")
                .run("check")
                .out())
        .contains("SKILL.md:2:1: warning over-budget: Codex shows the model only 1,024 characters");
  }

  @Test
  void oneFactInTwoFilesThatLoadTogetherIsADuplicate() {
    Fixture.check(
        """
        -- .claude/memory/MEMORY.md --
        - [A](a.md), [B](b.md)
        -- .claude/memory/a.md --
        FACT
        -- .claude/memory/b.md --
        «duplicate-entry|FACT»
        -- .kiro/steering/a.md --
        - «duplicate-entry|FACT»
        -- .kiro/steering/b.md --
        - «duplicate-entry|FACT»
        -- .kiro/steering/c.md --
        ---
        inclusion: manual
        ---
        - «duplicate-entry|FACT»
        -- AGENTS.md --
        - FACT
        """
            .replace(
                "FACT", "The staging database is rebuilt from the nightly snapshot every Monday."));
  }

  @Test
  void filesOfTwoAgentsAreComparedOnlyIfOneAgentLoadsBoth() {
    Fixture pair =
        Fixture.committed(
            "-- CLAUDE.md --\n- Sessions last one hour.\n-- GEMINI.md --\n- Sessions last two hours.\n");
    assertThat(pair.rules()).isEmpty();
    pair.write(".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\n- Sessions last two hours.\n");
    assertThat(pair.diagnostics())
        .singleElement()
        .asString()
        .contains("conflicting-entry", ".cursor/rules/a.mdc", "CLAUDE.md:1");
  }

  @Test
  void anAgentLoadsByWhereItStartsAndNotOnlyByTheFile() {
    assertThat(loaded(project, "codex", "api/a.ts"))
        .containsExactly("AGENTS.md always", "api/AGENTS.md manual");
    assertThat(loaded(project, "codex", "api/a.ts", "--from", "api"))
        .contains("api/AGENTS.md path");
    assertThat(loaded(project.in("api"), "codex", "a.ts")).contains("api/AGENTS.md path");
    assertThat(project.run("loads", "codex", "api/a.ts", "--from", "web").err())
        .contains("no folder web");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
    [] ¦ false
    ["*.ts"] ¦ false
    ["api"] ¦ false
    ["api/*"] ¦ true
    ["**/*.ts"] ¦ true
    """)
  void clineMatchesAWholePathAndAnEmptyListTurnsARuleOff(String paths, boolean loads) {
    project.write(".clinerules/a.md", "---\npaths: " + paths + "\n---\nRule.\n");
    assertThat(loaded(project, "cline", "api/a.ts").contains(".clinerules/a.md path"))
        .isEqualTo(loads);
  }

  @Test
  void aSkillIsForTheModesAndTheCallersThatItNames() {
    String skill = "---\nname: a\ndescription: b\ntriggers: [user]\n---\nDo it.\n";
    project.write(".devin/skills/a/SKILL.md", skill).write(".roo/skills-code/a/SKILL.md", skill);
    assertThat(loaded(project, "devin")).contains(".devin/skills/a/SKILL.md manual");
    assertThat(loaded(project.replace(".devin/skills/a/SKILL.md", "user", "user, model"), "devin"))
        .contains(".devin/skills/a/SKILL.md on-request");
    assertThat(project.run("loads", "roo").out()).contains("when the model picks it, in code mode");
  }
}
