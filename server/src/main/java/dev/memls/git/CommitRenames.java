package dev.memls.git;

import dev.memls.memo.Cache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/**
 * The renames in one commit, as git would see them. Comparing every file that went with every file
 * that came can take seconds, so only the pair that is asked about is looked for.
 */
final class CommitRenames {
  /** Git's own threshold; JGit asks for more. */
  private static final int LEAST_SCORE = 50;

  /** Past so many files that came or went, only exact renames are found. */
  private static final int MOST_COMPARED = 5000;

  private static final int EXACT_ONLY = -1;

  private final Repo repo;
  private final List<DiffEntry> exact = new ArrayList<>();
  private final List<DiffEntry> went = new ArrayList<>();
  private final List<DiffEntry> came = new ArrayList<>();
  private final Cache<DiffEntry, Optional<DiffEntry>> closest = new Cache<>();

  CommitRenames(Repo repo, String parent, String commit) {
    this.repo = repo;
    for (DiffEntry entry :
        repo.read(walk -> detect(scan(walk, parent, commit), EXACT_ONLY)).orElse(List.of())) {
      switch (entry.getChangeType()) {
        case RENAME -> exact.add(entry);
        case DELETE -> went.add(entry);
        case ADD -> came.add(entry);
        case COPY, MODIFY -> {}
      }
    }
  }

  /** The path that a file which went has got. */
  Optional<String> to(String path) {
    return partner(path, DiffEntry::getOldPath, went)
        .map(DiffEntry::getNewPath)
        .map(repo::inProject);
  }

  /** The path that a file which came had before. */
  Optional<String> from(String path) {
    return partner(path, DiffEntry::getNewPath, came)
        .map(DiffEntry::getOldPath)
        .map(repo::inProject);
  }

  /** Two files that differ are a pair if each is the one most like the other. */
  private Optional<DiffEntry> partner(
      String path, Function<DiffEntry, String> side, List<DiffEntry> unpaired) {
    Predicate<DiffEntry> isAsked = entry -> side.apply(entry).equals(repo.inTree(path));
    return exact.stream()
        .filter(isAsked)
        .findFirst()
        .or(
            () ->
                unpaired.stream()
                    .filter(isAsked)
                    .findFirst()
                    .flatMap(
                        own ->
                            closest(own).filter(other -> closest(other).equals(Optional.of(own)))));
  }

  private Optional<DiffEntry> closest(DiffEntry own) {
    return closest.get(
        own,
        () -> {
          boolean isGone = own.getChangeType() == DiffEntry.ChangeType.DELETE;
          List<DiffEntry> others = isGone ? came : went;
          Function<DiffEntry, String> side = isGone ? DiffEntry::getNewPath : DiffEntry::getOldPath;
          return others.size() > MOST_COMPARED
              ? Optional.empty()
              : rename(own, others)
                  .map(side)
                  .flatMap(
                      path ->
                          others.stream()
                              .filter(other -> side.apply(other).equals(path))
                              .findFirst());
        });
  }

  private Optional<DiffEntry> rename(DiffEntry own, List<DiffEntry> others) {
    // The detector marks the entries that it pairs, so it is given copies.
    List<DiffEntry> copies =
        Stream.concat(Stream.of(own), others.stream()).<DiffEntry>map(Copy::new).toList();
    return repo.read(walk -> detect(copies, MOST_COMPARED)).orElse(List.of()).stream()
        .filter(entry -> entry.getChangeType() == DiffEntry.ChangeType.RENAME)
        .findFirst();
  }

  private List<DiffEntry> scan(RevWalk walk, String parent, String commit) throws IOException {
    try (TreeWalk tree = repo.treeWalk(walk.getObjectReader(), TreeFilter.ANY_DIFF)) {
      tree.addTree(walk.parseCommit(ObjectId.fromString(parent)).getTree());
      tree.addTree(walk.parseCommit(ObjectId.fromString(commit)).getTree());
      return DiffEntry.scan(tree);
    }
  }

  private List<DiffEntry> detect(List<DiffEntry> entries, int limit) throws IOException {
    var detector = new RenameDetector(repo.git());
    detector.setRenameScore(LEAST_SCORE);
    detector.setRenameLimit(limit);
    detector.addAll(entries);
    return detector.compute();
  }

  private static final class Copy extends DiffEntry {
    Copy(DiffEntry entry) {
      changeType = entry.getChangeType();
      oldPath = entry.getOldPath();
      oldMode = entry.getOldMode();
      oldId = entry.getOldId();
      newPath = entry.getNewPath();
      newMode = entry.getNewMode();
      newId = entry.getNewId();
    }
  }
}
