package dev.memls.command.shorten;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.memls.history.CopyHistory;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import dev.memls.memory.Reference;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of each passage of some copies. It is a merge of their trees, in which the
 * base of a passage is the last version that the files shared of it.
 */
final class CopyMerge {
  /** A passage in one of the copies. */
  record Held(MemoryFile file, Node node) {}

  /**
   * Passages of which only one can stay. {@code droppedIn} is a file that has none in their place.
   */
  record Conflict(List<Held> sides, List<MemoryFile> droppedIn) {}

  private enum Fate {
    SHARED,
    OWN,
    DROPPED
  }

  private final CopyHistory history;
  private final List<MemoryFile> files;
  private final @Nullable MemoryFile target;
  private final Set<Held> upheld = new HashSet<>();
  private final Set<Held> overruled = new HashSet<>();
  private final List<Conflict> conflicts = new ArrayList<>();
  private final List<Held> shared = new ArrayList<>();
  private final Set<Held> own = new HashSet<>();
  private final List<Held> dropped = new ArrayList<>();

  /**
   * @param target the first of {@code files} if that is AGENTS.md
   * @param preferred the path of the file that wins its conflicts
   */
  CopyMerge(
      CopyHistory history,
      List<MemoryFile> files,
      @Nullable MemoryFile target,
      @Nullable String preferred) {
    this.history = history;
    this.files = files;
    this.target = target;
    for (Conflict conflict : new CopyConflicts(history, files).find()) {
      if (Stream.concat(conflict.sides.stream().map(Held::file), conflict.droppedIn.stream())
          .anyMatch(file -> file.path().equals(preferred))) {
        Set<String> winning =
            conflict.sides.stream()
                .filter(side -> side.file.path().equals(preferred))
                .map(side -> side.node.key())
                .collect(toSet());
        conflict.sides.forEach(
            side -> (winning.contains(side.node.key()) ? upheld : overruled).add(side));
      } else {
        conflicts.add(conflict);
      }
    }
    shared.addAll(
        merge(files.stream().map(file -> held(file, history.at(file, 0).tree().top())).toList()));
  }

  List<Conflict> conflicts() {
    return conflicts;
  }

  /** What AGENTS.md is to hold, in order. */
  List<Held> shared() {
    return shared;
  }

  /** What one file had reworded or removed, and another still held. */
  List<Held> dropped() {
    return dropped;
  }

  /** What stays in a file, with all that it stands under. */
  List<Node> leftIn(MemoryFile file) {
    Set<String> elsewhere = shared.stream().map(held -> held.node.key()).collect(toSet());
    Predicate<Node> stays =
        node ->
            own.contains(new Held(file, node))
                && !(elsewhere.contains(node.key()) && meansTheSameAnywhere(file, node))
                && (node.isStatement() || node.children().isEmpty());
    List<Node> left =
        history
            .at(file, 0)
            .tree()
            .all()
            .filter(
                node ->
                    node.all().anyMatch(stays) && (node.entry().isPresent() || node.isStatement()))
            .toList();
    return left.stream().anyMatch(Node::isStatement) ? left : List.of();
  }

  /** A lead-in or a parent can turn a passage round, and a closing tag belongs to its own block. */
  private boolean meansTheSameAnywhere(MemoryFile file, Node node) {
    return node.entry().isPresent()
        && !history.namesItsAgent(file, node)
        && node.ancestors().stream()
            .allMatch(
                above ->
                    above.is(Entry.Shape.HEADING)
                        || above.entry().isEmpty()
                        || shared.stream().anyMatch(held -> held.node.key().equals(above.key())));
  }

  /**
   * How many of the passages that stay in a file differ from a shared one only by an agent's name.
   */
  long variantsIn(MemoryFile file) {
    return target == null
        ? 0
        : leftIn(file).stream()
            .filter(
                node ->
                    node.isStatement()
                        && node.children().isEmpty()
                        && history.at(target, 0).says(node.key())
                        && !history.at(target, 0).has(node.key()))
            .count();
  }

  private static List<Held> held(MemoryFile file, List<Node> nodes) {
    return nodes.stream().map(node -> new Held(file, node)).toList();
  }

  /** Takes the children of one passage in each file that has it. */
  private List<Held> merge(List<List<Held>> siblings) {
    var merged = new ArrayList<Held>();
    var lastFate = new HashMap<MemoryFile, Fate>();
    for (List<Held> same : align(inNewestOrder(siblings))) {
      same.sort(comparingInt(held -> files.indexOf(held.file)));
      Fate fate =
          isFurtherRepeat(same, siblings)
              ? lastFate.getOrDefault(same.get(0).file, Fate.SHARED)
              : fate(same);
      same.forEach(held -> lastFate.put(held.file, fate));
      if (fate == Fate.OWN) {
        same.forEach(held -> own.addAll(held(held.file, held.node.all().toList())));
        continue;
      }
      List<Held> below =
          merge(same.stream().map(held -> held(held.file, held.node.children())).toList());
      boolean isEmptied =
          below.isEmpty()
              && !same.get(0).node.isStatement()
              && !same.get(0).node.children().isEmpty()
              && !same.get(0).file.equals(target);
      if (!below.isEmpty() || (fate == Fate.SHARED && !isEmptied)) {
        // A comment in one copy may be all that silences a false alarm.
        merged.add(same.stream().filter(CopyMerge::hasComment).findFirst().orElse(same.get(0)));
        merged.addAll(below);
      } else if (fate == Fate.DROPPED) {
        dropped.addAll(same);
      }
    }
    return merged;
  }

