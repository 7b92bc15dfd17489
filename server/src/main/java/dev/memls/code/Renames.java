package dev.memls.code;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.memls.git.Commit;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.platform.Limits;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows a file or folder that is gone to its present name. */
public final class Renames {
  public static final int HOPS = 10;
  private static final int FILES_ASKED = 40;

  /** The share of lines that two files must have in common, as for git. */
  private static final double LIKENESS = 0.5;

  /** A licence or the like, at the top of every file. */
  private static final Pattern HEADER_LINE =
      Pattern.compile("(?:/[/*]|\\*|#(?:[ !#]|$)|--|;|<!--).*|");

  private Renames() {}

  public static Optional<String> of(CurrentCode code, String gone) {
    return ofFile(code, gone).or(() -> ofFolder(code, gone));
  }

  public static Optional<String> ofFile(CurrentCode code, String gone) {
    Optional<History> history = code.disk().history();
    String path = gone;
    for (int hop = 0; hop < HOPS && history.isPresent(); hop++) {
      boolean inHead = code.repo().blobAt(history.get().head(), path).isPresent();
      Optional<String> next =
          inHead
              ? uncommitted(code, history.get().head(), path)
              : history
                  .get()
                  .lastRename(path)
                  .filter(rename -> isSameFile(code, rename))
                  .map(History.Rename::to);
      if (next.isEmpty() || code.exists(next.get())) {
        return next;
      }
      path = next.get();
    }
    return Optional.empty();
  }

  private static boolean isSameFile(CurrentCode code, History.Rename rename) {
    History.Change removal = rename.removal();
    Optional<Source> before = code.version(removal.path(), removal.before());
    Optional<Source> after = code.at(removal.commit(), rename.to());
    return before.isEmpty() || after.isEmpty() || hasSameBody(before.get(), after.get());
  }

  /** Git also pairs any two empty files, and two that share only a long header. */
  private static boolean hasSameBody(Source before, Source after) {
    boolean sameName = PathText.name(before.path()).equals(PathText.name(after.path()));
    if (sameName || before.content().isBlank()) {
      return sameName;
    }
    if (before.bare().equals(after.bare()) || PathText.isMarkdown(before.path())) {
      return true;
    }
    return !Collections.disjoint(body(before), body(after));
  }

  private static Set<String> body(Source source) {
    return source.bare().stream()
        .dropWhile(HEADER_LINE.asMatchPredicate())
        .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
        .collect(toSet());
  }

  /** The one file that HEAD lacks and that is most like what HEAD has at {@code path}. */
  private static Optional<String> uncommitted(CurrentCode code, String head, String path) {
    Repo repo = code.repo();
    Optional<Source> before = code.at(head, path);
    Set<String> old = before.map(Renames::lines).orElse(Set.of());
    Set<String> committed = code.at(head).paths();
    var byLikeness = new TreeMap<Double, List<String>>();
    for (String added : code.searched()) {
      if (!committed.contains(added)) {
        double likeness =
            old.isEmpty()
                ? sameBytes(code, repo.blobAt(head, path), added)
                : code.peek(added)
                    .filter(source -> hasSameBody(before.orElseThrow(), source))
                    .map(source -> Words.overlap(old, lines(source)))
                    .orElse(0.0);
        byLikeness.computeIfAbsent(likeness, key -> new ArrayList<>()).add(added);
      }
    }
    return Optional.ofNullable(byLikeness.tailMap(LIKENESS, true).lastEntry())
        .map(Map.Entry::getValue)
        .filter(best -> best.size() == 1)
        .map(best -> best.get(0));
  }

  /** For a file without lines, such as an image. */
  private static double sameBytes(CurrentCode code, Optional<String> blob, String path) {
    Path file = code.disk().root().resolve(path);
    try {
      boolean comparable =
          Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
              && Files.size(file) > 0
              && Files.size(file) <= Limits.SOURCE_FILE_BYTES;
      return comparable && blob.equals(Optional.of(Repo.blobId(Files.readAllBytes(file)))) ? 1 : 0;
    } catch (IOException e) {
      return 0;
    }
  }

  private static Set<String> lines(Source source) {
    return source.bare().stream().filter(line -> !line.isEmpty()).collect(toSet());
  }

  /** The new folder to which most of a gone folder's last files went, each under its old name. */
  public static Optional<String> ofFolder(CurrentCode code, String gone) {
    return lastSeen(code, gone)
        .flatMap(
            last ->
                destination(code, gone, last.files)
                    .filter(now -> isNew(code, last.commit, gone, now)));
  }

  /** What is left of a folder may be swept into any other, which is then not the same folder. */
  private static boolean isNew(CurrentCode code, String commit, String gone, String now) {
    return PathText.name(now).equals(PathText.name(gone))
        || code.at(commit, List.of(now)).below(now).allMatch(path -> path.startsWith(gone + "/"));
  }

  private static Optional<String> destination(CurrentCode code, String gone, List<String> files) {
    var votes = new HashMap<String, Integer>();
    for (String file : files) {

      String inside = file.substring(gone.length());
      ofFile(code, file)
          .filter(now -> now.endsWith(inside))
          .ifPresent(
              now ->
                  votes.merge(now.substring(0, now.length() - inside.length()), 1, Integer::sum));
    }
    return votes.entrySet().stream()
        .filter(vote -> vote.getValue() * 2 > files.size())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** The last commit that had a folder, and some of its files there. */
  private record LastSeen(String commit, List<String> files) {}

  private static Optional<LastSeen> lastSeen(CurrentCode code, String folder) {
    Optional<History> history = code.disk().history();
    if (history.isEmpty()) {
      return Optional.empty();
    }
    Repo repo = code.repo();
    List<String> ever =
        history.get().pathsThrough(PathText.name(folder)).stream()
            .filter(path -> path.startsWith(folder + "/"))
            .sorted()
            .toList();
    Stream<String> lastSeen =
        ever.stream()
            .flatMap(path -> code.changes(path).limit(1))
            .map(History.Change::parent)
            .filter(Objects::nonNull)
            .distinct()
            .flatMap(parent -> repo.commit(parent).stream())
            .max(comparing(Commit::time))
            .map(Commit::id)
            .stream();
    return Stream.concat(Stream.of(history.get().head()), lastSeen)
        .map(
            commit ->
                new LastSeen(
                    commit,
                    ever.stream()
                        .filter(path -> repo.blobAt(commit, path).isPresent())
                        .limit(FILES_ASKED)
                        .toList()))
        .filter(last -> !last.files.isEmpty())
        .findFirst();
  }
}
