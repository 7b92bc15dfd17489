package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.cli.Cli;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritersIT {
  private static final String LAUNCHER = Path.of("../memls").toAbsolutePath().toString();

  /** One of the competing processes. */
  static final class Adder {
    private Adder() {}

    public static void main(String[] args) {
      int failures =
          IntStream.range(0, 25)
              .map(
                  i ->
                      new Cli(
                              Path.of(args[0]),
                              System.in,
                              OutputStream.nullOutputStream(),
                              System.err)
                          .run(
                              "add",
                              "Fact " + i + " of writer " + args[1] + ".",
                              "--tags",
                              "kind:test,area:locks"))
              .sum();
      System.exit(failures);
    }
  }

  @Test
  void eightProcessesAddingTwentyFiveEntriesEachLeaveTwoHundred() throws InterruptedException {
    Fixture project = Fixture.plain("");
    String java = ProcessHandle.current().info().command().orElseThrow();
    List<Process> writers =
        IntStream.range(0, 8)
            .mapToObj(
                n ->
                    Fixture.io(
                        () ->
                            new ProcessBuilder(
                                    java,
                                    "-XX:TieredStopAtLevel=1",
                                    "-XX:+UseSerialGC",
                                    "-cp",
                                    System.getProperty("java.class.path"),
                                    Adder.class.getName(),
                                    project.root.toString(),
                                    String.valueOf(n))
                                .redirectError(ProcessBuilder.Redirect.INHERIT)
                                .start()))
            .toList();
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(project.read(Fixture.MEMORY).lines().filter(line -> line.startsWith("- ")))
        .hasSize(200)
        .doesNotHaveDuplicates();
    assertThat(project.state()).containsOnlyKeys(Fixture.MEMORY);
  }

  /** A limit on the size of files fails a write in the middle, as a full disk does. */
  @Test
  void aWriteThatRunsOutOfRoomLeavesTheOldFile() throws Exception {
    Fixture project =
        Fixture.plain("").write(Fixture.MEMORY, "# Memory\n\n" + "word ".repeat(2000) + "\n");
    Map<String, String> before = project.state();
    Process add =
        new ProcessBuilder(
                "sh", "-c", "ulimit -f 4; exec \"$0\" add Fact. --tags kind:bug,area:a", LAUNCHER)
            .directory(project.root.toFile())
            .start();
    assertThat(new String(add.getErrorStream().readAllBytes(), UTF_8))
        .isEqualTo("memls: Nothing was changed: File too large.\n");
    assertThat(add.waitFor()).isEqualTo(1);
    assertThat(project.state()).isEqualTo(before);
  }
}
