package dev.memls.memory;

import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The headings of a document, and what stands under each. */
public final class Sections {
  private final String content;
  private final List<Entry> headings;
  private final int[] starts;
  private final int[] ends;

  /** The index of the heading that each stands under, or -1. */
  private final int[] parents;

  Sections(String content, List<Entry> headings) {
    this.content = content;
    this.headings = headings;
    this.starts = headings.stream().mapToInt(heading -> heading.span().start()).toArray();
    this.ends = new int[starts.length];
    this.parents = new int[starts.length];
    Arrays.fill(ends, content.length());
    for (int i = 0; i < starts.length; i++) {
      int open = i - 1;
      while (open >= 0 && headings.get(open).depth() >= headings.get(i).depth()) {
        ends[open] = starts[i];
        open = parents[open];
      }
      parents[i] = open;
    }
  }

  public List<Entry> headings() {
    return headings;
  }

  /** In order, by the anchors that GitHub gives them. */
  public Map<String, Entry> byAnchor() {
    var seen = new HashMap<String, Integer>();
    var byAnchor = new LinkedHashMap<String, Entry>();
    for (Entry heading : headings) {
      String anchor = anchor(heading.text());
      int repeats = seen.merge(anchor, 1, Integer::sum) - 1;
      byAnchor.putIfAbsent(repeats == 0 ? anchor : anchor + "-" + repeats, heading);
    }
    return byAnchor;
  }

  public static String anchor(String title) {
    return title
        .replaceAll("\\]\\([^)]*+\\)", "")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{M}\\p{N}_ -]", "")
        .replace(' ', '-');
  }

  /** The headings that an offset stands under, nearest first. */
  public List<Entry> above(int offset) {
    var above = new ArrayList<Entry>();
    for (int i = indexAt(offset); i >= 0; i = parents[i]) {
      above.add(headings.get(i));
    }
    return above;
  }

  /** The nearest of them that is not the file's title, which says nothing about one entry. */
  public Optional<Entry> topicAt(int offset) {
    return above(offset).stream().filter(heading -> heading.depth() > 1).findFirst();
  }

  /** Whether it is the file's first heading, and its only one of the first level. */
  public boolean isTitle(Entry heading) {
    return starts.length > 0
        && heading.span().start() == starts[0]
        && heading.depth() == 1
        && ends[0] == content.length();
  }

  /** From a heading up to the next one of its level or above. */
  public Span of(Entry heading) {
    int index = indexAt(heading.span().start());
    return BlockReader.trim(content, new Span(starts[index], ends[index]));
  }

  private int indexAt(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 2;
  }
}
