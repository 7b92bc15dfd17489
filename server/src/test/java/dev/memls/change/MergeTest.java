package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest {
  private static final String FILE = "AGENTS.md";

  private static String lines(String text) {
    return text == null ? "" : text.replace("¶", "\n") + "\n";
  }

  private static Fixture versions(String base, String ours, String theirs) {
    return Fixture.plain("-- x.py --\n").write("o", base).write("a", ours).write("b", theirs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
      - a ¦ - a¶- b ¦ - a¶- c ¦ - a¶- b¶- c
      ´# T´ ¦ # T¶¶- b ¦ # T¶¶- c ¦ # T¶¶- b¶- c
      - a ¦ - a¶¶## N¶¶- b ¦ - a¶¶## N¶¶- c ¦ - a¶¶## N¶¶- b¶- c
      - a¶¶- b ¦ - a¶¶- b¶¶- c ¦ - a¶¶- b¶¶- d ¦ - a¶¶- b¶¶- c¶¶- d
      - a ¦ - a¶- b¶- c ¦ - a¶- b¶- d ¦ - a¶- b¶- c¶- d
      - a ¦ - a¶- b¶  more¶  - sub ¦ - a¶- [ ] c ¦ - a¶- b¶  more¶  - sub¶- [ ] c
      - a¶  - x¶- z ¦ - a¶  - x¶  - b¶- z ¦ - a¶  - x¶  - c¶- z ¦ - a¶  - x¶  - b¶  - c¶- z
      - a one¶- b two ¦ - a one!¶- b two ¦ - a one¶- b two? ¦ - a one!¶- b two?
      - a¶  one¶- b ¦ - a¶  uno¶  dos¶- b ¦ - a¶  one¶- B! ¦ - a¶  uno¶  dos¶- B!
      1. a¶2. b ¦ 1. a!¶2. b ¦ 1. a¶2. b? ¦ 1. a!¶2. b?
      | h |¶|---|¶| 1 |¶| 2 | ¦ | h |¶|---|¶| 3 |¶| 2 | ¦ | h |¶|---|¶| 1 |¶| 4 | ¦ | h |¶|---|¶| 3 |¶| 4 |
      - a `y.py:1@11111111` ¦ - a `y.py:2@22222222` ¦ - a `y.py:3@33333333` ¦ - a `y.py:2@22222222`
      - a `y.py:1@11111111` ¦ - a `y.py:2@11111111` ¦ - a `y.py:1@33333333` ¦ - a `y.py:1@33333333`
      In `x.py:1`. ¦ In `x.py:2`. ¦ In `x.py:3`. ¦ In `x.py:2`.
      - `x.py:1@11111111` `y.py#f@11111111` ¦ - `x.py:1@22222222` `y.py#f@11111111` ¦ - `x.py:1@11111111` `y.py#f@33333333` ¦ - `x.py:1@22222222` `y.py#f@33333333`
      - [x.py:1](x.py#L1) ¦ - [x.py:2](x.py#L2) ¦ - [x.py:3](x.py#L3) ¦ - [x.py:2](x.py#L2)
      <!-- MEMLS_REPO_MAP_FINGERPRINT: 1 --> ¦ <!-- MEMLS_REPO_MAP_FINGERPRINT: 2 --> ¦ <!-- MEMLS_REPO_MAP_FINGERPRINT: 3 --> ¦ <!-- MEMLS_REPO_MAP_FINGERPRINT: 2 -->
      """)
  void theSafeShapesAreResolvedByTheDriverAndByFix(
      String base, String ours, String theirs, String merged) {
    for (String newline : new String[] {"\n", "\r\n"}) {
      Fixture files =
          versions(
              lines(base).replace("\n", newline),
              lines(ours).replace("\n", newline),
              lines(theirs).replace("\n", newline));
      assertThat(files.run("merge", "o", "a", "b").status()).as(files.read("a")).isZero();
      assertThat(files.read("a")).isEqualTo(lines(merged).replace("\n", newline));
    }
    Fixture project = conflicted(lines(base), lines(ours), lines(theirs));
    project
        .write(".memls.json", "{\"rules\": {\"evidence-moved\": \"off\"}}")
        .run("check", "--fix");
    assertThat(project.read(FILE)).isEqualTo(lines(merged));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
      - It is 5. ¦ - It is 7. ¦ - Nobody knows.
      - At `localhost:3000`. ¦ - At `localhost:4000`. ¦ - At `localhost:5173`.
      - At `db.example.com:3000`. ¦ - At `db.example.com:4000`. ¦ - At `db.example.com:5173`.
      - At 10:30. ¦ - At 10:45. ¦ - At 10:15.
      - a `x.py:1@11111111` ¦ - a `x.py:1@22222222` ¦ - a b `x.py:1@11111111`
      - a `x.py#f@11111111` ¦ - a `x.py#g@22222222` ¦ - a `x.py#h@33333333`
      - k¶- It is 5. ¦ - k ¦ - k¶- It is 7.
      - a¶- b ¦ - b ¦ - a¶- b is new
      - k¶- a¶- b ¦ - k¶- b ¦ - k¶- a
      - a ¦ - a¶- b ¦ - a¶  - detail
      - a ¦ - a¶- b ¦ - a¶* c
      - a¶  - x ¦ - a¶- b¶  - x ¦ - a¶- c¶  - x
      - a ¦ - a¶- b¶  - x ¦ - a¶- b¶  - y
      - a ¦ - a¶¶Never:¶¶- b ¦ - a¶- c
      Always:¶¶- a¶- z ¦ Never:¶¶- a¶- z¶- b ¦ Always:¶¶- a¶- z¶- c
      Always:¶- a ¦ Never:¶- a ¦ Always:¶- b
      - Always¶  - a ¦ - Never¶  - a ¦ - Always¶  - b
      - x¶- k¶- l¶- m ¦ - k¶- l¶- m¶- x ¦ - k¶- l¶- m¶- c
      1. a ¦ 1. a¶2. b ¦ 1. a¶2. c
      | a |¶|---|¶| 1 | ¦ | a |¶|---|¶| 1 |¶| 2 | ¦ | a |¶|---|¶| 1 |¶| 3 |
      ```¶- a¶``` ¦ ```¶- a¶- b¶``` ¦ ```¶- a¶- c¶```
      ---¶paths:¶- a¶--- ¦ ---¶paths:¶- a¶- b¶--- ¦ ---¶paths:¶- a¶- c¶---
      - k ¦ - k¶- a <!-- id: x --> ¦ - k¶- b <!-- id: x -->
      """)
  void allElseStaysAsGitLeftIt(String base, String ours, String theirs) {
    Fixture files = versions(lines(base), lines(ours), lines(theirs));
    Map<String, String> before = files.state();
    assertThat(files.run("merge", "--prepare", "o", "a", "b").status()).isEqualTo(1);
    assertThat(files.state()).isEqualTo(before);
    assertThat(files.run("merge", "o", "a", "b").status()).isEqualTo(1);
    assertThat(files.read("a")).contains("<<<<<<< ours\n", ">>>>>>> theirs\n");

    Fixture project = conflicted(lines(base), lines(ours), lines(theirs));
    String marked = project.read(FILE);
    assertThat(project.fixed(FILE)).isEqualTo(marked);
  }

  @Test
  void theDriverKeepsHowTheFileWasSaved() {
    Fixture files = versions("\uFEFF- a", "\uFEFF- a\n- b", "\uFEFF- a\n- c");
    assertThat(files.run("merge", "o", "a", "b", FILE).status()).isZero();
    assertThat(files.read("a")).isEqualTo("\uFEFF- a\n- b\n- c");

    files
        .write("o", "\uFEFF- a\n".getBytes(UTF_16LE))
        .write("a", "\uFEFF- a\n- é\n".getBytes(UTF_16LE))
        .write("b", "\uFEFF- a\n- c\n".getBytes(UTF_16LE));
    assertThat(files.run("merge", "--prepare", "o", "a", "b").status()).isZero();
    assertThat(files.bytes("a")).isEqualTo("\uFEFF- a\n- é\n- c\n".getBytes(UTF_16LE));
    assertThat(files.run("merge", "o", "a", "gone").err()).contains("Cannot read");
  }

  @Test
  void itsOwnMarkersHaveTheUsersSizeAndStyle() {
    Fixture project =
        Fixture.committed("-- .gitattributes --\n*.md conflict-marker-size=9\n-- AGENTS.md --\n")
            .write("o", "- 1\n")
            .write("a", "- 2\n")
            .write("b", "- 3");
    project.git("config", "merge.conflictStyle", "diff3");
    project.run("merge", "o", "a", "b", FILE);
    assertThat(project.read("a"))
        .isEqualTo("<<<<<<<<< ours\n- 2\n||||||||| base\n- 1\n=========\n- 3\n>>>>>>>>> theirs\n");
    assertThat(project.write(FILE, project.read("a")).rules()).contains("merge-conflict");
    assertThat(project.write(FILE, "<<<<<<<<<\nAn ornament.\n").rules()).isEmpty();
  }

  /** A merge as a forge makes it, with no driver. */
  private static Fixture conflicted(String base, String ours, String theirs, String... flags) {
    Fixture project = Fixture.committed("-- x.py --\n").branches(FILE, base, ours, theirs);
    project.tryGit(
        Stream.concat(Stream.of(flags), Stream.of("merge", "theirs")).toArray(String[]::new));
    assertThat(project.rules()).contains("merge-conflict");
    return project;
  }

  @ParameterizedTest
  @CsvSource({"merge, false", "diff3, false", "zdiff3, false", "merge, true"})
  void fixResolvesTheSafeConflictArchivesAndLeavesTheOther(String style, boolean committed) {
    String text = "- It is %s.\n\n# B\n\nOne.\n\nTwo.\n\n- a\n%s";
    Fixture project =
        conflicted(
            text.formatted(1, ""),
            text.formatted(2, "- b\n"),
            text.formatted(3, "- c\n"),
            "-c",
            "merge.conflictStyle=" + style);
    if (committed) {
      project.commit("Merge");
    }
    String marked = project.replace(FILE, "One.", "Edited since.").read(FILE);
    assertThat(project.fixed(FILE))
        .isEqualTo(marked.substring(0, marked.lastIndexOf("<<<<<<<")) + "- b\n- c\n");
    assertThat(project.read(project.ok("restore").at("/archives/0/file").asText()))
        .isEqualTo(marked);
  }

  @Test
  void fixDoesNothingWithoutTheRealBase() {
    Fixture project = conflicted("- a\n", "- a\n- b\n", "- a\n- c\n");
    project.git("add", "-A");
    String marked = project.read(FILE);
    assertThat(project.fixed(FILE)).isEqualTo(marked);
    assertThat(Fixture.committed("").write(FILE, marked).commit("Squash").fixed(FILE))
        .isEqualTo(marked);
  }

  @ParameterizedTest
  @ValueSource(strings = {"unmerged", "staged", "committed"})
  void aRealConflictInACodeBlockIsNoExample(String state) {
    String text = "Resolve conflicts like this:\n\n```sh\nmake %s\n```\n";
    Fixture project = conflicted(text.formatted("a"), text.formatted("b"), text.formatted("c"));
    if (state.equals("staged")) {
      project.git("add", "-A");
      assertThat(project.rules("--staged")).containsExactly("merge-conflict");
    } else if (state.equals("committed")) {
      project.commit("Merge").append(FILE, "\nMore.\n").commit("Go on");
    }
    assertThat(project.rules()).containsExactly("merge-conflict");
    assertThat(project.refused("remove", FILE + ":1")).contains("merge conflict");

    Fixture teaching = Fixture.committed("-- AGENTS.md --\nOn conflicts:\n");
    assertThat(teaching.write(FILE, project.read(FILE)).rules()).isEmpty();
    assertThat(teaching.commit("Teach").rules()).isEmpty();
  }

  @Test
  void nothingElseTouchesAConflictedFile() {
    String fact = "- [kind:config] [area:net] Timeouts are %s.\n";
    Fixture project =
        Fixture.committed("")
            .branches(
                Fixture.MEMORY,
                fact.formatted("long"),
                fact.formatted("short"),
                fact.formatted("off"));
    project.tryGit("merge", "theirs");
    assertThat(project.refused("add", "More.", "--tags", "kind:config,area:net"))
        .contains("merge conflict");
    assertThat(project.run("context").out())
        .contains(
            "Timeouts are short. (in a merge conflict)", "Timeouts are off. (in a merge conflict)")
        .doesNotContain("=====");
  }
}
