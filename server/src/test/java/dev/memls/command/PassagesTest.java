package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every command that a review prints works as printed, whatever the shape of its passage. */
class PassagesTest {
  private static final String FILE = "AGENTS.md";

  /**
   * A file with one stale passage, a new text for that, and the file after an update and after a
   * removal.
   */
  enum Shape {
    BULLET(
        "- Be brief.\n- Call `load_rows()`.\n",
        "Call `read_all()`.",
        "- Be brief.\n- Call `read_all()`.\n",
        "- Be brief.\n"),
    PATH(
        "- Be brief.\n- Read `src/watch.py`.\n",
        "Read `src/a.py`.",
        "- Be brief.\n- Read `src/a.py`.\n",
        "- Be brief.\n"),
    PARAGRAPH(
        "- Be brief.\n\nCall `load_rows()`\nfirst.\n",
        "Call `read_all()`.",
        "- Be brief.\n\nCall `read_all()`.\n",
        "- Be brief.\n\n"),
    ROW(
        "| a | b |\n|---|---|\n| `load_rows()` | Reads |\n",
        "| `read_all()` | Reads |",
        "| a | b |\n|---|---|\n| `read_all()` | Reads |\n",
        "| a | b |\n|---|---|\n"),
    HEADING(
        "## On `load_rows()`\n\nBe brief.\n\n## Rest\n",
        "On `read_all()`",
        "## On `read_all()`\n\nBe brief.\n\n## Rest\n",
        "## Rest\n"),
    SHELL(
        "```sh\nmake lint\nmake serve\n```\n",
        "make run",
        "```sh\nmake lint\nmake run\n```\n",
        "```sh\nmake lint\n```\n"),
    NESTED_SHELL(
        "- Run:\n\n  ```sh\n  make serve\n  make lint\n  ```\n",
        "make run",
        "- Run:\n\n  ```sh\n  make run\n  make lint\n  ```\n",
        "- Run:\n\n  ```sh\n  make lint\n  ```\n"),
    TREE(
        "```\nsrc/\n├── a.py\n├── b.py\n└── watch.py  # Polls\n```\n",
        "c.py  # Polls",
        "```\nsrc/\n├── a.py\n├── b.py\n└── c.py  # Polls\n```\n",
        "```\nsrc/\n├── a.py\n└── b.py\n```\n");

    final String before;
    final String text;
    final String updated;
    final String removed;

    Shape(String before, String text, String updated, String removed) {
      this.before = before;
      this.text = text;
      this.updated = updated;
      this.removed = removed;
    }
  }

  private static Fixture stale(String memory) {
    return Fixture.committed(
            "-- src/a.py --\ndef load_rows(): pass\n-- src/b.py --\nb = 1\n-- src/c.py --\nc = 1\n-- src/watch.py --\nw = 1\n-- Makefile --\nserve:\nlint:\n-- AGENTS.md --\n"
                + memory)
        .update(
            "-- src/a.py --\ndef read_all(path): return 1\n-- src/watch.py --\n(deleted)\n-- Makefile --\nlint:\nrun:\n")
        .commit("Move on");
  }

  private static String[] printed(Fixture project, String verb) {
    List<String> lines =
        project.run("review").out().lines().filter(line -> line.contains("memls " + verb)).toList();
    assertThat(lines).hasSize(1);
    return lines.get(0).replaceFirst(".*?memls ", "").split(" ");
  }

  @ParameterizedTest
  @EnumSource
  void confirm(Shape shape) {
    Fixture project = stale(shape.before);
    project.ok(printed(project, "confirm"));
    assertThat(project.rules()).isEmpty();
    assertThat(project.commit("Confirm").rules()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void update(Shape shape) {
    Fixture project = stale(shape.before);
    assertThat(project.pipe(shape.text, printed(project, "update")).status()).isZero();
    assertThat(project.read(FILE)).isEqualTo(shape.updated);
    assertThat(project.rules()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void removeAndRestore(Shape shape) {
    Fixture project = stale(shape.before);
    String archive = project.ok(printed(project, "remove")).get("archive").asText();
    assertThat(project.read(FILE)).isEqualTo(shape.removed);
    project.ok("restore", archive);
    assertThat(project.read(FILE)).isEqualTo(shape.before);
  }

  @ParameterizedTest
  @EnumSource
  void queryFindsItByTheSameHandle(Shape shape) {
    Fixture project = stale(shape.before);
    JsonNode claim = project.diagnostics().get(0);
    String words =
        shape == Shape.SHELL || shape == Shape.NESTED_SHELL
            ? "serve"
            : shape == Shape.TREE || shape == Shape.PATH ? "watch.py" : "load_rows";
    assertThat(project.ok("query", words, "--mode", "substring").findValuesAsText("handle"))
        .containsExactly(claim.get("handle").asText());
  }

  @Test
  void aSampleIsRewrittenWhole() {
    Fixture project = stale("Be brief.\n\n```python\nimport a\na.run()\n```\n");
    String handle =
        project.ok("query", "a.run", "--mode", "substring").findValue("handle").asText();
    project.ok("update", handle, "--text", "import b\nb.run()");
    assertThat(project.read(FILE)).isEqualTo("Be brief.\n\n```python\nimport b\nb.run()\n```\n");
  }

  @Test
  void aTextThatWouldBreakItsTableOrBlockIsRefused() {
    assertThat(stale(Shape.ROW.before).refused("update", FILE + ":3", "--text", "Only words"))
        .contains("row of 2 cells");
    assertThat(
            stale(Shape.SHELL.before).refused("update", FILE + ":3", "--text", "make\n```\nText"))
        .contains("code block");
  }

  @Test
  void aSectionOrABlockGoesOnlyWithLeave() {
    assertThat(stale(Shape.HEADING.before).refused("remove", FILE + ":1")).contains("--children");
    assertThat(stale(Shape.SHELL.before).refused("remove", FILE + ":1")).contains("--children");
  }

  @Test
  void contextLeavesOutCode() {
    Fixture project =
        Fixture.plain(
            "-- .ai/MEMORY.md --\n- [kind:workflow] [scope:core] Be brief.\n\n"
                + Shape.SHELL.before);
    assertThat(project.run("context").out()).contains("Be brief.").doesNotContain("make lint");
  }
}
