package dev.memls.evidence;

import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The moment at which each citation was typed. Until it is pinned or committed, the code of that
 * moment is its baseline.
 */
public final class FirstSights {
  /** What one open file cited before any typing, and when each other subject appeared. */
  private record Session(Set<String> stored, Map<String, Snapshot> typed) {}

  private final Map<String, Session> sessions = new ConcurrentHashMap<>();

  /**
   * Notes the new citations of a buffer. It runs on every keystroke, so it touches neither git nor
   * a parser.
   */
  public void notice(Snapshot snapshot, MemoryFile file) {
    Session session =
        sessions.computeIfAbsent(
            file.path(),
            path ->
                new Session(
                    new HashSet<>(
                        subjects(
                                Document.parse(
                                    snapshot.disk().memory(path).text().orElse(""),
                                    file.document()))
                            .keySet()),
                    new ConcurrentHashMap<>()));
    Map<String, Citation> present = subjects(file.document());
    session.typed.keySet().retainAll(present.keySet());
    present.forEach(
        (subject, citation) -> {
          if (session.stored.contains(subject) || session.typed.containsKey(subject)) {
            return;
          }
          if (isOnDisk(snapshot, file)) {
            session.stored.add(subject);
          } else {
            // A snapshot reads the disk on first need, which must be now.
            PathResolver.bases(file, citation)
                .forEach(base -> snapshot.source(PathText.join(base, citation.path())));
            session.typed.put(subject, snapshot);
          }
        });
  }

  /** What another program wrote, and the editor merely reloaded, was not typed. */
  private static boolean isOnDisk(Snapshot snapshot, MemoryFile file) {
    return snapshot
        .disk()
        .memory(file.path())
        .text()
        .filter(file.text().content()::equals)
        .isPresent();
  }

  private static Map<String, Citation> subjects(Document document) {
    var subjects = new HashMap<String, Citation>();
    for (int i = 0; i < document.blockCount(); i++) {
      for (Entry entry : document.block(i).passages()) {
        for (Citation citation : entry.citations()) {
          if (!citation.isWhole()) {
            subjects.put(citation.subject(), citation);
          }
        }
      }
    }
    return subjects;
  }

  /**
   * The text that a typed citation first resolved to, which {@code resolve} finds in a snapshot.
   */
  Optional<Excerpt> baseline(
      Snapshot now,
      MemoryFile file,
      Citation citation,
      Function<Snapshot, Optional<Excerpt>> resolve) {
    Session session = sessions.get(file.path());
    Snapshot then = session == null ? null : session.typed.get(citation.subject());
    if (session == null || then == null) {
      return Optional.empty();
    }
    return resolve
        .apply(then)
        .or(
            () -> {
              session.typed.replace(citation.subject(), now);
              return resolve.apply(now);
            });
  }

  public boolean wasTyped(MemoryFile file, Citation citation) {
    Session session = sessions.get(file.path());
    return session != null && session.typed.containsKey(citation.subject());
  }
}
