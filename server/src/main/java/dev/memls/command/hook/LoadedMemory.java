package dev.memls.command.hook;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.host.Host;
import dev.memls.host.Load;
import dev.memls.host.Loading;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.HostFiles;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory that a model has before it already, since its agent loads that or it has read it. */
final class LoadedMemory {
  private static final String READ = "file-";

  /** By a file's path, the offset up to which it is loaded. */
  private final Map<String, Integer> reach = new HashMap<>();

  LoadedMemory(Session session, Listener listener) {
    session.log.all(Note.LOADED).stream()
        .map(line -> line.split(" ", 2))
        .forEach(parts -> reach.put(parts[1], Integer.valueOf(parts[0])));
    listener.log.all(Note.TOLD).stream()
        .filter(key -> key.startsWith(READ))
        .forEach(key -> reach.put(key.substring(READ.length()), Integer.MAX_VALUE));
  }

  /** It is noted once, since finding it out takes a listing of the project. */
  static void note(Session session, Host host) {
    loads(session, host, null)
        .forEach(load -> session.log.add(Note.LOADED, load.reach() + " " + load.file().path()));
  }

  static void noteRead(Listener listener, String path) {
    listener.log.add(Note.TOLD, READ + path);
  }

  /** Adds what the agent loads because it has read a file with its own tool. */
  void addFor(Session session, Host host, String path) {
    loads(session, host, path).forEach(load -> reach.putIfAbsent(load.file().path(), load.reach()));
  }

  private static Stream<Load> loads(Session session, Host host, @Nullable String workedOn) {
    String start = session.log.first(Note.FOLDER).orElse("");
    return Loading.of(host, HostFiles.of(session.snapshot), start, workedOn).loads().stream()
        .filter(load -> load.when().isAutomatic());
  }

  /** Null stands for a whole page. */
  boolean has(MemoryFile file, @Nullable Entry entry) {
    return reach.getOrDefault(file.path(), 0) > (entry == null ? 0 : entry.span().start());
  }
}
