package dev.memls.command.setup;

import dev.memls.change.SettingsWriter;
import dev.memls.git.LineDiff;
import dev.memls.platform.Json;
import dev.memls.platform.UserFolders;
import dev.memls.project.Roots;
import dev.memls.text.Edit;
import dev.memls.text.Sha256;
import dev.memls.text.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What taking memls out of a file cannot tell from the file alone: that an empty file, folder or
 * list was there before, how its last line ended, or that the user wrote the very entry that setup
 * would. Only that difference is noted, in the user's data folder, so no token of a settings file
 * is copied.
 */
final class Originals {
  private static final Pattern TOKEN = Pattern.compile("\\w++|(?s:.)");

  /** The edits that make the original from what is left of a file. */
  record Note(boolean existed, List<Edit> edits) {}

  private final SettingsWriter notes;

  Originals(SettingsWriter notes) {
    this.notes = notes;
  }

  /**
   * Notes a file as it is before the first set-up. A text is null where there is no file.
   *
   * @param left what would be left of it after a set-up and a removal
   */
  void note(Path file, @Nullable String original, @Nullable String left) {
    List<Edit> edits = edits(Objects.toString(left, ""), Objects.toString(original, ""));
    notes.put(noteOn(file, left), Json.compact(new Note(original != null, edits)));
    if (original == null) {
      Stream.iterate(file, Objects::nonNull, Path::getParent)
          .filter(Files::isDirectory)
          .findFirst()
          .filter(SettingsWriter::isEmptyFolder)
          .ifPresent(folder -> note(folder, "", null));
    }
  }

  boolean knows(Path file, @Nullable String left) {
    return notes.read(noteOn(file, left)).isPresent();
  }

  /** The original that goes with what is {@code left} of a file. Its note is used up. */
  @Nullable String restore(Path file, @Nullable String left) {
    Optional<String> json = notes.read(noteOn(file, left));
    notes.put(noteOn(file, left), null);
    return json.map(text -> Json.read(text, Note.class, "the note that setup made"))
        .filter(Note::existed)
        .map(note -> Edit.apply(Objects.toString(left, ""), note.edits))
        .orElse(left);
  }

  /** Whether an empty folder was there before. Its note is used up when the notes are saved. */
  boolean hadFolder(Path folder) {
    notes.put(noteOn(folder, null), null);
    return Files.exists(noteOn(folder, null));
  }

  void save() {
    notes.write(folder -> folder.equals(UserFolders.data()));
  }

  private static Path noteOn(Path file, @Nullable String left) {
    String key = Sha256.of(Roots.real(file) + "\n" + Objects.toString(left, ""));
    return UserFolders.data().resolve("setup").resolve(key + ".json");
  }

  private static List<Edit> edits(String from, String to) {
    List<MatchResult> old = TOKEN.matcher(from).results().toList();
    List<MatchResult> now = TOKEN.matcher(to).results().toList();
    return LineDiff.hunks(oneLineEach(old), oneLineEach(now)).stream()
        .map(
            hunk ->
                new Edit(
                    span(old, hunk.oldStart(), hunk.oldEnd()),
                    span(now, hunk.newStart(), hunk.newEnd()).in(to)))
        .toList();
  }

  private static List<String> oneLineEach(List<MatchResult> tokens) {
    return tokens.stream().map(token -> token.group().replace("\n", "\\n")).toList();
  }

  private static Span span(List<MatchResult> tokens, int start, int end) {
    return new Span(
        start == 0 ? 0 : tokens.get(start - 1).end(), end == 0 ? 0 : tokens.get(end - 1).end());
  }
}
