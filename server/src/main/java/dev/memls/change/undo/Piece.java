package dev.memls.change.undo;

import static java.util.stream.Collectors.joining;

import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an undo takes out or puts back whole: the lines of one passage, or one line between
 * passages.
 *
 * @param source with its line breaks
 * @param wording equal for two pieces that differ only in their line breaks
 * @param key also equal after a confirmation, or with another list marker
 * @param context the headings and parents that are part of what it says
 * @param name its id or, in a checkpoint, its key; no two pieces of a file may share one
 */
record Piece(
    String source,
    String wording,
    String key,
    String context,
    @Nullable String name,
    @Nullable Entry entry) {
  private static final int LONGEST_QUOTE = 100;

  /** Joined again, the pieces are the file. */
  static List<Piece> of(MemoryFile file) {
    Text text = file.text();
    var pieces = new ArrayList<Piece>();
    int reached = 0;
    for (Entry entry : file.passages()) {
      Span lines = text.wholeLines(entry.span());
      if (lines.start() >= reached) {
        addLines(text, reached, lines.start(), pieces);
        pieces.add(passage(file, entry, lines.in(text.content())));
        reached = lines.end();
      }
    }
    addLines(text, reached, text.length(), pieces);
    return pieces;
  }

  private static void addLines(Text text, int from, int to, List<Piece> pieces) {
    for (int line = text.lineOf(from); from < to && text.lineStart(line) < to; line++) {
      String source = text.content().substring(text.lineStart(line), text.lineStart(line + 1));
      pieces.add(new Piece(source, text.line(line), text.line(line).strip(), "", null, null));
    }
  }

  private static Piece passage(MemoryFile file, Entry entry, String source) {
    // No memory file holds a NUL, and a diff needs each piece on one line.
    String wording = source.lines().collect(joining("\0"));
    if (file.format() == Format.CHECKPOINT) {
      return new Piece(source, wording, wording, "", wording.split(":", 2)[0], entry);
    }
    String context =
        entry.depth() + file.qualifiers(entry).stream().map(Entry::key).collect(joining("\0"));
    String key = entry.isFact() ? entry.key().replace('\n', ' ') : wording;
    return new Piece(source, wording, key, context, entry.field("id").orElse(null), entry);
  }

  /** The same with the line breaks of the file that it goes into. */
  Piece endedBy(String newline) {
    return new Piece(wording.replace("\0", newline) + newline, wording, key, context, name, entry);
  }

  boolean isBlank() {
    return key.isEmpty();
  }

  int indent() {
    return wording.length() - wording.stripLeading().length();
  }

  /** Its words in a message. */
  String quoted() {
    String words = entry == null ? Secrets.mask(wording.strip()) : entry.safeText();
    return "\"" + Words.shorten(Entry.withoutPins(words), LONGEST_QUOTE) + "\"";
  }
}
