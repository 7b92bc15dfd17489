package dev.memls.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private final Fixture project =
      Fixture.plain(
          """
      -- .ai/REPO_MAP.md --
      - [kind:component] [area:net] [tech:go] map-both
      - [kind:component] [scope:core] map-core
      -- .ai/MEMORY.md --
      - [kind:decision] [area:net] net
      - [kind:bug] [area:net] [tech:go] both <!-- id: b; provenance: hypothesis -->
      - [kind:convention] [scope:core] core
      - [kind:test] [tech:go] go
      - [kind:gotcha] [area:config] `parseConfig` retries twice, see `src/gone.py:1`.
      -- AGENTS.md --
      ## Releases
      - Le café ouvre à neuf heures.
      - 数据库连接需要重试
      - The retry_limit lives in settings/base.py.
      """);

  private List<String> texts(String... args) {
    return project
        .ok(Stream.concat(Stream.of("query"), Stream.of(args)).toArray(String[]::new))
        .get("entries")
        .findValuesAsText("text");
  }

  @Test
  void coreEntriesComeFirstAndOutsideTheLimit() {
    assertThat(texts("--tags", "area:net,tech:go"))
        .containsExactly("core", "map-core", "both", "map-both", "net", "go");
    assertThat(texts("--tags", "area:net,tech:go", "--match", "any"))
        .containsExactly("core", "map-core", "net", "both", "go", "map-both");
    assertThat(texts("--tags", "area:net,tech:go", "--match", "all", "--limit", "1"))
        .containsExactly("core", "map-core", "both");
  }

  @Test
  void aTagThatNothingHasGetsTheNearest() {
    assertThat(project.run("query", "--tags", "area:confg").err())
        .contains("Did you mean area:config?");
  }

  @Test
  void whereNothingStandsOutTheNearestAreGivenAsWeak() {
    String question = "Who waters the office plants during the holidays?";
    assertThat(texts(question)).isEmpty();
    assertThat(project.ok("query", question).get("nearest")).hasSize(3);
    assertThat(project.ok("query", question, "--tags=area:config").get("nearest")).hasSize(1);
    assertThat(project.run("query", question).out()).contains("No entry stands out", ": (weak) ");
    project.ok("checkpoint", "--goal=Office");
    assertThat(
            project.ok("query", "What is for lunch today?").get("nearest").findValuesAsText("file"))
        .hasSize(3)
        .doesNotContain("CHECKPOINT.md");
    assertThat(project.ok("query", "retry limit").has("nearest")).isFalse();
    assertThat(project.run("query", "retry limit").out())
        .contains("retry_limit")
        .doesNotContain("weak");
  }

  @Test
  void tagsAreListedInByteOrder() {
    assertThat(project.run("query", "--list-tags").out())
        .startsWith("area:config 1\narea:net 3\nkind:bug 1\n");
  }

  @ParameterizedTest
  @CsvSource({
    "parse config, parseConfig",
    "parseconfig, parseConfig",
    "cafe, café",
    "数据库, 数据库",
    "retry limit, retry_limit",
    "base.py, base.py",
    "\"retry\" AND (limit*, retry_limit"
  })
  void wordsAreSplitAsCodeAndProseNeed(String query, String expected) {
    assertThat(texts(query, "--mode", "words").get(0)).contains(expected);
  }

  @Test
  void withTextTagsFilterAndEachHitCarriesItsEvidence() {
    assertThat(project.ok("query", "retrying", "--tags", "area:config").get("entries").toString())
        .isEqualTo(
            "[{\"file\":\".ai/MEMORY.md\",\"line\":5,\"scope\":\"project\",\"tags\":[\"kind:gotcha\",\"area:config\"],\"text\":\"`parseConfig` retries twice, see `src/gone.py:1`.\",\"evidence\":\"missing\",\"handle\":\"9fd10faa\"}]");
  }
}
