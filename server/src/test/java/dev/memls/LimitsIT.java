package dev.memls;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.platform.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Input at and past each limit, in a process with a 256 MB heap. One that took quadratic time would
 * not end.
 */
class LimitsIT {
  private static String check(Fixture project) throws Exception {
    Path output = Fixture.scratch().resolve("output");
    var command =
        new ProcessBuilder(Path.of("../memls").toAbsolutePath().toString(), "check")
            .directory(project.root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    command.environment().put("MEMLS_JAVA_OPTS", "-Xmx256m");
    Process process = command.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).isLessThan(2);
      return Files.readString(output);
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void pastALimitTheMessageNamesIt() throws Exception {
    String bomb =
        IntStream.range(1, 30)
            .mapToObj(i -> "a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n")
            .collect(joining());
    assertThat(
            check(
                Fixture.plain("")
                    .write("AGENTS.md", "x".repeat(Limits.MEMORY_FILE_BYTES + 1))
                    .write("CLAUDE.md", "x".repeat(Limits.BLOCK_CHARS + 1))
                    .write("a/AGENTS.md", "`a.py` ".repeat(Limits.CITATIONS_PER_ENTRY + 1))
                    .write("GEMINI.md", "-\n".repeat(Limits.MEMORY_FILE_LINES))
                    .write(".memls.json", "{\"$schema\": " + "[".repeat(100_000))
                    .write(
                        "CHECKPOINT.md",
                        "project: &a0 a\n"
                            + bomb
                            + "goal: "
                            + "[".repeat(5000)
                            + "]".repeat(5000))))
        .contains(
            "larger than 8 MiB",
            "longer than 64 KiB",
            "it has more than 500",
            "more than 200000 lines",
            "maximum allowed (64",
            "deeper than 64 levels")
        .doesNotContain("internal error");
  }

  @Test
  void noRepeatedPatternWithinTheLimitsThrowsOrHangs() throws Exception {
    Fixture project = Fixture.plain("");
    List<String> units =
        List.of(
            "[",
            "[a]",
            "[kind:bug]",
            "`",
            "` `` ",
            "<",
            "<!--",
            "*a ",
            "> ",
            "- ",
            "[a](",
            "[[",
            "/",
            "a/",
            "a.",
            "a-",
            "\\",
            "password=",
            "token is ",
            "| password ",
            "| ",
            "login: a:",
            "见a",
            "`a.py` and ",
            "://a:",
            "curl ",
            "mysql ",
            "eyJ",
            "-----BEGIN " + "PRIVATE KEY-----",
            " ",
            "A",
            "1.",
            "~~",
            "/home/");
    for (int i = 0; i < units.size(); i++) {
      project.write(
          "p" + i + "/MEMORY.md",
          "- [kind:bug] [area:a] key "
              + units.get(i).repeat((Limits.BLOCK_CHARS - 100) / units.get(i).length())
              + "\n\n"
              + units.get(i).repeat(3000)
              + "x\n");
    }
    assertThat(check(project.write(".ai/SYSTEM_MEMORY.md", "- " + "a.a-".repeat(15_000))))
        .doesNotContain("internal error", "could not check");
  }

  @Test
  void aFileJustWithinTheLimitsIsChecked() throws Exception {
    String entries =
        IntStream.range(0, 100_000)
            .mapToObj(
                i ->
                    "- [kind:bug] [area:a"
                        + i % 40
                        + "] Job "
                        + i
                        + " waits for the nightly run to come to its end.\n")
            .collect(joining());
    assertThat(check(Fixture.plain("").write("MEMORY.md", entries)))
        .startsWith("No problems. Checked 0 claims in 1 file.\nOf 100000 passages, ");
  }
}
