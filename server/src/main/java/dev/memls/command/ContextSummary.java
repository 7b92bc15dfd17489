package dev.memls.command;

import static java.util.stream.Collectors.joining;

import dev.memls.memory.MemoryFile;
import dev.memls.memory.TagUsage;
import dev.memls.project.MapFreshness;
import dev.memls.project.Snapshot;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import java.util.List;
import java.util.SortedMap;

/** Writes {@code CONTEXT_SUMMARY.md}. It holds no time, so it changes only when the store does. */
final class ContextSummary {
  private static final int TASKS_LISTED = 8;
  private static final int TAGS_LISTED = 30;

  private ContextSummary() {}

  static String of(Snapshot snapshot) {
    List<String> open = Tasks.open(snapshot);
    String tasks =
        open.isEmpty()
            ? "- none"
            : open.stream().limit(TASKS_LISTED).map(task -> "- " + task).collect(joining("\n"))
                + (open.size() > TASKS_LISTED
                    ? "\n- and " + (open.size() - TASKS_LISTED) + " more"
                    : "");
    String counts =
        Clean.FILES.stream()
            .flatMap(destination -> snapshot.named(destination.path(snapshot)).stream())
            .map(
                file ->
                    "- "
                        + file.name()
                        + ": "
                        + Words.count(
                            file.entries().stream().filter(MemoryFile::isTopBullet).count(),
                            "entry")
                        + "\n")
            .collect(joining());
    SortedMap<String, Integer> used = TagUsage.count(snapshot.knowledge());
    String tags =
        TagUsage.byUse(used).stream()
            .limit(TAGS_LISTED)
            .sorted()
            .map(tag -> tag + " " + used.get(tag))
            .collect(joining("\n"));
    return "# Context Summary\n\n<!-- Written by \"memls clean\". -->\n\n## Active Items\n\n"
        + tasks
        + "\n\n## Memory Inventory\n\n"
        + counts
        + "- Repository map status: "
        + (MapFreshness.isKnowable(snapshot)
            ? MapFreshness.of(snapshot).status()
            : "unknown without git")
        + "\n\n## Tag Catalog\n\n"
        + Markdown.fenced("text", tags.isEmpty() ? "none" : tags)
        + "\n";
  }
}
