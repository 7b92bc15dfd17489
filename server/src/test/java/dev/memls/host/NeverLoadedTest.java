package dev.memls.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeverLoadedTest {
  private static final String CODE = "-- src/api/a.ts --\na\n";

  private static Fixture project(String path, String text) {
    return Fixture.committed(CODE).write(path, text.replace("¶", "\n") + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
      .claude/rules/a.md ¦ ---¶globs: src/**¶---¶Rule. ¦ ignores `globs`, and loads this rule always ¦ Change to paths
      .claude/rules/a.md ¦ ---¶paths: lib/**¶---¶Rule. ¦ `lib/**` matches no file ¦
      .claude/rules/a.md ¦ ---¶paths: ./src/**¶---¶Rule. ¦ matches no file ¦ Change to src/**
      .claude/rules/a.md ¦ ---¶paths:¶  - **/*.ts¶---¶Rule. ¦ loads the rule always ¦
      .claude/rules/a.mdc ¦ Rule. ¦ only files that end in .md ¦ Rename to .claude/rules/a.md
      .claude/rule/a.md ¦ Rule. ¦ looks for .claude/rules/a.md ¦ Rename to .claude/rules/a.md
      .claude/agents/a.md ¦ Review code. ¦ without `name` and `description` ¦ Add name and description
      .claude/agents/a.md ¦ ¶---¶name: a¶description: b¶---¶Text. ¦ very start ¦ Move the front matter to the start
      .claude/agents/a.md ¦ ---¶name: a¶description: b¶<example>¶user: c¶---¶Text. ¦ is no YAML ¦
      .claude/agents/a.md ¦ ---¶name: a¶description: b¶allowed-tools: Read¶---¶Text. ¦ ignores `allowed-tools` ¦ Change to tools
      .claude/skills/a/SKILL.md ¦ ---¶user_invocable: false¶---¶Text. ¦ It reads `user-invocable` ¦ Change to user-invocable
      .claude/skills/a.md ¦ Text. ¦ would find this skill at ¦ Rename to .claude/skills/a/SKILL.md
      .claude/skills/a/skill.md ¦ Text. ¦ would find this skill at ¦ Rename to .claude/skills/a/SKILL.md
      .claude/skills/group/a/SKILL.md ¦ Text. ¦ would find this skill at ¦ Rename to .claude/skills/a/SKILL.md
      .claude/skills ¦ ../src ¦ should be a link to ../src ¦
      claude.md ¦ Rule. ¦ on Linux that is another file ¦ Rename to CLAUDE.md
      CLAUDE.md ¦ src/api/a.ts ¦ should be a link ¦ Import src/api/a.ts instead
      .agents/skills/a/SKILL.md ¦ ---¶name: a¶---¶Text. ¦ Codex drops a skill ¦ Add description
      .cursor/rules/a.md ¦ Rule. ¦ end in .mdc ¦ Rename to .cursor/rules/a.mdc
      .cursor/rules/a.mdc ¦ ---¶paths: src/**¶---¶Rule. ¦ loads this rule when you name it ¦ Change to globs
      .cursor/rules/a.mdc ¦ ---¶globs: *.py,*.{go,rs}¶---¶Rule. ¦ nor do the other globs ¦
      .github/instructions/a.md ¦ Rule. ¦ end in .instructions.md ¦ Rename to .github/instructions/a.instructions.md
      copilot-instructions.md ¦ Rule. ¦ looks for ¦ Rename to .github/copilot-instructions.md
      .github/skills/a/SKILL.md ¦ ---¶name: My Skill¶description: b: c¶--- ¦ that of its folder ¦ Change the name to a
      .gemini/agents/a.md ¦ ---¶name: a¶description: Use for: tests¶--- ¦ is no YAML ¦
      .clinerules/a.md ¦ ---¶paths: src/**¶---¶Rule. ¦ only a list ¦ Make it a list
      .agents/skills/a/SKILL.md ¦ \uFEFF---¶name: a¶description: b¶--- ¦ byte order mark ¦
      CLAUDE.md ¦ See @src/api/a.ts: it is the API. ¦ before 2.1.339 ¦ Put white space around it
      CLAUDE.md ¦ The API (@src/api/a.ts) is small. ¦ no import ¦ Put white space around it
      GEMINI.md ¦ See @src/api/a.ts. ¦ no import ¦ Put white space around it
      .gemini/agents/a.md ¦ ---¶name: a¶description: b¶color: red¶--- ¦ knows no key `color` ¦
      .gemini/commands/a.md ¦ ---¶description: b¶---¶Text. ¦ end in .toml ¦
      .windsurf/rules/a.md ¦ ---¶trigger: always¶---¶Rule. ¦ knows no `trigger: always` ¦ Change to always_on
      .windsurf/rules/a.md ¦ ---¶trigger: glob¶---¶Rule. ¦ names none ¦
      .clinerules/a.md ¦ ---¶globs: ["src/**"]¶---¶Rule. ¦ Cline ignores `globs` ¦ Change to paths
      .roo/skills/a/SKILL.md ¦ ---¶name: b¶description: c¶--- ¦ that of its folder ¦ Change the name to a
      .kiro/steering/a.md ¦ ---¶inclusion: fileMatch¶---¶Rule. ¦ needs `fileMatchPattern` ¦
      .opencode/agent/a.md ¦ ---¶tools: Read, Grep¶---¶Text. ¦ true or false ¦
      """)
  void namesTheCauseAndItsFixMendsIt(String path, String text, String cause, String title) {
    Fixture project = project(path, text);
    assertThat(project.rules()).containsExactly("never-loaded");
    assertThat(project.diagnostics().get(0).get("message").asText()).contains(cause);
    if (title != null) {
      assertThat(project.fixes(path)).containsKey(title);
      if (title.startsWith("Rename to ")) {
        project.move(path, title.substring("Rename to ".length()));
      } else {
        project.write(path, project.fixes(path).get(title));
      }
      assertThat(project.rules()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
      .cursor/rules/a.mdc ¦ ---¶globs: **/*.ts,src/ui/*¶alwaysApply: false¶---¶Rule.
      .cursor/rules/a.mdc ¦ ---¶globs: *.py¶alwaysApply: true¶---¶Rule.
      .cursor/rules/a.mdc ¦ ---¶description:¶globs:¶---¶Rule.
      .cursor/rules/a.mdc ¦ ---¶globs: [**/*.ts, **/*.tsx]¶---¶Rule.
      .cursor/rules/README.md ¦ About these rules.
      templates/py/.cursor/rules/a.mdc ¦ ---¶globs: *.py¶---¶Rule.
      .claude/rules/a.md ¦ ---¶globs: "**/*"¶---¶Rule.
      .claude/rules/a.md ¦ ---¶paths: "src/**/*.{ts,tsx}"¶owner: web¶---¶Rule.
      .claude/agents/a.md ¦ ---¶name: a¶description: Use it for: tests¶---¶Text.
      .claude/skills/a/SKILL.md ¦ Run `scripts/gone.sh`, and see [this](gone.md).
      .claude/skills/a/references/b.md ¦ More.
      .github/instructions/a.instructions.md ¦ ---¶applyTo: 'api/*.ts'¶---¶Rule.
      .github/prompts/a.md ¦ A workflow's prompt.
      .opencode/agent/a.md ¦ ---¶tools:¶  bash: false¶---¶Text.
      skills/a/SKILL.md ¦ A plugin's skill.
      """)
  void isAsLenientAsTheAgent(String path, String text) {
    Fixture project = project(path, text);
    assertThat(project.ok("check").get("checked").asInt()).isEqualTo(1);
    assertThat(project.rules()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
    .github/skills/a/SKILL.md ¦ ---¶name: other¶description: b¶---¶Text.
    .github/skills/a/SKILL.md ¦ Text.
    .github/skills/group/a/SKILL.md ¦ ---¶name: a¶description: b¶---¶Text.
    .claude/skills/a/SKILL.md ¦ \uFEFF---¶name: a¶description: b¶---¶Text.
    .claude/skills/a/SKILL.md ¦ ---¶paths: ["*.py"]¶---¶Text.
    CLAUDE.md ¦ See @src/api/a.ts for the API (@src/api/a.ts).
    """)
  void whatOneOfItsAgentsLoadsIsLetPass(String path, String text) {
    assertThat(project(path, text).rules()).isEmpty();
  }

  @Test
  void aLinkThatLeadsNowhereIsReportedUnlessItsTargetIsIgnored() {
    Fixture project = project("CLAUDE.md", "Rule.").link("AGENTS.md", "CLAUDE.md").commit("Link");
    assertThat(project.rules()).isEmpty();
    project.move("CLAUDE.md", ".claude/CLAUDE.md").commit("Move");
    assertThat(project.diagnostics())
        .singleElement()
        .asString()
        .contains("AGENTS.md", "Link it to .claude/CLAUDE.md");
    assertThat(project.write(".gitignore", "/CLAUDE.md\n").rules()).isEmpty();
  }

  @Test
  void openClawRefusesALinkOutOfItsWorkspace() {
    Fixture project =
        project("aide/SOUL.md", "Be brief.")
            .write("aide/own.md", "Be kind.\n")
            .write("shared.md", "Be kind.\n");
    assertThat(project.link("aide/AGENTS.md", "own.md").rules()).isEmpty();
    assertThat(project.delete("aide/AGENTS.md").link("aide/AGENTS.md", "../shared.md").rules())
        .containsExactly("never-loaded");
  }

  @Test
  void aPromptThatAWorkflowReadsNeedsNoAgent() {
    Fixture project = project(".github/prompts/triage.md", "---¶description: Triage¶---¶Sort it.");
    assertThat(project.rules()).containsExactly("never-loaded");
    assertThat(
            project
                .write(".github/workflows/a.yml", "run: cat .github/prompts/triage.md\n")
                .rules())
        .isEmpty();
  }

  @Test
  void aModesFolderShadowsItsFile() {
    Fixture project = project(".roorules-code", "Old.");
    assertThat(project.write(".roo/rules-ask/a.md", "New.\n").rules()).isEmpty();
    assertThat(project.write(".roo/rules-code/a.md", "New.\n").rules())
        .containsExactly("never-loaded");
  }

  @Test
  void aGlobFollowsItsFolderAlsoAmongLiveOnes() {
    Fixture project =
        project(".claude/rules/a.md", "---¶paths: [\"src/api/**\", \"*.md\"]¶---¶Rule.")
            .commit("Rule")
            .move("src/api/a.ts", "server/a.ts")
            .commit("Move");
    assertThat(project.fixes(".claude/rules/a.md").get("Change to server/**"))
        .contains("[\"server/**\", \"*.md\"]");
    assertThat(project.rules("--since", "HEAD~1")).containsExactly("never-loaded");
    assertThat(project.rules("--since", "HEAD")).isEmpty();
  }

  @Test
  void aGlobOfIgnoredFilesMayMatchElsewhere() {
    assertThat(
            project(".claude/rules/a.md", "---¶paths: dist/**¶---¶Rule.")
                .write(".gitignore", "dist/\n")
                .rules())
        .isEmpty();
  }

  @Test
  void aFileThatLoadedMemoryPointsToIsRead() {
    assertThat(
            project(".claude/skills/a.md", "Text.")
                .write("CLAUDE.md", "Read `.claude/skills/a.md` first.\n")
                .rules())
        .isEmpty();
  }

  @Test
  void oneFileShadowsAnother() {
    Fixture.check(
        """
        -- AGENTS.md --
        «never-loaded|Use tabs.»
        -- AGENTS.override.md --
        Use spaces.
        -- pkg/AGENTS.md --
        Use tabs.
        -- pkg/AGENTS.override.md --
        Read AGENTS.md too.
        -- .roorules --
        «never-loaded|Old.»
        -- .roo/rules/a.md --
        New.
        """);
  }

  @ParameterizedTest
  @CsvSource({"CLAUDE.md, 4", "GEMINI.md, 5"})
  void importsStopAtTheAgentsDepth(String start, int hops) {
    Fixture project = Fixture.committed("").write(start, "@1.md\n");
    IntStream.rangeClosed(1, 7)
        .forEach(hop -> project.write(hop + ".md", "@" + (hop + 1) + ".md\n"));
    assertThat(project.diagnostics().findValuesAsText("file")).containsExactly(hops + ".md");
    assertThat(project.rules()).containsExactly("never-loaded");
  }

  @Test
  void aLinkThatWasCheckedOutAsAFileNamesGitsSetting() {
    Fixture clone =
        Fixture.committed("-- AGENTS.md --\nUse tabs.\n")
            .link("CLAUDE.md", "AGENTS.md")
            .commit("Link")
            .cloned("-c", "core.symlinks=false");
    assertThat(clone.run("check").out())
        .contains("CLAUDE.md:1:1: warning never-loaded", "core.symlinks true");
  }

  @Test
  void caseDoesNotMatterWhereGitSaysSo() {
    Fixture project = project("claude.md", "Rule.");
    project.git("config", "core.ignorecase", "true");
    assertThat(project.rules()).isEmpty();
    assertThat(project.ok("loads", "claude").findValuesAsText("file")).containsExactly("CLAUDE.md");
  }

  @Test
  void frontMatterReadsTheSameAsPeopleSaveIt() {
    String text = "\uFEFF---\r\npaths:\r\n  - \"src/**\"\r\n---\r\nRule.";
    assertThat(
            Fixture.committed(CODE)
                .write(".claude/rules/a.md", text)
                .ok("loads", "claude", "src/api/a.ts")
                .findValuesAsText("why"))
        .containsExactly("for src/**");
  }
}
