package dev.memls.change;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The lock that all of memls's writers to one project take, in this process and others. */
final class StoreLock implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** A second file lock in one JVM throws, and closing any handle to the file drops the first. */
  private static final ReentrantLock IN_PROCESS = new ReentrantLock();

  private final FileChannel channel;

  private StoreLock(FileChannel channel) {
    this.channel = channel;
  }

  /** The lock file is never deleted: a writer could be waiting on the deleted one. */
  static StoreLock acquire(Path folder) throws IOException {
    Files.createDirectories(folder);
    Path ignore = folder.resolve(".gitignore");
    if (!Files.exists(ignore, LinkOption.NOFOLLOW_LINKS)) {
      Files.writeString(ignore, "*\n");
    }
    IN_PROCESS.lock();
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              folder.resolve("lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              LinkOption.NOFOLLOW_LINKS);
      for (Instant deadline = Instant.now().plus(PATIENCE);
          channel.tryLock() == null;
          LockSupport.parkNanos(5_000_000)) {
        if (Instant.now().isAfter(deadline)) {
          throw new IOException(
              "another memls has held the lock for " + PATIENCE.toSeconds() + " s");
        }
      }
      return new StoreLock(channel);
    } catch (IOException | RuntimeException e) {
      release(channel);
      throw e;
    }
  }

  private static void release(@Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      IN_PROCESS.unlock();
    }
  }

  @Override
  public void close() throws IOException {
    release(channel);
  }
}
