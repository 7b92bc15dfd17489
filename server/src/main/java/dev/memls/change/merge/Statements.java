package dev.memls.change.merge;

import dev.memls.memory.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a text says: how often each passage stands in it, and how often under which headings,
 * lead-in and parents. A diff knows no moves and no structure, so a merge is checked against this.
 */
final class Statements {
  private static final Pattern LIST_MARKER = Pattern.compile("(?m)^[ \\t]*+(?:[-*+]|\\d++[.)]) ++");

  private final Map<List<String>, Integer> counts = new HashMap<>();

  /** A heading or a bullet that holds what follows. Headings have the lowest levels. */
  private record Holder(int level, String words) {}

  Statements(Version version, Pins pins) {
    Deque<Holder> holders = new ArrayDeque<>();
    String leadIn = "";
    // A table's head is two lines that are no passages.
    List<String> tableHead = List.of("", "");
    for (Unit unit : version.units()) {
      if (unit.isBlank() || unit.isComment()) {
        continue;
      }
      String words = LIST_MARKER.matcher(pins.withoutPointers(unit)).replaceAll("").strip();
      boolean leadsIn =
          unit.level() <= 0 && (unit.is(Entry.Shape.PARAGRAPH) || unit.is(Entry.Shape.HEADING));
      while (!holders.isEmpty() && holders.getLast().level >= unit.level()) {
        holders.removeLast();
      }
      var placed = new ArrayList<>(holders.stream().map(Holder::words).toList());
      placed.addAll(unit.is(Entry.Shape.ROW) ? tableHead : List.of());
      placed.addAll(List.of(leadsIn ? "" : leadIn, words));
      counts.merge(placed, 1, Integer::sum);
      counts.merge(List.of(words), 1, Integer::sum);
      holders.addLast(new Holder(unit.level(), words));
      leadIn = leadsIn ? words : leadIn;
      tableHead = unit.entry() == null ? List.of(tableHead.get(1), words) : tableHead;
    }
  }

  /**
   * Whether these are just what both sides made of the base: nothing added is lost or doubled,
   * nothing deleted is back, and nothing stands under other words than its writer saw.
   */
  boolean areMergeOf(Statements base, Statements ours, Statements theirs) {
    return Stream.of(this, base, ours, theirs)
        .flatMap(text -> text.counts.keySet().stream())
        .allMatch(
            statement -> {
              int old = base.count(statement);
              int own = ours.count(statement);
              int other = theirs.count(statement);
              return count(statement) == (own == other ? own : own + other - old);
            });
  }

  private int count(List<String> statement) {
    return counts.getOrDefault(statement, 0);
  }
}
