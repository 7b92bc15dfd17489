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
  public static final List<String> IDS = List.of("claude", "codex", "cursor", "gemini", "copilot");

  /** Where memls may be besides the PATH: among the project's packages, or where setup links it. */
  public static final String SEARCH_PATH =
      "PATH=\"$PATH:node_modules/.bin:$HOME/.local/share/memls/bin\"";

  /** A hook gives up after 5 seconds by itself. */
  static final int TIMEOUT_SECONDS = 10;

  private static final Pattern PATCHED =
      Pattern.compile("(?m)^\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.++)");
  private static final Set<String> PATH_KEYS =
      Set.of("file_path", "filePath", "path", "absolute_path", "notebook_path");
  private static final int MOST_WORDS = 20;

  private final String id;
  private final List<String> reads;
  private final List<String> edits;

  /** The lists name its tools that read and that change files. */
  HookFormat(String id, List<String> reads, List<String> edits) {
    this.id = id;
    this.reads = reads;
    this.edits = edits;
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
          default -> null;
        });
  }

  /** What {@code setup} writes. {@code server} is the command that starts the MCP server. */
  public abstract List<Wiring> wirings(List<String> server);

  /** Lines for a TOML file, by its path. */
  public Map<String, String> tomlWirings(List<String> server) {
    return Map.of();
  }

  /** What the user must do before the agent runs the hooks, or nothing. */
  public String activation() {
    return "";
  }

  public HookEvent read(Payload payload) {
    return switch (payload.text("/hook_event_name")) {
      case "SessionStart" -> event(HookEvent.Kind.START, payload);
      case "PostToolUse" -> afterTool(payload);
      case "Stop" -> stop(payload);
      default -> event(HookEvent.Kind.OTHER, payload);
    };
  }

  /** The JSON that gives the model a text or, at a stop, has it go on. */
  public String reply(HookEvent.Kind kind, String text) {
    return kind == HookEvent.Kind.STOP
        ? "{" + block(text) + "}"
        : "{" + context(kind == HookEvent.Kind.START ? "SessionStart" : "PostToolUse", text) + "}";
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
        kind, payload.text("/conversation_id", "/session_id", "/sessionId"), folder, paths, input);
  }

  HookEvent stop(Payload payload) {
    return event(
        payload.text("/stop_hook_active").equals("true")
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
    if (edits.contains(tool) || !patched.isEmpty()) {
      return event(
          HookEvent.Kind.EDIT, payload, paths.isEmpty() ? patched : paths, input.toString());
    }
    if (paths.isEmpty()) {
      Stream.of(payload.text("/tool_input/command").split("[\\s'\";|&<>()]++", -1))
          .filter(word -> word.indexOf('.') > 0 || word.contains("/"))
          .limit(MOST_WORDS)
          .forEach(paths::add);
    }
    return event(
        reads.contains(tool) ? HookEvent.Kind.READ : HookEvent.Kind.OTHER, payload, paths, "");
  }

  /** The tools after which it should call the hook. */
  final String matcher() {
    return String.join("|", Stream.concat(reads.stream(), edits.stream()).toList());
  }

  /** It succeeds and prints nothing where there is no memls. */
  public final String command() {
    return SEARCH_PATH + "; memls hook " + id + " 2>/dev/null || true";
  }

  final String powerShellCommand() {
    return "if (Get-Command memls -ErrorAction Ignore) { memls hook " + id + " }; exit 0";
  }

  /** Three events, each with a group of one handler. */
  final List<Wiring> groups(String file, List<String> events, Map<String, Object> handler) {
    return List.of(
        new Wiring(file, List.of("hooks", events.get(0)), object("hooks", List.of(handler)), true),
        new Wiring(
            file,
            List.of("hooks", events.get(1)),
            object("matcher", matcher(), "hooks", List.of(handler)),
            true),
        new Wiring(file, List.of("hooks", events.get(2)), object("hooks", List.of(handler)), true));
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
