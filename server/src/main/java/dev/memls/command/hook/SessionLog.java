package dev.memls.command.hook;

import static java.util.Objects.requireNonNull;

import dev.memls.platform.Limits;
import dev.memls.platform.UserFolders;
import dev.memls.project.Content;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * What memls knows of one session of an agent: lines of a word and a value, in the user's cache.
 * Hooks may run at once, so it is only ever added to.
 */
final class SessionLog {
  private static final Duration KEPT = Duration.ofDays(14);

  /** What a line records. */
  enum Note {
    /** The second at which the session began, and HEAD then. */
    BEGAN,
    HEAD,
    /** The path of a memory file. */
    MEMORY,
    /** A doubt or finding that is older than the session. */
    OLDER,
    /** A fact, doubt or finding that the model was told of. */
    TOLD,
    /** The model lost its history, and with it what it was told. */
    FORGOT,
    /** A doubt for which a stop was put off. */
    STOPPED
  }

  private final Path file;
  private final Map<Note, Set<String>> notes = new EnumMap<>(Note.class);
  private final StringBuilder unsaved = new StringBuilder();

  SessionLog(Path root, String session) {
    // A cryptographic hash would take longer to load than the rest of a quiet hook.
    String name = session.replaceAll("[^\\w-]", "_");
    this.file =
        UserFolders.cache()
            .resolve("sessions")
            .resolve(
                name.substring(0, Math.min(80, name.length()))
                    + "-"
                    + Integer.toHexString((root + session).hashCode()));
    for (String line :
        Content.read(file, Limits.MEMORY_FILE_BYTES).text().orElse("").split("\n", -1)) {
      for (Note note : Note.values()) {
        if (line.startsWith(note + " ")) {
          apply(note, line.substring(note.name().length() + 1));
        }
      }
    }
  }

  Set<String> all(Note note) {
    return notes.getOrDefault(note, Set.of());
  }

  boolean has(Note note, String value) {
    return all(note).contains(value);
  }

  void add(Note note, String value) {
    if (!has(note, value)) {
      apply(note, value);
      unsaved.append(note).append(' ').append(value).append('\n');
    }
  }

  private void apply(Note note, String value) {
    if (note == Note.FORGOT) {
      notes.remove(Note.TOLD);
    } else {
      notes.putIfAbsent(note, new LinkedHashSet<>());
      all(note).add(value);
    }
  }

  /** Without this, a stop could be put off again and again, so a failure must end the hook. */
  void save() throws IOException {
    if (!unsaved.isEmpty()) {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, unsaved, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      unsaved.setLength(0);
    }
  }

  void removeOldSessions() throws IOException {
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(requireNonNull(file.getParent()))) {
      for (Path log : logs) {
        if (Files.getLastModifiedTime(log).toInstant().isBefore(Instant.now().minus(KEPT))) {
          Files.deleteIfExists(log);
        }
      }
    }
  }
}
