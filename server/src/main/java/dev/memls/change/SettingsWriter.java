package dev.memls.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.git.LineDiff;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Content;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.text.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes other programs' settings and scripts. Each file is replaced whole, keeps its mode, and
 * stands by itself. A link stays, and the file that it leads to changes.
 */
public final class SettingsWriter {

  private record Planned(
      @Nullable String before, @Nullable String after, Encoding encoding, boolean script) {}

  private final Project project;
  private final Editor editor;
  private final Map<Path, Planned> planned = new LinkedHashMap<>();

  /** These are made before any text is written. */
  private final Map<Path, Path> moves = new LinkedHashMap<>();

  public SettingsWriter(Project project, Editor editor) {
    this.project = project;
    this.editor = editor;
  }

  /** A file's text as planned so far. It fails for one that a rewrite would damage. */
  public Optional<String> read(Path file) {
    return Optional.ofNullable(plan(placeOf(file)).after);
  }

  private Path placeOf(Path file) {
    return moves.containsKey(file) ? file : Roots.real(file);
  }

  private Planned plan(Path place) {
    return planned.computeIfAbsent(
        place,
        key -> {
          Content content = Content.read(place, Limits.MEMORY_FILE_BYTES);
          if (content.exists() && content.text().isEmpty()) {
            throw Failure.refused(content.reason() + ".");
          }
          if (!content.exists() && Files.isSymbolicLink(place)) {
            throw Failure.refused("it is a link that leads nowhere.");
          }
          String text = content.exists() ? content.decoded().intact("it") : null;
          return new Planned(text, text, content.decoded().encoding(), false);
        });
  }

  /** Null removes the file. */
  public void put(Path file, @Nullable String text) {
    put(file, text, false);
  }

  /** The same for a file that, if it is new, can be run. */
  public void putScript(Path file, @Nullable String text) {
    put(file, text, true);
  }

  private void put(Path file, @Nullable String text, boolean script) {
    Path place = placeOf(file);
    Planned old = plan(place);
    if (!Objects.equals(text, old.after)) {
      refuseUnsaved(place);
      planned.put(place, new Planned(old.before, text, old.encoding, script && old.before == null));
    }
  }

  /** Renames a file, or a link itself, over whatever is at {@code to}. */
  public void move(Path from, Path to) {
    refuseUnsaved(from);
    refuseUnsaved(to);
    moves.put(from, to);
    planned.put(from, new Planned(null, null, Encoding.UTF8, false));
  }

  private void refuseUnsaved(Path file) {
    if (editor.hasUnsavedEdits(file)) {
      throw Failure.refused("it has unsaved edits in the editor. Save it, and try again.");
    }
  }

  private Stream<Map.Entry<Path, Planned>> changed() {
    return planned.entrySet().stream()
        .filter(file -> !Objects.equals(file.getValue().before, file.getValue().after));
  }

  public List<String> paths() {
    return Stream.of(changed().map(Map.Entry::getKey), moves.values().stream())
        .flatMap(files -> files.map(project::pathOf))
        .toList();
  }

  /** Settings often hold tokens, so they are masked. */
  public String diff() {
    return Stream.concat(
            moves.entrySet().stream()
                .map(
                    move ->
                        "Move: %s to %s\n"
                            .formatted(
                                project.pathOf(move.getKey()), project.pathOf(move.getValue()))),
            changed()
                .map(
                    file ->
                        LineDiff.unified(
                            project.pathOf(file.getKey()),
                            Change.masked(file.getValue().before),
                            Change.masked(file.getValue().after))))
        .collect(joining());
  }

  /**
   * A folder that is left empty goes too, since it would pass for a sign of its agent, unless it
   * {@code stays}.
   */
  public void write(Predicate<Path> stays) {
    Path file = project.root();
    try {
      for (Map.Entry<Path, Path> move : moves.entrySet()) {
        file = move.getKey();
        Files.createDirectories(requireNonNull(move.getValue().getParent()));
        Files.move(file, move.getValue(), StandardCopyOption.ATOMIC_MOVE);
      }
      for (Map.Entry<Path, Planned> change : changed().toList()) {
        file = change.getKey();
        Planned plan = change.getValue();
        if (plan.after == null) {
          Files.delete(file);
        } else {
          replace(file, plan.encoding.encode(plan.after), plan.script);
        }
      }
    } catch (IOException e) {
      throw Failure.refused("Cannot write " + project.pathOf(file), e);
    }
    Stream.concat(moves.keySet().stream(), changed().map(Map.Entry::getKey))
        .forEach(gone -> removeIfEmpty(gone.getParent(), stays));
  }

  private void removeIfEmpty(@Nullable Path folder, Predicate<Path> stays) {
    if (folder != null
        && !folder.equals(project.root())
        && !Files.isSymbolicLink(folder)
        && isEmptyFolder(folder)
        && !stays.test(folder)
        && folder.toFile().delete()) {
      removeIfEmpty(folder.getParent(), stays);
    }
  }

  public static boolean isEmptyFolder(Path folder) {
    String[] names = folder.toFile().list();
    return names != null && names.length == 0;
  }

  /** Replaces a file in one step, so that no reader sees half of it. */
  public static void replace(Path file, byte[] bytes, boolean script) throws IOException {
    Path staged =
        Files.createDirectories(requireNonNull(file.getParent()))
            .resolve("." + file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
    try {
      Files.createFile(staged);
      if (Files.exists(file)) {
        Journal.copyAccess(file, staged);
      }
      Files.write(staged, bytes);
      if (script && !staged.toFile().setExecutable(true, false)) {
        throw new IOException("it cannot be made executable");
      }
      Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
