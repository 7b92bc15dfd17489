package dev.memls.verdict;

import dev.memls.code.Excerpt;
import dev.memls.code.PathResolver;
import dev.memls.memo.Cache;
import dev.memls.memory.Block;
import dev.memls.memory.BlockChange;
import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The moment at which each citation was typed in an editor. The code of that moment is its baseline
 * until it is saved, and is what a save pins it to.
 */
public final class TypedCitations {
  /** A citation of lines or of a name, in its entry. */
  private record Use(Entry entry, Citation citation) {
    String key() {
      return citation.subject() + "\n" + entry.key();
    }
  }

  /** What was typed into one file. */
  private static final class Session {
    /** The subjects that the file had before any typing, and the same with their entries. */
    final Set<String> storedSubjects = new HashSet<>();

    final Set<String> storedUses = ConcurrentHashMap.newKeySet();
    final Map<String, Snapshot> typed = new ConcurrentHashMap<>();
    Document seen;

    Session(Document onDisk) {
      this.seen = onDisk;
      store(uses(onDisk.blocks()));
    }

    void store(Map<String, List<Use>> bySubject) {
      storedSubjects.addAll(bySubject.keySet());
      bySubject.values().forEach(uses -> uses.forEach(use -> storedUses.add(use.key())));
    }

    boolean isTyped(Use use) {
      return typed.containsKey(use.citation.subject()) && !storedUses.contains(use.key());
    }
  }

  /** The uses that each file of one disk has. */
  private static final class Saved {
    final Cache<String, Set<String>> byFile = new Cache<>();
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
    BlockChange change = now.changeSince(session.seen);
    Map<String, List<Use>> came = uses(change.came());
    Map<String, List<Use>> went = uses(change.went());
    session.seen = now;
    // An entry that is cut may be pasted back, and is then no more typed than it was.
    went.forEach(
        (subject, uses) -> {
          if (!came.containsKey(subject) && !session.typed.containsKey(subject)) {
            uses.forEach(use -> session.storedUses.add(use.key()));
          }
        });
    if (went.keySet().stream()
        .anyMatch(subject -> session.typed.containsKey(subject) && !came.containsKey(subject))) {
      Map<String, List<Use>> left = uses(now.blocks());
      session
          .typed
          .keySet()
          .removeIf(
              subject ->
                  left.getOrDefault(subject, List.of()).stream().noneMatch(session::isTyped));
    }
    // To reword an entry is not to type its citations again.
    came.entrySet()
        .removeIf(
            uses ->
                session.typed.containsKey(uses.getKey())
                    || uses.getValue().stream().map(Use::key).allMatch(session.storedUses::contains)
                    || (session.storedSubjects.contains(uses.getKey())
                        && uses.getValue().size()
                            <= went.getOrDefault(uses.getKey(), List.of()).size()));
    if (came.isEmpty() || onDisk.filter(now.text().content()::equals).isPresent()) {
      // What another program wrote, and the editor merely reloaded, was not typed.
      session.store(came);
      return;
    }
    came.forEach(
        (subject, uses) -> {
          // A snapshot reads files lazily, so the cited one is read before it can change.
          Citation citation = uses.get(0).citation;
          PathResolver.bases(file, citation)
              .forEach(base -> snapshot.source(PathText.join(base, citation.path())));
          session.typed.put(subject, snapshot);
        });
  }

  private static Map<String, List<Use>> uses(List<Block> blocks) {
    var bySubject = new HashMap<String, List<Use>>();
    for (Block block : blocks) {
      for (Entry entry : block.passages()) {
        for (Citation citation : entry.citations()) {
          if (!citation.isWhole()) {
            bySubject
                .computeIfAbsent(citation.subject(), key -> new ArrayList<>(1))
                .add(new Use(entry, citation));
          }
        }
      }
    }
    return bySubject;
  }

  /**
   * The text that a typed citation first resolved to, which {@code resolve} finds in a snapshot.
   */
  public Optional<Excerpt> baseline(
      Snapshot now,
      MemoryFile file,
      Entry entry,
      Citation citation,
      Function<Snapshot, Optional<Excerpt>> resolve) {
    Session session = sessions.get(file.path());
    Snapshot then = session == null ? null : session.typed.get(citation.subject());
    if (session == null || then == null || !wasTyped(file, entry, citation)) {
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

  public boolean wasTyped(MemoryFile file, Entry entry, Citation citation) {
    Session session = sessions.get(file.path());
    return session != null && session.isTyped(new Use(entry, citation));
  }

  /** Whether the file on disk has this citation in this entry. */
  public static boolean isSaved(
      Snapshot snapshot, MemoryFile file, Entry entry, Citation citation) {
    Disk disk = snapshot.disk();
    return disk.derived()
        .get(Saved.class, Saved::new)
        .byFile
        .get(
            file.path(),
            () ->
                new Session(
                        Document.parse(disk.memory(file.path()).text().orElse(""), file.document()))
                    .storedUses)
        .contains(new Use(entry, citation).key());
  }
}
