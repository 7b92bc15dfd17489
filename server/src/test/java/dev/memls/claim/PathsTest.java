package dev.memls.claim;

import static dev.memls.claim.Story.messages;
import static dev.memls.claim.Story.told;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest {

  private static final String FILES =
      "-- src/cli/main.py --\na = 1\n-- src/report/html.py --\nb = 2\n-- src/report/text.py --\nc = 3\n-- docs/html.py --\nd = 4\n";
  private static final String HTML = "«evidence-missing|html.py»";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nshop/\n├── src/\n│   ├── cli/main.py  # entry\n│   └── report\n│       ├── %s    # pages\n│       └── text.py\n└── <other>/\n```",
        "```text\n.\n`-- src\n    |-- cli\n    `-- report\n        |-- %s - pages\n        `-- text.py\n```",
        "```\nsrc/\n  report/\n    %s\n    text.py\n```",
        "    📁 src/report/\n      📄 %s",
        "- `src/`\n  - `report/`\n    - `%s`: pages",
        "## Reports (`src/report/`)\n\n| File | Job |\n|---|---|\n| `%s` | pages |",
        "```sh\ncd src/report && python %s > out/pages.txt\n```"
      })
  void findsAPathInEachLayout(String layout) {
    var project =
        told(
            FILES + "-- CLAUDE.md --\n" + layout.formatted(HTML) + "\n",
            "-- src/report/html.py --\n(deleted)\n");
    assertThat(messages(project))
        .containsExactly(
            "`src/report/html.py` is no longer there. abc1234 \"Step 2\" removed it. Correct this line, or delete it.");
  }

  @Test
  void reportsAFolderOnceAndOffersItsNewName() {
    Fixture project =
        Fixture.committed(
            FILES
                + "-- CLAUDE.md --\n```\nsrc/\n└── report/\n    ├── html.py\n    └── text.py\n```\n");
    project.move("src/report", "src/output").commit("Rename");

    assertThat(project.rules()).containsExactly("evidence-moved");
    assertThat(project.fixes("CLAUDE.md").get("Change to output/")).contains("└── output/\n");
  }

  @Test
  void findsAGlobThatMatchesNothingAnyMore() {
    told(
        FILES
            + "-- CLAUDE.md --\nEntry points are `«evidence-missing|src/cli/*.py»`, reports `src/**/*.{py,pyi}`, and output `out/*.html`.\n",
        "-- src/cli/main.py --\n(deleted)\n");
  }

  @Test
  void followsANameToItsNewFile() {
    var project =
        told(
            """
        -- src/main.rs --
        fn parse_args() {}
        fn main() {}
        -- CLAUDE.md --
        Flags are read by `parse_args()` in `«evidence-moved|src/main.rs»`.
        """,
            "-- src/main.rs --\nfn main() {}\n-- src/cli.rs --\nfn parse_args() {}\n");
    assertThat(project.fixes("CLAUDE.md").get("Change to src/cli.rs")).contains("in `src/cli.rs`.");
  }

  @Test
  void isQuietAboutAFolderThatComesAndGoesAndAFileTakenOutOfGit() {
    told(
        """
        -- changes/a.md --
        x
        -- local.yaml --
        a: 1
        -- notes.txt --
        n
        -- AGENTS.md --
        Put one note for each change in `changes/`. Settings go in `local.yaml`, and `notes.txt` is yours.

        ```
        changes/
        local.yaml
        notes.txt
        ```
        """,
        "-- changes/a.md --\n(deleted)\n",
        "-- changes/b.md --\ny\n",
        """
        -- changes/b.md --
        (deleted)
        -- local.yaml --
        (deleted)
        -- local.example.yaml --
        a: 1
        -- notes.txt --
        (deleted)
        -- .gitignore --
        notes.txt
        """);
  }

  @Test
  void namesTheCommitThatRemovedAPathInProse() {
    var project =
        told(
            FILES + "-- CLAUDE.md --\nStart at `«evidence-missing|src/cli/main.py»`.\n",
            "-- src/cli/main.py --\n(deleted)\n");
    assertThat(messages(project))
        .containsExactly(
            "`src/cli/main.py` is no longer there. abc1234 \"Step 2\" removed it. Correct this line, or delete it.");
  }

  @Test
  void offersTheNearestPathForALinkThatNeverWorked() {
    var project =
        told(
            """
        -- docs/setup.md --
        # Setup
        -- app/AGENTS.md --
        Read [the set-up](«dangling-link|../doc/setup.md#setup»), or [this](../docs/setup.md).

        A link is [text](url), or [a](path/to/a.md); see [issues](../../issues), [us](www.example.com) and [the guide][g].

        [g]: «dangling-link|../docs/guide.md»
        """);
    assertThat(project.fixes("app/AGENTS.md").get("Change to ../docs/setup.md"))
        .contains("(../docs/setup.md#setup)");
  }

  @Test
  void followsAReferenceLink() {
    Fixture project =
        Fixture.committed(
            "-- docs/x.md --\n# X\n-- AGENTS.md --\nSee [the guide][g].\n\n[g]: docs/x.md\n[^1]: docs/x.md\n");
    project.move("docs/x.md", "docs/y.md").commit("Rename");
    assertThat(project.fixed("AGENTS.md")).endsWith("[g]: docs/y.md\n[^1]: docs/x.md\n");
  }

  private static Fixture citingTwoLines() {
    String code =
        IntStream.range(0, 12)
            .mapToObj(i -> "export const setting" + i + " = " + i + ";\n")
            .collect(joining());
    return Fixture.committed(
        "-- src/a.ts --\n" + code + "-- AGENTS.md --\n- Both limits are in `src/a.ts:4,9-10`.\n");
  }

  @Test
  void judgesEachRangeOfAListByItself() {
    citingTwoLines()
        .replace("src/a.ts", "setting8 = 8", "setting8 = 16")
        .commit("Raise")
        .assertFindings(
            "-- AGENTS.md --\n- Both limits are in `src/a.ts:4,«evidence-changed|9-10»`.\n");
  }

  @Test
  void rewritesAListInPlaceAndReadsItBack() {
    Fixture project = citingTwoLines().prepend("src/a.ts", "// One\n").commit("Shift");
    assertThat(project.fixed("AGENTS.md")).containsPattern("`src/a.ts:5@\\w{8},10-11@\\w{8}`");
    assertThat(project.anchors()).containsExactly("current", "current");

    project.commit("Fix").move("src/a.ts", "src/b.ts").commit("Rename");
    assertThat(project.fixed("AGENTS.md"))
        .containsPattern("`src/b.ts:5@\\w{8},src/b.ts:10-11@\\w{8}`");
    assertThat(project.anchors()).containsExactly("current", "current");
  }

  @Test
  void aBranchWithWordsForANameIsNoChildOfTheOneBefore() {
    told(
        """
      -- src/prompts/manager.py --
      a
      -- src/rows/keep.py --
      b
      -- AGENTS.md --
      ```
      ├── Row layer (/src/rows/)
      │   └── manager.py
      └── Prompt layer (/src/prompts/)
          └── «evidence-missing|manager.py»
      ```
      """,
        """
      -- src/prompts/manager.py --
      (deleted)
      """);
  }

  @Test
  void aFolderUnderTheHeadingOfASubmoduleIsNotGone() {
    var project =
        Fixture.committed(
            """
      -- player/a.kt --
      a
      -- AGENTS.md --
      ## `core/media/`
      - `player/`: plays songs
      """);
    project
        .delete("player")
        .git(
            "submodule",
            "add",
            "-q",
            Fixture.committed("-- media/player/a.kt --\na\n").root.toString(),
            "core");
    assertThat(project.commit("Split").rules()).isEmpty();
  }

  @Test
  void anExampleOfHowToCiteIsNotFollowed() {
    told(
        """
      -- a.py --
      port = 1
      -- AGENTS.md --
      - Give line numbers (e.g., `a.py:1`).
      """,
        """
      -- a.py --
      port = 2
      """);
  }

  @Test
  void aLoneFolderCountsOnlyIfItWasThereWhenTheLineWasWritten() {
    told(
        "-- test/a.py --\na\n-- notes/a.txt --\na\n-- lib/a.py --\nb\n",
        "-- test/a.py --\n(deleted)\n",
        "-- b.py --\nb\n",
        """
      -- AGENTS.md --
      - Their suite is in `test/`.
      - Code is in `«evidence-missing|lib/»`.
      - `notes/` has the notes, when present.
      -- archive/old/AGENTS.md --
      - See `lib/a.py`.
      """,
        "-- lib --\n(deleted)\n-- notes --\n(deleted)\n-- test --\n(deleted)\n");
  }
}
