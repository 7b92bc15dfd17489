package dev.memls.lint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.docs.Page;
import dev.memls.platform.Json;
import dev.memls.project.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * docs/rules.md is made from the rules. To write it anew: {@code mvn test -Dtest=RulesPageTest
 * -Dwrite}.
 */
class RulesPageTest {

  @Test
  void thePageIsWhatTheRulesSay() {
    String page =
        "# Rules\n\n<!-- Generated from the rules by RulesPageTest. -->\n\n"
            + "`<!-- memls-ignore RULE -->` silences a rule for the entry on its line or, standing alone, for the next entry.\n"
            + "[Settings](settings.md) change a rule's severity or turn it off. `memls check --fix` and the editor's \"fix all\"\napply only the fixes called safe here.\n\n"
            + "The examples are files: the store's `MEMORY.md`, unless a caption such as \"In `AGENTS.md`:\" names another. A diff is a later\n"
            + "commit, and `<U+202E>`, `<byte E9>` and `<200 more lines>` stand for that character, that byte and so many lines.\n\n"
            + "| Rule | Severity | Finds |\n|---|---|---|\n"
            + Rules.ALL.stream()
                .map(
                    rule ->
                        "| [`"
                            + rule.id()
                            + "`](#"
                            + rule.id()
                            + ") | "
                            + rule.severity()
                            + " | "
                            + rule.summary()
                            + " |\n")
                .collect(joining())
            + Rules.ALL.stream()
                .map(rule -> "\n## " + rule.id() + "\n\n" + rule.documentation())
                .collect(joining());
    new Page("rules.md").assertIs(page);
  }

  /** A code block, after an optional line that names its file. A diff is a later commit. */
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)(?:[Ii]n `([^`]+)`:\n\n)?```(\\w+)\n(.*?)```");

  static List<String> ids() {
    return Rules.ids();
  }

  @ParameterizedTest
  @MethodSource("ids")
  void eachExampleDrawsItsRule(String id) {
    List<MatchResult> blocks =
        EXAMPLE.matcher(Rules.ALL.get(Rules.ids().indexOf(id)).documentation()).results().toList();
    Fixture project = Fixture.committed("");
    for (char leftOut : "+-".toCharArray()) {
      blocks.forEach(block -> writeVersion(project, block, leftOut));
      project.commit("Step");
    }
    assertThat(project.rules()).containsExactly(id);
  }

  private static void writeVersion(Fixture project, MatchResult block, char leftOut) {
    String path = requireNonNullElse(block.group(1), Fixture.MEMORY);
    String text =
        block.group(2).equals("diff")
            ? block
                .group(3)
                .lines()
                .filter(line -> line.charAt(0) != leftOut)
                .map(line -> line.substring(1) + "\n")
                .collect(joining())
            : block.group(3);
    if (!text.isEmpty()) {
      project.write(path, spelledOut(text));
    } else if (project.has(path)) {
      project.delete(path);
    }
  }

  /** The bytes that an example stands for. It names in angle brackets what a page cannot show. */
  private static byte[] spelledOut(String example) {
    String text =
        Pattern.compile("<U\\+(\\w+)>|<(\\d+) more lines>")
            .matcher(example)
            .replaceAll(
                named ->
                    named.group(1) != null
                        ? Character.toString(Integer.parseInt(named.group(1), 16))
                        : "More.\n".repeat(Integer.parseInt(named.group(2))));
    return Pattern.compile("<byte (\\w+)>")
        .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
        .replaceAll(named -> Character.toString(Integer.parseInt(named.group(1), 16)))
        .getBytes(ISO_8859_1);
  }

  @Test
  void theSchemaNamesEveryRuleAndOnlySettingsThatExist() throws IOException {
    JsonNode settings =
        Json.read(
                Files.readString(Page.DOCS.resolve("memls.schema.json")), JsonNode.class, "schema")
            .get("properties");
    assertThat(settings.at("/rules/properties").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(Rules.ids());
    String hint = Settings.parse("{\"zzzzzzzzzzzz\": 1}").faults().get(0).message();
    assertThat(hint)
        .endsWith(
            settings
                .propertyStream()
                .skip(1)
                .map(Map.Entry::getKey)
                .collect(joining(", ", "The settings are ", ".")));
  }
}
