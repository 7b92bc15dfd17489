package dev.memls.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.memls.memory.Entry;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.project.Content;
import dev.memls.project.ProjectCache;
import dev.memls.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * How often each fact was recalled. It is kept in the cache, so that reading never changes memory.
 */
public final class UsageLog {
  /** Past this size the older half is dropped, so old habits fade. */
  private static final int MOST_BYTES = 1 << 20;

  private final Path file;

  public UsageLog(Path root) {
    this.file = ProjectCache.of(root, "usage");
  }

  private static String key(Fact fact) {
    return Sha256.of(Entry.plain(fact.text())).substring(0, 12);
  }

  public void record(List<Fact> recalled) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(
          file,
          recalled.stream().map(fact -> key(fact) + "\n").collect(joining()),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      if (Files.size(file) > MOST_BYTES) {
        List<String> lines = lines();
        Files.write(file, lines.subList(lines.size() / 2, lines.size()));
      }
    } catch (IOException e) {
      Log.warn("usage is not counted: " + Failure.reason(e));
    }
  }

  public ToLongFunction<Fact> counts() {
    Map<String, Long> counts =
        lines().stream().collect(groupingBy(key -> key, Collectors.counting()));
    var known = new IdentityHashMap<Fact, Long>();
    return fact -> known.computeIfAbsent(fact, unseen -> counts.getOrDefault(key(unseen), 0L));
  }

  private List<String> lines() {
    return Content.read(file, 2 * MOST_BYTES).text().orElse("").lines().toList();
  }
}
