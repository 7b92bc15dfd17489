package dev.memls.docs;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.platform.Json;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

/** The table of a project's settings is made from their schema. */
class SettingsPageTest {
  @Test
  void theTableIsWhatTheSchemaSays() {
    String rows =
        Json.read(new Page("memls.schema.json").text(), JsonNode.class, "The schema")
            .get("properties")
            .propertyStream()
            .filter(setting -> setting.getValue().has("description"))
            .map(setting -> row(setting.getKey(), setting.getValue()))
            .collect(joining());
    var page = new Page("settings.md");

    page.assertIs(
        page.text()
            .replaceFirst("(?<=\\|---\\|---\\|\n)(?:\\|.*\n)*", Matcher.quoteReplacement(rows)));
  }

  private static String row(String key, JsonNode schema) {
    return "| `%s` | %s%s |\n"
        .formatted(
            key,
            schema.get("description").asText().replace("*", "\\*"),
            schema.has("default") ? " The default is `" + schema.get("default") + "`." : "");
  }
}
