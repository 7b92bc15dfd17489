package dev.memls.lsp;

import static dev.memls.Fixture.MEMORY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.code.Pin;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EvidenceIT {
  private static final String CODE = "src/port.py";

  private final Fixture project =
      Fixture.committed(
          """
      -- .gitignore --
      .env
      -- src/port.py --
      def port():
          return 8080

      def host():
          return "localhost"
      -- .ai/MEMORY.md --
      - [kind:decision] [area:net] The [port](command:run) is in `src/port.py:1-2`.
      - [kind:component] [area:net] The host is in `src/port.py`.
      """);
  private final TestClient client =
      new TestClient(project, TestClient.FULL).open(MEMORY).open(CODE);

  @AfterEach
  void stop() {
    client.close();
  }

  @Test
  void aCitationShowsItsCodeAndLeadsThere() {
    assertThat(client.hover(MEMORY, "`src/port.py:1"))
        .isEqualTo(
            "**current** · `src/port.py:1-2`\n\nIt has no pin, so a squash or a rebase can hide a change. Pin it.\n\n```python\ndef port():\n    return 8080\n```");
    JsonNode definition = client.at("definition", MEMORY, "`src/port.py:1").get(0);
    assertThat(
            client
                .span(definition.get("uri").asText(), definition.get("range"))
                .in(client.text(CODE)))
        .isEqualTo("def port():\n    return 8080");
    assertThat(client.at("documentLink", MEMORY, "").findValuesAsText("target"))
        .containsExactly(client.uri(CODE) + "#L1", client.uri(CODE));
    assertThat(client.lenses(MEMORY)).containsExactly("1 current");
    assertThat(client.act("codeAction", MEMORY, "host is in `src", "Narrow to host").text(MEMORY))
        .contains("`src/port.py#host`");
  }

  @Test
  void unsavedCodeMovesAndChangesTheEvidenceAtOnce() {
    client
        .type(CODE, "def port", "import os\ndef port")
        .expect(MEMORY, "evidence-moved|src/port.py:1-2");
    client
        .act("codeLens", MEMORY, "", "moved to src/port.py:2-3: update")
        .expect(MEMORY)
        .type(CODE, "8080", "9090");
    client.expect(
        MEMORY,
        "evidence-changed|src/port.py:2-3@" + Pin.of(List.of("def port():", "return 8080")));
    assertThat(client.hover(MEMORY, "`src/port.py:2"))
        .contains("```diff\n def port():\n-    return 8080\n+    return 9090\n```");
    client.act("codeLens", MEMORY, "", "changed: review");
    String shown =
        client
            .await(message -> message.path("method").asText().equals("window/showDocument"))
            .at("/params/uri")
            .asText();
    assertThat(client.text(shown)).contains("+    return 9090");
    client.act("codeAction", MEMORY, "The", "Still true").expect(MEMORY);
  }

  @Test
  void aCitationJustTypedHasABaselineWithNothingCommittedAndIsPinnedOnSave() {
    client.type(MEMORY, "`src/port.py`", "`src/port.py:4-5`").expect(MEMORY);
    project.replace(CODE, "localhost", "example.com");
    client
        .type(CODE, "localhost", "example.com")
        .expect(MEMORY, "evidence-changed|src/port.py:4-5");
    client.applyTo(MEMORY, client.at("willSaveWaitUntil", MEMORY, "", Map.of("reason", 1)));
    assertThat(client.text(MEMORY))
        .contains(
            "`src/port.py:1-2`",
            "`src/port.py:4-5@" + Pin.of(List.of("def host():", "return \"localhost\"")) + "`");
  }

  @Test
  void stillTrueWaitsUntilCodeThatChangedAgainHasBeenShown() {
    client.type(CODE, "8080", "9090").expect(MEMORY, "evidence-changed|src/port.py:1-2");
    client.act("codeAction", MEMORY, "The", "See what changed").type(CODE, "9090", "7070");
    assertThat(client.at("codeAction", MEMORY, "The").findValuesAsText("title"))
        .noneMatch(title -> title.startsWith("Still true"));
    client.act("codeAction", MEMORY, "The", "See what changed (it changed again");
    client.act("codeAction", MEMORY, "The", "Still true").expect(MEMORY);
  }

  @Test
  void aFactTypedOnTheLinesOfARetiredOneIsPinnedToTheCodeAsItIs() {
    client.type(CODE, "8080", "9090").expect(MEMORY, "evidence-changed|src/port.py:1-2");
    client.act("codeAction", MEMORY, "The", "Retire this entry").expect(MEMORY);
    client.change(MEMORY, Edit.insert(0, "- [kind:bug] [area:a] Fresh `src/port.py:1-2`.\n"));
    client.applyTo(MEMORY, client.at("willSaveWaitUntil", MEMORY, "", Map.of("reason", 1)));
    assertThat(client.text(MEMORY)).contains("@" + Pin.of(List.of("def port():", "return 9090")));
  }

  @Test
  void anEntryThatIsCutPastedAndRewordedStaysInDoubt() {
    client.type(CODE, "8080", "9090").expect(MEMORY, "evidence-changed|src/port.py:1-2");
    String entry = client.text(MEMORY).lines().findFirst().orElseThrow() + "\n";
    client.type(MEMORY, entry, "").expect(MEMORY);
    client.change(MEMORY, Edit.insert(0, entry)).expect(MEMORY, "evidence-changed|src/port.py:1-2");
    client.type(MEMORY, "(command:run) is", "(command:run) is set");
    assertThat(client.at("willSaveWaitUntil", MEMORY, "", Map.of("reason", 1))).isEmpty();
    client.expect(MEMORY, "evidence-changed|src/port.py:1-2");
  }

  @Test
  void retiringAProseBulletSaysThatItsChildrenGo() {
    project
        .write("AGENTS.md", "- See `src/port.py:1-2`:\n  - Keep it low.\n- Tabs.\n")
        .commit("Say");
    client.open("AGENTS.md").type(CODE, "8080", "9090");
    client.expect("AGENTS.md", "evidence-changed|src/port.py:1-2");
    client.act("codeAction", "AGENTS.md", "See", "Retire this entry, and the 1 passage under it");
    assertThat(client.text("AGENTS.md")).isEqualTo("- Tabs.\n");
  }

  @Test
  void aCommitIsNoticedAndNamed() {
    client.expect(MEMORY).type(CODE, "8080", "9090");
    project.replace(CODE, "8080", "9090").commit("Raise [it](command:run)");
    assertThat(
            client
                .await(message -> message.toString().contains("This code changed in"))
                .at("/params/diagnostics/0/message")
                .asText())
        .containsPattern("changed in \\w{7} \"Raise \\[it]");
    // An editor shows the finding in the same hover.
    assertThat(client.hover(MEMORY, "`src/port.py:1"))
        .contains("Doubt is medium")
        .doesNotContain("Raise");
    assertThat(client.lenses(MEMORY)).containsExactly("changed: review");
    client.act("codeAction", MEMORY, "The", "Retire");
    assertThat(client.text(MEMORY)).doesNotContain("kind:decision");
  }

  @Test
  void hoversMaskSecretsHideIgnoredFilesAndKeepTextInert() {
    project.write(".env", "PLAIN=visible\n");
    client
        .type(CODE, "8080", "\"```" + Fakes.GITHUB + "\"")
        .type(MEMORY, "`src/port.py`", "file:.env:1");
    assertThat(client.hover(MEMORY, "`src/port.py:1"))
        .contains("````python", "•••")
        .doesNotContain(Fakes.GITHUB);
    assertThat(client.hover(MEMORY, "file:.env")).contains("not shown").doesNotContain("visible");
    assertThat(client.hover(CODE, "return")).contains("The \\[port\\]\\(command\\:run\\)");
  }

  @Test
  void codeShowsTheMemoriesThatRestOnIt() {
    assertThat(client.lenses(CODE))
        .containsExactly(
            "memory about this file", "memory: The [port](command:run) is in `src/port.py:1-2`.");
    assertThat(client.at("hover", CODE, "def ho").isNull()).isTrue();
    assertThat(client.at("references", CODE, "def po").findValuesAsText("uri"))
        .containsExactly(client.uri(MEMORY));
  }

  @Test
  void renamingAFolderRewritesItsCitations() {
    client.apply(client.willRename("src", "lib"));
    assertThat(client.text(MEMORY)).contains("`lib/port.py:1-2@", "`lib/port.py`");
  }

  @Test
  void movingAMemoryFileRewritesItsLinksAndImports() {
    client.open("CLAUDE.md", "See [it](src/port.py), `src/port.py` and @.ai/MEMORY.md\n");
    client.apply(client.willRename("CLAUDE.md", ".claude/CLAUDE.md"));
    assertThat(client.text("CLAUDE.md"))
        .isEqualTo("See [it](../src/port.py), `src/port.py` and @../.ai/MEMORY.md\n");
  }

  @Test
  void anActionThatWaitedRetiresNoOtherEntry() {
    project.replace(CODE, "8080", "9090");
    client.type(CODE, "8080", "9090").expect(MEMORY, "evidence-changed|src/port.py:1-2");
    JsonNode retire =
        client
            .at("codeAction", MEMORY, "The")
            .valueStream()
            .filter(action -> action.get("title").asText().startsWith("Retire"))
            .findFirst()
            .orElseThrow();
    client.change(MEMORY, Edit.insert(0, "- [kind:bug] [area:a] Newer.\n"));
    assertThat(
            client.answer(client.ask("workspace/executeCommand", retire.get("command"))).toString())
        .contains("no longer the one that was meant");
  }

  @Test
  void aCitationThatAnotherProgramWroteIsNotPinnedOnSave() {
    project.append(MEMORY, "- [kind:bug] [area:a] See `src/port.py:4`.\n");
    client.notify("workspace/didChangeWatchedFiles", Map.of("changes", List.of()));
    client.change(
        MEMORY, new Edit(new Span(0, client.text(MEMORY).length()), project.read(MEMORY)));
    assertThat(client.at("willSaveWaitUntil", MEMORY, "", Map.of("reason", 1))).isEmpty();
  }

  @Test
  void aCitationTypedAgainIsPinnedOnlyWhereItIsNew() {
    client.change(MEMORY, Edit.insert(0, "- [kind:bug] [area:a] Fresh `src/port.py:1-2`.\n"));
    client.applyTo(MEMORY, client.at("willSaveWaitUntil", MEMORY, "", Map.of("reason", 1)));
    assertThat(client.text(MEMORY)).contains("Fresh `src/port.py:1-2@", "in `src/port.py:1-2`");
  }

  @Test
  void renamingANoteRewritesTheLinksThatNameIt() {
    String note = ".serena/memories/a.md";
    client
        .open(".serena/memories/b.md", "B\n")
        .open(note, "See [[b]] and `mem:b`, not mem:512m or [[ -f b ]].\n")
        .expect(note);
    Map<String, String> rename =
        Map.of(
            "oldUri",
            client.uri(".serena/memories/b.md"),
            "newUri",
            client.uri(".serena/memories/c.md"));
    client.apply(client.request("workspace/willRenameFiles", Map.of("files", List.of(rename))));
    assertThat(client.text(note)).startsWith("See [[c]] and `mem:c`");
  }

  @Test
  void completingInsideANameReplacesAllOfIt() {
    client.type(MEMORY, "`src/port.py`", "`src/port.py#host@12345678`");
    JsonNode edit = client.at("completion", MEMORY, "#ho").at("/items/0/textEdit");
    assertThat(client.span(MEMORY, edit.get("range")).in(client.text(MEMORY))).isEqualTo("host");
  }
}
