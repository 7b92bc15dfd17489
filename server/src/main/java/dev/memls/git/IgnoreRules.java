package dev.memls.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * Git's ignore rules for a folder tree, which need no repository. Paths are relative to its top.
 */
final class IgnoreRules {
  private final Path top;
  private final boolean ignoreCase;
  private final List<IgnoreNode> everywhere = new ArrayList<>();
  private final Map<String, IgnoreNode> byFolder = new ConcurrentHashMap<>();

  /** Takes the files of rules that hold in every folder, strongest first. */
  IgnoreRules(Path top, List<Path> excludeFiles, boolean ignoreCase) {
    this.ignoreCase = ignoreCase;
    this.top = top;
    excludeFiles.forEach(file -> everywhere.add(load(file)));
  }

  /** Whether the path, or a folder above it, is ignored. */
  boolean covers(String path, boolean folder) {
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      if (matches(path.substring(0, slash), true)) {
        return true;
      }
    }
    return !path.isEmpty() && matches(path, folder);
  }

  /** Whether a rule names the path itself. The nearest file with a word on it decides. */
  boolean matches(String path, boolean folder) {
    String base = path;
    do {
      base = PathText.folder(base);
      Boolean verdict =
          rulesIn(base)
              .checkIgnored(
                  folded(base.isEmpty() ? path : path.substring(base.length() + 1)), folder);
      if (verdict != null) {
        return verdict;
      }
    } while (!base.isEmpty());
    for (IgnoreNode rules : everywhere) {
      Boolean verdict = rules.checkIgnored(folded(path), folder);
      if (verdict != null) {
        return verdict;
      }
    }
    return false;
  }

  private IgnoreNode rulesIn(String folder) {
    return byFolder.computeIfAbsent(
        folder,
        key -> {
          try {
            return load(top.resolve(folder).resolve(".gitignore"));
          } catch (InvalidPathException e) {
            return new IgnoreNode();
          }
        });
  }

  private String folded(String text) {
    return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
  }

  private IgnoreNode load(Path file) {
    var rules = new IgnoreNode();
    try {
      if (Files.isRegularFile(file) && Files.size(file) <= Limits.SOURCE_FILE_BYTES) {
        // Git skips a byte order mark; JGit would take it as part of the first rule.
        rules.parse(
            new ByteArrayInputStream(
                folded(Decoded.of(Files.readAllBytes(file)).content()).getBytes(UTF_8)));
      }
    } catch (IOException e) {
      Log.warn("cannot read " + file + ": " + Failure.reason(e));
    }
    return rules;
  }
}
