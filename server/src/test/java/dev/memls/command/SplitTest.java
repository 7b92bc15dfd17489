package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
  private static final String VIEWS =
      "## Views\n\n- Keep `web/ui/page.tsx` small, as [the guide](docs/ui.md) says.\n";
  private static final String TEXT =
      "# Shop\n\n- Be brief.\n\n" + VIEWS + "\n## Rest\n\n- Be kind.\n";

  private final Fixture project =
      Fixture.committed(
          "-- web/ui/page.tsx --\nlet a = 1\n-- api/a.py --\na = 1\n-- docs/ui.md --\nSmall.\n");

  @Test
  void sectionsAreListedWithTheirTokensAndPaths() {
    JsonNode sections =
        project
            .write("CLAUDE.md", TEXT)
            .ok("loads", "claude", "--sections")
            .at("/hosts/0/files/0/sections");
    assertThat(sections.findValuesAsText("anchor")).containsExactly("views", "rest");
    assertThat(sections.at("/0/tokens").asInt()).isGreaterThan(sections.at("/1/tokens").asInt());
    assertThat(sections.at("/0/paths"))
        .map(JsonNode::asText)
        .containsExactly("docs/**", "web/ui/**");
  }

  @Test
  void aSectionBecomesARuleWhoseLinksStillLead() {
    project.write("CLAUDE.md", TEXT).commit("Write");
    assertThat(project.run("split", "CLAUDE.md#views", "--paths", "web", "--dry-run").out())
        .contains("+paths:", "Tokens at the start");
    assertThat(project.read("CLAUDE.md")).isEqualTo(TEXT);
    JsonNode tokens = project.ok("split", "CLAUDE.md#Views", "--paths", "web/**").at("/tokens/0");
    assertThat(tokens.get("after").asInt()).isLessThan(tokens.get("before").asInt());
    assertThat(project.read("CLAUDE.md"))
        .isEqualTo("# Shop\n\n- Be brief.\n\n## Rest\n\n- Be kind.\n");
    assertThat(project.read(".claude/rules/views.md"))
        .isEqualTo("---\npaths: [\"web/**\"]\n---\n\n" + VIEWS.replace("(docs", "(../../docs"));
    assertThat(project.rules()).isEmpty();
  }

  /** Each § is the way from the new file's folder back to the root. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "- See <img alt='src=a' src=\"§docs/a.png\"> and <a HREF=§docs/ui.md>this</a>.",
        "<p align=center>\n  <img\n    src='§docs/a b.png'>\n</p>\n\n- Be brief.",
        "- Be brief.\n\n<source srcset=\"§docs/a.png 1x, §docs/b.png 2x\">",
        "- [![Badge](§docs/a.png)](§docs/ui.md), and [all](§./).",
        "- <a href=\"#views\">Up</a>, <img src=\"/a.png\">, <img src=\"data:image/png;base64,AA\">.",
        "- [![Badge](https://example.com/a.png)](tel:1), <https://example.com>, `<img src=\"a.png\">`.",
        "- Be brief.\n\n```html\n<img src=\"a.png\">\n```"
      })
  void everyKindOfLinkLeadsWhereItDid(String body) {
    project.write("CLAUDE.md", "# Shop\n\n## Views\n\n" + body.replace("§", "") + "\n");
    project.ok("split", "CLAUDE.md#views", "--paths", "web/**");
    assertThat(project.read(".claude/rules/views.md")).endsWith(body.replace("§", "../../") + "\n");
  }

  @Test
  void aLinkToAFolderAboveTheNewFileEndsInOneSlash() {
    project.write("AGENTS.md", "# Shop\n\n## Views\n\n- See [the site](web/).\n");
    project.ok("split", "AGENTS.md#views", "--paths", "web/ui/**");
    assertThat(project.read("web/ui/AGENTS.md")).contains("[the site](../).");
  }

  @Test
  void aVerifiedPassageWithAnImageStaysVerified() {
    project.write("my web/CLAUDE.md", "# Web\n\n## Views\n\n- Views look like <img src=a.png>.\n");
    project.write("my web/ui/a.ts", "let a = 1\n").commit("Write");
    project.ok("confirm", "my web/CLAUDE.md:5", "--evidence", "api/a.py");
    String moved =
        project
            .ok("split", "my web/CLAUDE.md#views", "--paths", "my web/ui/**", "web/**")
            .at("/to/0/file")
            .asText();
    assertThat(project.read(moved)).contains("<img src=../../my%20web/a.png>");
    assertThat(project.replace("api/a.py", "1", "2").diagnostics().findValuesAsText("file"))
        .containsExactly(moved);
  }

  @Test
  void anAgentThatKnowsOnlyFoldersGetsANestedFileAndAPointer() {
    project
        .write("AGENTS.md", TEXT)
        .write("web/AGENTS.md", "- Use hooks.")
        .write(".cursor/mcp.json", "{}");
    assertThat(project.ok("split", "AGENTS.md#views", "--paths", "web/**/*.tsx").at("/to/0/hosts"))
        .map(JsonNode::asText)
        .containsExactly("codex", "cursor");
    assertThat(project.read("web/AGENTS.md"))
        .isEqualTo("- Use hooks.\n\n" + VIEWS.replace("(docs", "(../docs"));
    assertThat(project.read("AGENTS.md"))
        .contains("## Views\n\nBefore you work in `web/`, read `web/AGENTS.md`.\n\n## Rest");
  }

  @Test
  void findingsAndLedgerLinesAreInEachPlaceThatItWentTo() {
    project.write("AGENTS.md", TEXT).write("CLAUDE.md", "@AGENTS.md\n").commit("Write");
    project.ok("confirm", "AGENTS.md:7", "--evidence", "api/a.py");
    project.ok("split", "AGENTS.md#views", "--paths", "web/**");
    assertThat(project.rules()).isEmpty();
    assertThat(project.replace("api/a.py", "1", "2").diagnostics().findValuesAsText("file"))
        .containsExactly(".claude/rules/views.md", "web/AGENTS.md");
  }

  @Test
  void bothPartsKeepTheDefinitionsOfTheirLinks() {
    project.write(
        "CLAUDE.md",
        "See [this][a] and [views](#views).\n\n[b]: docs/ui.md\n\n## Views\n\nSee [that][b].\n\n[a]: api/a.py\n");
    assertThat(project.run("split", "CLAUDE.md#views", "--paths", "web").err())
        .contains("Links to #views");
    assertThat(project.read("CLAUDE.md")).contains("[a]: api/a.py");
    assertThat(project.read(".claude/rules/views.md")).contains("[b]: ../../docs/ui.md");
  }

  @Test
  void aFileThatIsOverCodexsLimitCanBeSplit() {
    project
        .write("AGENTS.md", TEXT + "- Filler that takes room.\n".repeat(1400))
        .ok("split", "AGENTS.md#views", "--paths", "web");
    assertThat(project.read("web/AGENTS.md")).contains("Keep");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
      AGENTS.md#view ¦ web/** ¦ Did you mean "views"
      AGENTS.md#shop ¦ web/** ¦ is the title
      NOTES.md#views ¦ web/** ¦ no file NOTES.md
      AGENTS.md#views ¦ app/** ¦ matches no file
      AGENTS.md#views ¦ ../web/** ¦ no glob that agents take
      AGENTS.md#views ¦ *.tsx ¦ Codex can load a text only for a whole folder
      """)
  void whatCannotBeDoneIsSaidAndChangesNothing(String section, String glob, String reason) {
    Map<String, String> before = project.write("AGENTS.md", TEXT).state();
    assertThat(project.run("split", section, "--paths", glob).err()).contains(reason);
    assertThat(project.state()).isEqualTo(before);
  }
}
