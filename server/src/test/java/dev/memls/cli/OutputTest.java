package dev.memls.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutputTest {
  private final Fixture project =
      Fixture.committed(
          """
      -- app/.memls.json --
      {}
      -- app/.ai/MEMORY.md --
      - [kind:config] [area:a] 日本 /opt/sdk
      """);

  @Test
  void textShowsTheLineAndACaretUnderTheSpan() {
    assertThat(project.run("check", "app").out())
        .startsWith("app/.ai/MEMORY.md:1:29: warning absolute-path: ")
        .endsWith(
            """
         1 | - [kind:config] [area:a] 日本 /opt/sdk
           |                               ^^^^^^^^ entry 85ccf101

        1 warning. Checked 0 claims in 1 file.
        Of 1 passage, 1 is unverified. "memls audit" says where to start.
        """);
  }

  @Test
  void jsonCountsFromTheRootAndCodeHostsFromTheRepository() {
    assertThat(project.diagnostics("app").get(0).toString())
        .startsWith(
            "{\"file\":\".ai/MEMORY.md\",\"line\":1,\"column\":29,\"endLine\":1,\"endColumn\":37,\"rule\":\"absolute-path\",\"severity\":\"warning\",\"message\":");
    assertThat(project.run("check", "app", "--format", "github").out())
        .startsWith(
            "::warning file=app/.ai/MEMORY.md,line=1,endLine=1,col=29,endColumn=37,title=absolute-path::This");
    JsonNode result =
        project.run("check", "app", "--format", "sarif").json().at("/runs/0/results/0");
    assertThat(result.get("ruleId").asText()).isEqualTo("absolute-path");
    assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri").asText())
        .isEqualTo("app/.ai/MEMORY.md");
  }

  @Test
  void warningsFailOnlyWhenAsked() {
    Fixture app = project.in("app/.ai");
    assertThat(
            Stream.of(
                    "check",
                    "check --strict",
                    "check --fail-on secret,absolute-path",
                    "check --fail-on secret")
                .map(line -> app.run(line.split(" ", -1)).status()))
        .containsExactly(0, 1, 1, 0);
  }

  @Test
  void filesOfSeveralProjectsAreEachCheckedInTheirOwn() {
    project.write("AGENTS.md", "/home/jdoe\n");
    assertThat(project.diagnostics("AGENTS.md", "app/.ai/MEMORY.md").findValuesAsText("file"))
        .containsExactly("AGENTS.md", "app/.ai/MEMORY.md");
    assertThat(project.rules()).containsExactly("personal-path", "absolute-path");
  }

  @Test
  void whatIsWorthALookIsKeptForEachProject() {
    String files = "-- a.py --\nx\n-- AGENTS.md --\nSee `a.py`.\n";
    Fixture one = Fixture.committed(files).write("a.py", "y\n");
    Fixture two = Fixture.committed(files).write("a.py", "y\n");
    assertThat(
            one.ok("check", "--since", "HEAD...", "AGENTS.md", two.root + "/AGENTS.md")
                .get("mentions")
                .findValuesAsText("file"))
        .containsExactly("AGENTS.md", "../" + two.root.getFileName() + "/AGENTS.md");
  }
}
