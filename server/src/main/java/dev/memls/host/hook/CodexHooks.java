package dev.memls.host.hook;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/**
 * Codex's hooks. It reads files through the shell, and fails an answer with any other key than it
 * knows.
 */
final class CodexHooks extends HookFormat {
  /** It gives a server only a few variables unless told. */
  private static final List<String> VARIABLES =
      List.of(
          "JAVA_HOME",
          "MEMLS_HOME",
          "MEMLS_SESSION",
          "MEMLS_AGENT",
          "XDG_CACHE_HOME",
          "XDG_CONFIG_HOME",
          "XDG_DATA_HOME");

  CodexHooks() {
    super("codex", new ToolNames(List.of("Bash"), List.of(), List.of("apply_patch")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    return groups(
        ".codex/hooks.json",
        object(
            "type",
            "command",
            "command",
            command(),
            "commandWindows",
            powerShellCommand(),
            "timeout",
            TIMEOUT_SECONDS));
  }

  @Override
  public Map<String, String> tomlWirings(List<String> server) {
    return Map.of(
        ".codex/config.toml",
        "[mcp_servers.memls]\ncommand = %s\nargs = %s\nenv_vars = %s\n"
            .formatted(
                quote(server.get(0)), list(server.subList(1, server.size())), list(VARIABLES)));
  }

  private static String list(List<String> texts) {
    return texts.stream().map(HookFormat::quote).collect(joining(", ", "[", "]"));
  }

  @Override
  public String activation() {
    return "Codex needs you to trust this project, and then its hooks: type /hooks there. It asks before a tool that writes.";
  }
}
