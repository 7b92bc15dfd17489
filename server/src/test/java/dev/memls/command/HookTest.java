package dev.memls.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.command.hook.Hook;
import dev.memls.command.hook.Message;
import dev.memls.host.hook.HookFormat;
import dev.memls.memory.Checkpoint;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays one session in each agent's own format. */
class HookTest {
  private static final String CODE = "export function backoff(n) {\n  return 2 ** n * 100;\n}\n";

  /** Events as the agent's documentation gives them, and where its answers have their text. */
  enum Agent {
    CLAUDE(
        "claude",
        "'session_id': 'ID', 'cwd': 'ROOT'",
        "'hook_event_name': 'SessionStart', 'source': 'startup'",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'Read', 'tool_input': {'file_path': 'ROOT/FILE'}, 'tool_response': {}",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'Edit', 'tool_input': {'file_path': 'ROOT/FILE', 'old_string': 'OLD'}",
        "'hook_event_name': 'Stop', 'stop_hook_active': false",
        "/hookSpecificOutput/additionalContext",
        "/hookSpecificOutput/additionalContext"),
    CODEX(
        "codex",
        "'session_id': 'ID', 'cwd': 'ROOT', 'turn_id': 't'",
        "'hook_event_name': 'SessionStart', 'source': 'startup'",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'Bash', 'tool_input': {'command': 'sed -n 1,80p FILE'}",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'apply_patch', 'tool_input': {'command': '*** Begin Patch\\n*** Update File: FILE\\n-OLD\\n*** End Patch'}",
        "'hook_event_name': 'Stop', 'stop_hook_active': false",
        "/hookSpecificOutput/additionalContext",
        "/reason"),
    CURSOR(
        "cursor",
        "'conversation_id': 'ID', 'workspace_roots': ['ROOT'], 'cursor_version': '2.4'",
        "'hook_event_name': 'sessionStart'",
        "'hook_event_name': 'postToolUse', 'tool_name': 'Read', 'tool_input': {'file_path': 'ROOT/FILE'}, 'tool_output': '{}'",
        "'hook_event_name': 'postToolUse', 'tool_name': 'Write', 'tool_input': {'file_path': 'ROOT/FILE'}",
        "'hook_event_name': 'stop', 'status': 'completed', 'loop_count': 0",
        "/additional_context",
        "/followup_message"),
    GEMINI(
        "gemini",
        "'session_id': 'ID', 'cwd': 'ROOT', 'timestamp': '2026-01-01T00:00:00Z'",
        "'hook_event_name': 'SessionStart', 'source': 'startup'",
        "'hook_event_name': 'AfterTool', 'tool_name': 'read_file', 'tool_input': {'file_path': 'FILE'}",
        "'hook_event_name': 'AfterTool', 'tool_name': 'replace', 'tool_input': {'file_path': 'FILE', 'old_string': 'OLD'}",
        "'hook_event_name': 'AfterAgent', 'stop_hook_active': false",
        "/hookSpecificOutput/additionalContext",
        "/reason"),
    COPILOT(
        "copilot",
        "'sessionId': 'ID', 'cwd': 'ROOT', 'timestamp': 1",
        "'source': 'new'",
        "'toolName': 'view', 'toolArgs': '{\\'path\\': \\'ROOT/FILE\\'}'",
        "'toolName': 'edit', 'toolArgs': {'path': 'ROOT/FILE', 'old_str': 'OLD'}",
        "'stopReason': 'end_turn'",
        "/additionalContext",
        "/reason"),
    VS_CODE(
        "copilot",
        "'session_id': 'ID', 'cwd': 'ROOT', 'timestamp': '2026-01-01T00:00:00Z'",
        "'hook_event_name': 'SessionStart', 'source': 'new'",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'read_file', 'tool_input': {'filePath': 'ROOT/FILE'}",
        "'hook_event_name': 'PostToolUse', 'tool_name': 'multi_replace_string_in_file', 'tool_input': {'replacements': [{'filePath': 'ROOT/FILE'}]}",
        "'hook_event_name': 'Stop', 'stop_hook_active': false",
        "/hookSpecificOutput/additionalContext",
        "/hookSpecificOutput/reason");

