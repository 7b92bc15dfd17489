package dev.memls.command.session;

import dev.memls.memory.Checkpoint;
import dev.memls.memory.Yaml;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A checkpoint's values on their way into the file, which is YAML as a whole. */
final class CheckpointDraft {
  /** Marks a list that memls filled in, and so fills in afresh the next time. */
  private static final String FROM_GIT = " # from git";

  private static final Set<String> LISTS = Set.of("last_completed", "next_tasks", "key_files");

  /**
   * One step of shortening: {@code key} keeps at most {@code items} items of {@code chars}
   * characters.
   */
  private record Cut(String key, int items, int chars) {}

  /** The order in which typed values are cut: the goal and the next step last. */
  private static final List<Cut> CUTS =
      List.of(
          new Cut("stack", 6, 20),
          new Cut("key_files", 5, 200),
          new Cut("last_completed", 3, 90),
          new Cut("key_files", 3, 200),
          new Cut("notes", 1, 120),
          new Cut("stack", 3, 20),
          new Cut("last_completed", 1, 90),
          new Cut("next_tasks", 3, 90),
          new Cut("goal", 1, 120),
          new Cut("blockers", 1, 120),
          new Cut("status", 1, 60),
          new Cut("key_files", 1, 200),
          new Cut("env_needed", 5, 40),
          new Cut("notes", 0, 0),
          new Cut("stack", 0, 0),
          new Cut("project", 1, 40),
          new Cut("last_completed", 0, 0),
          new Cut("key_files", 0, 0),
          new Cut("next_tasks", 1, 90),
          new Cut("blockers", 1, 40),
          new Cut("env_needed", 0, 0),
          new Cut("status", 1, 15),
          new Cut("goal", 1, 50),
          new Cut("next_tasks", 1, 30),
          new Cut("project", 1, 10),
          new Cut("blockers", 1, 15),
          new Cut("branch", 0, 0),
          new Cut("goal", 1, 25));

  private final Map<String, List<String>> values = new LinkedHashMap<>();
  private final Set<String> fromGit = new HashSet<>();

  /** For each key that memls filled in, wholly or in part, the items that it did not. */
  private final Map<String, List<String>> typedOnly = new HashMap<>();

  /** Keys are written in the order in which they are set. */
  void set(String key, List<String> items) {
    values.put(key, items.stream().map(String::strip).filter(item -> !item.isEmpty()).toList());
  }

  /** Items that someone typed, and after them those that memls can find again. */
  void set(String key, List<String> typed, List<String> found) {
    set(key, Stream.concat(typed.stream(), found.stream()).toList());
    typedOnly.put(key, typed);
  }

  void setFromGit(String key, List<String> items) {
    set(key, List.of(), items);
    fromGit.add(key);
  }

  static boolean isFromGit(String checkpoint, String key) {
    return checkpoint.contains("\n" + key + ":" + FROM_GIT);
  }

  List<String> list(String key) {
    return values.getOrDefault(key, List.of());
  }

  String text(String key) {
    return String.join(", ", list(key));
  }

  /**
   * Cuts until the file is within its budget, and says what went. Nothing that was typed goes while
   * anything stays that git or a manifest can tell again.
   */
  List<String> fit() {
    Map<String, List<String>> whole = new LinkedHashMap<>(values);
    if (!fits()) {
      values.putAll(typedOnly);
      Map<String, List<String>> typed = new LinkedHashMap<>(values);
      CUTS.forEach(this::cutIfNeeded);
      // A later cut may have freed room for what an earlier one took.
      refill(typed);
      if (values.equals(typed)) {
        refill(whole);
      }
    }
    return whole.entrySet().stream()
        .flatMap(field -> losses(field.getKey(), field.getValue()))
        .toList();
  }

  private void cutIfNeeded(Cut cut) {
    if (!fits()) {
      values.put(
          cut.key,
          list(cut.key).stream()
              .limit(cut.items)
              .map(item -> Words.shorten(item, cut.chars))
              .toList());
    }
  }

  /** Puts back each item that there is room for, of the keys that are cut last first. */
  private void refill(Map<String, List<String>> wanted) {
    for (int cut = CUTS.size() - 1; cut >= 0; cut--) {
      String key = CUTS.get(cut).key;
      List<String> items = wanted.getOrDefault(key, List.of());
      for (int i = 0; i < items.size() && i <= list(key).size(); i++) {
        List<String> had = list(key);
        var more = new ArrayList<>(had.subList(0, i));
        more.add(items.get(i));
        more.addAll(had.subList(Math.min(i + 1, had.size()), had.size()));
        values.put(key, more);
        if (!fits()) {
          values.put(key, had);
        }
      }
    }
  }

  private boolean fits() {
    return Checkpoint.tokens(render()) < Checkpoint.TOKEN_BUDGET;
  }

  private Stream<String> losses(String key, List<String> whole) {
    List<String> kept = list(key);
    return whole.stream()
        .filter(item -> !kept.contains(item))
        .map(item -> key + (whole.indexOf(item) < kept.size() ? " (shortened): " : ": ") + item);
  }

  /**
   * Whether the old checkpoint has text that this one would lose: anything but titles, fences and
   * known keys.
   */
  boolean leavesOut(Text old) {
    return old.content()
        .lines()
        .filter(line -> !line.matches("|[\\s-].*|# .*|```.*|~~~.*"))
        .anyMatch(line -> !values.containsKey(line.replaceFirst(":.*", "")));
  }

  /**
   * {@code goal} is written even when empty: with {@code project} it is what marks the file as a
   * checkpoint.
   */
  String render() {
    var yaml = new StringBuilder("# Checkpoint\n\n");
    values.forEach(
        (key, items) -> {
          if (LISTS.contains(key) && !items.isEmpty()) {
            yaml.append(key + ":" + (fromGit.contains(key) ? FROM_GIT : "") + "\n");
            items.forEach(item -> yaml.append("  - " + Yaml.quote(item) + "\n"));
          } else if (!items.isEmpty() || key.equals("goal")) {
            yaml.append(key + ": " + Yaml.quote(text(key)) + "\n");
          }
        });
    return yaml.toString();
  }
}
