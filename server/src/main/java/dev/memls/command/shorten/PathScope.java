package dev.memls.command.shorten;

import dev.memls.host.Host;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths that a section is for. */
final class PathScope {
  /** What a rule's front matter cannot hold for every agent. */
  private static final Pattern UNFIT =
      Pattern.compile("^[!/]|(?:^|/)\\.\\.(?:/|$)|[\\p{Cc}\"\\\\,]");

  private static final int LONGEST = 100;

  private final Snapshot snapshot;
  private final List<String> globs = new ArrayList<>();

  /** One file of each folder and extension, as far as the limit goes. */
  private final List<String> examples = new ArrayList<>();

  PathScope(Snapshot snapshot, List<String> given) {
    this.snapshot = snapshot;
    if (given.isEmpty()) {
      throw Failure.cannot("Give the files that the section is for, as in --paths 'web/**'.");
    }
    given.forEach(this::add);
  }

  private void add(String given) {
    if (given.isBlank()
        || given.length() > LONGEST
        || Glob.withoutBraces(given).stream().anyMatch(UNFIT.asPredicate())) {
      throw Failure.cannot(
          "--paths: \"%s\" is no glob that agents take. Write each from the root, as in 'web/**'."
              .formatted(Words.oneLine(given)));
    }
    String plain = PathText.join("", given);
    String glob =
        snapshot.disk().isFolder(plain)
            ? PathText.join(plain, "**")
            : plain.contains("/") || snapshot.exists(plain) ? plain : "**/" + plain;
    var pattern = new Glob("./" + glob);
    var kinds = new HashSet<String>();
    List<String> matches =
        snapshot.disk().workTree().paths().stream()
            .filter(
                path ->
                    pattern.matches(path)
                        && snapshot.exists(path)
                        && kinds.add(PathText.folder(path) + "/" + PathText.extension(path)))
            .limit(Limits.SPLIT_EXAMPLES)
            .toList();
    if (matches.isEmpty()) {
      throw Failure.refused(
          "--paths: %s matches no file. A glob counts from the root.".formatted(given));
    }
    globs.addAll(Glob.withoutBraces(glob));
    examples.addAll(matches);
  }

  List<String> globs() {
    return globs;
  }

  boolean liesIn(String folder) {
    return globs.stream().allMatch(glob -> PathText.isWithin(Glob.fixedPart(glob), folder));
  }

  List<String> globsFrom(String folder) {
    return folder.isEmpty()
        ? globs
        : globs.stream().map(glob -> glob.substring(folder.length() + 1)).toList();
  }

  /** The outermost folders that hold them all, for an agent that knows no globs. */
  List<String> folders(Host host) {
    List<String> folders =
        globs.stream()
            .map(Glob::fixedPart)
            .map(path -> snapshot.disk().isFolder(path) ? path : PathText.folder(path))
            .distinct()
            .toList();
    if (folders.contains("")) {
      throw Failure.refused(
          "%s can load a text only for a whole folder, and those paths are all over the project. Give globs such as 'web/**'."
              .formatted(host.name()));
    }
    return folders.stream()
        .filter(
            folder ->
                folders.stream()
                    .noneMatch(outer -> !outer.equals(folder) && PathText.isWithin(folder, outer)))
        .toList();
  }

  Stream<AgentView> views(Host host) {
    return examples.stream().map(path -> new AgentView(host, PathText.folder(path), path));
  }
}