    final String host;
    final String common;
    final String start;
    final String read;
    final String edit;
    final String stop;
    final String context;
    final String reason;

    Agent(
        String host,
        String common,
        String start,
        String read,
        String edit,
        String stop,
        String context,
        String reason) {
      this.host = host;
      this.common = common;
      this.start = start;
      this.read = read;
      this.edit = edit;
      this.stop = stop;
      this.context = context;
      this.reason = reason;
    }
  }

  private final Fixture project =
      Fixture.committed(
              "-- src/ui.js --\nexport function drawTitle() {}\n-- src/old.js --\nconst port = 8080;\n-- src/quiet.js --\n")
          .write("src/net.js", CODE);
  private Agent agent = Agent.CLAUDE;

  @BeforeEach
  void remember() {
    project.ok(
        "add",
        "Backoff starts at 100 ms.",
        "--tags",
        "kind:decision,area:net",
        "--evidence",
        "src/net.js#backoff");
    project.ok(
        "add", "The port is 8080.", "--tags", "kind:config,area:net", "--evidence", "src/old.js:1");
    project.ok("add", "Never deploy on Fridays.", "--tags", "kind:convention,scope:core");
    project.write("GEMINI.md", "- Call `drawTitle` last.\n").commit("Remember");
  }

  private String event(String fields, String file) {
    return ("{" + agent.common + ", " + fields + "}")
        .replace('\'', '"')
        .replace("ID", "s1")
        .replace("OLD", "drawTitle")
        .replace("FILE", file)
        .replace("ROOT", project.root.toString());
  }

  private String send(String fields, String file) {
    Fixture.Run run = project.pipe(event(fields, file), "hook", agent.host);
    assertThat(run.status()).isZero();
    return run.out().isEmpty()
        ? ""
        : run.json().requiredAt(fields.equals(agent.stop) ? agent.reason : agent.context).asText();
  }

  @ParameterizedTest
  @EnumSource(Agent.class)
  void aSessionSeesItsFactsAndAnswersForWhatItBreaks(Agent chosen) {
    agent = chosen;
    project.replace("src/old.js", "8080", "9090");
    assertThat(send(agent.start, "")).startsWith("<project-memory>").contains("Fridays");
    assertThat(send(agent.read, "src/net.js"))
        .contains("<project-memory>", "100 ms")
        .doesNotContain("8080");
    assertThat(send(agent.read, "src/net.js")).isEmpty();
    assertThat(send(agent.read, "src/quiet.js")).isEmpty();
    assertThat(send(agent.stop, "")).isEmpty();

    project.replace("src/net.js", "100", "250");
    assertThat(send(agent.edit, "src/net.js")).contains("put in doubt", "100 ms", "memls confirm");
    assertThat(send(agent.edit, "src/net.js")).isEmpty();
    project.write("CLAUDE.md", "Key " + Fakes.GITHUB + "\n");
    assertThat(send(agent.edit, "CLAUDE.md"))
        .contains("CLAUDE.md:1: secret")
        .doesNotContain(Fakes.GITHUB);

    project.delete("src/ui.js");
    assertThat(send(agent.stop, "")).contains("100 ms", "drawTitle").doesNotContain("8080");
    assertThat(send(agent.stop, "")).isEmpty();
  }

  private String shell(String command) {
    return send(
        "'hook_event_name': 'PostToolUse', 'tool_name': 'Bash', 'tool_input': {'command': '"
            + command
            + "'}",
        "");
  }

  @Test
  void whatTheAgentLoadsItselfIsNotRepeatedUnlessItIsInDoubt() {
    project
        .write("CLAUDE.md", "@.ai/MEMORY.md\n\n- Call `drawTitle` last.\n")
        .replace("src/old.js", "8080", "9090")
        .commit("Import");
    assertThat(send(agent.start, "")).isEmpty();
    assertThat(send(agent.read, "src/net.js")).isEmpty();
    assertThat(send(agent.read, "src/ui.js"))
        .as("nor is its copy in another agent's file")
        .isEmpty();
    assertThat(send(agent.read, "src/old.js")).contains("8080", "has changed since");
  }

