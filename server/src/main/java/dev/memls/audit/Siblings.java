package dev.memls.audit;

import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The passages that stand side by side: bullets of one list, rows, or lines under one folder. */
final class Siblings {
  private final Map<Span, List<Entry>> byMember = new HashMap<>();

  Siblings(MemoryFile file) {
    var open = new TreeMap<Integer, List<Entry>>();
    for (Entry passage : file.passages()) {
      add(passage, passage.shape() == Entry.Shape.HEADING ? 0 : passage.depth(), open);
      var inBlock = new TreeMap<Integer, List<Entry>>();
      for (Entry line : passage.shape() == Entry.Shape.CODE ? passage.parts() : List.<Entry>of()) {
        add(line, line.fact().start() - line.span().start(), inBlock);
      }
    }
  }

  private void add(Entry entry, int depth, NavigableMap<Integer, List<Entry>> open) {
    open.tailMap(depth, false).clear();
    List<Entry> list = open.remove(depth);
    if (EnumSet.of(Entry.Shape.BULLET, Entry.Shape.ROW, Entry.Shape.LINE).contains(entry.shape())) {
      list = list != null && list.get(0).shape() == entry.shape() ? list : new ArrayList<>();
      list.add(entry);
      open.put(depth, list);
      byMember.put(entry.span(), list);
    }
  }

  /** With itself. */
  List<Entry> of(Entry entry) {
    return byMember.getOrDefault(entry.span(), List.of(entry));
  }
}
