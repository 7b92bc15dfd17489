package dev.memls.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No agent loses a passage that it loaded for a path to which the passage applies. */
class OneTextPropertyTest {
  private static final List<String> COPIES =
      List.of(
          "AGENTS.md",
          "CLAUDE.md",
          ".claude/CLAUDE.md",
          "GEMINI.md",
          ".cursorrules",
          ".windsurfrules",
          ".github/copilot-instructions.md");
  private static final List<String> SIGNS =
      List.of(".opencode", ".kiro", ".devin", ".roo", ".cline", ".cursor");
  private static final List<String> FORMS =
      List.of(
          "- %s.",
          "- %s:\n  - %<sb.",
          "\n%s.\n",
          "\n```\n%s\n```\n",
          "\n| A |\n|---|\n| %s |\n",
          "\n### Under\n\n- %s.");
  private static final Pattern MARK = Pattern.compile("mark\\d++x");

  private Random random;
  private int marks;

  private String passage() {
    return FORMS.get(random.nextInt(FORMS.size())).formatted("mark" + marks++ + "x");
  }

  private List<String> text() {
    var blocks = new ArrayList<String>();
    for (String heading : List.of("One", "Views", "Three")) {
      blocks.add("\n## " + heading + "\n");
      IntStream.range(0, 4).forEach(any -> blocks.add(passage()));
    }
    return blocks;
  }

  private List<String> some(List<String> all, int least) {
    var shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, least + random.nextInt(3));
  }

  private Fixture project(int seed) {
    random = new Random(seed);
    Fixture project = Fixture.committed("-- web/ui/a.ts --\na\n-- api/b.py --\nb\n");
    some(SIGNS, 0).forEach(sign -> project.write(sign + "/keep", ""));
    return project;
  }

  private static Set<String> marksIn(String text) {
    return MARK.matcher(text).results().map(MatchResult::group).collect(toCollection(TreeSet::new));
  }

  private static Set<String> loaded(Fixture project, String host, String path) {
    // Codex loads only for the folder that it starts in.
    String from = host.equals("codex") ? PathText.folder(path) : ".";
    return marksIn(
        project
            .ok("loads", host, path, "--from", from)
            .at("/hosts/0/files")
            .valueStream()
            .filter(file -> List.of("always", "path").contains(file.get("when").asText()))
            .map(file -> project.read(file.get("file").asText()))
            .collect(joining()));
  }

  private static Map<String, Set<String>> loadedByEach(Fixture project, String path) {
    return project.ok("loads").findValuesAsText("host").stream()
        .collect(toMap(host -> host, host -> loaded(project, host, path)));
  }

  static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void unifyLosesOnlyWhatACopyRemovedAndKeepsThatOut(int seed) {
    Fixture project = project(seed);
    List<String> base = text();
    var copies = new LinkedHashMap<String, List<String>>();
    some(COPIES, 3).forEach(path -> copies.put(path, new ArrayList<>(base)));
    var removed = new TreeSet<String>();
    for (int step = 0; step < 5; step++) {
      copies.forEach((path, blocks) -> project.write(path, String.join("\n", blocks) + "\n"));
      project.commit("Step");
      List<String> blocks = copies.get(some(List.copyOf(copies.keySet()), 1).get(0));
      int at = 1 + random.nextInt(blocks.size() - 1);
      if (step < 4 && random.nextBoolean() && !blocks.get(at).contains("## ")) {
        removed.addAll(marksIn(blocks.remove(at)));
      } else {
        blocks.add(at, passage());
      }
    }
    Map<String, Set<String>> before = loadedByEach(project, "api/b.py");
    project.ok("unify");
    before.forEach(
        (host, marks) -> {
          marks.removeAll(removed);
          assertThat(loaded(project, host, "api/b.py"))
              .as(host)
              .containsAll(marks)
              .noneMatch(removed::contains);
        });
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void splitLosesNothingForThePathsAndOnlyTheSectionElsewhere(int seed) {
    Fixture project = project(seed);
    String text = String.join("\n", text()) + "\n";
    List<String> copies = some(COPIES, 1);
    copies.forEach(path -> project.write(path, text));
    Set<String> section =
        marksIn(text.substring(text.indexOf("## Views"), text.indexOf("## Three")));
    Map<String, Set<String>> inside = loadedByEach(project, "web/ui/a.ts");
    Map<String, Set<String>> outside = loadedByEach(project, "api/b.py");
    project.ok(
        "split",
        copies.get(0) + "#views",
        "--paths",
        random.nextBoolean() ? "web/**" : "web/**/*.{ts,tsx}");
    inside.forEach(
        (host, marks) ->
            assertThat(loaded(project, host, "web/ui/a.ts")).as(host).containsAll(marks));
    outside.forEach(
        (host, marks) -> {
          marks.removeIf(mark -> section.contains(mark) && !host.equals("roo"));
          assertThat(loaded(project, host, "api/b.py")).as(host).isEqualTo(marks);
        });
  }
}
