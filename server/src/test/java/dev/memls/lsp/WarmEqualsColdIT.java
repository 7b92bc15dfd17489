package dev.memls.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.code.Pin;
import dev.memls.text.Edit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever has happened to a project, a running server finds what a fresh {@code check} does. */
class WarmEqualsColdIT {
  private static final int STEPS = 40;
  private static final String PORT = "def port():\n    return 8080 + offset_for_this_host()\n";
  private static final List<String> MEMORIES = List.of("AGENTS.md", Fixture.MEMORY);
  private static final List<String> CODE = List.of("src/a.py", "src/b.py", "src/run.log");
  private static final Map<String, List<String>> MANIFESTS =
      Map.of(
          "Makefile", List.of("serve:\n\techo\n", "serve-dev:\n\techo\n"),
          "go.mod", List.of("module shop\ngo 1.21\n", "module shop\ngo 1.24\n"));

  private static final List<String> MEMORY_LINES =
      List.of(
          "- It is set in `src/a.py:1-2`.",
          "- It is set in `src/a.py:1-2`.",
          "- See `src/b.py` and `src/old.py`.",
          "- [kind:bgu] [area:net] In `src/a.py#port`.",
          "- [kind:bug] [area:net] In `symbol:port` and `src/run.log:1`.",
          "- [kind:bug] [area:net] In `src/b.py:1-2@" + Pin.of(PORT.lines().toList()) + "`.",
          "- Call `read_name()` first, with `POOL_SIZE` (5).",
          "- Run `make serve`, which needs Go 1.21.",
          "```\nsrc/\n├── a.py\n├── b.py\n└── old.py\n```",
          "## Port",
          "## Removed",
          "## Log 2025-01-02",
          "");

  private static final List<String> CODE_LINES =
      List.of(
          "import os",
          "# A remark.",
          PORT.strip(),
          "def read_name():\n    return 'shop'",
          "POOL_SIZE = 6");

  private static final List<String> SETTINGS =
      List.of(
          "{}",
          "{\"kinds\": [\"bgu\"]}",
          "{\"rules\": {\"evidence-moved\": \"off\"}}",
          "{\"exclude\": [\"AGENTS.md\"]}",
          "{\"store\": \"notes\"}");

  private Random random;
  private Fixture project;
  private TestClient client;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void afterAnySequenceOfChanges(long seed) {
    random = new Random(seed);
    project = origin().cloned("--depth", "1", "--no-single-branch");
    client = new TestClient(project, "{}");
    var rules = new HashSet<String>();
    var done = new ArrayList<String>();
    try (TestClient running = client) {
      for (int i = 0; i < STEPS; i++) {
        done.add(step());
        running
            .expectWhatCheckFinds(done.toString())
            .forEach(found -> rules.add(found.split(" ", 2)[0]));
      }
    }
    assertThat(rules).as("the rules that the steps brought out").hasSizeGreaterThan(3);
  }

  private static Fixture origin() {
    String memory = String.join("\n", MEMORY_LINES.subList(0, 9)) + "\n";
    Fixture origin =
        Fixture.committed(
            "-- src/old.py --\nPOOL_SIZE = 5\ndef read_name(): ...\n-- src/run.log --\nstarted\n-- src/a.py --\n"
                + PORT
                + "-- src/b.py --\n"
                + PORT);
    MEMORIES.forEach(path -> origin.write(path, memory));
    MANIFESTS.forEach((path, versions) -> origin.write(path, versions.get(0)));
    origin
        .write(".ai/REPO_MAP.md", "# Map\n\n- [kind:component] [area:net] One module.\n")
        .commit("Remember");
    origin.delete("src/old.py").prepend("src/a.py", "import sys\n").commit("Move on");
    origin.replace("src/b.py", "8080", "9090").ok("map", "stamp");
    origin.commit("Raise the port").git("checkout", "-qb", "other");
    origin.move("src/a.py", "src/c.py").commit("Rename").git("checkout", "-q", "main");
    return origin;
  }

  private String step() {
    return switch (random.nextInt(15)) {
      case 0, 1, 2 -> typeAndSave(pick(MEMORIES), MEMORY_LINES);
      case 3 -> typeAndSave(pick(CODE), CODE_LINES);
      case 4 -> typeAndDiscard(pick(CODE));
      case 5 ->
          onDisk(
              "edit",
              () -> {
                String path = pick(CODE);
                project.write(
                    path, edited(project.has(path) ? project.read(path) : "", CODE_LINES));
              });
      case 6 ->
          onDisk(
              "remove",
              () -> Optional.of(pick(CODE)).filter(project::has).ifPresent(project::delete));
      case 7 -> onDisk("commit", () -> project.commit("Step"));
      case 8 ->
          onDisk("checkout", () -> project.git("checkout", "-qf", pick(List.of("main", "other"))));
      case 9 -> onDisk("fetch", () -> project.git("fetch", "-q", "--deepen", "1"));
      case 10 ->
          onDisk(
              "amend",
              () -> project.git("commit", "-qa", "--amend", "--allow-empty", "-m", "Amended"));
      case 11, 12 ->
          onDisk(
              "manifest",
              () -> {
                String path = pick(List.of("Makefile", "go.mod"));
                project.write(path, pick(MANIFESTS.get(path)));
              });
      case 13 -> compareWithAnEmptyCache();
      default -> onDisk("settings", () -> project.write(".memls.json", pick(SETTINGS)));
    };
  }

  /** The server shares the cache on disk with each check. A copy of the project has none. */
  private String compareWithAnEmptyCache() {
    assertThat(project.copy().diagnostics()).isEqualTo(project.diagnostics());
    return "empty cache";
  }

  private String typeAndSave(String path, List<String> lines) {
    type(path, lines);
    client.save(path);
    return "save " + path;
  }

  /** The server is asked about the unsaved text, so that it has answers to go back on. */
  private String typeAndDiscard(String path) {
    type(path, CODE_LINES);
    client.execute("memls.anchors", Map.of());
    client.close(path);
    return "discard " + path;
  }

  private void type(String path, List<String> lines) {
    if (!client.isOpen(path)) {
      client.open(path, project.has(path) ? project.read(path) : "");
    }
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      client.change(path, Edit.between(client.text(path), edited(client.text(path), lines)));
      client.lenses(path);
    }
  }

  /**
   * Another program changes the project. The editor reloads its open files, and reports nothing
   * else.
   */
  private String onDisk(String name, Runnable change) {
    change.run();
    for (String path :
        Stream.concat(MEMORIES.stream(), CODE.stream()).filter(client::isOpen).toList()) {
      if (!project.has(path)) {
        client.close(path);
      } else if (!project.read(path).equals(client.text(path))) {
        client.change(path, Edit.between(client.text(path), project.read(path)));
      }
    }
    return name;
  }

  private String edited(String text, List<String> pieces) {
    var lines = new ArrayList<>(text.lines().toList());
    if (random.nextInt(3) == 0 && !lines.isEmpty()) {
      lines.remove(random.nextInt(lines.size()));
    } else {
      lines.add(random.nextInt(lines.size() + 1), pick(pieces));
    }
    return String.join("\n", lines) + "\n";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
