package dev.memls.code.manifest.task;

import dev.memls.text.PathText;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A name in a command that a manifest must define.
 *
 * @param word the index of the word that holds the name
 * @param offset where the name starts in that word, as in {@code --features=a,b}
 * @param selectors what else in the command decides which manifests are meant
 */
public record TaskUse(
    int word,
    int offset,
    Tool tool,
    Kind kind,
    String name,
    Map<Selector, List<String>> selectors) {
  /** What the tool calls the thing. */
  public enum Kind {
    SCRIPT,
    TARGET,
    RECIPE,
    TASK,
    PACKAGE,
    BINARY,
    EXAMPLE,
    TEST,
    BENCHMARK,
    FEATURE,
    ALIAS,
    MODULE,
    PROFILE,
    COMMAND;

    public String noun() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A part of a command that decides where a name is looked for. */
  public enum Selector {
    /** Folders to change to, as in {@code make -C}. */
    FOLDER,
    /** The manifest, as in {@code make -f}. */
    FILE,
    /** Packages of the workspace, as in {@code pnpm --filter}. */
    PACKAGE,
    ALL_PACKAGES,
    WORKSPACE_ROOT,
    /** The name may also be a dependency's program, as in {@code pnpm vitest}. */
    OR_PROGRAM,
    /** Earlier words, which may take this one as an argument, as in {@code just deploy prod}. */
    AFTER
  }

  private static final Pattern LITERAL =
      Pattern.compile("[\\p{L}\\d_@.:][\\p{L}\\d_@.:/+-]*+(?<![.:])");

  /** The uses in one simple command, by syntax alone. Placeholders and variables are left out. */
  public static List<TaskUse> in(List<String> words) {
    int start = Wrappers.skip(words);
    if (start >= words.size()) {
      return List.of();
    }
    Tool tool = Tool.of(words.get(start));
    return tool.runner().uses(new Invocation(tool, words, start)).stream()
        .filter(use -> isLiteral(use.name))
        .sorted(Comparator.comparingInt(TaskUse::word))
        .toList();
  }

  /** The same command with another name. */
  public TaskUse named(String other) {
    return new TaskUse(word, offset, tool, kind, other, selectors);
  }

  static boolean isLiteral(String text) {
    return LITERAL.matcher(text).matches();
  }

  boolean has(Selector selector) {
    return selectors.containsKey(selector);
  }

  List<String> values(Selector selector) {
    return selectors.getOrDefault(selector, List.of());
  }

  /** The manifest that the command names, as a path from the root. */
  Optional<String> file(String folder) {
    return values(Selector.FILE).stream().findFirst().map(file -> PathText.join(folder, file));
  }
}
