package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;

/** What a command keeps, and that it says so when it cannot. */
class NothingLostTest {
  private static final String TAGS = "--tags=kind:convention,scope:core";

  private final Fixture project = Fixture.committed("-- a.py --\nPORT = 8080\n");

  @Test
  void aTaskKeepsItsBox() {
    project.write("AGENTS.md", "- [x] Done\n- [ ] Open\n");
    project.ok("update", "AGENTS.md:1", "--text", "Reworded");
    project.ok("update", "AGENTS.md:2", "--text", "[x] Closed");
    assertThat(project.read("AGENTS.md")).isEqualTo("- [x] Reworded\n- [x] Closed\n");
  }

  @Test
  void addSaysWhenAnEqualFactKeepsItsOwnFields() {
    project.ok("add", "Fact.", TAGS, "--provenance", "hypothesis");
    assertThat(project.run("add", "Fact.", TAGS, "--provenance", "hypothesis").err()).isEmpty();
    assertThat(project.run("add", "Fact.", TAGS, "--id", "a").err()).contains("keeps its own");
  }

  @Test
  void aWholeRestoreSaysThatLaterEntriesGo() {
    project.ok("add", "First.", TAGS, "--id", "first");
    String archive = project.ok("remove", "first").get("archive").asText();
    project.ok("add", "Later.", TAGS);
    assertThat(project.run("restore", archive, "--whole").err())
        .contains("takes out 1 later entry");
  }

  @Test
  void aPageIsHandedOverWithItsTextAndPurgedByItsTag() {
    project.ok("add", "Deploys\nNever deploy on Fridays.", TAGS);
    project.ok("checkpoint", "--goal", "Ship");
    assertThat(project.run("handoff").out()).contains("- Deploys Never deploy on Fridays.");
    assertThat(project.run("context").out()).contains("Never deploy on Fridays.");
    String archive = project.ok("purge", "--tag", "scope:core").at("/archives/0").asText();
    assertThat(project.has(".ai/notes/deploys.md")).isFalse();
    project.ok("restore", archive);
    assertThat(project.read(".ai/notes/deploys.md")).contains("Fridays");
  }

  @Test
  void aCheckpointCutsNoMoreThanItMustAndSaysWhereOtherTextWent() {
    project.write("CHECKPOINT.md", "project: a\ngoal: b\nowner: c\n");
    Fixture.Run run =
        project.run("checkpoint", "--goal", "word ".repeat(400), "--done=One", "--done=Two");
    assertThat(run.out()).contains("goal (shortened)").doesNotContain("last_completed");
    assertThat(run.err()).contains("other keys or text");
    assertThat(project.run("checkpoint", "--goal", "Next").err()).isEmpty();
  }

  @Test
  void anEntryOfAnotherScopeIsReviewedAgainstTheProject() {
    String scope = "--scope=session:" + project.root.getFileName();
    String file =
        project.ok("add", "Port.", TAGS, "--evidence=a.py:1", scope).get("folder").asText()
            + "/MEMORY.md";
    project.write("a.py", "PORT = 9090\n");
    assertThat(project.rules(file)).containsExactly("evidence-changed");
    project.ok("confirm", file + ":5");
    assertThat(project.rules(file)).isEmpty();
    assertThat(project.ok("remove", file + ":5").get("archive").asText()).startsWith("archive/");
  }
}
