package dev.memls.host.hook;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copilot's hooks. Its command line and VS Code read one file, but send other events and take other
 * answers.
 */
final class CopilotHooks extends HookFormat {
  private static final String FILE = ".github/hooks/memls.json";

  CopilotHooks() {
    super(
        "copilot",
        new ToolNames(
            List.of("bash", "powershell", "run_in_terminal"),
            List.of("view", "read_file"),
            List.of(
                "create",
                "edit",
                "str_replace_editor",
                "apply_patch",
                "create_file",
                "replace_string_in_file",
                "multi_replace_string_in_file",
                "insert_edit_into_file")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    Map<String, Object> handler =
        object(
            "type",
            "command",
            "bash",
            command(),
            "powershell",
            powerShellCommand(),
            "cwd",
            ".",
            "timeoutSec",
            TIMEOUT_SECONDS);
    var afterTool = new LinkedHashMap<>(handler);
    afterTool.put("matcher", tools().matcher());
    return withServer(
        List.of(
            new Wiring(FILE, List.of("version"), 1, false),
            new Wiring(FILE, List.of("hooks", "sessionStart"), handler, true),
            new Wiring(FILE, List.of("hooks", "subagentStart"), handler, true),
            new Wiring(FILE, List.of("hooks", "preCompact"), handler, true),
            new Wiring(FILE, List.of("hooks", "postToolUse"), afterTool, true),
            new Wiring(FILE, List.of("hooks", "agentStop"), handler, true)),
        ".github/mcp.json",
        server);
  }

  /** The command line names no event, so its fields must tell. */
  @Override
  public HookEvent read(Payload payload) {
    if (payload.has("/hook_event_name")) {
      return super.read(payload);
    }
    if (payload.has("/toolName")) {
      return afterTool(payload);
    }
    if (payload.has("/stopReason")) {
      return stop(payload);
    }
    if (payload.has("/source") || payload.has("/agentName")) {
      return start(payload);
    }
    return event(payload.has("/trigger") ? HookEvent.Kind.COMPACT : HookEvent.Kind.OTHER, payload);
  }

  @Override
  public String activation() {
    return "Copilot needs you to trust this folder. It asks before a tool that writes, unless you allow memls.";
  }

  /** Flat for the command line, and nested for VS Code. */
  @Override
  public String reply(HookEvent event, String text) {
    return event.kind() == HookEvent.Kind.STOP
        ? "{"
            + block(text)
            + ",\"hookSpecificOutput\":{\"hookEventName\":\"Stop\","
            + block(text)
            + "}}"
        : "{\"additionalContext\":" + quote(text) + "," + context(event.name(), text) + "}";
  }
}
