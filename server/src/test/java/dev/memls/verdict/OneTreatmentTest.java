package dev.memls.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneTreatmentTest {
  @Test
  void aMovedPathReadsAndIsMendedAlikeInEachForm() {
    Fixture project =
        Fixture.committed(
                "-- old/run.sh --\necho one\necho two\n-- AGENTS.md --\n- Start with `old/run.sh`.\n\n```sh\nbash old/run.sh\n```\n")
            .move("old/run.sh", "tools/run.sh")
            .commit("Move");
    assertThat(project.diagnostics().findValuesAsText("message").stream().distinct()).hasSize(1);
    String mended = project.read("AGENTS.md").replace("old/", "tools/");
    Fixture confirmed = project.copy();
    confirmed.ok("confirm", "AGENTS.md:1", "AGENTS.md:4");
    assertThat(confirmed.read("AGENTS.md")).isEqualTo(mended);
    assertThat(project.fixed("AGENTS.md")).isEqualTo(mended);
  }

  @Test
  void aConfirmationEndsWhenTheCodeChangesAgain() {
    Fixture project =
        Fixture.committed("-- a.py --\nMAX_RETRIES = 3\n-- AGENTS.md --\n- `MAX_RETRIES` is 3.\n")
            .write("a.py", "MAX_RETRIES = 5\n")
            .commit("Raise");
    project.ok("confirm", "AGENTS.md:1");
    assertThat(project.prepend("a.py", "import os\n").commit("Confirm").rules()).isEmpty();
    assertThat(project.replace("a.py", "5", "900").rules()).containsExactly("stale-value");
    project.ok("confirm", "AGENTS.md:1");
    assertThat(project.read(".memls.ledger")).containsOnlyOnce("confirmed-");
    assertThat(project.read("AGENTS.md")).isEqualTo("- `MAX_RETRIES` is 3.\n");
    assertThat(project.rules()).isEmpty();
  }

  @Test
  void aCommentOpenerInATemplateStringHidesNothing() {
    Fixture project =
        Fixture.committed(
            "-- a.js --\nexport function keptName() {}\n-- AGENTS.md --\n- Call `keptName()` first.\n");
    assertThat(
            project
                .write("a.js", "const a = `\n/*\n`;\nexport function keptName() {}\n/* end */\n")
                .rules())
        .isEmpty();
    assertThat(project.write("a.js", "/*\nexport function keptName() {}\n/* end */\n").rules())
        .containsExactly("stale-name");
  }

  /** Only what a change touched is judged, and that must be all that it ended. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
          src/a.py ¦ load_rows ¦ read_all ¦ stale-name
          src/a.py ¦ = 3 ¦ = 4 ¦ stale-value
          src/a.py ¦ 8080 ¦ 9090 ¦ evidence-changed
          Makefile ¦ serve ¦ run ¦ stale-command
          go.mod ¦ 1.21 ¦ 1.24 ¦ stale-dependency
          package.json ¦ lodash ¦ ramda ¦ stale-dependency
          src/b.py ¦ ¦ ¦ evidence-missing
          jobs ¦ ¦ ¦ evidence-missing
          """)
  void sinceFindsAllThatAChangeEnded(String path, String old, String now, String rule) {
    Fixture project =
        Fixture.committed(
            """
            -- src/a.py --
            PORT = 8080
            MAX_RETRIES = 3
            def load_rows(): pass
            -- src/b.py --
            b = 1
            -- jobs/c.sh --
            echo
            -- Makefile --
            serve:
            -- go.mod --
            module shop
            go 1.21
            -- package.json --
            {"dependencies": {"lodash": "4.0.0"}}
            -- AGENTS.md --
            - Call `load_rows()`.
            - `MAX_RETRIES` is 3.
            - The port is 8080, in `src/a.py:1`.
            - Run `make serve`.
            - It needs Go 1.21.
            - Sort with `lodash`.
            - Jobs are in `jobs/`.

            ```
            src/
            ├── a.py
            └── b.py
            ```
            """);
    assertThat((old == null ? project.delete(path) : project.replace(path, old, now)).rules())
        .containsExactly(rule);
    assertThat(project.rules("--since", "HEAD")).containsExactly(rule);
    assertThat(project.commit("Change").rules("--since", "HEAD~")).containsExactly(rule);
    assertThat(project.rules("--since", "HEAD")).isEmpty();
  }
}