  /**
   * History cannot tell the repeats of a line apart, so one that others lack goes with what it
   * follows.
   */
  private static boolean isFurtherRepeat(List<Held> same, List<List<Held>> siblings) {
    return siblings.stream()
            .filter(
                ofOneFile ->
                    ofOneFile.stream()
                        .anyMatch(held -> held.node.key().equals(same.get(0).node.key())))
            .count()
        > same.size();
  }

  /** The file that last changed the order of what they all have comes first. */
  private List<List<Held>> inNewestOrder(List<List<Held>> siblings) {
    List<List<String>> keys =
        siblings.stream()
            .map(ofOneFile -> ofOneFile.stream().map(held -> held.node.key()).distinct().toList())
            .toList();
    Set<String> common =
        keys.get(0).stream()
            .filter(key -> keys.stream().allMatch(others -> others.contains(key)))
            .collect(toSet());
    if (keys.stream().map(all -> all.stream().filter(common::contains).toList()).distinct().count()
        < 2) {
      return siblings;
    }
    return siblings.stream()
        .sorted(comparingInt(ofOneFile -> history.reordered(ofOneFile.get(0).file, common)))
        .toList();
  }

  private static boolean hasComment(Held held) {
    Text text = held.file.text();
    return IntStream.range(held.node.first(), held.node.end())
        .anyMatch(line -> text.line(line).contains("<!--"));
  }

  /**
   * Groups equal passages, in the first file's order. Another's follow what they followed there.
   */
  private static List<List<Held>> align(List<List<Held>> siblings) {
    var groups = new ArrayList<List<Held>>();
    var byKey = new HashMap<String, List<Held>>();
    for (List<Held> ofOneFile : siblings) {
      var repeats = new HashMap<String, Integer>();
      var after = new IdentityHashMap<List<Held>, List<List<Held>>>();
      List<List<Held>> run = new ArrayList<>();
      List<List<Held>> leading = run;
      for (Held held : ofOneFile) {
        List<Held> group =
            byKey.computeIfAbsent(
                repeats.merge(held.node.key(), 1, Integer::sum) + held.node.key(),
                key -> new ArrayList<>());
        if (group.isEmpty()) {
          run.add(group);
        } else {
          run = new ArrayList<>();
          after.put(group, run);
        }
        group.add(held);
      }
      List<List<Held>> earlier = List.copyOf(groups);
      groups.clear();
      groups.addAll(after.isEmpty() ? List.of() : leading);
      for (List<Held> group : earlier) {
        groups.add(group);
        groups.addAll(after.getOrDefault(group, List.of()));
      }
      groups.addAll(after.isEmpty() ? leading : List.of());
    }
    groups.sort(comparingInt(group -> rank(group.get(0))));
    return groups;
  }

  /** What follows a heading stands under it, so siblings go from text to the highest heading. */
  private static int rank(Held held) {
    return held.node
        .entry()
        .filter(entry -> entry.shape() == Entry.Shape.HEADING)
        .map(heading -> held.file.document().sections().isTitle(heading) ? -1 : 7 - heading.depth())
        .orElse(0);
  }

  private Fate fate(List<Held> same) {
    Held first = same.get(0);
    if (same.stream().anyMatch(overruled::contains)) {
      return Fate.DROPPED;
    }
    boolean isTarget = first.file.equals(target);
    if (rank(first) < 0) {
      return isTarget || (target == null && same.size() == files.size()) ? Fate.SHARED : Fate.OWN;
    }
    List<MemoryFile> lacking =
        files.stream()
            .filter(file -> same.stream().noneMatch(held -> held.file.equals(file)))
            .toList();
    if (lacking.stream()
        .anyMatch(other -> same.stream().anyMatch(held -> isOutdated(held, other)))) {
      return Fate.DROPPED;
    }
    if (isTarget || same.size() > 1 || upheld.contains(first)) {
      return Fate.SHARED;
    }
    boolean isItsOwn =
        history.isAboutItsAgent(first.file, first.node)
            || first
                .node
                .entry()
                .filter(
                    entry ->
                        entry.references().stream()
                            .anyMatch(
                                found ->
                                    found.syntax() == Reference.Syntax.IMPORT
                                        && found.name().endsWith(".md")))
                .isPresent()
            || history.hadFromTheStart(first.file, keyAgainst(first, lacking));
    return isItsOwn ? Fate.OWN : Fate.SHARED;
  }

  /** Of a passage that another file has elsewhere, it is the place that may be old or new. */
  private String keyAgainst(Held held, List<MemoryFile> others) {
    return others.stream().anyMatch(other -> history.at(other, 0).has(held.node.key()))
        ? held.node.placedKey()
        : held.node.key();
  }

  /** A line about one agent is often taken out of another's copy, and still holds for the first. */
  private boolean isOutdated(Held held, MemoryFile other) {
    return history.dropped(other, held.file, keyAgainst(held, List.of(other))).isPresent()
        && (!history.namesItsAgent(held.file, held.node)
            || history
                .at(other, 0)
                .tree()
                .all()
                .anyMatch(
                    newer ->
                        history.namesItsAgent(held.file, newer)
                            && history.earlierWordings(other, newer).contains(held.node.key())));
  }
}
