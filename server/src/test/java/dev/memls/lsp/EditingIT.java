package dev.memls.lsp;

import static dev.memls.Fixture.MEMORY;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Json;
import dev.memls.text.Edit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EditingIT {
  private final Fixture project =
      Fixture.committed(
          """
      -- src/port.py --
      def port():
          return 8080
      -- .ai/REPO_MAP.md --
      <!-- MEMLS_REPO_MAP_FINGERPRINT: pending -->
      - [kind:component] [area:net] [area:web] `src/port.py` picks the port.
      -- .ai/MEMORY.md --
      # Memory
      - [kind:gotcha] [area:net] The port is taken on macOS.
      - [kind:decision] [area:db] We use one database.
      """);
  private final TestClient client = new TestClient(project, TestClient.FULL).open(MEMORY);

  @AfterEach
  void stop() {
    client.close();
  }

  private String complete(String typed, String following, String label) {
    client.change(MEMORY, Edit.insert(client.text(MEMORY).length(), "\n" + typed + following));
    JsonNode items =
        client
            .at(
                "completion",
                MEMORY,
                client.text(MEMORY).substring(0, client.text(MEMORY).length() - following.length()))
            .get("items");
    Optional<JsonNode> item =
        items
            .valueStream()
            .filter(candidate -> candidate.get("label").asText().equals(label))
            .findFirst();
    item.ifPresent(chosen -> client.applyTo(MEMORY, Json.tree(List.of(chosen.get("textEdit")))));
    return item.isEmpty()
        ? "not offered"
        : client.text(MEMORY).substring(client.text(MEMORY).lastIndexOf('\n') + 1);
  }

  @Test
  void tagsCompleteWhetherOrNotTheBracketIsClosed() {
    assertThat(client.at("completion", MEMORY, "[kind:decision] [area:").findValuesAsText("label"))
        .containsExactly("area:net", "area:web");
    assertThat(complete("- [", "", "kind:bug")).isEqualTo("- [kind:bug]");
    assertThat(complete("- [ki", "]", "kind:test")).isEqualTo("- [kind:test]");
    assertThat(complete("- [kind:bug] [", "] Fact", "tech:"))
        .isEqualTo("- [kind:bug] [tech:] Fact");
    assertThat(complete("- [kind:bug] [area:d", "x] Fact", "area:db"))
        .isEqualTo("- [kind:bug] [area:db] Fact");
    assertThat(complete("- [kind:bug] [", "]", "kind:test")).isEqualTo("not offered");
    assertThat(complete("- [", "] [kind:bug]", "kind:test")).isEqualTo("not offered");
    assertThat(complete("- Text [", "]", "area:db")).isEqualTo("not offered");
    assertThat(complete("- ", "", "entry")).startsWith("- [kind:${1|architecture,");
  }

  @Test
  void pathsAndSymbolsCompleteBetweenBackticks() {
    assertThat(complete("- See `s", "`", "src/")).isEqualTo("- See `src/`");
    assertThat(complete("- See `por", "`", "src/port.py")).isEqualTo("- See `src/port.py`");
    assertThat(complete("- See `src/port.py#", "`", "port")).isEqualTo("- See `src/port.py#port`");
  }

  @Test
  void aTagHasAHoverReferencesAndARename() {
    assertThat(client.hover(MEMORY, "[kind:go")).contains("1 entry", "A trap");
    assertThat(client.at("references", MEMORY, "[area:n")).hasSize(2);
    assertThat(
            client
                .answer(
                    client.ask(
                        "textDocument/rename",
                        client.params(MEMORY, "[area:n", Map.of("newName", "Not Valid"))))
                .at("/error/message")
                .asText())
        .contains("not a tag");
    client.apply(client.at("rename", MEMORY, "[area:n", Map.of("newName", "web")));
    assertThat(client.text(MEMORY)).contains("[kind:gotcha] [area:web] The");
    assertThat(client.text(".ai/REPO_MAP.md")).contains("[kind:component] [area:web] `src");
  }

  @Test
  void entriesAreSymbolsAndTagsAreColoured() {
    assertThat(client.at("documentSymbol", MEMORY, "").at("/0/children").findValuesAsText("name"))
        .containsExactly("The port is taken on macOS.", "We use one database.");
    assertThat(
            client
                .request("workspace/symbol", Map.of("query", "kind:gotcha port"))
                .findValuesAsText("name"))
        .containsExactly("[kind:gotcha] [area:net] The port is taken on macOS.");
    assertThat(client.at("semanticTokens/full", MEMORY, "").get("data").toString())
        .startsWith("[1,3,11,0,0,0,14,8,1,0,");
  }

  @Test
  void fixAllLeavesWhatNeedsAChoice() {
    client
        .type(MEMORY, "area:db", "area:DB")
        .type(MEMORY, "gotcha", "gotch")
        .expect(MEMORY, "unknown-kind|[kind:gotch]", "malformed-tag|[area:DB]");
    client
        .act("codeAction", MEMORY, "", "Apply all safe")
        .expect(MEMORY, "unknown-kind|[kind:gotch]");
    client.act("codeAction", MEMORY, "macOS", "Change to [kind:gotcha]").expect(MEMORY);
  }

  @Test
  void aWriteGoesToAnOpenFilesBufferAndNeverOverUnsavedEdits() {
    String onDisk = project.read(MEMORY);
    JsonNode added =
        client.execute("memls.add", Map.of("text", "New.", "tags", List.of("kind:bug", "area:a")));
    assertThat(added.get("saved").asBoolean()).isFalse();
    assertThat(client.text(MEMORY)).isEqualTo(onDisk + "- [kind:bug] [area:a] New.\n");
    assertThat(client.refusal("memls.purge", Map.of("tag", "area:net", "target", "both")))
        .contains("unsaved edits");
    client.execute("memls.remove", Map.of("entry", MEMORY + ":2"));
    assertThat(client.text(MEMORY)).doesNotContain("macOS");
    assertThat(project.read(project.ok("restore").at("/archives/0/file").asText()))
        .contains("macOS", "New.");
    assertThat(project.read(MEMORY)).isEqualTo(onDisk);
    assertThat(
            client
                .execute("memls.query", Map.of("text", "new", "mode", "words"))
                .findValuesAsText("text"))
        .containsExactly("New.");
  }

  @Test
  void commandsReturnWhatTheCommandLinePrintsAndTheMapsLensStamps() {
    assertThat(client.execute("memls.query", Map.of("tags", List.of("area:net"))))
        .isEqualTo(project.ok("query", "--tags", "area:net"));
    client
        .expect(".ai/REPO_MAP.md", "stale-map|<!-- MEMLS_REPO_MAP_FINGERPRINT: pending -->")
        .act("codeLens", ".ai/REPO_MAP.md", "", "map is stale")
        .expect(".ai/REPO_MAP.md");
    assertThat(
            client
                .execute("memls.checkpoint", Map.of("goal", "Ship", "next", List.of("Test")))
                .get("saved")
                .asBoolean())
        .isTrue();
    assertThat(client.execute("memls.mapStatus", Map.of())).isEqualTo(project.ok("map", "status"));
    assertThat(project.read("CHECKPOINT.md")).contains("Ship", "Test");
  }

  @Test
  void aLargeMemoryIsAnsweredFromWordsWhileItsMeaningIsIndexed() {
    client.change(
        MEMORY,
        Edit.insert(
            client.text(MEMORY).length(),
            IntStream.range(0, 50)
                .mapToObj(i -> "- [kind:bug] [area:a] Job " + i + " is slow.\n")
                .collect(joining())));
    Supplier<JsonNode> ask =
        () -> client.execute("memls.query", Map.of("text", "postgres database"));
    JsonNode first = ask.get();
    assertThat(first.get("complete").asBoolean()).isFalse();
    assertThat(first.findValuesAsText("text")).containsExactly("We use one database.");
    assertThat(
            Stream.generate(ask)
                .limit(1_000_000)
                .filter(answer -> answer.get("complete").asBoolean())
                .findFirst()
                .orElseThrow()
                .findValuesAsText("text"))
        .startsWith("We use one database.");
  }

  @Test
  void unsavedEditsAreKeptWhenTheFileIsAlsoOpenThroughALink() {
    String twin =
        Fixture.plain("").link("link", project.root.toString()).root.toUri() + "link/" + MEMORY;
    client.type(MEMORY, "gotcha", "gotch").open(twin);
    assertThat(client.refusal("memls.remove", Map.of("entry", MEMORY + ":2")))
        .contains("unsaved edits");
    client.close(twin);
    client.expect(MEMORY, "unknown-kind|[kind:gotch]");
  }

  @Test
  void aScopesFileIsJudgedAgainstTheProjectAndItsUnsavedEditsAreKept() {
    String scope = "agent:" + project.root.getFileName();
    String folder =
        project
            .ok(
                "add",
                "Far.",
                "--tags",
                "kind:bug,area:a",
                "--evidence",
                "src/port.py:1",
                "--scope",
                scope)
            .get("folder")
            .asText();
    String file = "file://" + folder + "/MEMORY.md";
    assertThat(client.open(file).type(file, "Far", "Near").lenses(file))
        .containsExactly("1 current");
    assertThat(client.refusal("memls.remove", Map.of("entry", folder + "/MEMORY.md:5")))
        .contains("unsaved edits");
    assertThat(client.execute("memls.query", Map.of()).findValuesAsText("file"))
        .doesNotContain(folder + "/MEMORY.md");
  }

  @Test
  void aCommandThatIsNotToBeAnnouncedIsNot() {
    client.execute("memls.mapStatus", Map.of("announce", false));
    assertThat(client.heard)
        .noneMatch(message -> message.path("method").asText().startsWith("window/show"));
  }

  @Test
  void renamingATagKeepsItAlwaysLoaded() {
    project.write(".memls.json", "{\"alwaysLoad\": [\"area:db\"]}");
    client
        .open(".memls.json")
        .apply(client.at("rename", MEMORY, "[area:d", Map.of("newName", "data")));
    assertThat(client.text(".memls.json")).contains("[\"area:data\"]");
  }
}
