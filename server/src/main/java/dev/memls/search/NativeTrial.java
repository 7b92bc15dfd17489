package dev.memls.search;

import dev.memls.platform.Log;
import dev.memls.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Tries native code in a process of its own, where a crash costs nothing. */
final class NativeTrial {
  private static final int PATIENCE_SECONDS = 60;

  /** A failure is tried again after this, since the user may have installed what was missing. */
  private static final Duration FAILURE_HOLDS = Duration.ofHours(1);

  private NativeTrial() {}

  /** Whether a class's {@code main} ends well on this Java. The answer is kept in a folder. */
  static boolean passes(Class<?> program, Path folder) {
    String java = System.getProperty("java.home");
    String name = Sha256.of(program.getName() + java + Runtime.version()).substring(0, 16);
    Path passed = folder.resolve(name + ".passed");
    Path failed = folder.resolve(name + ".failed");
    try {
      if (Files.exists(passed) || isRecent(failed)) {
        return Files.exists(passed);
      }
      boolean passes = runs(program, Path.of(java, "bin", "java"), folder);
      note(passes ? passed : failed, folder);
      return passes;
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static void note(Path answer, Path folder) {
    try {
      Files.createDirectories(folder);
      Files.writeString(answer, "");
    } catch (IOException e) {
      Log.warn("cannot write to " + folder + ", so the search model is tried on every start");
    }
  }

  private static boolean isRecent(Path file) throws IOException {
    return Files.exists(file)
        && Files.getLastModifiedTime(file).toInstant().plus(FAILURE_HOLDS).isAfter(Instant.now());
  }

  private static boolean runs(Class<?> program, Path java, Path folder)
      throws IOException, InterruptedException {
    var command =
        new ArrayList<>(
            List.of(
                java.toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                "-cp",
                System.getProperty("java.class.path")));
    Optional.ofNullable(System.getProperty(OnnxRuntime.NATIVE_PATH))
        .ifPresent(own -> command.add("-D" + OnnxRuntime.NATIVE_PATH + "=" + own));
    command.add(program.getName());
    Process trial =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      return trial.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && trial.exitValue() == 0;
    } finally {
      trial.destroyForcibly();
    }
  }
}
