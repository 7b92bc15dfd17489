package dev.memls.project;

import dev.memls.text.Edit;
import dev.memls.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A file as an editor holds it.
 *
 * @param lines without a byte order mark
 * @param hasMark whether the editor counts a byte order mark as the first character
 * @param saved what the disk held when the editor opened or last saved the file
 */
public record Buffer(Text lines, int version, boolean hasMark, @Nullable String saved) {
  public static Buffer of(String sent, int version, @Nullable String saved) {
    boolean mark = sent.startsWith("\uFEFF");
    return new Buffer(new Text(mark ? sent.substring(1) : sent), version, mark, saved);
  }

  public String text() {
    return lines.content();
  }

  /** {@code dropsMark} says that the edit also took the byte order mark. */
  public Buffer edited(Edit edit, boolean dropsMark) {
    return new Buffer(lines.with(edit), version, hasMark && !dropsMark, saved);
  }

  public Buffer afterSave() {
    return new Buffer(lines, version, hasMark, text());
  }

  /**
   * Whether it holds edits that are nowhere else. A buffer that merely lags behind the disk does
   * not.
   */
  public boolean isUnsaved(Content onDisk) {
    return !sameLines(saved)
        && !sameLines(onDisk.text().orElse(null))
        && !(text().isEmpty() && !onDisk.exists());
  }

  /** Editors even out line endings, and some add a final one, without calling that an edit. */
  public boolean sameLines(@Nullable String other) {
    return other != null
        && (text().equals(other) || text().lines().toList().equals(other.lines().toList()));
  }
}
