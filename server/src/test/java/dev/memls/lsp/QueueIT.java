package dev.memls.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Working through memory in an editor. */
class QueueIT {
  private static final String FILE = "AGENTS.md";
  private static final String TEXT =
      """
      - Call `load_rows()` first.
      - The port is fixed.
      - Be brief.

      ```
      src/
      ├── port.py
      ├── rows.py
      └── watch.py
      ```
      """;

  private final Fixture project =
      Fixture.committed(
          "-- src/rows.py --\ndef load_rows():\n    return []\n-- src/port.py --\ndef port():\n    return 8080\n-- src/watch.py --\nw = 1\n-- AGENTS.md --\n"
              + TEXT);
  private TestClient client;

  private void start() {
    client = new TestClient(project, TestClient.FULL);
  }

  @AfterEach
  void stop() {
    client.close();
  }

  private JsonNode problems() {
    return client.execute("memls.queue", Map.of()).at("/files/0/problems");
  }

  private JsonNode detail(int index) {
    return client.execute(
        "memls.queue", Map.of("file", FILE, "id", problems().get(index).get("id").asText()));
  }

  private void answer(int index, String kind) {
    JsonNode answer =
        detail(index)
            .get("answers")
            .valueStream()
            .filter(one -> one.get("kind").asText().equals(kind))
            .findFirst()
            .orElseThrow();
    client.request(
        "workspace/executeCommand",
        Map.of("command", answer.get("command"), "arguments", List.of(answer.get("options"))));
  }

  private List<String> hints() {
    Map<String, Object> all =
        Map.of(
            "start", Map.of("line", 0, "character", 0), "end", Map.of("line", 99, "character", 0));
    return client
        .request(
            "textDocument/inlayHint",
            Map.of("textDocument", Map.of("uri", client.uri(FILE)), "range", all))
        .valueStream()
        .map(hint -> hint.at("/position/line") + " " + hint.get("label").asText())
        .toList();
  }

  @Test
  void eachProblemIsAnsweredAndEachAnswerCanBeUndone() {
    project.ok("confirm", FILE + ":2", "--evidence", "src/port.py#port");
    project
        .commit("Verify")
        .replace("src/rows.py", "load_rows", "read_rows")
        .replace("src/port.py", "8080", "9090")
        .delete("src/watch.py")
        .commit("Move on");
    start();
    assertThat(problems().findValuesAsText("kind")).containsExactly("stale", "stale", "reopened");
    assertThat(hints()).containsExactly("0 stale", "1 reopened", "8 stale");
    assertThat(detail(2).get("code").toString()).contains("8080", "9090");
    answer(0, "fix");
    answer(0, "remove");
    answer(0, "true");
    assertThat(problems()).isEmpty();
    assertThat(project.read(FILE)).contains("read_rows", "└── rows.py").doesNotContain("watch.py");
    project.append(FILE, "\n- Later.\n");
    IntStream.range(0, 3).forEach(any -> client.execute("memls.undo", Map.of()));
    assertThat(project.read(FILE)).isEqualTo(TEXT + "\n- Later.\n");
    assertThat(problems()).hasSize(3);
    assertThat(client.refusal("memls.undo", Map.of())).contains("nothing to undo");
  }

  @Test
  void selectedCodeVerifiesAPassageAndTheHoverSaysWhoAndWhen() {
    start();
    client.open(FILE).open("src/port.py").act("codeAction", FILE, "The port", "Verify by code");
    Map<String, Object> lines =
        Map.of(
            "start", Map.of("line", 0, "character", 0), "end", Map.of("line", 2, "character", 0));
    JsonNode action =
        client
            .request(
                "textDocument/codeAction",
                Map.of(
                    "textDocument",
                    Map.of("uri", client.uri("src/port.py")),
                    "range",
                    lines,
                    "context",
                    Map.of("diagnostics", List.of())))
            .get(0);
    assertThat(action.get("title").asText()).contains("The port is fixed.");
    client.request("workspace/executeCommand", action.get("command"));
    assertThat(hints()).containsExactly("1 verified");
    assertThat(client.hover(FILE, "port is")).contains("not committed yet", "return 8080");
    project.commit("Verify the port");
    client.execute("memls.check", Map.of());
    assertThat(client.hover(FILE, "port is"))
        .containsPattern("Confirmed by \\w+.* on \\d{4}")
        .contains("Verify the port");
    assertThat(client.lenses(FILE)).contains("1 of 7 verified");
  }

  @Test
  void aRenamedFileIsFollowedInTreesAndInTheLedger() {
    project.ok("confirm", FILE + ":2", FILE + ":7", "--evidence", "src/port.py#port");
    project.commit("Verify");
    start();
    client.open(FILE).open(".memls.ledger");
    client.apply(client.willRename("src/port.py", "src/net.py"));
    project
        .move("src/port.py", "src/net.py")
        .write(FILE, client.text(FILE))
        .write(".memls.ledger", client.text(".memls.ledger"));
    assertThat(project.read(FILE)).contains("├── net.py");
    assertThat(project.read(".memls.ledger")).doesNotContain("port.py");
    assertThat(project.ok("audit").at("/coverage/0/verified").asInt()).isEqualTo(2);
  }

  @Test
  void whatAnotherProgramAddsIsMergedIntoUnsavedEditsOnce() {
    start();
    client.open(FILE).type(FILE, "Be brief.", "Be very brief.").lenses(FILE);
    project.prepend(FILE, "- From an agent.\n");
    client.notify("workspace/didChangeWatchedFiles", Map.of("changes", List.of()));
    client.await(message -> message.at("/params/message").asText().contains("holds both"));
    assertThat(client.text(FILE))
        .isEqualTo("- From an agent.\n" + TEXT.replace("Be brief", "Be very brief"));
    client.type(FILE, "- From an agent.\n", "");
    project.append(FILE, "\n- Another.\n");
    client.heard.clear();
    client.notify("workspace/didChangeWatchedFiles", Map.of("changes", List.of()));
    client.await(message -> message.at("/params/message").asText().contains("holds both"));
    assertThat(client.text(FILE)).endsWith("- Another.\n").doesNotContain("From an agent");
  }

  @Test
  void aFileThatIsOpenThroughALinkIsLoadedAndListedOnce() {
    project
        .link("CLAUDE.md", FILE)
        .commit("Link")
        .replace("src/rows.py", "load_rows", "read_rows")
        .commit("Rename");
    start();
    assertThat(client.open("CLAUDE.md").lenses("CLAUDE.md"))
        .anyMatch(title -> title.startsWith("loaded by Claude Code"));
    assertThat(client.execute("memls.queue", Map.of()).findValuesAsText("file"))
        .containsOnly("CLAUDE.md");
  }

  @Test
  void aMethodThatIsNotOfferedIsNotFoundAndGetsNoStackTrace() {
    start();
    for (String method : List.of("textDocument/signatureHelp", "$/unknown")) {
      JsonNode error =
          client
              .answer(client.ask(method, client.open(FILE).params(FILE, "Call", Map.of())))
              .get("error");
      assertThat(error.get("code").asInt()).isEqualTo(-32601);
      assertThat(error.has("data")).isFalse();
    }
  }
}
