package dev.memls.command.setup;

import dev.memls.change.SettingsWriter;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts memls into a file or takes it out, so that the second undoes the first byte for byte. */
record Rewriter(SettingsWriter files, Originals originals, boolean removing) {

  /**
   * The two directions for one file. An empty text stands for no file.
   *
   * @param first whether no sign of an earlier set-up is there, so that the file is the original
   */
  record Rewrite(UnaryOperator<String> add, UnaryOperator<String> remove, boolean first) {
    /**
     * For a file that is memls's alone. Once the user has changed it, it stays as it is, both ways.
     */
    static Rewrite ofWholeFile(String text, boolean first) {
      return new Rewrite(
          there -> there.isEmpty() ? text : there,
          there -> there.replace("\r\n", "\n").equals(text) ? "" : there,
          first);
    }
  }

  String text(Path file) {
    return files.read(file).orElse("");
  }

  /** Goes in the direction that the user asked for. */
  void apply(Path file, Rewrite rewrite) {
    if (!removing) {
      files.put(file, added(file, rewrite));
    } else if (!rewrite.first || originals.knows(file, orNull(rewrite.remove.apply(text(file))))) {
      undo(file, rewrite.remove);
    }
  }

  void addToScript(Path file, Rewrite rewrite) {
    files.putScript(file, added(file, rewrite));
  }

  private String added(Path file, Rewrite rewrite) {
    String after = rewrite.add.apply(text(file));
    String left = orNull(rewrite.remove.apply(after));
    if (rewrite.first && !(after.equals(text(file)) && originals.knows(file, left))) {
      originals.note(file, files.read(file).orElse(null), left);
    }
    return after;
  }

  void undo(Path file, UnaryOperator<String> remove) {
    String left = remove.apply(text(file));
    if (!left.equals(text(file))) {
      files.put(file, originals.restore(file, orNull(left)));
    }
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
