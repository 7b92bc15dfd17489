package dev.memls.host.hook;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One agent's hooks. Most follow Claude Code's format, which is the default here. */
public abstract class HookFormat {
  public static final List<String> IDS =
      List.of("claude", "codex", "cursor", "gemini", "copilot", "opencode");

  /** A hook gives up after 5 seconds by itself. */
  static final int TIMEOUT_SECONDS = 10;

  private static final Pattern PATCHED =
      Pattern.compile("(?m)^\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.++)");
  private static final Set<String> PATH_KEYS =
      Set.of("file_path", "filePath", "path", "absolute_path", "notebook_path");
  private static final int MOST_WORDS = 20;

  private final String id;
  private final ToolNames tools;

  HookFormat(String id, ToolNames tools) {
    this.id = id;
    this.tools = tools;
  }

  public final String id() {
    return id;
  }

  public final ToolNames tools() {
    return tools;
  }

  /** By the agent's id. Only that one is loaded, since a hook runs after every tool. */
  public static Optional<HookFormat> of(String id) {
    return Optional.ofNullable(
        switch (id) {
          case "claude" -> new ClaudeHooks();
          case "codex" -> new CodexHooks();
          case "cursor" -> new CursorHooks();
          case "gemini" -> new GeminiHooks();
          case "copilot" -> new CopilotHooks();
          case "opencode" -> new OpenCodeHooks();
          default -> null;
        });
  }

  /** What {@code setup} writes. {@code server} is the command that starts the MCP server. */
  public abstract List<Wiring> wirings(List<String> server);

  /** Lines for a TOML file, by its path. */
  public Map<String, String> tomlWirings(List<String> server) {
    return Map.of();
  }

  /** Files that are memls's alone, by their paths. */
  public Map<String, String> scripts() {
    return Map.of();
  }

  /** The file that makes the agent call the hook. */
  public String hooksFile() {
    return wirings(List.of("memls")).get(0).file();
  }

  /** Another name of a settings file, which is taken where the project has that one. */
  public Optional<String> alternativeTo(String file) {
    return Optional.empty();
  }

  /** What the user must trust or allow before the agent runs the hooks and the tools. */
  public abstract String activation();

  public HookEvent read(Payload payload) {
    return switch (payload.text("/hook_event_name")) {
      case "SessionStart", "SubagentStart" -> start(payload);
      case "PreCompact" -> event(HookEvent.Kind.COMPACT, payload);
      case "PostToolUse" -> afterTool(payload);
      case "Stop" -> stop(payload);
      default -> event(HookEvent.Kind.OTHER, payload);
    };
  }

  /** The JSON that gives the model a text or, at a stop, has it go on. */
  public String reply(HookEvent event, String text) {
    return "{"
        + (event.kind() == HookEvent.Kind.STOP ? block(text) : context(event.name(), text))
        + "}";
  }

  static String block(String reason) {
    return "\"decision\":\"block\",\"reason\":" + quote(reason);
  }

  static String context(String event, String text) {
    return "\"hookSpecificOutput\":{\"hookEventName\":\""
        + event
        + "\",\"additionalContext\":"
        + quote(text)
        + "}";
  }

  static String quote(String text) {
    return "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
  }

  HookEvent event(HookEvent.Kind kind, Payload payload) {
    return event(kind, payload, List.of(), "");
  }

  private static HookEvent event(
      HookEvent.Kind kind, Payload payload, List<String> paths, String input) {
    // Cursor writes a drive as /c:.
    String folder =
        payload.text("/cwd").isEmpty()
            ? payload.text("/workspace_roots/0").replaceFirst("^/(?=\\w:)", "")
            : payload.text("/cwd");
    return new HookEvent(
        kind,
        payload.text("/hook_event_name"),
        payload.text("/parentAgentId", "/conversation_id", "/session_id", "/sessionId"),
        payload.text("/agent_id", "/agentId"),
        folder,
        paths,
        input);
  }

