package dev.memls.verdict;

import dev.memls.code.CurrentCode;
import dev.memls.git.History;
import dev.memls.text.PathText;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/** Paths that git once had, and that a checkout is meant to be without. */
final class ExpectedAbsence {
  private static final List<String> TEMPLATES = List.of("example", "sample", "template", "dist");

  private ExpectedAbsence() {}

  static boolean isExpected(CurrentCode code, String path) {
    return hasTemplate(code, path)
        || code.disk()
            .history()
            .filter(history -> timesEmptied(history, path) > 1 || isAllIgnored(code, history, path))
            .isPresent();
  }

  /** Each user makes {@code local.yaml} from {@code local.example.yaml}. */
  private static boolean hasTemplate(CurrentCode code, String path) {
    String stem = PathText.join(PathText.folder(path), PathText.stem(path));
    return TEMPLATES.stream()
        .flatMap(
            word -> Stream.of(path + "." + word, stem + "." + word + path.substring(stem.length())))
        .anyMatch(code::exists);
  }

  /** A folder whose files were taken out of git one by one is still made on each machine. */
  private static boolean isAllIgnored(CurrentCode code, History history, String folder) {
    List<History.Change> changes = history.changesWithin(List.of(folder), null);
    return !changes.isEmpty()
        && changes.stream()
            .takeWhile(change -> change.commit().equals(changes.get(0).commit()))
            .allMatch(
                change ->
                    !change.path().equals(folder)
                        && code.disk().workTree().isIgnored(change.path(), false));
  }

  /** Git has no empty folders, so one that is filled and emptied in turn comes and goes. */
  private static int timesEmptied(History history, String folder) {
    List<History.Change> changes = history.changesWithin(List.of(folder), null);
    var files = new HashSet<String>();
    int times = 0;
    for (int i = changes.size() - 1; i >= 0 && !changes.get(i).path().equals(folder); i--) {
      History.Change change = changes.get(i);
      boolean removed = change.after() == null && files.remove(change.path());
      if (change.after() != null) {
        files.add(change.path());
      }
      boolean endsCommit = i == 0 || !changes.get(i - 1).commit().equals(change.commit());
      times += removed && endsCommit && files.isEmpty() ? 1 : 0;
    }
    return times;
  }
}
