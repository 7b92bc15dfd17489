package dev.memls.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClaimsIT {
  private static final String NOTES = "AGENTS.md";
  private static final String CODE = "sync.py";

  private final Fixture project =
      Fixture.committed(
          """
      -- sync.py --
      import os
      def pull_changes():
          return 1
      -- AGENTS.md --
      - Call `pull_changes()` first.
      """);

  private TestClient started(Fixture in) {
    return new TestClient(in, TestClient.FULL).open(NOTES).open(CODE).expect(NOTES);
  }

  @Test
  void aClaimThatHoldsLeadsToItsDefinitionAndBack() {
    try (TestClient client = started(project)) {
      assertThat(client.hover(NOTES, "`pull"))
          .isEqualTo(
              "**holds** · `sync.py:2-3`\n\n```python\ndef pull_changes():\n    return 1\n```");
      assertThat(client.at("definition", NOTES, "`pull").get(0).at("/range/start/line").asInt())
          .isEqualTo(1);
      assertThat(client.lenses(CODE)).containsExactly("memory: Call `pull_changes()` first.");
      assertThat(
              client
                  .at(
                      "references",
                      CODE,
                      "def pu",
                      Map.of("context", Map.of("includeDeclaration", true)))
                  .findValuesAsText("uri"))
          .containsExactly(client.uri(NOTES));
    }
  }

  @Test
  void anUnsavedRenameShowsAtOnceWithItsFix() {
    try (TestClient client = started(project)) {
      client.type(CODE, "pull_changes", "fetch_changes").expect(NOTES, "stale-name|pull_changes");
      assertThat(client.hover(NOTES, "`pull")).startsWith("**stale** · `sync.py:2`");
      assertThat(client.lenses(NOTES)).contains("stale name: review");
      assertThat(
              client
                  .act("codeAction", NOTES, "`pull", "Change to fetch_changes")
                  .expect(NOTES)
                  .text(NOTES))
          .isEqualTo("- Call `fetch_changes()` first.\n");
    }
  }

  @Test
  void aStaleClaimCanBeConfirmed() {
    try (TestClient client = started(project)) {
      client.type(CODE, "pull_changes", "fetch_changes").expect(NOTES, "stale-name|pull_changes");
      client.act("codeAction", NOTES, "`pull", "Still true").expect(NOTES);
      client.type(NOTES, "first", "last").expect(NOTES, "stale-name|pull_changes");
    }
  }

  @Test
  void withoutHistoryItSaysWhichClaimsWereNotChecked() {
    project
        .write(CODE, "import os\n")
        .commit("Drop")
        .write("CLAUDE.md", "Use `push_changes`.\n")
        .commit("More");
    for (Fixture blind : List.of(project.cloned("--depth", "1"), project.cloned().delete(".git"))) {
      try (TestClient client = started(blind)) {
        assertThat(client.execute("memls.check", Map.of()).toString())
            .contains("`push_changes` in CLAUDE.md", "history");
      }
    }
  }
}
