package dev.memls.search;

import static java.util.stream.Collectors.joining;

import dev.memls.memo.Lazy;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The facts of some files, with the index that is built for them on first need. */
public final class Corpus {
  private final List<MemoryFile> files;
  private final Map<MemoryFile, List<Fact>> byFile = new LinkedHashMap<>();
  private final List<Fact> facts;
  private final Lazy<WordIndex> words =
      new Lazy<>(() -> new WordIndex(facts().stream().map(Corpus::searchable).toList()));

  private final Lazy<List<UUID>> keys =
      new Lazy<>(() -> facts().stream().map(fact -> VectorCache.key(fact.text())).toList());

  private Corpus(List<MemoryFile> files, @Nullable Corpus earlier) {
    this.files = files;
    files.forEach(
        file ->
            byFile.put(
                file,
                earlier != null && earlier.byFile.containsKey(file)
                    ? earlier.byFile.get(file)
                    : Fact.in(file)));
    this.facts = byFile.values().stream().flatMap(List::stream).toList();
  }

  /** Reuses what {@code earlier} worked out for the files that are the same. */
  public static Corpus of(List<MemoryFile> files, @Nullable Corpus earlier) {
    return earlier != null && earlier.files.equals(files) ? earlier : new Corpus(files, earlier);
  }

  /** In file order. */
  public List<Fact> facts() {
    return facts;
  }

  /** A fact is also found by the values of its tags, or else by the heading above it. */
  private static String searchable(Fact fact) {
    Stream<String> context =
        fact.tags().isEmpty() && fact.entry() != null
            ? fact.file().document().sections().topicAt(fact.entry().span().start()).stream()
                .map(Entry::safeText)
            : fact.tags().stream()
                .filter(tag -> !tag.equals(Tag.CORE))
                .map(tag -> tag.substring(tag.indexOf(':') + 1));
    return fact.text() + " " + context.collect(joining(" "));
  }

  WordIndex.Matches matches(String query) {
    return words.get().matches(query);
  }

  /** The hash of each fact's text. */
  List<UUID> keys() {
    return keys.get();
  }
}
