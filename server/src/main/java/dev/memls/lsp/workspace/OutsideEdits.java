package dev.memls.lsp.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.memls.change.Editor;
import dev.memls.change.FileChange;
import dev.memls.change.merge.SafeMerge;
import dev.memls.git.LineMerge;
import dev.memls.project.Buffer;
import dev.memls.project.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings what another program writes to a memory file into a buffer that has unsaved edits. The
 * editor would otherwise offer to save over it.
 */
final class OutsideEdits {
  /** The text on disk that a buffer has taken in since it was last {@code saved}. */
  private record Base(@Nullable String saved, String text) {}

  private final Map<String, Base> bases = new HashMap<>();

  /** Returns what the user should be told. */
  List<String> merge(Snapshot snapshot, Editor editor) {
    bases.keySet().retainAll(snapshot.buffers().keySet());
    var messages = new ArrayList<String>();
    snapshot
        .buffers()
        .forEach(
            (path, buffer) -> {
              if (snapshot.isProseByName(path)) {
                snapshot
                    .disk()
                    .memory(path)
                    .text()
                    .flatMap(disk -> merge(editor, path, buffer, disk))
                    .ifPresent(messages::add);
              }
            });
    return messages;
  }

  private Optional<String> merge(Editor editor, String path, Buffer buffer, String disk) {
    String base =
        Optional.ofNullable(bases.get(path))
            .filter(known -> Objects.equals(known.saved, buffer.saved()))
            .map(Base::text)
            .orElse(requireNonNullElse(buffer.saved(), ""));
    if (buffer.sameLines(disk)) {
      bases.put(path, new Base(buffer.saved(), disk));
      return Optional.empty();
    }
    // A buffer without edits only lags behind, and the editor will load it again.
    if (base.equals(disk) || buffer.sameLines(base)) {
      return Optional.empty();
    }
    String newline = buffer.lines().newline();
    var texts =
        new SafeMerge.Texts(
            base.replaceAll("\r?\n", newline), buffer.text(), disk.replaceAll("\r?\n", newline));
    LineMerge merge = new SafeMerge(texts, any -> true).texts().byLine();
    String merged = new String(merge.bytes(LineMerge.Style.USUAL), UTF_8);
    if (!merged.equals(buffer.text())
        && !editor.apply(new FileChange(path, buffer.text(), merged), buffer)) {
      return Optional.empty();
    }
    bases.put(path, new Base(buffer.saved(), disk));
    return Optional.of(
        "%s changed on disk while you were editing it. Your editor now holds both changes%s, so overwriting the file loses nothing."
            .formatted(path, merge.isClean() ? "" : ", between conflict markers where they meet"));
  }
}
