package dev.memls.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The passages that one change to a memory file brought and took, and which became which. */
final class Revision {
  /** The share of its nearby words with which a statement still counts as the same sentence. */
  static final double SAME_SENTENCE = 0.5;

  private final List<Placed> came;
  private final List<Placed> went;
  private final Map<Placed.Key, Placed> cameByKey;
  private final Lazy<Map<String, List<Placed>>> cameBySubject;
  private final Lazy<Map<String, List<Placed>>> wentBySubject;
  private final Cache<List<Object>, Map<Placed, Placed>> pairs = new Cache<>();

  Revision(FileVersion before, FileVersion after) {
    came = after.apartFrom(before);
    went = before.apartFrom(after);
    cameByKey = came.stream().collect(toMap(Placed::key, placed -> placed));
    cameBySubject = new Lazy<>(() -> bySubject(came));
    wentBySubject = new Lazy<>(() -> bySubject(went));
  }

  private static Map<String, List<Placed>> bySubject(List<Placed> passages) {
    var citing = new HashMap<String, List<Placed>>();
    for (Placed passage : passages) {
      passage
          .subjects()
          .forEach(
              subject -> citing.computeIfAbsent(subject, key -> new ArrayList<>()).add(passage));
    }
    return citing;
  }

  int weight() {
    return Stream.concat(came.stream(), went.stream()).mapToInt(one -> one.source().length()).sum()
        + 1;
  }

  /** Whether the passage stood just so before the change. */
  boolean kept(Placed.Key key) {
    return !cameByKey.containsKey(key);
  }

  /**
   * The passage that had the traced part before the change made this one of it. Words may be split
   * among several passages, while each citation has a baseline of its own and so one successor.
   */
  Optional<Placed> predecessor(Placed.Key key, Traced traced) {
    Placed now = requireNonNull(cameByKey.get(key));
    List<Placed> earlier = having(traced, went, wentBySubject);
    Supplier<Optional<Placed>> paired =
        () ->
            Optional.ofNullable(
                pairs
                    .get(
                        List.of(traced.text(), traced.isCitation()),
                        () -> EntryPairs.of(having(traced, came, cameBySubject), earlier))
                    .get(now));
    if (earlier.isEmpty()) {
      return Optional.empty();
    }
    return traced.isCitation()
        ? paired.get().filter(older -> !now.replaces(older, traced.text()))
        : likest(earlier.stream(), traced, SAME_SENTENCE).or(paired);
  }

  private static List<Placed> having(
      Traced traced, List<Placed> all, Lazy<Map<String, List<Placed>>> bySubject) {
    return traced.isCitation()
        ? bySubject.get().getOrDefault(traced.text(), List.of())
        : all.stream()
            .filter(one -> one.source().contains(traced.text()) && traced.isIn(one))
            .toList();
  }

  static Optional<Placed> likest(Stream<Placed> passages, Traced traced, double least) {
    return passages
        .map(passage -> Map.entry(passage, traced.likenessIn(passage)))
        .filter(scored -> scored.getValue() >= least)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }
}
