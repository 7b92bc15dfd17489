package dev.memls.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.code.Pin;
import dev.memls.text.Sha256;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DriftTest {
  private static final String PORT =
      """
      def port(settings):
          configured = settings.get("listening_port")
          return configured or DEFAULT_PORT_NUMBER
      """;
  private static final String OTHER = "\n\ndef host():\n    return \"the.host.example.com\"\n";

  /** Where a citation's baseline comes from. */
  enum Basis {
    HISTORY,
    PIN_AND_HISTORY,
    PIN_AND_CACHE
  }

  private static Fixture citing(Basis basis, String citation, String moreFiles) {
    String files =
        "-- src/net.py --\n"
            + PORT
            + OTHER
            + "-- .ai/MEMORY.md --\n- [kind:decision] [area:net] The port, in "
            + citation
            + ".\n"
            + moreFiles;
    Fixture project =
        basis == Basis.PIN_AND_CACHE ? Fixture.plain(files) : Fixture.committed(files);
    if (basis != Basis.HISTORY) {
      project.ok("pin");
    }
    return basis == Basis.PIN_AND_HISTORY ? project.commit("Pin").cloned() : project;
  }

  private static Fixture citing(Basis basis) {
    return citing(basis, "`src/net.py:1-3`", "");
  }

  @Test
  void aPinIsTheStartOfTheSha256OfTheStrippedLines() {
    Fixture project =
        Fixture.plain("-- MEMORY.md --\n- [kind:bug] [area:a] `a.txt:1-2`\n")
            .write("a.txt", "\uFEFF \tab \r\n\u00a0c\r\nmore");
    project.ok("pin");
    assertThat(project.read("MEMORY.md"))
        .contains("a.txt:1-2@" + Sha256.of("ab\n\u00a0c").substring(0, 8));
    assertThat(Pin.of(List.of("abc"))).isEqualTo("ba7816bf");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void editsElsewhereAndReindentingChangeNothing(Basis basis) {
    assertThat(
            citing(basis)
                .write("src/net.py", PORT.replace("    ", "\t").replace("\n", "\r\n"))
                .anchors())
        .containsExactly("current");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void followsCodeThatMovedDownAndPinsIt(Basis basis) {
    Fixture project = citing(basis).prepend("src/net.py", "import os\n\n");
    assertThat(project.diagnostics().findValuesAsText("severity")).containsExactly("info");
    assertThat(project.fixed(Fixture.MEMORY))
        .contains("`src/net.py:3-5@" + Pin.of(PORT.lines().toList()) + "`");
    assertThat(project.anchors()).containsExactly("current");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void followsCodeIntoAnotherFile(Basis basis) {
    Fixture project =
        citing(basis)
            .write("src/net.py", OTHER)
            .write("lib/ports.py", "class Ports:\n" + PORT.indent(4));
    assertThat(project.anchors()).containsExactly("moved lib/ports.py:2-4");
    assertThat(project.diagnostics().findValuesAsText("severity")).containsExactly("warning");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void changedCodeIsShownAndOnlyAReviewerConfirmsIt(Basis basis) {
    Fixture project =
        citing(basis)
            .prepend("src/net.py", "import os\n")
            .replace("src/net.py", "DEFAULT_PORT_NUMBER", "9090");
    assertThat(project.anchors()).containsExactly("changed src/net.py:2-4");
    assertThat(project.run("anchors", "--diff").out())
        .contains(
            "-    return configured or DEFAULT_PORT_NUMBER", "+    return configured or 9090");
    String before = project.read(Fixture.MEMORY);
    project.ok("pin");
    assertThat(project.fixed(Fixture.MEMORY)).isEqualTo(before);
    project.ok("confirm", ".ai/MEMORY.md:1");
    assertThat(project.read(Fixture.MEMORY)).contains("src/net.py:2-4@");
    assertThat(project.anchors()).containsExactly("current");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void aCopyThatWasAlwaysThereIsNoMove(Basis basis) {
    assertThat(
            citing(basis, "`src/net.py:1-3`", "-- old/net.py --\n" + PORT)
                .replace("src/net.py", "DEFAULT_PORT_NUMBER", "9090")
                .anchors())
        .containsExactly("changed src/net.py:1-3");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void twoNewPlacesAreAnAmbiguity(Basis basis) {
    assertThat(citing(basis).write("src/net.py", "\n" + PORT + PORT).anchors())
        .singleElement()
        .asString()
        .startsWith("changed");
  }

  @ParameterizedTest
  @EnumSource(Basis.class)
  void deletedCodeIsMissing(Basis basis) {
    Fixture project = citing(basis).delete("src/net.py");
    assertThat(project.anchors()).containsExactly("missing");
    assertThat(project.refused("confirm", ".ai/MEMORY.md:1")).contains("gone");
  }

  @Test
  void theMessageNamesTheCommitThatChangedTheCode() {
    Fixture project =
        citing(Basis.HISTORY)
            .replace("src/net.py", "DEFAULT_PORT_NUMBER", "9090")
            .commit("Raise the default port")
            .append("src/net.py", "# later\n")
            .commit("Comment");
    assertThat(project.run("check").out())
        .contains(
            "This code changed in "
                + project.git("rev-parse", "HEAD~").substring(0, 7)
                + " \"Raise the default port\".");
  }

  @Test
  void shortLinesFollowARenameAndAreNotGuessedInOtherFiles() {
    Fixture project = citing(Basis.HISTORY, "`src/net.py:1`", "").move("src/net.py", "src/web.py");
    assertThat(project.anchors()).containsExactly("moved src/web.py:1-1");
    assertThat(project.commit("Rename").move("src/web.py", "web.py").commit("Again").anchors())
        .containsExactly("moved web.py:1-1");
    assertThat(
            project
                .write("web.py", PORT.substring(PORT.indexOf('\n') + 1) + OTHER)
                .write("x.py", "def port(settings):\n")
                .anchors())
        .singleElement()
        .asString()
        .startsWith("changed");
  }

  @Test
  void aFileMovedBelowAFolderHasMovedThoughItsOldPathEndsTheNew() {
    assertThat(citing(Basis.HISTORY).move("src", "app/src").commit("Nest").anchors())
        .containsExactly("moved app/src/net.py:1-3");
  }

  @Test
  void filesAndFoldersFollowRenamesAndLinksKeepTheirStyle() {
    Fixture project =
        citing(Basis.HISTORY, "`src/`, src/net.py and [`net.py:1-3`](../src/net.py#L1-L3)", "")
            .move("src", "my lib")
            .prepend("my lib/net.py", "\n")
            .commit("Rename");
    assertThat(project.fixed(Fixture.MEMORY))
        .contains(
            "`my lib/`, `my lib/net.py` and [`net.py:2-4`](../my%20lib/net.py#L2-L4 \"@"
                + Pin.of(PORT.lines().toList())
                + "\")");
    assertThat(project.anchors()).containsExactly("current", "current", "current");
  }

  @Test
  void rewordingTheEntryAndRenamingItsFileKeepTheBaseline() {
    Fixture project =
        citing(Basis.HISTORY).replace("src/net.py", "DEFAULT_PORT_NUMBER", "9090").commit("Change");
    project
        .replace(Fixture.MEMORY, "The port, in", "Listening is set up by")
        .commit("Reword")
        .move(Fixture.MEMORY, "MEMORY.md");
    assertThat(project.anchors()).containsExactly("changed src/net.py:1-3");
    project.prepend("MEMORY.md", "- [kind:bug] [area:net] A newer fact on `src/net.py:1-3`.\n");
    assertThat(project.anchors()).containsExactly("unverified", "changed src/net.py:1-3");
    assertThat(project.commit("Move").anchors())
        .containsExactly("current", "changed src/net.py:1-3");
  }

  @Test
  void inAShallowCloneOnlyPinsHaveABaselineAndOnlyTheDiffIsAbsent() {
    Fixture project = citing(Basis.HISTORY, "`src/net.py:1-3`, `src/net.py:6-7`", "");
    project.ok("pin");
    project
        .append(Fixture.MEMORY, "- [kind:bug] [area:net] Unpinned: `src/net.py:1-2`.\n")
        .commit("Pin");
    project
        .write("src/ports.py", PORT)
        .write("src/net.py", "\n".repeat(3) + OTHER.replace("the.host", "a.host"))
        .commit("Split");
    Fixture shallow = project.cloned("--depth", "1");
    assertThat(shallow.anchors())
        .containsExactly("moved src/ports.py:1-3", "changed src/net.py:6-7", "unverified");
    assertThat(shallow.ok("anchors", "--diff").findValues("diff")).isEmpty();
  }

  @Test
  void aPinOnUncommittedCodeSurvivesASquash() {
    Fixture project = citing(Basis.HISTORY).replace("src/net.py", "DEFAULT_PORT_NUMBER", "9090");
    project.ok("confirm", ".ai/MEMORY.md:1");
    project.replace("src/net.py", "9090", "7070").git("commit", "-qa", "--amend", "-m", "Squashed");
    assertThat(project.run("anchors", "--diff").out())
        .contains("changed", "-    return configured or 9090");
  }

  @Test
  void randomEditsNeverYieldAFalseCurrentOrAWrongMove() {
    var random = new Random(5);
    List<String> original =
        IntStream.range(0, 40)
            .mapToObj(i -> i % 7 == 0 ? "}" : "    total = total + weight_of(item_" + i % 25 + ")")
            .toList();
    Fixture project =
        Fixture.committed(
            "-- a.py --\n"
                + String.join("\n", original)
                + "\n-- MEMORY.md --\n"
                + IntStream.range(0, 18)
                    .mapToObj(
                        i ->
                            "- [kind:bug] [area:a] `a.py:"
                                + (2 * i + 1)
                                + "-"
                                + (2 * i + 1 + i % 4)
                                + "`\n")
                    .collect(joining()));
    for (int round = 0; round < 60; round++) {
      if (round == 30) {
        project.write("a.py", String.join("\n", original)).delete("b.py").ok("pin");
      }
      var lines = new ArrayList<>(original);
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        int at = random.nextInt(lines.size());
        switch (random.nextInt(4)) {
          case 0 -> lines.remove(at);
          case 1 -> lines.add(at, original.get(random.nextInt(original.size())));
          case 2 -> lines.set(at, lines.get(at) + "x");
          default -> Collections.rotate(lines, at);
        }
      }
      int cut = random.nextBoolean() ? lines.size() : random.nextInt(lines.size());
      project
          .write("a.py", String.join("\n", lines.subList(0, cut)))
          .write("b.py", String.join("\n", lines.subList(cut, lines.size())));
      JsonNode anchors = project.ok("anchors").get("anchors");
      assertThat(anchors).hasSize(18);
      for (JsonNode anchor : anchors) {
        int i = anchor.get("line").asInt() - 1;
        List<String> then = original.subList(2 * i, 2 * i + 1 + i % 4);
        boolean inPlace =
            cut > 2 * i + i % 4 && lines.subList(2 * i, 2 * i + 1 + i % 4).equals(then);
        assertThat(anchor.get("status").asText().equals("current"))
            .as("%s in round %d", anchor, round)
            .isEqualTo(inPlace);
        if (anchor.get("status").asText().equals("moved")) {
          JsonNode now = anchor.get("now");
          assertThat(
                  project
                      .read(now.get("path").asText())
                      .lines()
                      .toList()
                      .subList(now.get("startLine").asInt() - 1, now.get("endLine").asInt()))
              .isEqualTo(then);
        }
      }
    }
  }

  @Test
  void aShortLineEditedInPlaceHasNotMovedToOneThatBecameTheSame() {
    Fixture project =
        citing(
            Basis.HISTORY,
            "`c.toml:2`",
            "-- c.toml --\n[prod]\ndebug = false\n\n[dev]\ndebug = true\n");
    assertThat(project.write("c.toml", "[prod]\ndebug = true\n\n[dev]\ndebug = false\n").anchors())
        .containsExactly("changed c.toml:2-2");
  }

  @Test
  void withOnlyItsPinEditedCodeHasNotMovedToAnOldCopy() {
    Fixture project =
        citing(Basis.PIN_AND_HISTORY, "`src/net.py:1-3`", "-- src/old.py --\n" + PORT);
    project
        .replace("src/net.py", "configured or", "configured and")
        .prepend("src/net.py", "\n\n")
        .commit("Edit");
    assertThat(project.cloned("--depth", "1").anchors()).containsExactly("changed src/net.py:3-5");
  }

  @Test
  void bytesThatAreNotUtf8StillDiffer() {
    Fixture project = Fixture.plain("-- MEMORY.md --\n- [kind:bug] [area:a] See `a.c:1`.\n");
    project.write("a.c", "café\n".getBytes(StandardCharsets.ISO_8859_1)).ok("pin");
    project.write("a.c", "cafè\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThat(project.anchors()).containsExactly("changed a.c:1-1");
  }
}
