package dev.memls.lsp.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.change.merge.SafeMerge;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.git.LineMerge;
import dev.memls.platform.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The writes that commands have made through the editor, which can be taken back, last first. */
public final class LastWrites {
  private static final int KEPT = 50;

  /** The files that are as before again. */
  public record Undone(List<String> undone) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Took back the last change to "
          + undone.stream().map(place).collect(joining(", "))
          + ".";
    }
  }

  private final Deque<List<FileChange>> writes = new ArrayDeque<>();
  private boolean isUndoing;

  synchronized void add(List<FileChange> files) {
    if (!isUndoing && !files.isEmpty()) {
      writes.addFirst(files);
      if (writes.size() > KEPT) {
        writes.removeLast();
      }
    }
  }

  /** What was changed since stays. */
  public synchronized Written<Undone> undo(Engine engine) {
    List<FileChange> last =
        Optional.ofNullable(writes.peekFirst())
            .orElseThrow(() -> Failure.refused("There is nothing to undo."));
    isUndoing = true;
    try {
      Written<Undone> written =
          Writes.land(
              engine,
              false,
              change -> {
                last.forEach(file -> takeBack(change, file));
                return new Undone(last.stream().map(FileChange::path).toList());
              });
      writes.removeFirst();
      return written;
    } finally {
      isUndoing = false;
    }
  }

  private static void takeBack(Change change, FileChange file) {
    String now = change.now().content(file.path()).text().orElse("");
    LineMerge merge =
        new SafeMerge.Texts(
                requireNonNullElse(file.after(), ""), now, requireNonNullElse(file.before(), ""))
            .byLine();
    if (!merge.isClean()) {
      throw Failure.refused(
          "The last change cannot be undone, since "
              + file.path()
              + " was edited at the same place.");
    }
    String text = new String(merge.bytes(LineMerge.Style.USUAL), UTF_8);
    if (text.isEmpty() && file.before() == null) {
      change.delete(file.path());
    } else {
      change.put(file.path(), text);
    }
  }
}
