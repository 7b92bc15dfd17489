package dev.memls.claim.list;

import static java.util.stream.Collectors.toCollection;

import dev.memls.claim.CommandClaim;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a list says, apart from its place in a memory file.
 *
 * @param names with any extension or slash that they are written with
 * @param folder the memory file's
 * @param parent the folder that it puts them in, as far as it is written
 * @param around the words that lead into it. A path is there whole, with a closing slash, and in
 *     steps
 * @param command one of its commands, if the names are those of tasks
 */
public record ListedNames(
    List<String> names,
    String folder,
    String parent,
    Set<String> around,
    Spelling spelling,
    @Nullable CommandClaim command) {
  /** So many names are a list, and so many matches are no chance. */
  public static final int FEWEST = 3;

  /** How surely the names are names. */
  public enum Spelling {
    PATHS,
    CODE,
    /** Words that each lead a line. */
    LABELS,
    /** Words in a sentence. */
    PROSE
  }

  /** Paths leave no doubt of their folder, so two will do. */
  public int fewest() {
    return parent.isEmpty() ? FEWEST : FEWEST - 1;
  }

  public Set<String> keys() {
    return names.stream().map(Member::keyOf).collect(toCollection(TreeSet::new));
  }

  /** The same names, in no particular folder. */
  public ListedNames anywhere() {
    return new ListedNames(names, folder, "", around, spelling, command);
  }

  /** A quick test of whether a change can have added to its set, or taken from it. */
  public boolean mayChangeWith(CodeVersion now, Set<String> paths, List<Source> before) {
    if (command != null) {
      return paths.stream().anyMatch(Manifests::isManifest);
    }
    Set<String> keys = keys();
    Predicate<String> isListed =
        entry ->
            FolderEntries.around(entry.replace("/", "")).keySet().stream().anyMatch(keys::contains);
    return paths.stream()
            .flatMap(path -> PathText.foldersDownTo(PathText.folder(path)).stream())
            .distinct()
            .anyMatch(above -> now.entriesOf(above).stream().filter(isListed).count() >= fewest())
        || before.stream()
            .anyMatch(
                source -> names.stream().filter(source.content()::contains).count() >= FEWEST);
  }
}
