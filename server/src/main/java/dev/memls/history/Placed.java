package dev.memls.history;

import static java.util.stream.Collectors.toSet;

import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A passage in one version of a file, with what tells it from its equals. It does not hold on to
 * that version.
 *
 * @param context its headings, lead-in and parents
 * @param previous the block above it
 */
record Placed(Key key, Entry entry, List<Entry> context, String previous) {
  /** The share of their words that two wordings of one fact have in common. */
  private static final double SAME_FACT = 0.5;

  /** Finds a passage in any version that has it unchanged: its text, and which of its equals. */
  record Key(String source, int ordinal) {}

  static Placed in(Document document, Entry entry, Key key) {
    int block = document.blockAt(entry.span().start());
    return new Placed(
        key,
        entry,
        document.contextOf(entry),
        block < 1 ? "" : document.block(block - 1).source().strip());
  }

  String source() {
    return key.source;
  }

  List<String> subjects() {
    return entry.citations().stream().map(Citation::subject).distinct().toList();
  }

  Set<String> surroundings() {
    return context.stream().flatMap(above -> Words.of(above.key()).stream()).collect(toSet());
  }

  /**
   * Whether it is a new fact on the code that an older entry cited. Rewording keeps a pin, so other
   * words without the pin are no rewording.
   */
  boolean replaces(Placed older, String subject) {
    return older.pins(subject)
        && !pins(subject)
        && !entry.key().equals(older.entry.key())
        && Words.overlap(prose(), older.prose()) < SAME_FACT;
  }

  private boolean pins(String subject) {
    return entry.citations().stream()
        .anyMatch(citation -> citation.pin() != null && citation.subject().equals(subject));
  }

  private Set<String> prose() {
    var words = new HashSet<>(Words.of(entry.text()));
    entry.citations().forEach(citation -> words.removeAll(Words.of(citation.text())));
    return words;
  }
}
