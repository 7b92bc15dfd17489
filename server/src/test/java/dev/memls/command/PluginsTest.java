package dev.memls.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.command.setup.AuditSkill;
import dev.memls.command.setup.Launcher;
import dev.memls.platform.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Claude Code's plugin and Gemini CLI's extension hold what setup writes. To write them anew:
 * {@code mvn test -Dtest=PluginsTest -Dwrite}.
 */
class PluginsTest {
  private static final String ABOUT =
      "Keeps the Markdown memory of coding agents true to the code.";
  private static final String SKILL = "skills/memls-audit/SKILL.md";
  private static final List<String> SERVER = Launcher.SERVER_COMMANDS.get(1);

  @Test
  void thePluginOfClaudeCode() throws IOException {
    String plugin = "plugins/claude/";
    holds(
        ".claude-plugin/marketplace.json",
        """
        {"name": "memls", "description": "%s", "owner": {"name": "memls"}, "plugins": [{"name": "memls", "source": "./plugins/claude", "description": "%s"}]}
        """
            .formatted(ABOUT, ABOUT));
    holds(plugin + ".claude-plugin/plugin.json", "{" + identity() + "}");
    holds(plugin + "hooks/hooks.json", hooks("claude", ".claude/settings.json"));
    holds(plugin + ".mcp.json", "{" + server() + "}");
    holds(
        plugin + ".lsp.json",
        """
        {"memls": {"command": "sh", "args": ["-c", %s], "extensionToLanguage": {".md": "markdown"}}}
        """
            .formatted(Json.compact(SERVER.get(2).replace("memls mcp", "memls lsp"))));
    is(plugin + SKILL, AuditSkill.text());
  }

  /** It can only be installed from the top of a repository. */
  @Test
  void theExtensionOfGeminiCli() throws IOException {
    holds("gemini-extension.json", "{" + identity() + ", " + server() + "}");
    holds("hooks/hooks.json", hooks("gemini", ".gemini/settings.json"));
    is(SKILL, AuditSkill.text());
  }

  private static String identity() throws IOException {
    String version = Files.readString(Path.of("../pom.xml")).split("</?version>", 3)[1];
    return "\"name\": \"memls\", \"version\": \"%s\", \"description\": \"%s\""
        .formatted(version, ABOUT);
  }

  private static String server() {
    return "\"mcpServers\": {\"memls\": {\"command\": \"sh\", \"args\": "
        + Json.compact(SERVER.subList(1, 3))
        + "}}";
  }

  private static String hooks(String host, String settings) {
    Fixture project = Fixture.committed("");
    project.ok("setup", host);
    return "{\"hooks\": " + Json.settings(project.read(settings)).get("hooks") + "}";
  }

  private static void holds(String path, String json) throws IOException {
    is(path, Json.pretty(Json.read(json, JsonNode.class, path)) + "\n");
  }

  private static void is(String path, String text) throws IOException {
    Path file = Path.of("..", path);
    if (Boolean.getBoolean("write")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    }
    assertThat(file).content(UTF_8).isEqualToNormalizingNewlines(text);
  }
}
