package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check --staged} answers for what a commit brings, and for nothing older. */
class StagedTest {
  private static final String OLD = "```sh\nmake a\nls /home/jdoe/sdk\n```\n";

  private static List<String> staged(Fixture project) {
    project.git("add", "-A");
    return project.rules("--staged");
  }

  @Test
  void anOldErrorStopsNoCommitWhereverItsLineStands() {
    Fixture project = Fixture.committed("-- CLAUDE.md --\n" + OLD);
    assertThat(staged(project.replace("CLAUDE.md", "make a", "make b"))).isEmpty();
    assertThat(staged(project.replace("CLAUDE.md", "\n", "\r\n"))).isEmpty();
    assertThat(staged(project.move("CLAUDE.md", "AGENTS.md"))).isEmpty();
    assertThat(staged(project.link("CLAUDE.md", "AGENTS.md"))).isEmpty();
    assertThat(staged(project.replace("AGENTS.md", "ls ", "cd "))).containsExactly("personal-path");
  }

  @Test
  void anErrorThatAMergeBringsIsOld() {
    String text = "# A\n\nOne.\n\nTwo.\n";
    Fixture project =
        Fixture.committed("")
            .branches("AGENTS.md", text, text.replace("A", "B"), text + "\n" + OLD);
    project.git("merge", "--no-commit", "theirs");
    assertThat(staged(project)).isEmpty();
    assertThat(project.rules()).containsExactly("personal-path");
  }

  @Test
  void anErrorThatAnotherLineOrFileBringsAboutIsNew() {
    String comment = "<!-- memls-ignore personal-path -->";
    Fixture project =
        Fixture.committed("-- AGENTS.md --\n- See /home/jdoe/sdk,\n  a sample. " + comment + "\n");
    assertThat(staged(project.replace("AGENTS.md", comment, ""))).containsExactly("personal-path");

    project =
        Fixture.committed(
            "-- .memls.json --\n{\"kinds\": [\"drill\"]}\n-- .ai/MEMORY.md --\n- [kind:drill] [area:a] Run.\n");
    assertThat(staged(project.write(".memls.json", "{}"))).containsExactly("unknown-kind");
  }

  @ParameterizedTest
  @CsvSource({"AGENTS.md, docs/guide.md", ".claude/rules, ../docs"})
  void theIndexCountsBehindALinkToo(String link, String target) {
    Fixture project =
        Fixture.committed("-- docs/guide.md --\n" + OLD).link(link, target).commit("Link");
    assertThat(staged(project.append("docs/guide.md", "\nUse tabs.\n"))).isEmpty();
    String clean = project.read("docs/guide.md");
    staged(project.append("docs/guide.md", "\n- Log in with `mysql -u app -pQv7plumKettle`.\n"));
    assertThat(project.write("docs/guide.md", clean).rules("--staged")).containsExactly("secret");
  }
}
