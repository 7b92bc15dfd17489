package dev.memls.command.write;

import static java.util.Comparator.comparingDouble;

import dev.memls.change.Change;
import dev.memls.lint.consistency.Disagreements;
import dev.memls.memo.Cache;
import dev.memls.memory.Block;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the facts of one file by some keys of theirs. It follows the file through the steps of a
 * change, so that each of many additions reads only what is new.
 */
final class FactIndex {
  /** How well a fact answers, from how many keys it has and shares. Zero leaves it out. */
  interface Score {
    double of(int shared, int own);
  }

  private record OfChange(Cache<String, FactIndex> byWords, Cache<String, FactIndex> bySubjects) {}

  private record Fact(Block block, int passage, int keys) {}

  private record Scored(Fact fact, double score) {}

  /** Indexes of facts. A common word has thousands, and they are read for every addition. */
  private static final class Postings {
    int[] facts = new int[1];
    int size;

    void add(int fact) {
      facts = size == facts.length ? Arrays.copyOf(facts, 2 * size) : facts;
      facts[size++] = fact;
    }
  }

  private final BiFunction<MemoryFile, Entry, Set<String>> keysOf;
  private final Set<Block> indexed = new HashSet<>();
  private final List<Fact> facts = new ArrayList<>();
  private final Map<String, Postings> byKey = new HashMap<>();
  private Document seen = Document.EMPTY;

  private FactIndex(BiFunction<MemoryFile, Entry, Set<String>> keysOf) {
    this.keysOf = keysOf;
  }

  /** By the {@link #words} of their text, without the evidence. */
  static FactIndex byWords(Change change, MemoryFile file) {
    return of(change)
        .byWords
        .get(file.path(), () -> new FactIndex((in, entry) -> words(Draft.of(in, entry).text())));
  }

  /** By what they could disagree on. */
  static FactIndex bySubjects(Change change, MemoryFile file) {
    return of(change)
        .bySubjects
        .get(file.path(), () -> new FactIndex((in, entry) -> Disagreements.subjectsOf(entry)));
  }

  private static OfChange of(Change change) {
    return change.derived().get(OfChange.class, () -> new OfChange(new Cache<>(), new Cache<>()));
  }

  /** A text without a word has the empty one, so that it can be found. */
  static Set<String> words(String text) {
    Set<String> words = Words.of(Entry.withoutPins(text));
    return words.isEmpty() ? Set.of("") : words;
  }

  /** Those that share a key, the best first. */
  Stream<Entry> find(MemoryFile file, Set<String> keys, Score score) {
    follow(file);
    int[] shared = new int[facts.size()];
    for (String key : keys) {
      Postings having = byKey.getOrDefault(key, new Postings());
      for (int i = 0; i < having.size; i++) {
        shared[having.facts[i]]++;
      }
    }
    var found = new ArrayList<Scored>();
    for (int i = 0; i < shared.length; i++) {
      double worth = shared[i] == 0 ? 0 : score.of(shared[i], facts.get(i).keys);
      if (worth > 0) {
        found.add(new Scored(facts.get(i), worth));
      }
    }
    found.sort(comparingDouble(one -> -one.score));
    return found.stream().flatMap(one -> placed(file.document(), one.fact));
  }

  private void follow(MemoryFile file) {
    for (Block block : file.document().changeSince(seen).came()) {
      if (indexed.add(block)) {
        IntStream.range(0, block.passages().size())
            .filter(passage -> block.passages().get(passage).isFact())
            .forEach(passage -> add(file, block, passage));
      }
    }
    seen = file.document();
  }

  private void add(MemoryFile file, Block block, int passage) {
    Set<String> keys = keysOf.apply(file, block.passages().get(passage));
    keys.forEach(key -> byKey.computeIfAbsent(key, absent -> new Postings()).add(facts.size()));
    facts.add(new Fact(block, passage, keys.size()));
  }

  /** A block may have gone since it was indexed, and equal blocks may be one. */
  private static Stream<Entry> placed(Document document, Fact fact) {
    var entries = new ArrayList<Entry>(1);
    for (int i = 0; i < document.blockCount(); i++) {
      if (document.block(i) == fact.block) {
        entries.add(document.passagesOf(i).get(fact.passage));
      }
    }
    return entries.stream();
  }
}
