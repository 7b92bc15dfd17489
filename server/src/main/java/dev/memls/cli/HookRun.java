package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.memls.command.hook.Hook;
import dev.memls.host.hook.HookFormat;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs {@code memls hook}. Whatever happens, the agent goes on: nothing is printed but a whole
 * answer, and the status is 0.
 */
final class HookRun {
  /** With the start of the JVM, this stays within 5 seconds. */
  private static final Duration PATIENCE = Duration.ofMillis(4500);

  private HookRun() {}

  static int run(HookFormat format, Path workingFolder, InputStream in, OutputStream out) {
    var answer =
        new FutureTask<>(
            () -> Hook.answer(format, in.readNBytes(Limits.INPUT_BYTES), workingFolder));
    var worker = new Thread(answer, "memls-hook");
    worker.setDaemon(true);
    worker.start();
    try {
      out.write(answer.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).getBytes(UTF_8));
      out.flush();
    } catch (ExecutionException | TimeoutException | IOException e) {
      Log.warn(
          "the hook gave no answer: "
              + requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }
}
