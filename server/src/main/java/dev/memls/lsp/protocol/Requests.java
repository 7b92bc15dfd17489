package dev.memls.lsp.protocol;

import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Runs requests off the thread that reads them, so that typing never waits behind one. */
public final class Requests {
  private enum Phase {
    NEW,
    OPEN,
    SHUT_DOWN
  }

  private static final int THREADS = 8;

  private final ExecutorService queries = Executors.newFixedThreadPool(THREADS, daemon("request"));

  /**
   * For requests that may check every citation of a file. The pool is unbounded, so that none waits
   * behind a slow file.
   */
  private final ExecutorService surveys = Executors.newCachedThreadPool(daemon("survey"));

  /** Commands start in the order in which they came, each after the writes before it. */
  private final ExecutorService commands = Executors.newSingleThreadExecutor(daemon("command"));

  private volatile Phase phase = Phase.NEW;

  public static ThreadFactory daemon(String name) {
    return task -> {
      var thread = new Thread(task, "memls-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  public void open() {
    phase = Phase.OPEN;
  }

  public void shutDown() {
    phase = Phase.SHUT_DOWN;
  }

  public boolean isShutDown() {
    return phase == Phase.SHUT_DOWN;
  }

  /** Waits for a write that is under way to finish. */
  public void finishCommands() {
    queries.shutdown();
    surveys.shutdown();
    commands.shutdown();
    try {
      commands.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A request about one place. An empty answer is sent as null. */
  public <T> CompletableFuture<T> query(Supplier<Optional<T>> work) {
    return run(queries, work);
  }

  /** A request about a whole file or project. */
  public <T> CompletableFuture<T> survey(Supplier<Optional<T>> work) {
    return run(surveys, work);
  }

  /** A command that only reads holds up no other. */
  public <T> CompletableFuture<T> command(boolean writes, Supplier<Optional<T>> work) {
    return run(writes ? commands : task -> commands.execute(() -> surveys.execute(task)), work);
  }

  /**
   * A request that is cancelled before it starts is skipped. A running one is not interrupted,
   * since that would close JGit's files.
   */
  private <T> CompletableFuture<T> run(Executor executor, Supplier<Optional<T>> work) {
    if (phase != Phase.OPEN) {
      return CompletableFuture.failedFuture(
          phase == Phase.NEW
              ? error(ResponseErrorCode.ServerNotInitialized, "The server is not initialized.")
              : error(ResponseErrorCode.InvalidRequest, "The server is shut down."));
    }
    var answer = new CompletableFuture<T>();
    executor.execute(
        () -> {
          try {
            if (!answer.isCancelled()) {
              answer.complete(work.get().orElse(null));
            }
          } catch (Failure e) {
            answer.completeExceptionally(
                error(
                    e.isRefusal()
                        ? ResponseErrorCode.RequestFailed
                        : ResponseErrorCode.InvalidParams,
                    e.getMessage()));
          } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            Log.bug("answering a request", e);
            answer.completeExceptionally(
                error(
                    ResponseErrorCode.InternalError,
                    "This is a fault in memls; its log has the details."));
          }
        });
    return answer;
  }

  private static ResponseErrorException error(ResponseErrorCode code, String message) {
    return new ResponseErrorException(new ResponseError(code, Client.inert(message), null));
  }
}
