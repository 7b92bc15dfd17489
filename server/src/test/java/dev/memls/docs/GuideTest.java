package dev.memls.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.text.ShellLine;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands that each page of the guide shows, in a project of its own. A command that is
 * shown with output must print just that, and any other must succeed.
 */
class GuideTest {
  private static final int MOST_WORDS = 5000;
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ |```).*\n)*+)");
  private static final String PROJECT =
      """
      -- AGENTS.md --
      # Ferry

      - Call `pull_changes()` before any report.
      - Reading the inbox empties it.
      - Be brief.

      ## Views

      - Each view in `web/` exports one function.
      - Views take their text from `web/strings.json`, and never format a date themselves.
      -- src/sync.py --
      def pull_changes():
          return []
      -- src/inbox.py --
      def take(inbox):
          messages = list(inbox)
          inbox.clear()
          return messages
      -- web/home.js --
      export function home() {}
      -- web/strings.json --
      {}
      """;

  static List<String> pages() {
    return Stream.of(Page.DOCS.resolve("guide").toFile().list()).sorted().toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachCommandDoesWhatThePageShows(String name) {
    var page = new Page("guide/" + name);
    Fixture project = project(name);

    assertThat(page.text()).containsPattern(COMMAND).doesNotContainPattern("(?m)^memls [a-z]+ -");
    page.assertIs(
        COMMAND
            .matcher(page.text())
            .replaceAll(shown -> Matcher.quoteReplacement(transcript(project, shown))));
  }

  private static Fixture project(String page) {
    Fixture project = Fixture.plain(PROJECT);
    project.environment.put("GIT_AUTHOR_DATE", "1750000000 +0000");
    project.git("init", "-q", "-b", "main");
    if (page.equals("shorten.md")) {
      return project
          .write("CLAUDE.md", project.read("AGENTS.md"))
          .commit("Start")
          .replace("AGENTS.md", "Be brief.", "Be brief, and write in English.")
          .commit("Settle the language");
    }
    return project
        .commit("Start")
        .replace("src/sync.py", "pull_", "fetch_")
        .commit("Rename sync calls");
  }

  private static String transcript(Fixture project, MatchResult shown) {
    String line = shown.group(1);
    Fixture.Run run =
        line.startsWith("memls ")
            ? project.run(
                ShellLine.parse(line).get(0).texts().stream().skip(1).toArray(String[]::new))
            : project.tryGit("-c", "alias.line=!" + line, "line");
    if (shown.group(2).isEmpty()) {
      assertThat(run.status()).as("%s: %s", line, run).isZero();
      return shown.group();
    }
    return "$ "
        + line
        + "\n"
        + (run.out() + run.err())
            .replace(project.root + "/", "")
            .replaceAll("\\d{8}T\\d{6}Z", "20260304T091502Z")
            .lines()
            .map(printed -> printed.stripTrailing() + "\n")
            .collect(joining());
  }

  @Test
  void theGuideIsShort() {
    assertThat(
            pages().stream()
                .mapToInt(name -> new Page("guide/" + name).text().split("\\s+", -1).length)
                .sum())
        .isLessThanOrEqualTo(MOST_WORDS);
  }
}
