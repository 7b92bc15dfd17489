package dev.memls.audit;

import static dev.memls.audit.LedgerTest.CODE;
import static dev.memls.audit.LedgerTest.MEMORY;
import static dev.memls.audit.LedgerTest.open;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkListTest {
  private static Fixture shop(String memory) {
    return Fixture.committed(CODE + "-- AGENTS.md --\n" + memory);
  }

  @Test
  void whatIsProvedComesFirstAndAdviceLast() {
    Fixture project =
        shop("Always be polite.\n\nSee `pay/wallet.py`.\n\nCall `size()` first.\n")
            .replace("bus/inbox.py", "def size", "def count");
    JsonNode all = project.ok("audit");
    assertThat(all.path("passages").findValuesAsText("line")).containsExactly("5", "3", "1");
    assertThat(all.at("/passages/1/reasons").toString()).contains("not there: `pay/wallet.py`");
    JsonNode page = project.ok("audit", "--limit", "1", "--skip", "1");
    assertThat(page.path("passages").findValuesAsText("line")).containsExactly("3");
    assertThat(page.path("more").asInt()).isOne();
  }

  @Test
  void aCurrentPinCountsAsVerifiedAndAChangedOneAsReopened() {
    Fixture project = shop("- Reading empties it, in `bus/inbox.py:7`.\n");
    assertThat(open(project)).containsExactly("1 unverified");
    project.ok("pin");
    assertThat(open(project.commit("Pin"))).isEmpty();
    assertThat(open(project.replace("bus/inbox.py", "box.clear()", "box.clear(all)")))
        .containsExactly("1 reopened");
  }

  @Test
  void aChangeNamesThePlanThatItCarriesOutAndMostNameNothing() {
    Fixture project = shop(MEMORY).write("ui/page.py", "colour = 'blue'\n");
    assertThat(open(project, "--since", "HEAD")).isEmpty();
    project.write("export/csv_export.py", "def export_csv(rows):\n    return ','.join(rows)\n");
    assertThat(project.ok("audit", "--since", "HEAD").path("passages").findValuesAsText("text"))
        .containsExactly("Export to CSV is not implemented yet.");
    assertThat(
            project
                .ok("check", "--strict", "--since", "HEAD", "--notes")
                .path("notes")
                .findValuesAsText("line"))
        .containsExactly("6");
    assertThat(project.run("check", "--since", "HEAD", "--notes", "--format", "github").out())
        .startsWith("::notice file=AGENTS.md,line=6");
  }

  @Test
  void aListWhoseSetGrewIsNamedWhole() {
    Fixture project =
        shop("Ways to pay:\n\n- `pay/card.py`\n- `pay/invoice.py`\n")
            .write("pay/wallet.py", "c = 1\n");
    JsonNode item = project.ok("audit", "--since", "HEAD").at("/passages/0");
    assertThat(List.of(item.path("line").asInt(), item.path("endLine").asInt()))
        .containsExactly(3, 4);
    assertThat(item.path("reasons").toString()).contains("wallet.py");
  }

  @Test
  void theStopHookAsksOnce() {
    Fixture project = shop(MEMORY);
    assertThat(hook(project, "SessionStart")).doesNotContain("out of date");
    project.write("export/csv_export.py", "def export_csv(rows):\n    return ','.join(rows)\n");
    assertThat(hook(project, "Stop")).contains("AGENTS.md:6: Export to CSV");
    assertThat(hook(project, "Stop")).isBlank();
  }

  @Test
  void passagesThatAreProvedStaleCrowdOutNoOtherAtTheStop() {
    Fixture project =
        shop(
            MEMORY
                + "\nCall `queue_depth()` first.\n".repeat(5)
                + "-- bus/depth.py --\ndef queue_depth():\n    return 0\n");
    hook(project, "SessionStart");
    project
        .replace("bus/depth.py", "queue_depth", "backlog_size")
        .write("export/csv_export.py", "def export_csv(rows):\n    return ','.join(rows)\n");
    assertThat(hook(project, "Stop"))
        .contains("Call `queue_depth()`", "AGENTS.md:6: Export to CSV");
  }

  private static String hook(Fixture project, String event) {
    return project
        .pipe(
            "{\"session_id\": \"s\", \"hook_event_name\": \"%s\", \"cwd\": %s}"
                .formatted(event, Json.compact(project.root.toString())),
            "hook",
            "claude")
        .out();
  }

  @Test
  void setUpInstallsTheSkillAndTakesOutOnlyItsOwn() {
    Fixture project = shop(MEMORY);
    String shared = ".agents/skills/memls-audit/SKILL.md";
    String own = ".claude/skills/memls-audit/SKILL.md";
    project.ok("setup", "claude", "codex", "cursor", "git");
    assertThat(project.read(".gitattributes")).contains(".memls.ledger merge=union");
    assertThat(project.rules()).isEmpty();
    project.append(own, "Mine.\n").ok("setup", "--remove", "claude", "codex");
    assertThat(project.read(own)).endsWith("Mine.\n");
    assertThat(project.read(shared)).contains("memls audit");
    project.ok("setup", "--remove", "cursor");
    assertThat(project.has(shared)).isFalse();
  }
}