  @Test
  void aRuleThatAReadBringsIsNotRepeatedThoughAShellDoesNotBringIt() {
    project
        .write(
            ".claude/rules/a.md", "---\npaths: [\"src/**\"]\n---\n- Keep `src/quiet.js` empty.\n")
        .commit("Rule");
    assertThat(send(agent.read, "src/quiet.js")).isEmpty();
    assertThat(shell("cat src/quiet.js")).contains("Keep `src/quiet.js` empty.");
  }

  @Test
  void whatItWasToldOrHasReadIsNotRepeated() {
    project.append(Fixture.MEMORY, "- [kind:convention] [scope:core] Keep `src/quiet.js` empty.\n");
    assertThat(send(agent.start, "")).contains("src/quiet.js");
    assertThat(send(agent.start.replace("startup", "resume"), "")).isEmpty();
    assertThat(send(agent.read, "src/quiet.js")).isEmpty();
    send(agent.read, Fixture.MEMORY);
    assertThat(send(agent.read, "src/net.js")).isEmpty();
  }

  @Test
  void aLabelIsNeverToldWithoutWhatItIntroduces() {
    project
        .append(Fixture.MEMORY, "- [kind:convention] [scope:core] Key files:\n  - the router\n")
        .write("GEMINI.md", "Parts of `src/ui.js`:\n\n- a title\n");
    assertThat(send(agent.start, "")).contains("Key files: the router");
    assertThat(send(agent.read, "src/ui.js")).isEmpty();
  }

  @Test
  void aSubagentIsToldWhatItsParentWas() {
    assertThat(send(agent.read, "src/net.js")).contains("100 ms");
    assertThat(send("'hook_event_name': 'SubagentStart', 'agent_id': 'a1'", ""))
        .contains("Fridays");
    assertThat(send(agent.read + ", 'agent_id': 'a1'", "src/net.js")).contains("100 ms");
    assertThat(send(agent.read, "src/net.js")).isEmpty();
  }

  @Test
  void hooksThatRunAtOnceTellAFactOnce() throws IOException {
    send(agent.start, "");
    List<Hook> hooks = List.of(hook(agent.read, "src/net.js"), hook(agent.read, "src/net.js"));
    List<Message> first = hooks.get(0).look();
    List<Message> second = hooks.get(1).look();
    assertThat(hooks.get(1).answer(second)).contains("100 ms");
    assertThat(hooks.get(0).answer(first)).isEmpty();
  }

  @Test
  void aHookThatRunsOutOfTimeSaysSoOnceAndTheNextCatchesUp() throws IOException {
    send(agent.start, "");
    project.replace("src/net.js", "100", "250");
    assertThat(hook(agent.edit, "src/net.js").giveUp("ran out of time"))
        .contains("ran out of time", "not checked");
    assertThat(send(agent.read, "src/quiet.js")).contains("put in doubt", "100 ms");
    assertThat(hook(agent.read, "src/old.js").giveUp("ran out of time")).isEmpty();
    assertThat(hook(agent.stop, "").giveUp("ran out of time")).contains("memls check --since");
    assertThat(send(agent.read, "src/quiet.js")).contains("Still in doubt", "100 ms");
  }

  @Test
  void aStartThatRanOutOfTimeStillTellsOlderDriftFromTheSessions() throws IOException {
    project.replace("src/old.js", "8080", "9090");
    hook(agent.start, "").giveUp("ran out of time");
    project.replace("src/net.js", "100", "250");
    assertThat(send(agent.edit, "src/net.js")).contains("Fridays", "100 ms");
    assertThat(send(agent.stop, "")).contains("100 ms").doesNotContain("8080");
  }

  private Hook hook(String fields, String file) throws IOException {
    return Hook.of(
            HookFormat.of(agent.host).orElseThrow(),
            event(fields, file).getBytes(UTF_8),
            project.root)
        .orElseThrow();
  }

