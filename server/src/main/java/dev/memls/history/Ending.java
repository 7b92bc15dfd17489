package dev.memls.history;

import static java.util.Objects.requireNonNull;

import dev.memls.code.CurrentCode;
import dev.memls.git.History;
import dev.memls.text.PathText;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The change after which something no longer held.
 *
 * @param before the last commit at which it held
 * @param commit the next one; null if {@code before} is HEAD, or history does not tell
 */
public record Ending(String before, @Nullable String commit) {

  /** The newest change to some files or folders, after {@code since}, that ended it. */
  public static Optional<Ending> last(
      History history,
      Collection<String> paths,
      @Nullable String since,
      Predicate<String> holdsAt) {
    return last(history.changesWithin(paths, since).stream(), holdsAt);
  }

  /** The same among some changes, newest first. */
  public static Optional<Ending> last(Stream<History.Change> changes, Predicate<String> holdsAt) {
    return changes
        .flatMap(
            change ->
                Stream.ofNullable(change.parent())
                    .map(parent -> new Ending(parent, change.commit())))
        .distinct()
        .filter(step -> !holdsAt.test(requireNonNull(step.commit)) && holdsAt.test(step.before))
        .findFirst();
  }

  /** The change that took away a file, or the last file of a folder. Empty if it never was. */
  public static Optional<Ending> ofPath(CurrentCode code, String path) {
    Predicate<String> isThere = commit -> code.at(commit, List.of(path)).has(path);
    return code.disk()
        .history()
        .filter(history -> !path.isEmpty() && !PathText.leavesRoot(path))
        .flatMap(
            history ->
                isThere.test(history.head())
                    ? Optional.of(new Ending(history.head(), null))
                    : last(history, List.of(path), null, isThere));
  }
}
