package dev.memls.host.hook;

import java.util.List;

/** Claude Code's hooks. It starts a session anew after compacting it. */
final class ClaudeHooks extends HookFormat {
  ClaudeHooks() {
    super(
        "claude",
        new ToolNames(
            List.of("Bash", "PowerShell"),
            List.of("Read"),
            List.of("Edit", "Write", "MultiEdit", "NotebookEdit")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    return withServer(
        groups(
            ".claude/settings.json",
            object("type", "command", "command", command(), "timeout", TIMEOUT_SECONDS)),
        ".mcp.json",
        server);
  }

  /**
   * Cursor and Copilot run Claude Code's hooks too. They have their own, and take other answers.
   */
  @Override
  public HookEvent read(Payload payload) {
    return payload.has("/cursor_version") || payload.has("/timestamp")
        ? event(HookEvent.Kind.OTHER, payload)
        : super.read(payload);
  }

  /** It runs a hook wherever the model's last {@code cd} led. */
  @Override
  public String searchPath() {
    return SearchPath.from("CLAUDE_PROJECT_DIR");
  }

  /** Context at a stop gives the model one more turn, and is not shown as an error. */
  @Override
  public String reply(HookEvent event, String text) {
    return "{" + context(event.name(), text) + "}";
  }

  @Override
  public String activation() {
    return "Claude Code asks once to trust this folder and the memls server. Allow mcp__memls and Bash(memls:*) in /permissions, or it asks at each call. Start it in the project's root, or install the plugin.";
  }
}
