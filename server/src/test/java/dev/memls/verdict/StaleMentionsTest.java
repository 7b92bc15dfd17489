package dev.memls.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;

class StaleMentionsTest {
  private static final String LICENCE =
      "// This file may be copied under the same terms.\n".repeat(12);

  @Test
  void anEntryThatRecordsARenameIsLeftAlone() {
    String notes =
        """
        -- CLAUDE.md --
        - `src/old.py` → `src/new.py`
        - `src/old.py` is now elsewhere.
        - We got rid of `src/old.py`.
        - The new module replaces `src/other.py` and `src/old.py`.
        - `«evidence-moved|src/old.py»` replaces tokens in templates.

        | Before | After |
        |---|---|
        | `src/old.py` | `new.py` |
        """;
    Fixture.committed(notes + "-- src/old.py --\nrun()\n")
        .move("src/old.py", "src/new.py")
        .commit("Rename")
        .assertFindings(notes);
  }

  @Test
  void whatOnlyGitTakesForARenameIsNone() {
    String notes =
        """
        -- CLAUDE.md --
        - Keep `«evidence-missing|lib/__init__.py»` empty.
        - Cards are charged in `«evidence-missing|src/Billing.java»`.
        - Guides are in `«evidence-missing|docs/»`.
        """;
    Fixture project =
        Fixture.committed(
            notes
                + "-- lib/__init__.py --\n-- docs/a.md --\nA guide.\n-- src/Billing.java --\n"
                + LICENCE
                + "class Billing {}\n");
    project.delete("lib").write("logs/.gitkeep", "").move("docs/a.md", "src/a.md").delete("docs");
    project.delete("src/Billing.java").write("src/Colour.java", LICENCE + "class Colour {}\n");
    project.assertFindings(notes).commit("Tidy").assertFindings(notes);
  }

  @Test
  void aBareNameMustMeanOneFile() {
    String notes =
        """
        -- AGENTS.md --
        - Prices are in «evidence-missing|rates.py», 设置在«evidence-missing|src/rates.py»中。
        - Mass comes from the game's `handling.cfg`.
        - Use `mod.rs` to group modules.
        - Files are in snake_case: `rates.py`.
        - Each plugin has a `rates.py`.
        - Keep data in files such as `a.json`, `rates.py`.
        - Bundles are in `public/js/`.
        - src/a.py:handles startup. See [the top](README.md#top).
        """;
    Fixture project =
        Fixture.committed(
            notes
                + "-- src/rates.py --\n-- src/mod.rs --\n-- tests/data/handling.cfg --\n-- public/js/a.js --\n-- src/a.py --\n-- README.md --\n");
    project
        .delete("src/rates.py")
        .delete("src/mod.rs")
        .delete("tests/data/handling.cfg")
        .delete("public");
    project.write(".gitignore", "public/js/*\n").commit("Tidy").assertFindings(notes);
  }

  @Test
  void aCitationIsFoundInTextWithoutSpaces() {
    Fixture project =
        Fixture.committed(
            """
        -- src/a.py --
        pass
        -- src/说明.py --
        pass
        -- MEMORY.md --
        - [kind:bug] [area:a] 见src/a.py:1和src/说明.py:1。
        """);
    assertThat(project.anchors()).containsExactly("current", "current");
  }

  @Test
  void aGitignoreThatListsWhatIsKeptHidesNothing() {
    String notes = "-- AGENTS.md --\nSee `«evidence-missing|src/a.go»`.\n";
    Fixture.committed(notes + "-- .gitignore --\n*\n!*/\n!*.go\n!*.md\n-- src/a.go --\na\n")
        .delete("src")
        .commit("Tidy")
        .assertFindings(notes);
  }

  @Test
  void theEndOfAPathIsFollowedThroughSeveralMoves() {
    Fixture project =
        Fixture.committed("-- CLAUDE.md --\nSee `game/sky.ts`.\n-- src/game/sky.ts --\nsky\n");
    project.move("src/game", "packages/game").commit("One");
    project.move("packages/game/sky.ts", "packages/game/src/sky.ts").commit("Two");
    assertThat(project.anchors()).containsExactly("moved packages/game/src/sky.ts");
  }

  @Test
  void aPathBesideTheProjectIsNotTakenForOneInIt() {
    Fixture project =
        Fixture.committed(
            "-- src/a.py --\n-- .ai/MEMORY.md --\n- [kind:bug] [area:a] `../other/a.py:1`, `../src/b.py:1`\n");
    assertThat(project.anchors()).containsExactly("unverified", "missing");
  }

  @Test
  void ofTwoSimilarFilesOnlyTheLikerOneWasRenamed() {
    String shared = "common()\n".repeat(20);
    Fixture project =
        Fixture.committed("-- CLAUDE.md --\n`x/a.py` is first.\n\n`x/b.py` is second.\n")
            .write("x/a.py", shared + "only_in_a()\n".repeat(5))
            .write("x/b.py", shared + "only_in_b()\n".repeat(5))
            .commit("Add");
    project.move("x/b.py", "y/c.py").append("y/c.py", "more()\n").delete("x").commit("Tidy");
    assertThat(project.anchors()).containsExactly("missing", "moved y/c.py");
  }
}