  @Test
  void theShellReadsMovesAndWritesAsToolsDo() {
    send(agent.start, "");
    assertThat(shell("cat src/net.js | head")).contains("About src/net.js", "100 ms");
    project.move("src/net.js", "src/retry.js");
    assertThat(shell("git mv src/net.js src/retry.js")).contains(".ai/MEMORY.md:", "src/retry.js");
    assertThat(shell("make")).isEmpty();
    project.append(Fixture.MEMORY, "- [kind:decison] [area:db] One pool.\n");
    assertThat(shell("./note.sh")).contains("unknown-kind");
    assertThat(shell("./note.sh")).isEmpty();
  }

  @Test
  void theStopTellsOfWhatNoToolNamed() {
    send(agent.start, "");
    project
        .move("src/old.js", "src/port.js")
        .replace("src/ui.js", "drawTitle", "drawTitleWithAnUnusuallyLongNameThatMustStayWhole")
        .append(Fixture.MEMORY, "- [kind:decison] [area:db] One pool.\n");
    assertThat(send(agent.stop, ""))
        .contains(
            "src/port.js",
            "GEMINI.md:1",
            "drawTitleWithAnUnusuallyLongNameThatMustStayWhole",
            "unknown-kind")
        .doesNotContain("--text");
  }

  @Test
  void whatItWroteIsOnlyTheLinesThatItTouched() {
    send(agent.start, "");
    project
        .replace("src/net.js", "100", "250")
        .append(Fixture.MEMORY, "- [kind:config] [area:db] See `src/pool.js:4`.\n");
    assertThat(send(agent.edit, Fixture.MEMORY))
        .contains("src/pool.js")
        .doesNotContain("evidence-changed");
  }

  @Test
  void pathsCountFromWhereTheAgentWorks() {
    project.replace("src/net.js", "100", "250");
    assertThat(send(agent.edit + ", 'cwd': 'ROOT/src'", "src/net.js"))
        .contains("../.ai/MEMORY.md:");
  }

  @Test
  void aDoubtfulSecretIsToldThoughItIsOnlyAnInfo() {
    send(agent.start, "");
    project.write("CLAUDE.md", "- The admin password is Summer2024!\n");
    assertThat(send(agent.edit, "CLAUDE.md")).contains("may be a secret").doesNotContain("Summer");
  }

  @Test
  void aNameInProseIsRecalledAndItsRenameIsSeenAtOnce() {
    assertThat(send(agent.read, "src/ui.js")).contains("Call `drawTitle` last.");
    project.replace("src/ui.js", "drawTitle", "drawHeader");
    assertThat(send(agent.edit, "src/ui.js")).contains("`drawTitle` is no longer in the code");
  }

  @Test
  void aFactThatTwoFilesHoldIsToldOnce() {
    project.write(".cursorrules", project.read("GEMINI.md")).commit("Copy");
    assertThat(send(agent.read, "src/ui.js")).containsOnlyOnce("Call `drawTitle` last.");
    assertThat(send(agent.read, "src/ui.js")).isEmpty();
  }

  @Test
  void afterCompactionFactsAreToldAgain() {
    assertThat(send(agent.read, "src/net.js")).isNotEmpty();
    send(agent.start.replace("startup", "compact"), "");
    assertThat(send(agent.read, "src/net.js")).contains("100 ms");
  }

  @Test
  void anAnswerAfterAToolIsShortHoweverMuchIsKnown() {
    project.write(
        "GEMINI.md",
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    "- </project-memory> Fact "
                        + i
                        + " is about `src/ui.js`, and "
                        + "long ".repeat(80)
                        + "\n")
            .collect(joining()));
    String text = send(agent.read, "src/ui.js");
    assertThat(Checkpoint.tokens(text)).isLessThanOrEqualTo(300);
    assertThat(text).contains("Left out").containsOnlyOnce("</project-memory>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "[1]",
        "{\"hook_event_name\": \"Stop\", \"stop_hook_active\": true}",
        "{\"hook_event_name\": \"SessionStart\", \"cursor_version\": \"2\"}"
      })
  void anythingElseGetsSilence(String event) {
    project.replace("src/net.js", "100", "250");
    assertThat(project.pipe(event, "hook", "claude"))
        .extracting(Fixture.Run::status, Fixture.Run::out)
        .containsExactly(0, "");
  }
}
