package dev.memls.verdict;

import dev.memls.code.CurrentCode;
import dev.memls.code.PathResolver;
import dev.memls.code.PathResolver.Resolved;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.FormerPaths;
import dev.memls.mention.MissingPath;
import dev.memls.project.Disk;
import dev.memls.project.NoteLinks;
import dev.memls.text.PathText;
import dev.memls.text.Spelling;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A relative link to a file that the project has never had.
 *
 * @param meant the nearest path that is there, as the link would write it
 */
public record DeadLink(Citation link, @Nullable String meant) {
  static Optional<DeadLink> of(CurrentCode code, MemoryFile file, Entry entry, Citation link) {
    Disk disk = code.disk();
    String folder = PathText.folder(file.path());
    String path = PathText.join(folder, link.path());
    if (PathText.leavesRoot(path)
        || link.path().startsWith("/")
        || NoteLinks.leadsToNote(file, link)) {
      return Optional.empty();
    }
    List<Resolved> readings = PathResolver.readings(file, link);
    var look = new MissingPath(disk, file, link, readings);
    var wording = new Wording(file, entry, link.span());
    boolean dead =
        !readings.isEmpty()
            && look.namesFile()
            && !look.isIgnored()
            && readings.stream()
                .noneMatch(
                    reading ->
                        code.exists(reading.path())
                            || disk.workTree().isSparse(reading.path())
                            || disk.workTree().submoduleOf(reading.path()).isPresent())
            && wording.excuse(true).or(wording::past).isEmpty()
            && FormerPaths.find(code, link, readings).isEmpty();
    return dead
        ? Optional.of(
            new DeadLink(
                link,
                nearest(code, path).map(real -> PathText.relative(folder, real)).orElse(null)))
        : Optional.empty();
  }

  /** A path with a slip in it, or else the only one with that name. */
  private static Optional<String> nearest(CurrentCode code, String path) {
    List<String> sameName = code.endingIn(PathText.name(path));
    if (!sameName.isEmpty()) {
      return Spelling.nearest(path, sameName)
          .or(() -> Optional.of(sameName.get(0)).filter(only -> sameName.size() == 1));
    }
    String folder = PathText.folder(path);
    List<String> beside =
        code.below(folder)
            .filter(other -> PathText.folder(other).equals(folder))
            .map(PathText::name)
            .toList();
    return Spelling.nearest(PathText.name(path), beside).map(name -> PathText.join(folder, name));
  }
}