  HookEvent start(Payload payload) {
    return event(
        payload.text("/source").equals("resume") ? HookEvent.Kind.RESUME : HookEvent.Kind.START,
        payload);
  }

  /** It is the main agent that answers for a session, and not each subagent. */
  HookEvent stop(Payload payload) {
    return event(
        payload.text("/stop_hook_active").equals("true") || payload.has("/parentAgentId")
            ? HookEvent.Kind.OTHER
            : HookEvent.Kind.STOP,
        payload);
  }

  /** A tool names its files in an argument, in a patch, or as words of a shell command. */
  HookEvent afterTool(Payload payload) {
    String tool = payload.text("/tool_name", "/toolName");
    var paths = new ArrayList<String>();
    var input = new StringBuilder();
    for (Map.Entry<String, String> value : payload.values().entrySet()) {
      if (value.getKey().startsWith("/tool_input") || value.getKey().startsWith("/toolArgs")) {
        if (PATH_KEYS.contains(PathText.name(value.getKey()))) {
          paths.add(value.getValue());
        } else {
          input.append(value.getValue()).append('\n');
        }
      }
    }
    List<String> patched =
        input.indexOf("*** Begin Patch") < 0
            ? List.of()
            : PATCHED.matcher(input).results().map(file -> file.group(1).strip()).toList();
    if (tools.edits().contains(tool) || !patched.isEmpty()) {
      return event(
          HookEvent.Kind.EDIT, payload, paths.isEmpty() ? patched : paths, input.toString());
    }
    if (tools.shells().contains(tool)) {
      String command = payload.text("/tool_input/command", "/toolArgs/command");
      return event(HookEvent.Kind.SHELL, payload, pathsIn(command), command);
    }
    return event(
        tools.reads().contains(tool) ? HookEvent.Kind.READ : HookEvent.Kind.OTHER,
        payload,
        paths,
        input.toString());
  }

  private static List<String> pathsIn(String command) {
    return Stream.of(command.split("[\\s'\";|&<>()]++", -1))
        .filter(word -> word.indexOf('.', 1) > 0 || word.contains("/") || word.endsWith("file"))
        .distinct()
        .limit(MOST_WORDS)
        .toList();
  }

  /** How its hooks find memls. */
  public String searchPath() {
    return SearchPath.FROM_WORKING_FOLDER;
  }

  /** It succeeds and prints nothing where there is no memls. */
  public final String command() {
    return searchPath() + "; memls hook " + id + " 2>/dev/null || true";
  }

  final String powerShellCommand() {
    return "if (Get-Command memls -ErrorAction Ignore) { memls hook " + id + " }; exit 0";
  }

  /** The handler for an event, alone in a group. */
  static Wiring group(String file, String event, Map<String, Object> handler) {
    return new Wiring(file, List.of("hooks", event), object("hooks", List.of(handler)), true);
  }

  /** The same for only the tools that {@code matcher} names. */
  static Wiring group(String file, String event, String matcher, Map<String, Object> handler) {
    return new Wiring(
        file, List.of("hooks", event), object("matcher", matcher, "hooks", List.of(handler)), true);
  }

  /** Claude Code's events, which Codex has too. */
  final List<Wiring> groups(String file, Map<String, Object> handler) {
    return List.of(
        group(file, "SessionStart", handler),
        group(file, "SubagentStart", handler),
        group(file, "PostToolUse", tools.matcher(), handler),
        group(file, "Stop", handler));
  }

  static List<Wiring> withServer(List<Wiring> hooks, String file, List<String> server) {
    Wiring entry =
        new Wiring(
            file,
            List.of("mcpServers", "memls"),
            object("command", server.get(0), "args", server.subList(1, server.size())),
            false);
    return Stream.concat(hooks.stream(), Stream.of(entry)).toList();
  }

  /** Keys and values in turn, kept in that order. */
  static Map<String, Object> object(Object... pairs) {
    var object = new LinkedHashMap<String, Object>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put(pairs[i].toString(), pairs[i + 1]);
    }
    return object;
  }
}
