package dev.memls.host.hook;

import dev.memls.platform.BundledFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * OpenCode has plugins and no hooks, so a small plugin sends its events in Claude Code's format.
 */
final class OpenCodeHooks extends HookFormat {
  private static final String PLUGIN = ".opencode/plugins/memls.js";
  private static final String SETTINGS = "opencode.json";

  OpenCodeHooks() {
    super(
        "opencode",
        new ToolNames(List.of("bash"), List.of("read"), List.of("edit", "write", "apply_patch")));
  }

  @Override
  public List<Wiring> wirings(List<String> server) {
    return List.of(
        new Wiring(
            SETTINGS, List.of("mcp", "memls"), object("type", "local", "command", server), false));
  }

  @Override
  public Optional<String> alternativeTo(String file) {
    return Optional.of(file + "c");
  }

  @Override
  public Map<String, String> scripts() {
    return Map.of(
        PLUGIN,
        BundledFiles.text(OpenCodeHooks.class, "opencode.js")
            .replace("'COMMAND'", quote(command()))
            .replace("TOOLS", tools().matcher()));
  }

  @Override
  public String hooksFile() {
    return PLUGIN;
  }

  @Override
  public String reply(HookEvent event, String text) {
    return "{\"text\":" + quote(text) + "}";
  }

  @Override
  public String activation() {
    return "OpenCode runs the plugin and the tools without asking.";
  }
}
