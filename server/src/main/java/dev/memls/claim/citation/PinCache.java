package dev.memls.claim.citation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Constants;
import dev.memls.memory.Target;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.project.Content;
import dev.memls.project.ProjectCache;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pinned text, kept in the user's cache for when git cannot give it back: uncommitted code, a
 * squashed branch, no git at all. A file is one line of known copies, then the text. One beside it
 * has a hash of the constants that the text used when it was pinned.
 */
public final class PinCache {
  private final Path folder;

  public PinCache(Path root) {
    this.folder = ProjectCache.of(root, "pins");
  }

  private Path file(String path, String pin) {
    return folder.resolve(pin + "-" + Sha256.of(path).substring(0, 8));
  }

  boolean has(String path, String pin) {
    return Files.exists(file(path, pin));
  }

  /** Empty also if the cache was damaged. */
  Optional<Baseline> load(String path, String pin) {
    String[] parts =
        Content.read(file(path, pin), 2 * Limits.SOURCE_FILE_BYTES)
            .text()
            .orElse("")
            .split("\n", 2);
    if (parts.length < 2) {
      return Optional.empty();
    }
    Map<String, Integer> copies =
        Stream.of(parts[0].split(" ", -1))
            .filter(copy -> !copy.isEmpty())
            .collect(Collectors.toMap(PathText::decode, copy -> 1, Integer::sum));
    var source = new Source(path, parts[1]);
    return source
        .excerpt(new Target.Lines(1, source.lineCount()))
        .filter(text -> text.pin().equals(pin))
        .map(text -> new Baseline(pin, text, false, null, null, copies));
  }

  Optional<String> constants(Excerpt text) {
    return Content.read(constantsFile(text), Limits.SOURCE_FILE_BYTES).text();
  }

  private Path constantsFile(Excerpt text) {
    return Path.of(file(text.path(), text.pin()) + ".constants");
  }

  void saveConstants(Excerpt text) {
    write(constantsFile(text), Constants.fingerprint(text));
  }

  /** {@code copies} holds a path once for each time that the text stands there. */
  void save(String path, Excerpt text, List<String> copies) {
    write(
        file(path, text.pin()),
        copies.stream().map(PathText::encode).collect(joining(" "))
            + "\n"
            + String.join("\n", text.lines())
            + "\n");
  }

  private void write(Path file, String content) {
    try {
      Files.createDirectories(folder);
      // A temporary file can be read by its owner alone, and the rename keeps that.
      Path temporary = Files.createTempFile(folder, null, null);
      Files.write(temporary, content.getBytes(UTF_8));
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Log.warn("pinned text is not cached, so some diffs will be absent: " + Failure.reason(e));
    }
  }
}
