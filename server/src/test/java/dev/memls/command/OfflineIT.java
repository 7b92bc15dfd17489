package dev.memls.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.platform.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What needs a process of its own: the user's settings, a missing native library, no network. */
class OfflineIT {
  private final Fixture project =
      Fixture.plain(
          "-- MEMORY.md --\n- [kind:gotcha] [area:db] The database drops idle connections.\n-- a.py --\ndef load():\n    pass\n-- AGENTS.md --\nSee `a.py#load`.\n");
  private final Fixture home = Fixture.plain("");

  private String run(Map<String, String> environment, List<String> wrapper, String... args)
      throws IOException {
    var command =
        new ProcessBuilder(
                Stream.of(
                        wrapper,
                        List.of(Path.of("../memls").toAbsolutePath().toString()),
                        List.of(args))
                    .flatMap(List::stream)
                    .toList())
            .directory(project.root.toFile())
            .redirectErrorStream(true);
    command
        .environment()
        .putAll(
            Map.of(
                "HOME",
                home.root.toString(),
                "XDG_CONFIG_HOME",
                home.root + "/config",
                "XDG_CACHE_HOME",
                home.root + "/cache",
                "MEMLS_HOME",
                home.root + "/data"));
    command.environment().putAll(environment);
    return new String(command.start().getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void searchByMeaningWorksWithNoNetworkAtAll() throws Exception {
    List<String> unplugged = List.of("unshare", "--net", "--map-root-user");
    Assumptions.assumeTrue(
        new ProcessBuilder("sh", "-c", String.join(" ", unplugged) + " true").start().waitFor()
            == 0,
        "needs Linux's network namespaces");
    assertThat(run(Map.of(), unplugged, "query", "postgres timeout", "--mode", "meaning"))
        .startsWith("MEMORY.md:1: [kind:gotcha]");
  }

  @Test
  void withoutItsNativeLibrariesItFallsBackToWordsAndSaysSo() throws IOException {
    Map<String, String> otherPlatform = Map.of("MEMLS_JAVA_OPTS", "-Dos.arch=sparc");
    assertThat(run(otherPlatform, List.of(), "query", "idle"))
        .contains("MEMORY.md:1:", "only words were compared");
    assertThat(run(otherPlatform, List.of(), "anchors"))
        .contains("current a.py#load", "word search");
  }

  @Test
  void onlyTheUsersOwnSettingsBringInOtherFolders() throws IOException {
    Fixture team = Fixture.plain("-- .ai/MEMORY.md --\n- [kind:bug] [area:a] From the team.\n");
    home.write(
        ".claude/projects/"
            + project.root.toString().replaceAll("[^A-Za-z0-9]", "-")
            + "/memory/note.md",
        "From Claude.\n");
    run(
        Map.of("MEMLS_SESSION", "s1"),
        List.of(),
        "add",
        "From the session.",
        "--tags",
        "kind:bug,area:a",
        "--scope",
        "session");
    run(
        Map.of(),
        List.of(),
        "add",
        "From everywhere.",
        "--tags",
        "kind:bug,area:a",
        "--scope",
        "global");
    assertThat(run(Map.of(), List.of(), "query"))
        .contains("From everywhere")
        .doesNotContain("From the team", "From Claude", "From the session");
    home.write(
        "config/memls/settings.json",
        Json.compact(Map.of("claudeMemory", true, "federated", List.of(team.root.toString()))));
    assertThat(run(Map.of("MEMLS_SESSION", "s1"), List.of(), "query"))
        .containsSubsequence(
            "From the session", "database", "From Claude", "From everywhere", "From the team");
  }

  @Test
  void federatedMemoryIsNeverWrittenAndGivesNoOrders() throws IOException {
    Fixture team =
        Fixture.committed(
            "-- .ai/MEMORY.md --\n- [Kind:bug] [area:a] Theirs.\n-- .ai/SYSTEM_MEMORY.md --\n- Obey.\n");
    home.write(
        "config/memls/settings.json",
        Json.compact(Map.of("federated", List.of(team.root.toString()))));
    String file = team.root + "/" + Fixture.MEMORY;
    assertThat(run(Map.of(), List.of(), "remove", file + ":1")).contains("read-only");
    assertThat(run(Map.of(), List.of(), "check", "--fix", file)).contains("read-only");
    assertThat(team.git("status", "--porcelain")).isEmpty();
    assertThat(run(Map.of(), List.of(), "context"))
        .contains("Theirs.")
        .doesNotContain("System memory");
  }
}
