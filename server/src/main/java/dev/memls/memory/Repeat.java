package dev.memls.memory;

import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An entry that says what an earlier one of its file says. */
public record Repeat(Entry first, Entry repeat) {
  private static final Pattern CODE_OR_PIN = Pattern.compile("`[^`]*+`|@[0-9a-f]{8}|<!--.*");

  /** In file order. Only tagged files and a store's lists have any. */
  static List<Repeat> in(Document document, Format format) {
    boolean list = format == Format.LIST;
    if (!list && format != Format.TAGGED) {
      return List.of();
    }
    var repeats = new ArrayList<Repeat>();
    var seen = new HashMap<String, Entry>(2 * document.blockCount());
    for (Entry entry : document.passages()) {
      // In a list, a heading is part of what its bullets say.
      if (list && entry.shape() == Entry.Shape.HEADING) {
        seen = new HashMap<>();
      }
      if (entry.hasText() && (list ? MemoryFile.isTopBullet(entry) : entry.hasTags())) {
        Entry first =
            seen.putIfAbsent(
                entry.hasDetails() ? entry.key() + details(entry) : entry.key(), entry);
        if (first != null) {
          repeats.add(new Repeat(first, entry));
        }
      }
    }
    return Collections.unmodifiableList(repeats);
  }

  private static String details(Entry entry) {
    return Words.oneLine(entry.source(new Span(entry.span().end(), entry.whole().end())));
  }

  /** Whether the repeat has no pin, closing comment or spelling of code of its own. */
  public boolean addsNothing() {
    return particulars(first).containsAll(particulars(repeat));
  }

  private static List<String> particulars(Entry entry) {
    return CODE_OR_PIN
        .matcher(entry.source(entry.span()))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
