package dev.memls.wording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CueTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/cues.tsv", delimiter = '\t', numLinesToSkip = 1)
  void firesInItsExamplesAndInNoneOfItsTwins(Cue cue, String fires, String silent) {
    List<String> found =
        Stream.of(fires.split(" ¦ "))
            .map(text -> cue.findIn(text).map(words -> text).orElse(""))
            .toList();
    assertThat(found).containsExactly(fires.split(" ¦ "));
    assertThat(silent.split(" ¦ ")).noneMatch(text -> cue.findIn(text).isPresent());
    assertThat(cue.phrases)
        .as("each phrase has an example")
        .allMatch(
            phrase -> found.stream().anyMatch(Pattern.compile("(?iu)" + phrase).asPredicate()));
  }

  @Test
  void everyCueHasExamples() throws IOException {
    try (InputStream table = CueTest.class.getResourceAsStream("/cues.tsv")) {
      assertThat(
              new String(table.readAllBytes(), UTF_8)
                  .lines()
                  .skip(1)
                  .map(row -> Cue.valueOf(row.split("\t", -1)[0])))
          .containsExactly(Cue.values());
    }
  }

  @Test
  void anchorsShowsTheCueThatFired() {
    Fixture project =
        Fixture.committed(
                "-- a.py --\ndef load_rows(): pass\n-- AGENTS.md --\n- Never use `load_rows()`.\n- Soft-deleted rows come from `load_rows()`.\n")
            .write("a.py", "x = 1\n")
            .commit("Drop");
    JsonNode listed = project.ok("anchors", "--claims");
    assertThat(listed.findValuesAsText("status")).containsExactly("unverified", "missing");
    assertThat(listed.findValuesAsText("excuse")).containsExactly("denial (\"Never\")");
    assertThat(project.rules()).containsExactly("stale-name");
  }
}
