package dev.memls.memory;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Git's markers of one merge conflict.
 *
 * @param markers its lines of markers. There are fewer than three if some were removed by hand.
 */
public record Conflict(List<Span> markers) {
  /** Git's default. The attribute {@code conflict-marker-size} sets another. */
  public static final int MARKER_SIZE = 7;

  private static final Pattern MARKER = Pattern.compile("(<{7,}+|\\|{7,}+|>{7,}+|={7,}+$)(?: .*)?");

  public Span span() {
    return new Span(markers.get(0).start(), markers.get(markers.size() - 1).end());
  }

  /** Whether no marker is missing. */
  public boolean isWhole(Text text) {
    return markers.stream()
        .map(marker -> marker.in(text.content()).substring(0, 1))
        .collect(joining())
        .matches("<\\|?=>");
  }

  /** Our lines of a whole conflict. */
  public Span ours(Text text) {
    return after(text, 0);
  }

  /** Their lines of a whole conflict. */
  public Span theirs(Text text) {
    return after(text, markers.size() - 2);
  }

  private Span after(Text text, int marker) {
    int start = text.wholeLines(markers.get(marker)).end();
    int end = markers.get(marker + 1).start();
    return new Span(start, end);
  }

  /** Whether a text has a marker without which no conflict is found. */
  static boolean mayBeIn(String text) {
    return text.contains("<<<<<<<") || text.contains(">>>>>>>");
  }

  /** Longer markers than the default count only as a whole set, since one alone is an ornament. */
  public static List<Conflict> in(Text text) {
    var found = new ArrayList<Conflict>();
    markersBySize(text)
        .forEach(
            (size, markers) ->
                grouped(text, markers).stream()
                    .filter(conflict -> size == MARKER_SIZE || conflict.isWhole(text))
                    .filter(
                        inner -> found.stream().noneMatch(one -> one.span().overlaps(inner.span())))
                    .toList()
                    .forEach(found::add));
    found.sort(comparingInt(conflict -> conflict.span().start()));
    return List.copyOf(found);
  }

  private static Map<Integer, List<Span>> markersBySize(Text text) {
    var bySize = new TreeMap<Integer, List<Span>>();
    for (int line = 0; text.lineStart(line) < text.length(); line++) {
      char sign = text.content().charAt(text.lineStart(line));
      if (sign == '<' || sign == '>' || sign == '=' || sign == '|') {
        Matcher marker = MARKER.matcher(text.line(line));
        if (marker.matches()) {
          bySize.computeIfAbsent(marker.end(1), size -> new ArrayList<>()).add(text.lineSpan(line));
        }
      }
    }
    return bySize;
  }

  private static List<Conflict> grouped(Text text, List<Span> markers) {
    var conflicts = new ArrayList<Conflict>();
    var open = new ArrayList<Span>();
    for (Span marker : markers) {
      char sign = text.content().charAt(marker.start());
      if (sign == '<') {
        close(open, conflicts);
      }
      if (sign == '<' || sign == '>' || !open.isEmpty()) {
        open.add(marker);
      }
      if (sign == '>') {
        close(open, conflicts);
      }
    }
    close(open, conflicts);
    return conflicts;
  }

  private static void close(List<Span> open, List<Conflict> into) {
    if (!open.isEmpty()) {
      into.add(new Conflict(List.copyOf(open)));
    }
    open.clear();
  }
}
