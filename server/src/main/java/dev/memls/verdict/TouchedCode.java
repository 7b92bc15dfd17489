package dev.memls.verdict;

import static java.util.stream.Collectors.toSet;

import dev.memls.claim.Claim;
import dev.memls.claim.list.ListedNames;
import dev.memls.code.CodeFiles;
import dev.memls.code.CurrentCode;
import dev.memls.code.Source;
import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.ledger.Evidence;
import dev.memls.text.PathText;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What has changed since a commit, with uncommitted work. Only what that may have ended is judged.
 */
public final class TouchedCode {
  /** Past so many files, judging everything is quicker than asking each of them. */
  private static final int MOST_ASKED = 200;

  private final CurrentCode code;
  private final String base;
  private final NavigableSet<String> paths;
  private final Set<String> steps;
  private final Lazy<List<Source>> before;

  public TouchedCode(CurrentCode code, String base) {
    this.code = code;
    this.base = base;
    this.paths = new TreeSet<>(code.disk().workTree().changedSince(base));
    this.steps = paths.stream().flatMap(path -> Stream.of(path.split("/", -1))).collect(toSet());
    this.before =
        new Lazy<>(
            () ->
                paths.stream()
                    .filter(CodeFiles::isCode)
                    .flatMap(path -> code.at(base, path).stream())
                    .toList());
  }

  public String base() {
    return base;
  }

  public Set<String> paths() {
    return paths;
  }

  /** Whether a file, anything in a folder, or a folder or link on the way to either was touched. */
  public boolean has(String path) {
    return path.isEmpty()
        ? !paths.isEmpty()
        : !paths.subSet(path + "/", path + "0").isEmpty()
            || PathText.foldersDownTo(path).stream().anyMatch(paths::contains);
  }

  boolean hasCommit(String id) {
    return !code.repo().mergeBase(id, base).equals(Optional.of(id));
  }

  boolean mayEnd(Claim claim) {
    return paths.size() > MOST_ASKED || claim.mayEndWith(before.get(), steps);
  }

  boolean mayEnd(Evidence evidence) {
    return has(evidence.path()) || !code.exists(evidence.path());
  }

  public boolean mayChange(ListedNames list) {
    return paths.size() > MOST_ASKED || list.mayChangeWith(code, paths, before.get());
  }

  /** Lines whose file is gone may have moved to any other, and a symbol names no file. */
  boolean mayEnd(Citation citation) {
    return steps.contains(PathText.name(PathText.join("", citation.path())))
        || (!citation.isWhole() && (citation.path().isEmpty() || !code.exists(citation.path())));
  }
}
