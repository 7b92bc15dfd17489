package dev.memls.command;

import static dev.memls.Fixture.MEMORY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write takes, and vouches for, only what was named or shown. */
class ShownWritesTest {
  private static final String TAGS = "--tags=kind:decision,area:net";
  private static final String NESTED =
      "- The data layer:\n  - Keep migrations reversible.\n- Tabs.\n";

  private final Fixture project =
      Fixture.committed(
          """
          -- a.py --
          BASE = 7

          def rate():
              return BASE + 19
          -- b.py --
          def port():
              return 8080
          """);

  private JsonNode reviewed() {
    project.ok("add", "Fixed.", TAGS, "--id=fact", "--evidence=a.py#rate", "--evidence=b.py#port");
    project.commit("Remember").replace("a.py", "19", "10 + 9");
    return project.ok("review").at("/reviews/0");
  }

  @ParameterizedTest
  @CsvSource({"10 + 9, today()", "BASE = 7, BASE = 8", "10 + 9, 19", "def rate, def gone"})
  void codeThatChangedAfterTheReviewIsNotVouchedFor(String old, String now) {
    String seen = "--seen=" + reviewed().get("seen").asText();
    project.replace("a.py", old, now);
    assertThat(project.refused("confirm", "fact", seen)).contains("the review showed");
    assertThat(project.refused("update", "fact", "--text=New.", "--confirm", seen))
        .contains("the review showed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"confirm fact", "update fact --text=New. --confirm"})
  void codeThatOnlyMovedIs(String command) {
    String seen = reviewed().get("seen").asText();
    assertThat(project.run("review").out())
        .contains("memls confirm fact --seen " + seen, "--confirm --seen " + seen);
    project.prepend("a.py", "import os\n\n").ok((command + " --seen " + seen).split(" ", -1));
    assertThat(project.anchors()).containsExactly("current", "current");
  }

  @Test
  void aCitationThatDriftedAfterTheReviewWasNotSeen() {
    String seen = "--seen=" + reviewed().get("seen").asText();
    project.replace("b.py", "8080", "9090");
    assertThat(project.refused("confirm", "fact", seen)).contains("b.py#port");
    assertThat(project.refused("confirm", "fact", "--seen=")).contains("--seen takes");
    JsonNode again = project.ok("review", "a.py").at("/reviews/0");
    assertThat(again.get("diff").asText()).contains("9090");
    project.ok("confirm", "fact", "--seen", again.get("seen").asText());
    assertThat(project.anchors()).containsExactly("current", "current");
  }

  @Test
  void aStaleClaimIsConfirmedOnlyAsItWasShown() {
    project.write(".nvmrc", "18\n").write("AGENTS.md", "- We use Node 18.\n").commit("Say");
    JsonNode shown = project.write(".nvmrc", "20\n").ok("review").at("/reviews/0");
    String[] confirm = {
      "confirm", shown.get("handle").asText(), "--seen", shown.get("seen").asText()
    };
    assertThat(project.write(".nvmrc", "22\n").refused(confirm)).contains("the review showed");
    assertThat(project.write(".nvmrc", "20\n").ok(confirm).get("claims").asInt()).isOne();
  }

  @Test
  void aProseBulletTakesItsChildrenOnlyWhenAsked() {
    project
        .write("AGENTS.md", NESTED)
        .write("c.json", "[{\"op\":\"remove\",\"entry\":\"AGENTS.md:1\"}]");
    assertThat(project.refused("remove", "AGENTS.md:1")).contains("reversible", "--children");
    assertThat(project.refused("apply", "c.json")).contains("--children");
    assertThat(project.run("remove", "AGENTS.md:1", "--children").out()).contains("reversible");
    assertThat(project.read("AGENTS.md")).isEqualTo("- Tabs.\n");
  }

  @Test
  void aTaggedEntryTakesItsDetailsAndSaysSo() {
    project.write(
        MEMORY, "- [kind:bug] [area:a] Fact.\n  - Detail.\n  - [kind:bug] [area:a] Own.\n");
    assertThat(project.ok("remove", MEMORY + ":1").get("children")).hasToString("[\"- Detail.\"]");
    assertThat(project.read(MEMORY)).isEqualTo("- [kind:bug] [area:a] Own.\n");
  }

  @Test
  void anExpiredProseBulletStaysForItsChildren() {
    String old = " <!-- updated: 2001-01-01 -->\n";
    project
        .write(".memls.json", "{\"retentionDays\": 30}")
        .write(".ai/RULES.md", "- Alone." + old + "- Parent." + old + "  - Child.\n");
    assertThat(project.run("clean").err()).contains("stays for what is nested");
    assertThat(project.read(".ai/RULES.md")).contains("Child.").doesNotContain("Alone.");
  }

  @ParameterizedTest
  @CsvSource({
    "Fixed., --evidence=b.py:1-2, Daily in `b.py:1-2`.",
    "Fixed in `b.py:1-2`., --type=project, Daily in `b.py:1-2`.",
    "Ports|Fixed., --evidence=b.py:1-2, Ports|Daily in `b.py:1-2`."
  })
  void aNewFactOnTheLinesOfARetiredOneRestsOnTheCodeAsItIs(String old, String flag, String fresh) {
    project.ok("add", old.replace('|', '\n'), TAGS, flag, "--id=old");
    project.commit("Remember").replace("b.py", "8080", "today()").ok("remove", "old");
    project.ok("add", "Other.", TAGS, "--evidence=b.py:1-2", "--dry-run");
    project.ok("add", fresh.replace('|', '\n'), TAGS);
    project.ok("pin");
    assertThat(project.anchors()).containsExactly("current");
  }

  @ParameterizedTest
  @CsvSource({"Taxes follow the calendar, unverified", "The port is still fixed, changed b.py:1-2"})
  void soDoesOneWrittenByHandUnlessItRewordsTheOld(String words, String status) {
    project.ok("add", "The port is fixed.", TAGS, "--evidence=b.py:1-2", "--id=old");
    project.commit("Remember").replace("b.py", "8080", "today()").ok("remove", "old");
    project.append(MEMORY, "- [kind:decision] [area:net] " + words + ", `b.py:1-2`.\n");
    assertThat(project.anchors()).containsExactly(status);
    assertThat(project.commit("Replace").anchors()).containsExactly(status);
  }

  @Test
  void updateReadsItsTextFromStandardInput() {
    project.ok("add", "Old.", TAGS, "--id=fact");
    assertThat(project.pipe("Costs $5, \"net\".\r\n", "update", "fact", "--text", "-").status())
        .isZero();
    assertThat(project.pipe("\n", "update", "fact", "--text", "-").err()).contains("not empty");
    assertThat(project.read(MEMORY)).contains("] Costs $5, \"net\". <!--");
  }
}
