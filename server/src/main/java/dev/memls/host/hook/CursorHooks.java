package dev.memls.host.hook;

import java.util.List;
import java.util.Map;

/** Cursor's hooks. */
final class CursorHooks extends HookFormat {
  private static final String FILE = ".cursor/hooks.json";

  CursorHooks() {
    super("cursor", new ToolNames(List.of("Shell"), List.of("Read"), List.of("Write", "Delete")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    Map<String, Object> handler = object("command", command(), "timeout", TIMEOUT_SECONDS);
    return withServer(
        List.of(
            new Wiring(FILE, List.of("version"), 1, false),
            new Wiring(FILE, List.of("hooks", "sessionStart"), handler, true),
            new Wiring(
                FILE,
                List.of("hooks", "postToolUse"),
                object(
                    "command", command(), "matcher", tools().matcher(), "timeout", TIMEOUT_SECONDS),
                true),
            new Wiring(FILE, List.of("hooks", "preCompact"), handler, true),
            new Wiring(FILE, List.of("hooks", "stop"), handler, true)),
        ".cursor/mcp.json",
        server);
  }

  @Override
  public HookEvent read(Payload payload) {
    return switch (payload.text("/hook_event_name")) {
      case "sessionStart" -> event(HookEvent.Kind.START, payload);
      case "preCompact" -> event(HookEvent.Kind.COMPACT, payload);
      case "postToolUse" -> afterTool(payload);
      // Someone who stopped the agent does not want it started again.
      case "stop" ->
          event(
              payload.text("/status").equals("completed")
                  ? HookEvent.Kind.STOP
                  : HookEvent.Kind.OTHER,
              payload);
      default -> event(HookEvent.Kind.OTHER, payload);
    };
  }

  @Override
  public String activation() {
    return "Cursor needs you to trust this workspace, and to switch memls on in its MCP settings.";
  }

  @Override
  public String reply(HookEvent event, String text) {
    return "{\""
        + (event.kind() == HookEvent.Kind.STOP ? "followup_message" : "additional_context")
        + "\":"
        + quote(text)
        + "}";
  }
}
