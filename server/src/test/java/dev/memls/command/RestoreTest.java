package dev.memls.command;

import static dev.memls.Fixture.MEMORY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.change.Archive;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A restore undoes one change, and keeps what came later. */
class RestoreTest {
  private static final String TAGS = "--tags=kind:decision,area:net";
  private static final String AGENTS = "AGENTS.md";

  private final Fixture project = Fixture.committed("-- a.py --\nPORT = 8080\n");

  private String archiveOf(String... command) {
    return project.ok(command).get("archive").asText();
  }

  private List<String> facts() {
    return project.ok("query").get("entries").findValuesAsText("text");
  }

  private void add(String... ids) {
    List.of(ids).forEach(id -> project.ok("add", "Fact " + id + ".", TAGS, "--id", id));
  }

  private static String lines(String sketch) {
    return sketch.replace('|', '\n') + "\n";
  }

  @ParameterizedTest
  @CsvSource({
    "- A|- B|- C, 2, - A|- C|- D, - A|- B|- C|- D",
    "- A|- B, 2, - A|- D, - A|- B|- D",
    "- A|- B|- C, 2, - A2|- C2, - A2|- B|- C2",
    "- A|- B|- C, 2, - A|  - A1|- C, - A|  - A1|- B|- C",
    "- A|  - B|- C, 2, - A|- D|- C, - A|  - B|- D|- C",
    "- A|  - A1|- B, 1, - B|- C, - A|  - A1|- B|- C",
    "- A, 1, - D, - A|- D",
    "One.||Two.||Three., 3, One!|||Three., One!||Two.||Three.",
    "## Do|- A|## Never|- B|- C, 4, ## Do|- A|- D|## Never|- C, ## Do|- A|- D|## Never|- B|- C",
    "## Do|- A|## Never|- B|- C, 4, ## Do|- A|- B|## Never|- C, ## Do|- A|- B|## Never|- B|- C",
    "## X|- A|- B|## Y|- C|- D|- E, 3, ## Y|- C|- D|- E|## X|- A, ## Y|- C|- D|- E|## X|- A|- B",
    "- A|- B|- C, 2, - A|- C|- B, - A|- C|- B"
  })
  void aRemovedBulletReturnsToItsPlace(String first, int line, String later, String expected) {
    project.write(AGENTS, lines(first));
    String archive = archiveOf("remove", AGENTS + ":" + line, "--children");
    project.write(AGENTS, lines(later)).ok("restore", archive);
    assertThat(project.read(AGENTS)).isEqualTo(lines(expected));
    assertThat(project.ok("restore", archive).get("unchanged").asBoolean()).isTrue();
    assertThat(project.read(AGENTS)).isEqualTo(lines(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "## Always|- A|- B, 3, ## Never|- A",
    "- A|  - B|- C, 2, - C",
    "Always:||- A|- B, 4, Never:||- A"
  })
  void itNeverReturnsUnderOtherWords(String first, int line, String later) {
    project.write(AGENTS, lines(first));
    String archive = archiveOf("remove", AGENTS + ":" + line);
    project.write(AGENTS, lines(later));
    assertThat(project.refused("restore", archive)).contains("\"B\"", "wrong one", "--whole");
    project.ok("restore", archive, "--whole");
    assertThat(project.read(AGENTS)).isEqualTo(lines(first));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void lineBreaksAndTheByteOrderMarkStay(String newline) {
    project.write(AGENTS, "\uFEFF- A\n- B\n  wrapped\n- C".replace("\n", newline));
    String middle = archiveOf("remove", AGENTS + ":2");
    project.append(AGENTS, newline + "- D").ok("restore", middle);
    assertThat(project.read(AGENTS))
        .isEqualTo("\uFEFF- A\n- B\n  wrapped\n- C\n- D".replace("\n", newline));
  }

  @Test
  void aLaterConfirmationOfTheNeighbourStands() {
    project.ok("add", "The port.", TAGS, "--evidence=a.py:1", "--id=port");
    add("a");
    String archive = archiveOf("update", "a", "--text", "Reworded.");
    project.write("a.py", "PORT = 9090\n").ok("confirm", "port");
    add("b");
    assertThat(project.run("restore", archive).out()).contains("Undid", "Fact a.");
    assertThat(facts()).endsWith("Fact a.", "Fact b.").hasSize(3);
    assertThat(project.anchors()).containsExactly("current");
  }

  @Test
  void aLaterEditOfTheSameEntryIsUndoneFirst() {
    add("a");
    String first = archiveOf("update", "a", "--text", "Second.");
    String second = archiveOf("update", "a", "--text", "Third.");
    add("b");
    assertThat(project.refused("restore", first)).contains("\"Second.\"", "\"Fact a.\"", "edited");
    project.ok("restore", second);
    project.ok("restore", first);
    assertThat(project.ok("restore", first).get("files")).isEmpty();
    assertThat(facts()).containsExactly("Fact a.", "Fact b.");
  }

  @Test
  void anIdNeverComesToStandTwice() {
    add("a", "b");
    String removal = archiveOf("remove", "a");
    project.ok("restore", removal);
    project.ok("update", "a", "--text", "Reworded.");
    assertThat(project.refused("restore", removal)).contains("the name \"a\"");
    String toPage = archiveOf("update", "b", "--text", "Two\nlines.");
    assertThat(project.refused("restore", toPage)).contains("memls remove b");
  }

  @Test
  void aPurgeAChangesetAndACleaningAreEachOneChange() {
    add("a", "b");
    project.ok("add", "Web.", "--tags=kind:bug,area:web", "--id=web");
    String purge = project.ok("purge", "--tag=area:net").at("/archives/0").asText();
    add("c");
    project.ok("restore", purge);
    assertThat(facts()).containsExactlyInAnyOrder("Fact a.", "Fact b.", "Web.", "Fact c.");

    List<String> before = facts();
    project.write(
        "changes.json",
        """
        [{"op": "remove", "entry": "a"}, {"op": "update", "entry": "web", "text": "Site."},
         {"op": "add", "text": "Added.", "tags": ["kind:bug", "area:web"]}]""");
    String changeset = project.ok("apply", "changes.json").at("/results/0/archive").asText();
    project.append(MEMORY, "- [kind:bug] [area:x] Twice.\n".repeat(2)).ok("clean");
    String cleaning = project.ok("restore").at("/archives/0/file").asText();
    project.ok("restore", changeset);
    assertThat(facts()).containsAll(before).hasSize(5).containsOnlyOnce("Twice.");
    project.ok("restore", cleaning);
    assertThat(facts()).containsAll(before).hasSize(6).endsWith("Twice.", "Twice.");
  }

  @Test
  void aCheckpointIsUndoneKeyByKey() {
    project.ok("checkpoint", "--goal=First", "--next=Step", "--notes=Old");
    String second = archiveOf("checkpoint", "--goal=Second");
    String cleared = archiveOf("checkpoint", "--notes=");
    project.ok("checkpoint", "--next=Other", "--notes=New");
    project.ok("restore", second);
    assertThat(project.read("CHECKPOINT.md")).contains("First", "Other", "New");
    assertThat(project.refused("restore", cleared)).contains("notes");
  }

  @Test
  void aPageIsNeverMixedWithAnotherOfItsName() {
    String page = project.ok("add", "Deploys\nOld.", TAGS).get("file").asText();
    String archive = archiveOf("remove", page + ":1");
    project.ok("add", "Deploys\nNew.", TAGS);
    assertThat(project.refused("restore", archive)).contains("written anew");
  }

  @Test
  void theListNamesEachFactNewestFirstAndARestoreCanBeUndone() {
    add("a", "b");
    project.ok("update", "b", "--text", "Reworded.");
    project.ok("restore", archiveOf("remove", "a"));
    JsonNode archives = project.ok("restore").get("archives");
    assertThat(archives.findValuesAsText("reason")).containsExactly("restore", "remove", "update");
    assertThat(archives.findValues("facts"))
        .hasToString("[[\"Fact a.\"], [\"Fact a.\"], [\"Fact b.\"]]");
    assertThat(project.run("restore").out()).contains("-> .ai/MEMORY.md\n  Fact b.");
    project.ok("restore", archives.at("/0/file").asText());
    assertThat(facts()).containsExactly("Reworded.");
  }

  @Test
  void aSecretOnAnotherLineIsNeitherCopiedNorRedacted() {
    String text = "- Use " + Fakes.GITHUB + "\n- B\n";
    String archive =
        project.write(AGENTS, text).ok("remove", AGENTS + ":2").get("archive").asText();
    assertThat(project.read(Archive.afterCopyOf(archive))).isEqualTo("- Use <redacted>\n");
    project.ok("restore", archive);
    assertThat(project.read(AGENTS)).isEqualTo(text);
  }

  @Test
  void aBackupCarriesWhatAnUndoNeeds() {
    add("a");
    String archive = archiveOf("update", "a", "--text", "Reworded.");
    add("b");
    project.ok("export", "backup.json");
    project.delete(".ai").ok("import", "backup.json");
    assertThat(project.ok("restore", archive).has("notices")).isFalse();
    assertThat(facts()).containsExactly("Fact a.", "Fact b.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"remove a", "update a --text=Reworded.", "purge --tag=area:net"})
  void anArchiveOfAnEarlierReleaseIsUndoneWhereItsChangeIsPlain(String command) {
    add("a");
    project.ok(command.split(" ", -1));
    String archive = project.ok("restore").at("/archives/0/file").asText();
    project.delete(Archive.afterCopyOf(archive));
    add("b");
    assertThat(project.run("restore", archive).err()).contains("found by comparing");
    assertThat(facts()).containsExactly("Fact a.", "Fact b.");
    project.run("restore", archive);
    assertThat(facts()).containsExactly("Fact a.", "Fact b.");
  }

  @Test
  void andIsRefusedWhereItIsNot() {
    project.write(AGENTS, lines("- A|- B|- C"));
    String archive = archiveOf("remove", AGENTS + ":1");
    project.delete(Archive.afterCopyOf(archive)).write(AGENTS, lines("- C"));
    assertThat(project.refused("restore", archive)).contains("does not record", "--whole");
  }

  @ParameterizedTest
  @CsvSource({"01, 0", "00, 1"})
  void orWhereTheOrderOfTheVersionsIsUnknown(String second, int status) {
    String archive = ".ai/archive/memory/AGENTS.md-update-20260101T000000Z.md";
    project
        .write(archive, lines("- Use tabs here|- B"))
        .write(
            ".ai/archive/memory/AGENTS.md-remove-20260101T0000" + second + "Z.md",
            lines("- Use tabs there|- B"))
        .write(AGENTS, lines("- Use tabs there"));
    assertThat(project.run("restore", archive).status()).isEqualTo(status);
    assertThat(project.read(AGENTS))
        .isEqualTo(status == 0 ? "- Use tabs here\n" : "- Use tabs there\n");
  }

  @Test
  void changesToDifferentEntriesAreUndoneInAnyOrder() {
    var random = new Random(19);
    for (int round = 0; round < 6; round++) {
      List<String> bullets = IntStream.range(0, 8).mapToObj(i -> "- Rule " + i).toList();
      project.write(AGENTS, lines("## Do||" + String.join("|", bullets) + "||## Never||- Push"));
      var archives = new ArrayList<String>();
      for (int rule : random.ints(0, 8).distinct().limit(5).toArray()) {
        String at =
            AGENTS + ":" + (project.read(AGENTS).lines().toList().indexOf(bullets.get(rule)) + 1);
        archives.add(
            random.nextBoolean()
                ? archiveOf("remove", at)
                : archiveOf("update", at, "--text", "Other " + rule));
      }
      while (!archives.isEmpty()) {
        project.ok("restore", archives.remove(random.nextInt(archives.size())));
      }
      String text = project.read(AGENTS);
      assertThat(text).startsWith("## Do\n\n").endsWith("\n\n## Never\n\n- Push\n");
      assertThat(text.lines().filter(line -> line.matches("- (?!Push).*")))
          .containsExactlyInAnyOrderElementsOf(bullets);
    }
  }
}
