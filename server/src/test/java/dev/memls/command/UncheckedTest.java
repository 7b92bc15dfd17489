package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import org.junit.jupiter.api.Test;

/** What could not be judged is said, and fails a gate that asked for it. */
class UncheckedTest {
  private final Fixture origin =
      Fixture.committed(
              "-- src/a.py --\ndef load_rows(): pass\n-- lib/b.py --\nb = 1\n-- lib/old.py --\nc = 1\n-- AGENTS.md --\n- Call `load_rows()`.\n- Read `lib/old.py` and `lib/b.py`.\n")
          .update("-- src/a.py --\nx = 1\n-- lib/old.py --\n(deleted)\n")
          .commit("Drop");

  @Test
  void aShallowCloneSaysWhatItLacks() {
    Fixture clone = origin.cloned("--depth", "1");
    JsonNode report = clone.ok("check");
    assertThat(report.findValuesAsText("what"))
        .containsExactly("`lib/old.py`, `load_rows` in AGENTS.md");
    assertThat(report.findValuesAsText("why"))
        .allMatch(why -> why.contains("git fetch --unshallow"));
    assertThat(clone.run("check").out())
        .contains("No problems found. Checked 1 claim in 1 file; 2 could not be checked.\n");
    assertThat(clone.run("check", "--strict").status()).isEqualTo(1);
    assertThat(clone.run("check", "--fail-on", "stale-name").status()).isEqualTo(1);
    assertThat(clone.run("check", "--fail-on", "stale-command").status()).isZero();
    assertThat(clone.run("check", "--format", "github").out())
        .startsWith("::warning file=AGENTS.md");
    assertThat(
            clone.run("check", "--format", "sarif").json().findValue("toolExecutionNotifications"))
        .hasSize(1);

    clone.git("fetch", "--unshallow");
    assertThat(clone.ok("check").get("unchecked")).isEmpty();
    assertThat(clone.rules()).containsExactly("stale-name", "evidence-missing");
  }

  @Test
  void aSparseCheckoutProvesNoNameGone() {
    origin.git("sparse-checkout", "set", "src");
    assertThat(origin.ok("check").findValuesAsText("why"))
        .containsExactly("this sparse checkout lacks some of the code");
    assertThat(origin.rules()).doesNotContain("stale-name");
  }

  @Test
  void whatNoRuleWouldReportIsNotMissed() {
    Fixture clone =
        origin
            .cloned("--depth", "1")
            .write(".memls.json", "{\"rules\": {\"stale-name\": \"off\"}}");
    assertThat(clone.ok("check").findValuesAsText("what"))
        .containsExactly("`lib/old.py` in AGENTS.md");
    clone.replace("AGENTS.md", "`lib/b.py`.", "`lib/b.py`. <!-- memls-ignore evidence-missing -->");
    assertThat(clone.run("check", "--strict").status()).isZero();
  }
}
