package dev.memls.command.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.memls.platform.Limits;
import dev.memls.platform.UserFolders;
import dev.memls.project.Content;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What memls knows of one session, or of one model in it: lines of a word and a value, in the
 * user's cache. Hooks may run at once, so it is only added to, and only under a lock.
 */
final class SessionLog {
  private static final Duration KEPT = Duration.ofDays(14);

  /** Starts a line that takes a value back or, with none, all values. */
  private static final String NOT = "NOT_";

  /** What a line records. */
  enum Note {
    /**
     * Of a session: the millisecond at which it began, HEAD then, and the folder that it began in.
     */
    STARTED,
    HEAD,
    FOLDER,
    /** The path of a memory file. */
    MEMORY,
    /** A doubt or finding that is older than the session. */
    OLDER,
    /** All those have been noted. */
    SURVEYED,
    /** The subagent that is at work, where events do not name it. */
    SUBAGENT,
    /** A memory file that the agent loads by itself, after the offset at which it is cut. */
    LOADED,

    /** Of a model: a fact, doubt or finding that it was told of, or a file that it has read. */
    TOLD,
    /** Something for which a stop was put off. */
    STOPPED,
    /** A file that was looked at, after the time of its last change. */
    LOOKED,
    /** A {@link Moment} that is still to be answered. */
    OWED
  }

  private final Path file;
  private final Map<Note, Set<String>> notes = new EnumMap<>(Note.class);
  private final StringBuilder unsaved = new StringBuilder();

  SessionLog(Path root, String id) {
    // A cryptographic hash would take longer to load than the rest of a quiet hook.
    String name = id.replaceAll("[^\\w-]", "_");
    this.file =
        UserFolders.cache()
            .resolve("sessions")
            .resolve(
                name.substring(0, Math.min(80, name.length()))
                    + "-"
                    + Integer.toHexString((root + id).hashCode()));
    read(Content.read(file, Limits.MEMORY_FILE_BYTES).text().orElse(""));
  }

  private void read(String lines) {
    for (String line : lines.split("\n", -1)) {
      for (Note note : Note.values()) {
        String value = line.substring(line.indexOf(' ') + 1);
        if (line.startsWith(note + " ")) {
          values(note).add(value);
        } else if (line.startsWith(NOT + note + " ")) {
          values(note).removeIf(there -> value.isEmpty() || there.equals(value));
        }
      }
    }
  }

  private Set<String> values(Note note) {
    return notes.computeIfAbsent(note, key -> new LinkedHashSet<>());
  }

  synchronized List<String> all(Note note) {
    return List.copyOf(values(note));
  }

  Optional<String> first(Note note) {
    return all(note).stream().findFirst();
  }

  Instant began() {
    return Instant.ofEpochMilli(Long.parseLong(first(Note.STARTED).orElseThrow()));
  }

  synchronized boolean has(Note note, String value) {
    return values(note).contains(value);
  }

  synchronized void add(Note note, String value) {
    if (values(note).add(value)) {
      unsaved.append(note).append(' ').append(value).append('\n');
    }
  }

  synchronized void remove(Note note, String value) {
    if (values(note).remove(value)) {
      unsaved.append(NOT).append(note).append(' ').append(value).append('\n');
    }
  }

  synchronized void clear(Note note) {
    if (!values(note).isEmpty()) {
      values(note).clear();
      unsaved.append(NOT).append(note).append(" \n");
    }
  }

  synchronized void save() throws IOException {
    if (!unsaved.isEmpty()) {
      alone(() -> "");
    }
  }

  /**
   * Reads what other hooks have added, lets {@code decide} act on that, and saves, while no other
   * hook can. Unsaved, a stop could be put off again and again, so a failure must end the hook.
   */
  synchronized String alone(Supplier<String> decide) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    // A second lock in one process fails, and does not wait.
    synchronized (SessionLog.class) {
      try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
        // Closing the channel ends the lock.
        channel.lock();
        notes.clear();
        read(new String(Channels.newInputStream(channel).readAllBytes(), UTF_8) + unsaved);
        String decided = decide.get();
        channel.write(ByteBuffer.wrap(unsaved.toString().getBytes(UTF_8)));
        unsaved.setLength(0);
        return decided;
      }
    }
  }

  void removeOldSessions() throws IOException {
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(requireNonNull(file.getParent()))) {
      for (Path log : logs) {
        if (Instant.ofEpochMilli(log.toFile().lastModified()).isBefore(Instant.now().minus(KEPT))) {
          Files.deleteIfExists(log);
        }
      }
    }
  }
}
