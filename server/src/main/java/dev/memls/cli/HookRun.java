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
import java.util.Optional;
import java.util.concurrent.Callable;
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

  private final long deadline = System.nanoTime() + PATIENCE.toNanos();

  private HookRun() {}

  static int run(HookFormat format, Path workingFolder, InputStream in, OutputStream out) {
    var run = new HookRun();
    try {
      Optional<Hook> hook =
          run.inTime(() -> Hook.of(format, in.readNBytes(Limits.INPUT_BYTES), workingFolder));
      out.write((hook.isPresent() ? run.answer(hook.get()) : "").getBytes(UTF_8));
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

  private String answer(Hook hook) throws IOException, InterruptedException {
    try {
      return hook.answer(inTime(hook::look));
    } catch (TimeoutException e) {
      return hook.giveUp("ran out of time");
    } catch (ExecutionException e) {
      Log.bug("running a hook", requireNonNullElse(e.getCause(), e));
      return hook.giveUp("met an error");
    }
  }

  private <T> T inTime(Callable<T> work)
      throws ExecutionException, TimeoutException, InterruptedException {
    var task = new FutureTask<>(work);
    var worker = new Thread(task, "memls-hook");
    worker.setDaemon(true);
    worker.start();
    return task.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
