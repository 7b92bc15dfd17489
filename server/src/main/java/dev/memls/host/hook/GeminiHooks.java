package dev.memls.host.hook;

import java.util.List;
import java.util.Map;

/**
 * Gemini CLI's hooks. Its timeouts are in milliseconds. It announces compaction before every
 * request, whether or not any follows, so that event is of no use.
 */
final class GeminiHooks extends HookFormat {
  private static final String FILE = ".gemini/settings.json";

  /** Only the calls of this tool tell a subagent's events from its parent's. */
  private static final String DELEGATE = "invoke_agent";

  GeminiHooks() {
    super(
        "gemini",
        new ToolNames(
            List.of("run_shell_command"), List.of("read_file"), List.of("write_file", "replace")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    Map<String, Object> handler =
        object(
            "name",
            "memls",
            "type",
            "command",
            "command",
            command(),
            "timeout",
            TIMEOUT_SECONDS * 1000);
    return withServer(
        List.of(
            group(FILE, "SessionStart", handler),
            group(FILE, "BeforeTool", DELEGATE, handler),
            group(FILE, "AfterTool", tools().matcher() + "|" + DELEGATE, handler),
            group(FILE, "AfterAgent", handler)),
        FILE,
        server);
  }

  @Override
  public HookEvent read(Payload payload) {
    boolean delegates = payload.text("/tool_name").equals(DELEGATE);
    return switch (payload.text("/hook_event_name")) {
      case "SessionStart" -> start(payload);
      case "BeforeTool" ->
          event(delegates ? HookEvent.Kind.DELEGATE : HookEvent.Kind.OTHER, payload);
      case "AfterTool" -> delegates ? event(HookEvent.Kind.RETURN, payload) : afterTool(payload);
      case "AfterAgent" -> stop(payload);
      default -> event(HookEvent.Kind.OTHER, payload);
    };
  }

  @Override
  public String reply(HookEvent event, String text) {
    return event.kind() == HookEvent.Kind.STOP
        ? "{\"decision\":\"deny\",\"reason\":" + quote(text) + "}"
        : super.reply(event, text);
  }

  @Override
  public String activation() {
    return "Gemini CLI needs you to trust this folder, and asks before each tool until you allow memls. Start it in the project's root, or install the extension.";
  }
}
