package dev.memls.memory;

import dev.memls.text.Span;
import dev.memls.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How often each tag is used. */
public final class TagUsage {
  private TagUsage() {}

  /**
   * The well-formed tags of these files, in byte order, each with the number of entries that have
   * it.
   */
  public static SortedMap<String, Integer> count(List<MemoryFile> files) {
    var counts = new HashMap<String, Integer>();
    for (MemoryFile file : files) {
      file.pageTags().forEach(tag -> counts.merge(tag, 1, Integer::sum));
      for (Entry entry : file.format() == Format.TAGGED ? file.entries() : List.<Entry>of()) {
        for (String tag : entry.tagNames()) {
          counts.merge(tag, 1, Integer::sum);
        }
      }
    }
    counts.keySet().removeIf(tag -> !Tag.isWellFormed(tag));
    return new TreeMap<>(counts);
  }

  /**
   * Where a tag stands in a file, without its brackets: in entries, and in a page's front matter.
   */
  public static List<Span> occurrences(MemoryFile file, String tag) {
    if (file.pageTags().contains(tag)) {
      Span yaml = file.document().frontMatter().orElseThrow();
      int list = Math.max(yaml.start(), file.text().content().indexOf("\ntags:"));
      return Pattern.compile("(?<![\\w:-])" + Pattern.quote(tag) + "(?![\\w-])")
          .matcher(file.text().content())
          .region(Math.min(list, yaml.end()), yaml.end())
          .results()
          .limit(1)
          .map(found -> Span.of(found, 0))
          .toList();
    }
    String name = Tag.normalise(tag).orElse(tag);
    return file.entries().stream()
        .filter(entry -> file.tagNames(entry).contains(name))
        .flatMap(entry -> entry.tags().stream())
        .filter(own -> Tag.normalise(own.text()).orElse(own.text()).equals(name))
        .map(Tag::inner)
        .toList();
  }

  /** The same tags, most used first. */
  public static List<String> byUse(Map<String, Integer> counts) {
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * The tag in use whose value is nearest to this one's, in its own namespace if there is one
   * there.
   */
  public static Optional<String> nearest(String tag, Map<String, Integer> counts) {
    String namespace = tag.substring(0, tag.indexOf(':') + 1);
    List<String> used = byUse(counts);
    return Stream.of(used.stream().filter(other -> other.startsWith(namespace)).toList(), used)
        .flatMap(
            tags ->
                Spelling.nearest(Tag.valueOf(tag), tags.stream().map(Tag::valueOf).toList())
                    .stream()
                    .flatMap(
                        near -> tags.stream().filter(other -> Tag.valueOf(other).equals(near))))
        .findFirst();
  }
}
