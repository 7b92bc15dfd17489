package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.platform.Limits;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnifyTest {
  private static final String TEXT =
      """
      ## Work

      - Use tabs.
      - Write the test first.
      - Keep commits small.
      - Deploy on any weekday.

      ## Tools

      | Tool | For |
      |---|---|
      | make | building |
      | ruff | linting |
      """;

  private final Fixture project =
      Fixture.committed("-- src/a.py --\ndef load_rows(): pass\n")
          .write("AGENTS.md", "# AGENTS.md\n\n" + TEXT)
          .write("CLAUDE.md", "# CLAUDE.md\n\n" + TEXT)
          .commit("Copy");

  private Fixture change(String file, String old, String now) {
    return project.replace(file, old, now).commit("Change " + file);
  }

  @Test
  void theCopyThatWasLeftBehindIsNamedWithTheCommit() {
    assertThat(project.rules()).isEmpty();
    change("CLAUDE.md", "Deploy on any weekday.", "Never deploy on a Friday.");
    assertThat(project.diagnostics())
        .singleElement()
        .asString()
        .contains("diverged-copy", "\"file\":\"AGENTS.md\"", "\"line\":8", "Change CLAUDE.md");
    assertThat(project.rules("--since", "HEAD~1")).containsExactly("diverged-copy");
    assertThat(change("AGENTS.md", "Deploy on any weekday.", "Never deploy on a Friday.").rules())
        .isEmpty();
  }

  @Test
  void whatIsMeantToDifferIsNoDivergence() {
    assertThat(change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- Claude plans first.").rules())
        .isEmpty();
    assertThat(change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- Ask first.").rules())
        .containsExactly("diverged-copy");
    project.replace("CLAUDE.md", "small", "tiny");
    assertThat(change("AGENTS.md", "small", "tiny").rules())
        .as("both were worked on since")
        .isEmpty();
  }

  @Test
  void eachSidesChangesAreKeptAndTheCopyBecomesAnImport() {
    change(
        "CLAUDE.md",
        "Deploy on any weekday.",
        "Never deploy on a Friday.\n- Ask before a migration.");
    change("AGENTS.md", "- Use tabs.\n", "");
    change("CLAUDE.md", "| ruff | linting |", "| ruff | linting |\n| mypy | types |");
    Map<String, String> before = project.state();
    assertThat(project.run("unify", "--dry-run").out())
        .contains("+@AGENTS.md", "Claude Code", "->", "dry run");
    assertThat(project.state()).isEqualTo(before);
    assertThat(project.ok("unify").get("dropped").findValuesAsText("text"))
        .containsExactlyInAnyOrder("- Use tabs.", "- Deploy on any weekday.");
    assertThat(project.read("AGENTS.md"))
        .isEqualTo(
            "# AGENTS.md\n\n"
                + TEXT.replace("- Use tabs.\n", "")
                    .replace(
                        "Deploy on any weekday.",
                        "Never deploy on a Friday.\n- Ask before a migration.")
                + "| mypy | types |\n");
    assertThat(project.read("CLAUDE.md")).isEqualTo("@AGENTS.md\n");
    assertThat(project.rules()).isEmpty();
    assertThat(project.run("unify").out()).contains("no copies");
  }

  @Test
  void aLineThatBothRewordedAlikeFollowsTheOneThatWentOn() {
    project.replace("AGENTS.md", "any weekday", "any Monday");
    change("CLAUDE.md", "any weekday", "any Monday");
    change("CLAUDE.md", "any Monday", "any Tuesday").ok("unify");
    assertThat(project.read("AGENTS.md")).contains("Tuesday").doesNotContain("Monday");
  }

  @Test
  void whatOnlyOneAgentHadStaysWithItUnderItsHeading() {
    project.write("GEMINI.md", TEXT + "| gcloud | deploying |\n").commit("Another copy");
    change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- Claude plans first.").ok("unify");
    assertThat(project.read("AGENTS.md")).isEqualTo("# AGENTS.md\n\n" + TEXT);
    assertThat(project.read("CLAUDE.md"))
        .isEqualTo("# CLAUDE.md\n\n@AGENTS.md\n\n## Work\n\n- Claude plans first.\n");
    assertThat(project.read("GEMINI.md"))
        .isEqualTo("@AGENTS.md\n\n## Tools\n\n| Tool | For |\n|---|---|\n| gcloud | deploying |\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"- Ship only on Tuesdays.\n", ""})
  void aRealConflictIsShownAndNotGuessed(String theirs) {
    change("CLAUDE.md", "Deploy on any weekday.", "Never deploy on a Friday.");
    Map<String, String> before = change("AGENTS.md", "- Deploy on any weekday.\n", theirs).state();
    Fixture.Run run = project.run("unify");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "CLAUDE.md:8: - Never deploy",
            theirs.isEmpty() ? "AGENTS.md has removed it" : "AGENTS.md:8: - Ship");
    assertThat(project.state()).isEqualTo(before);
    Fixture other = project.copy();
    project.ok("unify", "--prefer", "CLAUDE.md");
    assertThat(project.read("AGENTS.md")).contains("Friday").doesNotContain("Tuesdays");
    other.ok("unify", "--prefer", "AGENTS.md");
    assertThat(other.read("AGENTS.md") + other.read("CLAUDE.md"))
        .contains(theirs)
        .doesNotContain("Friday");
  }

  @Test
  void withoutHistoryCopiesThatDisagreeConflict() {
    Fixture plain =
        Fixture.plain("")
            .write("AGENTS.md", TEXT)
            .write("CLAUDE.md", TEXT.replace("Use tabs", "Use spaces"));
    assertThat(plain.run("unify").out()).contains("The copies disagree", "Use tabs", "Use spaces");
  }

  @Test
  void aSectionThatOneCopyRenamedOrMovedIsThereOnce() {
    change("CLAUDE.md", "## Work", "## Habits");
    change("AGENTS.md", "- Keep commits small.\n", "").ok("unify");
    assertThat(project.read("AGENTS.md"))
        .isEqualTo(
            "# AGENTS.md\n\n"
                + TEXT.replace("Work", "Habits").replace("- Keep commits small.\n", ""));
  }

  @Test
  void copiesOfOtherAgentsGoAndTheirLinksStillLead() {
    project
        .delete("AGENTS.md")
        .write(".cursorrules", TEXT)
        .write(".github/copilot-instructions.md", TEXT)
        .commit("Copies");
    change(".github/copilot-instructions.md", "- Use tabs.", "- Use tabs, as [here](../src/a.py).")
        .ok("unify");
    assertThat(project.read("AGENTS.md"))
        .isEqualTo(TEXT.replace("tabs.", "tabs, as [here](src/a.py)."));
    assertThat(project.has(".cursorrules") || project.has(".github/copilot-instructions.md"))
        .isFalse();
    assertThat(project.read("CLAUDE.md"))
        .as("Copilot CLI would follow a plain import too")
        .isEqualTo("**@AGENTS.md**\n");
  }

  @Test
  void findingsAndLedgerLinesMoveWithTheirPassages() {
    project.write("src/b.py", "def save_rows(): pass\n");
    change(
        "CLAUDE.md",
        "- Use tabs.",
        "- Use tabs.\n- Call `load_rows()` first.\n- Rows are saved at once.");
    project.ok("confirm", "CLAUDE.md:7", "--evidence", "src/b.py#save_rows");
    change("src/a.py", "load_rows", "read_all").ok("unify");
    assertThat(project.read(".memls.ledger")).contains("AGENTS.md").doesNotContain("CLAUDE.md");
    assertThat(project.rules()).containsExactly("stale-name");
    assertThat(change("src/b.py", "pass", "return 2").rules())
        .containsExactly("stale-name", "evidence-changed");
  }

  @Test
  void itIsRefusedIfAnAgentWouldLoseAPassage() {
    project.write(".codex/config.toml", "project_doc_max_bytes = 200\n");
    change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- " + "Ask first. ".repeat(9));
    assertThat(project.refused("unify")).contains("Codex would no longer load AGENTS.md:");
  }

  @Test
  void wordsThatLookTheSameAreOnePassage() {
    project.append("AGENTS.md", "\nMeet at the caf\u00e9.\n");
    project.append("CLAUDE.md", "\nMeet at\u00a0the cafe\u0301.\n").ok("unify");
    assertThat(project.read("AGENTS.md") + project.read("CLAUDE.md")).containsOnlyOnce("Meet");
  }

  @Test
  void aFilePastTheLimitIsRefused() {
    project.append("CLAUDE.md", "\n## More\n" + "- More.\n".repeat(Limits.SHORTENED_LINES));
    assertThat(project.refused("unify")).contains("CLAUDE.md has more than 20000 lines");
    assertThat(project.refused("split", "CLAUDE.md#more", "--paths", "src/**"))
        .contains("more than 20000 lines");
  }

  @Test
  void aFileWithOtherLineEndsIsTheSameTextAndKeepsThem() {
    project
        .write("AGENTS.md", "\uFEFF" + project.read("AGENTS.md").replace("\n", "\r\n"))
        .commit("Windows");
    change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- Ask first.").ok("unify");
    assertThat(project.read("AGENTS.md"))
        .startsWith("\uFEFF")
        .contains("- Use tabs.\r\n- Ask first.\r\n- Write");
  }

  @Test
  void anAgentThatLoadsBothFilesLacksNothingThoughItMayReadWhatIsOutdated() {
    project.delete("CLAUDE.md").write(".cursorrules", TEXT).commit("Cursor");
    assertThat(change("AGENTS.md", "- Use tabs.", "- Use tabs.\n- Ask first.").rules()).isEmpty();
    assertThat(change("AGENTS.md", "small", "tiny").rules()).containsExactly("diverged-copy");
  }

  @Test
  void aSharedPassageStaysSharedThoughItsNewWordsNameAnAgent() {
    change("CLAUDE.md", "Write the test first.", "Write the test first, also for Claude.")
        .ok("unify");
    assertThat(project.read("AGENTS.md")).contains("also for Claude");
  }

  @Test
  void aNameInCodeIsNotAboutTheAgent() {
    change("CLAUDE.md", "- Use tabs.", "- Use tabs.\n- Keep `claude_config.json` small.")
        .ok("unify");
    assertThat(project.read("AGENTS.md")).contains("claude_config.json");
  }

  @Test
  void aRepeatedLineIsKeptWhereItBelongs() {
    String block = "\n<details>\n\n%s\n\n</details>\n";
    project
        .append("AGENTS.md", block.formatted("One."))
        .append("CLAUDE.md", block.formatted("One."))
        .commit("Both");
    project
        .append(
            "CLAUDE.md",
            block.formatted("Two.") + "\n## For Claude\n\nNever do these:\n\n- Use tabs.\n")
        .ok("unify");
    assertThat(project.read("AGENTS.md"))
        .endsWith(block.formatted("One.") + block.formatted("Two."));
    assertThat(project.read("CLAUDE.md")).endsWith("Never do these:\n\n- Use tabs.\n");
  }

  @Test
  void stepsTakeTheNewerOrderAndAreCountedAnew() {
    String steps = "\n## Release\n\n1. Bump.\n2. Tag.\n3. Publish.\n";
    project.append("AGENTS.md", steps).append("CLAUDE.md", steps).commit("Both");
    change("CLAUDE.md", "2. Tag.\n3. Publish.", "2. Test.\n3. Publish.\n4. Tag.").ok("unify");
    assertThat(project.read("AGENTS.md")).endsWith("1. Bump.\n2. Test.\n3. Publish.\n4. Tag.\n");
  }

  @Test
  void aVariantForOneAgentIsPointedOut() {
    project
        .append("AGENTS.md", "\nSign as Codex.\n")
        .append("CLAUDE.md", "\nSign as Claude.\n")
        .commit("Both");
    assertThat(project.run("unify").err()).contains("CLAUDE.md keeps 1 passage", "loads both");
  }

  @Test
  void restoreBringsBackEachFileAlsoADeletedOne() {
    project.write(".cursorrules", TEXT).commit("Cursor").ok("unify");
    project
        .ok("restore")
        .get("archives")
        .forEach(archive -> project.ok("restore", archive.get("file").asText(), "--whole"));
    assertThat(project.git("status", "--porcelain")).isEmpty();
  }
}
