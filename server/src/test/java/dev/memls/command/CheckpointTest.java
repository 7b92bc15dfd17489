package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Document;
import dev.memls.memory.Yaml;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
  private final Fixture project =
      Fixture.committed(
          """
      -- package.json --
      {"name": "kiln", "dependencies": {"express": "5"}}
      -- src/oven.js --
      """);

  private Yaml saved() {
    return Checkpoint.read(Document.parse(project.read("CHECKPOINT.md"))).yaml();
  }

  @Test
  void fillsInWhatGitAndTheManifestsKnow() {
    project
        .write("src/oven.js", "hot")
        .commit("Heat the oven")
        .write("src/new.js", "")
        .ok("checkpoint", "--goal", "Fire", "--next", "Cool");
    assertThat(project.read("CHECKPOINT.md"))
        .isEqualTo(
            """
        # Checkpoint

        project: "kiln"
        branch: "main"
        commit: "%s"
        goal: "Fire"
        stack: "Node.js, express"
        last_completed: # from git
          - "Heat the oven"
          - "Start"
        next_tasks:
          - "Cool"
        key_files: # from git
          - "src/new.js"
          - "src/oven.js"
        """
                .formatted(project.git("rev-parse", "HEAD").substring(0, 7)));
    assertThat(project.rules()).isEmpty();
  }

  @Test
  void keepsWhatThisBranchLastSaidAndArchivesTheOldFile() {
    project.ok("checkpoint", "--goal", "Main goal", "--done", "Mine", "--blockers", "Waiting");
    project.git("checkout", "-qb", "other");
    assertThat(project.ok("checkpoint", "--status", "new").get("goal").asText()).isEmpty();
    project.git("checkout", "-q", "main");
    String archive = project.ok("checkpoint", "--blockers", "").get("archive").asText();
    assertThat(
            List.of(
                saved().text("goal"),
                saved().text("last_completed"),
                saved().text("blockers"),
                saved().text("status")))
        .containsExactly("Main goal", "Mine", "", "");
    assertThat(project.read(archive)).contains("branch: \"other\"");
  }

  @Test
  void staysWithinItsBudgetAndSaysWhatItCut() {
    String step = "数据".repeat(60);
    JsonNode result =
        project.ok(
            "checkpoint",
            "--goal",
            step,
            "--status",
            step,
            "--next",
            step,
            "--next",
            "Last step",
            "--notes",
            step,
            "--blockers",
            step,
            "--done",
            step);
    assertThat(project.bytes("CHECKPOINT.md").length / 3.8).isLessThan(200);
    assertThat(result.get("cut").toString()).contains("notes: " + step, "goal (shortened)");
    assertThat(saved().list("next_tasks")).endsWith("Last step");
  }

  @ParameterizedTest
  @CsvSource({"2, 2, true", "6, 6, false", "9, 6, false"})
  void nothingTypedGoesWhileAnythingStaysThatGitKnows(int typed, int kept, boolean keepsGit) {
    var command = new ArrayList<>(List.of("checkpoint", "--goal=Ship"));
    for (int i = 0; i < typed; i++) {
      command.add("--next=" + "Step " + i + " and so on".repeat(9) + ", done");
    }
    project.write("src/oven.js", "hot").commit("Heat the oven until it glows, and then some more");
    project.ok(command.toArray(String[]::new));
    assertThat(saved().list("next_tasks")).hasSize(kept).allMatch(step -> step.endsWith("done"));
    assertThat(project.read("CHECKPOINT.md").contains("Heat the oven")).isEqualTo(keepsGit);
    if (kept < typed) {
      assertThat(project.read("CHECKPOINT.md")).doesNotContain("# from git", "stack");
    }
  }

  @Test
  void textStaysTextAndSecretsAreRefused() {
    String goal = "a: \"b\"\nstatus: forged\n```\n--- \\ # [c]\u2028d";
    project.ok("checkpoint", "--goal", goal);
    assertThat(saved().text("goal")).isEqualTo(goal);
    assertThat(saved().fields()).doesNotContainKey("status");
    assertThat(project.refused("checkpoint", "--notes", "Use " + Fakes.GITHUB))
        .contains("secret")
        .doesNotContain(Fakes.GITHUB);
  }

  @Test
  void leavesAnUnrelatedCheckpointFileAlone() {
    project.write("CHECKPOINT.md", "# Model checkpoints\n");
    assertThat(project.ok("checkpoint", "--goal", "Fire").get("file").asText())
        .isEqualTo(".agents/CHECKPOINT.md");
    assertThat(project.read("CHECKPOINT.md")).isEqualTo("# Model checkpoints\n");
  }

  @Test
  void readsACheckpointAsPeopleWriteIt() {
    String written =
        """
        -- CHECKPOINT.md --
        # CHECKPOINT — Kiln

        ```yaml
        project: "Kiln"
        phase: 2
        key_files:
          - "«evidence-missing|src/oven.js» (temperature loop)"
          - package.json
        notes:
          - Careful: it is hot
        ```
        More: prose, which: is no YAML.
        """;
    project
        .write("CHECKPOINT.md", written.replaceAll("-- CHECKPOINT.md --\n|«[a-z-]+\\||»", ""))
        .delete("src/oven.js")
        .commit("Drop")
        .assertFindings(written);
    assertThat(project.ok("checkpoint").get("keyFiles").toString()).contains("temperature loop");
    assertThat(saved().text("notes")).isEqualTo("Careful: it is hot");
  }

  @Test
  void theHandoffTellsWhatChangedSince() {
    project
        .write(".ai/RULES.md", "- Never force-push.\n- Prices are in cents.\n")
        .commit("Rules")
        .ok("checkpoint", "--goal", "Fire", "--next", "Cool", "--key-file", "src/oven.js");
    project.write("src/oven.js", "hot").commit("Heat the oven");
    assertThat(project.run("handoff").out())
        .contains(
            "# Resume work on kiln",
            "## Goal\n\n- Fire",
            "## Read first\n\n- src/oven.js",
            "## Constraints\n\n- Prices are in cents.",
            "## What not to do\n\n- Never force-push.",
            "\"Heat the oven\"");
  }
}
