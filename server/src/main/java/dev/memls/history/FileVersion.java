package dev.memls.history;

import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The passages of one version of a memory file, by their text. */
final class FileVersion {
  private final Document document;
  private final Map<String, List<Entry>> bySource = new LinkedHashMap<>();

  FileVersion(Document document) {
    this.document = document;
    document
        .passages()
        .forEach(
            entry -> bySource.computeIfAbsent(source(entry), key -> new ArrayList<>(1)).add(entry));
  }

  /** A checkout may have other line breaks than git has. */
  private static String source(Entry entry) {
    return entry.source(entry.span()).replace("\r", "");
  }

  Document document() {
    return document;
  }

  Optional<Placed.Key> keyAt(int offset) {
    return document
        .passageAt(offset)
        .map(
            entry -> {
              List<Span> equals = equalsOf(source(entry)).stream().map(Entry::span).toList();
              return new Placed.Key(source(entry), equals.indexOf(entry.span()));
            });
  }

  private List<Entry> equalsOf(String source) {
    return bySource.getOrDefault(source, List.of());
  }

  /** Those that another version has more or less often. */
  List<Placed> apartFrom(FileVersion other) {
    return where(source -> equalsOf(source).size() != other.equalsOf(source).size());
  }

  List<Placed> where(Predicate<String> wanted) {
    var found = new ArrayList<Placed>();
    bySource.forEach(
        (source, equals) -> {
          for (int i = 0; wanted.test(source) && i < equals.size(); i++) {
            found.add(Placed.in(document, equals.get(i), new Placed.Key(source, i)));
          }
        });
    return found;
  }
}
