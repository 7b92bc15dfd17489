package dev.memls.lint;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Limits;
import dev.memls.text.Decoded;
import dev.memls.text.Encoding;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  private static final String CLEAN =
      "- [kind:decison] [area:a] 日本語 😀 /opt/sdk\n\n- [Kind:Bug] [area:a] Wrapped\n  in `src/gone.py:3`.\n- [area:a] Last.\n";

  static Stream<byte[]> savedForms() {
    String crlf = CLEAN.replace("\n", "\r\n");
    return Stream.of(
        Encoding.UTF8_BOM.encode(CLEAN),
        Encoding.UTF8.encode(crlf),
        Encoding.UTF16_LE.encode(crlf),
        Encoding.UTF16_BE.encode(CLEAN),
        Encoding.UTF8.encode(CLEAN.stripTrailing()),
        Encoding.UTF8.encode(CLEAN.replace('\n', '\r')));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileAsPeopleSaveItGivesTheSameFindingsAndKeepsItsFormWhenFixed(byte[] saved) {
    Fixture project = Fixture.plain("").write(Fixture.MEMORY, CLEAN);
    JsonNode expected = project.diagnostics();
    assertThat(expected).hasSize(5);
    assertThat(project.write(Fixture.MEMORY, saved).diagnostics()).isEqualTo(expected);
    project.run("check", "--fix");
    Decoded before = Decoded.of(saved);
    assertThat(project.bytes(Fixture.MEMORY))
        .isEqualTo(before.encoding().encode(before.content().replace("Kind:Bug", "kind:bug")));
  }

  @Test
  void otherBytesAreNamedByLineAndNeverRewritten() {
    byte[] latin1 = "# Memory\n- [Kind:Bug] [area:a] Café.\n".getBytes(StandardCharsets.ISO_8859_1);
    Fixture project = Fixture.plain("").write(Fixture.MEMORY, latin1);
    assertThat(project.run("check", "--fix").out())
        .contains("malformed-tag", "Line 2 has bytes that are not UTF-8");
    assertThat(project.refused("add", "Fact.", "--tags", "kind:bug,area:a")).contains("line 2");
    assertThat(project.bytes(Fixture.MEMORY)).isEqualTo(latin1);
  }

  @Test
  void oneBadFileDoesNotHideTheOthers() {
    Fixture project =
        Fixture.plain("-- MEMORY.md --\n- [area:a] Fact.\n")
            .write("AGENTS.md", new byte[] {0, 1, 2})
            .write("CLAUDE.md", "x".repeat(Limits.BLOCK_CHARS + 1));
    assertThat(project.rules()).containsExactly("missing-kind", "unchecked-file", "unchecked-file");
  }

  @Test
  void settingsChangeSeveritiesKindsAndFiles() {
    Fixture project =
        Fixture.check(
            """
        -- .memls.json --
        {"store": "notes/agent", "kinds": ["runbook"], "include": ["docs/adr/**"], "exclude": ["templates"],
         "rules": {"missing-kind": "info", "missing-relevance": "off"}}
        -- notes/agent/MEMORY.md --
        - [kind:runbook] One.
        - «missing-kind|[area:a]» Two.
        -- docs/adr/1.md --
        «personal-path|/home/jdoe»
        -- templates/AGENTS.md --
        /home/jdoe
        """);
    assertThat(project.diagnostics().findValuesAsText("severity")).containsExactly("info", "error");
  }

  @Test
  void eachFaultInTheSettingsIsNamedAndStopsWrites() {
    Fixture project =
        Fixture.check(
            """
        -- .memls.json --
        {«invalid-settings|"stor"»: ".ai", "store": «invalid-settings|"../out"», "kinds": [«invalid-settings|"Run Book"»], "pinOnSave": «invalid-settings|1»,
         "rules": {«invalid-settings|"secrets"»: "off", "stale-map": «invalid-settings|"loud"»}}
        """);
    assertThat(project.run("check").out())
        .contains(
            "Unknown setting \"stor\". Did you mean \"store\"?",
            "Unknown rule \"secrets\". Did you mean \"secret\"?",
            "\"loud\"");
    assertThat(project.run("init").err()).contains("Mend .memls.json first");
    assertThat(project.write(".memls.json", "{\"store\": ").rules())
        .containsExactly("invalid-settings");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "chek",
        "check --fixx",
        "check --format xml",
        "check nowhere.md",
        "check --fail-on nonsense",
        "query --limit 0",
        "query --limit many",
        "query --match some",
        "query --tags auth",
        "map stamp extra",
        "confirm",
        "check --root nowhere",
        "check --since main"
      })
  void wrongUsageGetsOneLineAndStatusTwo(String line) {
    Fixture.Run run = Fixture.plain("").run(line.split(" ", -1));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("memls: ").hasLineCount(1).doesNotContain("Exception");
  }
}
