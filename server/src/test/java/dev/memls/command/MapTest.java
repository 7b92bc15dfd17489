package dev.memls.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.memory.MapMarker;
import dev.memls.text.Sha256;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MapTest {
  private static final String ENTRY =
      "- [kind:component] [area:firing] `src/oven.py` controls temperature.\n";

  private final Fixture project = Fixture.committed("-- README.md --\n-- src/oven.py --\n");

  private String status() {
    return project.ok("map", "status").get("status").asText();
  }

  @Test
  void goesFromMissingThroughEmptyAndStaleToCurrent() {
    assertThat(status()).isEqualTo("MISSING");
    project.ok("init");
    assertThat(project.rules()).isEmpty();
    assertThat(status()).isEqualTo("EMPTY");
    assertThat(project.refused("map", "stamp")).contains("no entries");
    assertThat(project.append(".ai/REPO_MAP.md", ENTRY).rules()).containsExactly("stale-map");
    assertThat(project.ok("map", "stamp").get("status").asText()).isEqualTo("CURRENT");
    project.commit("Stamp").move("README.md", "GUIDE.md").commit("Rename");
    assertThat(project.run("check").out()).contains("added GUIDE.md; removed README.md");
  }

  @Test
  void initNeverOverwritesAndUsesAMemoryAtTheRootInPlace() {
    project.write("MEMORY.md", "mine").write(".ai/RULES.md", "mine too").ok("init");
    assertThat(project.read("MEMORY.md") + project.read(".ai/RULES.md")).isEqualTo("minemine too");
    assertThat(project.has(Fixture.MEMORY)).isFalse();
    assertThat(project.ok("init").get("created")).isEmpty();
  }

  @Test
  void aMissingMarkerGoesUnderTheTitle() {
    project.write(".ai/REPO_MAP.md", "# Map\r\n" + ENTRY).ok("map", "stamp");
    assertThat(project.read(".ai/REPO_MAP.md"))
        .matches(
            "(?s)# Map\r\n\r\n<!-- MEMLS_REPO_MAP_FINGERPRINT: [0-9a-f]{64} -->\r\n- \\[kind.*");
  }

  @Test
  void hephaerasFingerprintIsItsPublishedOne() {
    project.write(
        ".hephaera/.cache/REPO_MAP.md",
        "<!-- HEPHAERA_REPO_MAP_FINGERPRINT: cd23f85b4422169357ef06bd3e2a7aced00c67fd7973c952b2dd024a294c47f4 -->\n"
            + ENTRY);
    assertThat(status()).isEqualTo("CURRENT");
  }

  @Test
  void openCawsFingerprintIsOverWhatGitLists() {
    project
        .write(".gitignore", "\uFEFF*.log\nout/\n!keep.log\n")
        .write("gone.txt", "")
        .write("out/forced.txt", "")
        .write("pkg/.gitignore", "/local\n");
    project.git("add", "-f", "out/forced.txt");
    project.commit("More").delete("gone.txt").write(".git/info/exclude", "private\n");
    Stream.of(
            "a.log",
            "keep.log",
            "out/b.txt",
            "private",
            "pkg/local/x",
            "pkg/deep/local",
            "tab\there",
            "quo\"te",
            "é.txt",
            "\uFF21",
            "😀",
            "a-b",
            "a/b",
            ".codex/commands/lib/memory-common.sh",
            "nested/x")
        .forEach(path -> project.write(path, ""));
    project.in("nested").git("init", "-q");
    project
        .link("loop", ".")
        .write(".ai/REPO_MAP.md", "<!-- OPENCAW_REPO_MAP_FINGERPRINT: pending -->\n" + ENTRY);
    String listed =
        project
            .git(
                "-c",
                "core.quotepath=false",
                "ls-files",
                "--cached",
                "--others",
                "--exclude-standard")
            .lines()
            .filter(path -> !path.startsWith(".ai/") && !path.startsWith(".codex/"))
            .sorted((a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8)))
            .map(path -> path + "\n")
            .collect(joining());
    assertThat(project.ok("map", "status").get("current").asText()).isEqualTo(Sha256.of(listed));
  }

  @ParameterizedTest
  @EnumSource(
      value = MapMarker.Tool.class,
      names = {"MEMLS", "OPENCAW"})
  void savingACheckpointNeverMakesTheMapStale(MapMarker.Tool tool) {
    project
        .write(".ai/REPO_MAP.md", MapMarker.line(tool, "pending") + "\n" + ENTRY)
        .ok("map", "stamp");
    project.ok("checkpoint", "--goal", "One");
    project.ok("checkpoint", "--goal", "Two");
    assertThat(status()).isEqualTo("CURRENT");
    assertThat(project.read(".ai/REPO_MAP.md")).contains(tool.name());
  }

  @Test
  void withoutGitItSaysWhyAndWithoutACommitItWorks() {
    Fixture bare = Fixture.plain("-- src/oven.py --\n-- .ai/REPO_MAP.md --\n" + ENTRY);
    assertThat(bare.run("map", "status").err()).contains("needs git");
    bare.git("init", "-q");
    assertThat(bare.ok("map", "stamp").get("status").asText()).isEqualTo("CURRENT");
  }
}
