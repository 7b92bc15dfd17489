package dev.memls.mention.list;

import dev.memls.claim.CommandClaim;
import dev.memls.code.manifest.task.TaskUse;
import dev.memls.code.manifest.task.Tool;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.Mention;
import dev.memls.mention.Mentions;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds lists of scripts or targets. The commands of one section are one list, since each often has
 * a block and a heading of its own.
 */
final class TaskListings {
  private record Key(
      int section,
      Tool tool,
      List<String> folders,
      Map<TaskUse.Selector, List<String>> selectors) {}

  private record Use(Item item, CommandClaim command) {}

  private static final Set<TaskUse.Kind> KINDS =
      EnumSet.of(TaskUse.Kind.SCRIPT, TaskUse.Kind.TARGET, TaskUse.Kind.RECIPE, TaskUse.Kind.TASK);
  private static final int DEEPEST_SECTION = 2;

  private TaskListings() {}

  static boolean runsTask(List<String> words) {
    return TaskUse.in(words).stream().anyMatch(use -> use.tool() != Tool.ENTRY_POINT);
  }

  static List<Listing> in(MemoryFile file, List<Entry> passages) {
    var bySection = new LinkedHashMap<Key, List<Use>>();
    int section = 0;
    for (Entry entry : passages) {
      section += entry.shape() == Entry.Shape.HEADING && entry.depth() <= DEEPEST_SECTION ? 1 : 0;
      for (Mention mention : entry.hasTags() ? List.<Mention>of() : Mentions.in(file, entry)) {
        if (mention.readings().get(0) instanceof CommandClaim command
            && KINDS.contains(command.use().kind())) {
          var selectors = new HashMap<>(command.use().selectors());
          selectors.remove(TaskUse.Selector.OR_PROGRAM);
          bySection
              .computeIfAbsent(
                  new Key(section, command.use().tool(), command.folders(), selectors),
                  same -> new ArrayList<>())
              .add(new Use(item(entry, mention.span(), command), command));
        }
      }
    }
    return bySection.values().stream().flatMap(uses -> listing(file, uses)).toList();
  }

  private static Item item(Entry entry, Span name, CommandClaim command) {
    Span marked =
        entry.codeSpans().stream()
            .filter(code -> code.contains(name))
            .map(code -> new Span(code.start() - 1, code.end() + 1))
            .findFirst()
            .orElse(name);
    return new Item(command.use().name(), "", name, marked, true, entry.partAt(name.start()));
  }

  private static Stream<Listing> listing(MemoryFile file, List<Use> uses) {
    List<Item> items = uses.stream().map(Use::item).toList();
    Entry first = items.get(0).passage();
    var whole = new Span(first.span().start(), items.get(items.size() - 1).passage().span().end());
    Listing.Form form = whole.equals(first.span()) ? Listing.Form.RUN : Listing.Form.LINES;
    return Listing.of(file, form, items, Span.at(whole.start()), whole, uses.get(0).command);
  }
}
