package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.command.check.Review;
import dev.memls.engine.Engine;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
  private static final String CODE =
      "def guard(req):\n    log(req.url)\n    a()\n    b()\n    c()\n    return verify(req, 'HS256')\n";

  private final Fixture project =
      Fixture.committed("").write("a.py", CODE).write("b.py", "port = 8080\n");

  @BeforeEach
  void remember() {
    project.ok(
        "add",
        "Tokens use HS256.",
        "--tags",
        "kind:decision,area:auth",
        "--evidence",
        "a.py#guard");
    project.ok(
        "add", "The port is 8080.", "--tags", "kind:config,area:net", "--evidence", "b.py:1");
    project.commit("Remember");
  }

  private JsonNode reviews(String... args) {
    return project
        .ok(Stream.concat(Stream.of("review"), Stream.of(args)).toArray(String[]::new))
        .get("reviews");
  }

  private List<String> handles() {
    return reviews().findValuesAsText("handle");
  }

  @Test
  void theHighestDoubtComesFirstWithOnlyItsHunks() {
    project.replace("a.py", "req.url", "req.path").replace("b.py", "8080", "9090");
    assertThat(reviews().findValuesAsText("doubt")).containsExactly("high", "low");
    assertThat(reviews().get(1).get("diff").asText())
        .isEqualTo(
            "@@ a.py:1\n def guard(req):\n-    log(req.url)\n+    log(req.path)\n     a()\n");
    assertThat(project.diagnostics().findValuesAsText("severity"))
        .containsExactly("info", "warning");
    assertThat(project.run("review").out())
        .contains("It no longer has `8080`", "memls confirm " + handles().get(0));
    assertThat(reviews("a.py").findValuesAsText("doubt")).containsExactly("low");
    assertThat(project.run("check", "--strict").out())
        .contains(
            "The check fails on evidence-changed", "memls review", "entry " + handles().get(0));
  }

  @Test
  void theCommitThatTouchedTheTermsLeads() {
    project
        .replace("a.py", "a()", "d()")
        .commit("Call d")
        .replace("a.py", "HS256", "RS256")
        .commit("Sign with RSA")
        .replace("a.py", "'", "\"")
        .commit("Format")
        .replace("a.py", "b()", "e()")
        .commit("Call e");
    assertThat(
            reviews()
                .get(0)
                .get("commits")
                .valueStream()
                .map(commit -> commit.asText().substring(8)))
        .containsExactly("\"Sign with RSA\"", "\"Call e\"", "\"Call d\"");
    assertThat(project.run("check").out()).contains("\"Sign with RSA\" and 2 more commits.");
  }

  @Test
  void handlesHitNoNeighbourAndWritesEchoTheirFact() {
    project.replace("a.py", "HS256", "RS256").replace("b.py", "8080", "9090");
    List<String> handles = handles();
    assertThat(project.run("remove", handles.get(0)).out())
        .contains("removed", "Tokens use HS256.");
    assertThat(project.ok("remove", handles.get(1)).get("text").asText())
        .startsWith("The port is 8080.");
    assertThat(project.refused("remove", handles.get(1))).contains("No entry has the id or handle");
    assertThat(project.git("status", "--porcelain", "-uall", ".ai"))
        .isEqualTo(" M .ai/MEMORY.md\n");
  }

  @Test
  void confirmTakesSeveralAndSaysWhatDoesNotFit() {
    project.replace("a.py", "req.url", "req.path").replace("b.py", "8080", "9090");
    assertThat(project.run("confirm", handles().get(0), "--moved-only").out())
        .contains("1 citation left for review");
    assertThat(project.run("confirm", handles().get(0), handles().get(1)).err())
        .contains("The fact says 8080", "it has 9090");
    assertThat(handles()).isEmpty();
    assertThat(
            project
                .run(
                    "add",
                    "It falls back to 7070.",
                    "--tags",
                    "kind:config,area:net",
                    "--evidence",
                    "b.py:1")
                .err())
        .contains("The fact says 7070");
  }

  @Test
  void updateSaysWhenDoubtRemainsAndCanSettleIt() {
    project.replace("b.py", "8080", "9090");
    assertThat(project.run("update", handles().get(0), "--text", "The port is 9090.").err())
        .contains("still in doubt", "memls confirm " + handles().get(0));
    assertThat(
            project
                .run("update", handles().get(0), "--text", "It listens on 9090.", "--confirm")
                .err())
        .isEmpty();
    assertThat(handles()).isEmpty();
  }

  @Test
  void aTerminalWalksThroughThem() throws IOException {
    project.replace("a.py", "HS256", "RS256").replace("b.py", "8080", "9090");
    assertThat(walk(queue(), "what\nr\ne\nThe port is 9090.\n"))
        .contains("1 of 2", "Settled 2 of 2.");
    assertThat(project.read(Fixture.MEMORY)).contains("The port is 9090.").doesNotContain("HS256");
    assertThat(handles()).isEmpty();
  }

  private String walk(List<Review.Item> items, String typed) throws IOException {
    var out = new ByteArrayOutputStream();
    new ReviewWalk(
            new Engine(project.root),
            new BufferedReader(new StringReader(typed)),
            new PrintStream(out, true, UTF_8),
            path -> path)
        .through(items);
    return out.toString(UTF_8);
  }

  private List<Review.Item> queue() {
    return Review.run(new Engine(project.root), new Review.Options(List.of(), null, null))
        .reviews();
  }

  @Test
  void theWalkShowsCodeThatChangedMeanwhileBeforeItVouches() throws IOException {
    project.replace("b.py", "8080", "9090");
    List<Review.Item> shown = queue();
    project.replace("b.py", "9090", "7070");
    assertThat(walk(shown, "c\n"))
        .contains("not what the review showed", "+port = 7070", "Settled 0");
    assertThat(walk(shown, "c\nc\n")).contains("Settled 1");
  }

  @Test
  void theWalkAsksBeforeItTakesChildren() throws IOException {
    project.write("AGENTS.md", "- See `b.py:1`:\n  - Keep it low.\n").commit("Say");
    project.ok("remove", Fixture.MEMORY + ":6");
    project.replace("b.py", "8080", "9090");
    assertThat(project.run("review").out()).contains("--children\n", "Keep it low.");
    assertThat(walk(queue(), "r\n\n")).contains("Keep it low.", "Settled 0");
    assertThat(walk(queue(), "r\ny\n")).contains("Settled 1");
    assertThat(project.read("AGENTS.md")).isEmpty();
  }

  @Test
  void aBranchAnswersOnlyForTheCodeThatItChanged() {
    project.replace("a.py", "HS256", "RS256").commit("Old drift").prepend("a.py", "import os\n");
    assertThat(project.rules("--since", "HEAD")).isEmpty();
    project.replace("a.py", "c()", "f()");
    assertThat(reviews("--since", "HEAD")).hasSize(1);
    assertThat(project.run("check", "--since", "HEAD", "--format", "github").out())
        .contains(
            "::warning file=a.py,line=6,title=evidence-changed::.ai/MEMORY.md:5 says: Tokens use HS256.");
    assertThat(
            project
                .run("check", "--since", "HEAD", "--format", "sarif")
                .json()
                .findValuesAsText("uri"))
        .containsExactly(Fixture.MEMORY, "a.py");
  }

  @Test
  void stagedSeesTheIndexAndNothingElse() {
    project.replace("b.py", "8080", "9090").write("AGENTS.md", "Key " + Fakes.GITHUB + "\n");
    assertThat(project.rules("--staged")).isEmpty();
    project.git("add", "-A");
    project.replace("b.py", "9090", "8080").delete("AGENTS.md");
    assertThat(project.rules("--staged")).containsExactly("evidence-changed", "secret");
    project.git("reset", "-q");
    project.git("rm", "-q", "--cached", "b.py");
    assertThat(project.rules("--staged")).containsExactly("evidence-missing");
  }

  @ParameterizedTest
  @CsvSource({
    "`guard` logs first., medium",
    "It only checks HS256., medium",
    "It makes exactly two checks of HS256., medium",
    "It checks HS256., low"
  })
  void doubtIsLowOnlyWhereTheTermsCanTell(String fact, String doubt) {
    project.ok("update", Fixture.MEMORY + ":5", "--text", fact);
    project.replace("a.py", "    b()\n", "    b()\n    e()\n");
    assertThat(reviews().findValuesAsText("doubt")).containsExactly(doubt);
  }

  @Test
  void anImportThatLooksLikeAPathIsATerm() {
    Fixture other =
        Fixture.committed(
            """
    -- a.go --
    package a

    import "gopkg.in/yaml.v3"

    var Kind = "YAML"
    -- .ai/MEMORY.md --
    - [kind:dependency] [area:a] YAML comes from `gopkg.in/yaml.v3`, in `a.go:3-5`.
    """);
    other.replace("a.go", "gopkg.in/yaml.v3", "example.com/yaml");
    assertThat(other.ok("review").findValuesAsText("doubt")).containsExactly("high");
  }
}
