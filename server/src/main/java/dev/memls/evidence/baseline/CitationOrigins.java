package dev.memls.evidence.baseline;

import dev.memls.Cache;
import dev.memls.evidence.baseline.EntryPairs.Placed;
import dev.memls.git.Repo;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the commit that wrote each citation of a memory file as it is now, saved or not. */
public final class CitationOrigins {
  /** By the path at HEAD. */
  private static final class Blames {
    final Cache<String, CitationBlame> byPath = new Cache<>();
  }

  private static final class InSnapshot {
    final Cache<MemoryFile, CitationOrigins> byFile = new Cache<>();
  }

  private final Map<String, List<Placed>> citing;
  private final Optional<CitationBlame> blame;
  private final Cache<String, Map<Integer, String>> bySubject = new Cache<>();

  private CitationOrigins(Disk disk, Repo repo, String head, MemoryFile file) {
    this.citing = CitationBlame.bySubject(file.document());
    Optional<String> committed =
        repo.blobAt(head, file.path()).isPresent()
            ? Optional.of(file.path())
            : disk.derived()
                .get(
                    GoneMarkdown.class, () -> GoneMarkdown.in(repo, head, old -> !disk.exists(old)))
                .sharingMost(citing.keySet());
    this.blame =
        committed.map(
            path ->
                repo.derived()
                    .get(Blames.class, Blames::new)
                    .byPath
                    .get(path, () -> new CitationBlame(repo, head, path, file.document())));
  }

  /** Empty for a citation that is not committed, or is older than a shallow clone. */
  public static Optional<String> of(
      Snapshot snapshot, MemoryFile file, Entry entry, Citation citation) {
    Disk disk = snapshot.disk();
    return disk.head()
        .filter(head -> !file.path().equals(MemoryFile.UNWRITTEN))
        .map(
            head ->
                snapshot
                    .derived()
                    .get(InSnapshot.class, InSnapshot::new)
                    .byFile
                    .get(
                        file,
                        () -> new CitationOrigins(disk, disk.repo().orElseThrow(), head, file)))
        .map(origins -> origins.of(citation.subject()).get(entry.span().start()));
  }

  private Map<Integer, String> of(String subject) {
    return bySubject.get(
        subject,
        () ->
            blame
                .map(known -> known.origins(subject, citing.getOrDefault(subject, List.of())))
                .orElse(Map.of()));
  }
}
