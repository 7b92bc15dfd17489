package dev.memls.evidence;

import dev.memls.memory.Block;
import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
  /** What was typed into one file. */
  private static final class Session {
    final Set<String> stored;
    final Map<String, Snapshot> typed = new ConcurrentHashMap<>();
    Document seen;

    Session(Document onDisk) {
      this.stored = new HashSet<>(subjects(onDisk.blocks()).keySet());
      this.seen = onDisk;
    }
  }

  private final Map<String, Session> sessions = new ConcurrentHashMap<>();

  /**
   * Notes the new citations of a buffer. It runs on every keystroke, on one thread, and looks only
   * at the blocks that changed.
   */
  public void notice(Snapshot snapshot, MemoryFile file) {
    Document now = file.document();
    Optional<String> onDisk = snapshot.disk().memory(file.path()).text();
    Session session =
        sessions.computeIfAbsent(
            file.path(), path -> new Session(Document.parse(onDisk.orElse(""), now)));
    Map<String, Citation> came = subjects(now.blocksApartFrom(session.seen));
    Set<String> went = subjects(session.seen.blocksApartFrom(now)).keySet();
    session.seen = now;
    if (went.stream()
        .anyMatch(subject -> session.typed.containsKey(subject) && !came.containsKey(subject))) {
      session.typed.keySet().retainAll(subjects(now.blocks()).keySet());
    }
    came.keySet()
        .removeIf(
            subject -> session.stored.contains(subject) || session.typed.containsKey(subject));
    if (came.isEmpty() || onDisk.filter(now.text().content()::equals).isPresent()) {
      // What another program wrote, and the editor merely reloaded, was not typed.
      session.stored.addAll(came.keySet());
      return;
    }
    came.forEach(
        (subject, citation) -> {
          // A snapshot reads the disk on first need, which must be now.
          PathResolver.bases(file, citation)
              .forEach(base -> snapshot.source(PathText.join(base, citation.path())));
          session.typed.put(subject, snapshot);
        });
  }

  private static Map<String, Citation> subjects(List<Block> blocks) {
    var subjects = new HashMap<String, Citation>();
    for (Block block : blocks) {
      for (Entry entry : block.passages()) {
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
