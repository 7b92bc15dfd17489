package dev.memls.evidence;

import static java.util.Comparator.comparing;

import dev.memls.Limits;
import dev.memls.Log;
import dev.memls.project.Buffer;
import dev.memls.project.Discovery;
import dev.memls.project.Disk;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which of a project's files may hold a line or a word, from hashes alone. */
final class CodeIndex {
  /** Shorter lines are in too many files to tell anything. */
  static final int SHORTEST_LINE = 8;

  private static final Set<String> PROGRAMS =
      Words.of(
          """
          java py pyi js jsx mjs cjs ts mts cts tsx go rs cs c h cc cpp cxx hh hpp hxx rb rake
          sh bash zsh kt kts swift scala php lua pl ex exs erl hs ml clj dart zig m mm r jl sql
          proto graphql vue svelte astro html css scss ps1 bat gradle groovy tf nix cmake
          """);
  private static final Set<String> DATA =
      Words.of("json yaml yml toml xml ini cfg conf properties md txt");

  /** Sorted hashes of a file's lines and words, good while its {@code stamp} stays the same. */
  private static final class Digest {
    final Object stamp;
    final int[] lines;
    final int[] words;

    Digest(Object stamp, String content) {
      this.stamp = stamp;
      this.lines =
          distinct(
              content
                  .lines()
                  .map(Pin::bare)
                  .filter(line -> line.length() >= SHORTEST_LINE)
                  .mapToInt(String::hashCode)
                  .toArray());
      this.words = words(content);
    }
  }

  private Map<String, Digest> digests = Map.of();
  private @Nullable Snapshot indexed;

  static boolean isSource(String path) {
    return isProgram(path) || DATA.contains(PathText.extension(path));
  }

  static boolean isProgram(String path) {
    return PROGRAMS.contains(PathText.extension(path));
  }

  /** The files that are searched: visible ones, without memory, source files first. */
  static List<String> searched(Snapshot snapshot) {
    List<String> paths =
        Stream.concat(
                snapshot.disk().workTree().paths().stream(),
                snapshot.buffers().keySet().stream()
                    .filter(path -> !snapshot.disk().exists(path) && snapshot.exists(path)))
            .filter(
                path ->
                    !PathText.isWithin(path, snapshot.store().path("archive"))
                        && !Discovery.isVendored(path))
            .distinct()
            .sorted(comparing(path -> !isSource(path)))
            .toList();
    if (paths.size() > Limits.SEARCHED_FILES) {
      Log.warn("only " + Limits.SEARCHED_FILES + " files are searched for moved code and symbols");
    }
    return paths.subList(0, Math.min(paths.size(), Limits.SEARCHED_FILES));
  }

  /** For each file with any of these bare lines, which of them it may have. */
  synchronized Map<String, BitSet> filesWithLines(Snapshot snapshot, List<String> lines) {
    var found = new TreeMap<String, BitSet>();
    int[] hashes = lines.stream().mapToInt(String::hashCode).toArray();
    digests(snapshot)
        .forEach(
            (path, digest) -> {
              for (int i = 0; i < hashes.length; i++) {
                if (Arrays.binarySearch(digest.lines, hashes[i]) >= 0) {
                  found.computeIfAbsent(path, key -> new BitSet()).set(i);
                }
              }
            });
    return found;
  }

  synchronized List<String> filesWithWord(Snapshot snapshot, String word) {
    int[] wanted = words(word);
    return digests(snapshot).entrySet().stream()
        .filter(
            file ->
                IntStream.of(wanted)
                    .allMatch(hash -> Arrays.binarySearch(file.getValue().words, hash) >= 0))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  private Map<String, Digest> digests(Snapshot snapshot) {
    Snapshot last = indexed;
    if (!snapshot.equals(last)) {
      boolean sameDisk = last != null && last.disk().equals(snapshot.disk());
      var fresh = new HashMap<String, Digest>();
      for (String path : searched(snapshot)) {
        Digest known = digests.get(path);
        Buffer buffer = snapshot.buffers().get(path);
        Object stamp =
            buffer != null
                ? buffer
                : sameDisk && known != null && !(known.stamp instanceof Buffer)
                    ? known.stamp
                    : stamp(snapshot.disk(), path);
        fresh.put(
            path,
            known != null && known.stamp.equals(stamp)
                ? known
                : new Digest(stamp, snapshot.peekSource(path).code().orElse("")));
      }
      digests = fresh;
      indexed = snapshot;
    }
    return digests;
  }

  /** A file written a moment ago may be written again within one tick of its clock. */
  private static Object stamp(Disk disk, String path) {
    try {
      var attributes = Files.readAttributes(disk.root().resolve(path), BasicFileAttributes.class);
      boolean settled =
          attributes.lastModifiedTime().toInstant().isBefore(Instant.now().minusSeconds(2));
      return settled ? List.of(attributes.size(), attributes.lastModifiedTime()) : new Object();
    } catch (IOException | InvalidPathException e) {
      return List.of();
    }
  }

  private static int[] words(String content) {
    IntStream.Builder hashes = IntStream.builder();
    int hash = 0;
    for (int i = 0; i <= content.length(); i++) {
      char c = i < content.length() ? content.charAt(i) : ' ';
      if (c == '_' || Character.isLetterOrDigit(c)) {
        hash = 31 * hash + c;
      } else if (hash != 0) {
        hashes.add(hash);
        hash = 0;
      }
    }
    return distinct(hashes.build().toArray());
  }

  private static int[] distinct(int[] hashes) {
    Arrays.sort(hashes);
    int count = 0;
    for (int hash : hashes) {
      if (count == 0 || hashes[count - 1] != hash) {
        hashes[count++] = hash;
      }
    }
    return Arrays.copyOf(hashes, count);
  }
}
