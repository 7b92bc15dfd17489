package dev.memls.memory;

import static java.util.stream.Collectors.joining;

import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An entry that says what an earlier one of its file says, under the same headings and parents. */
public record Repeat(Entry first, Entry repeat) {
  private static final Pattern CODE_OR_PIN = Pattern.compile("`[^`]*+`|@[0-9a-f]{8}|<!--.*");

  /** In file order. Only tagged files and a store's lists have any. */
  static List<Repeat> in(Document document, Format format) {
    boolean list = format == Format.LIST;
    if ((!list && format != Format.TAGGED) || !document.bulletHashes().anyRepeats()) {
      return List.of();
    }
    var repeats = new ArrayList<Repeat>();
    var seen = new HashMap<String, Entry>();
    for (Entry entry : document.passages()) {
      if (entry.hasText()
          && (list ? MemoryFile.isTopBullet(entry) : entry.hasTags())
          && document.bulletHashes().mayHaveAnEqual(entry)) {
        String above =
            document.qualifiers(entry).stream()
                .map(qualifier -> qualifier.key() + "\n")
                .collect(joining());
        Entry first =
            seen.putIfAbsent(
                above + entry.key() + (entry.hasDetails() ? details(entry) : ""), entry);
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
