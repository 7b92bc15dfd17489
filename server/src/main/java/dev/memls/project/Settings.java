package dev.memls.project;

import dev.memls.memory.ledger.Ledger;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A project's {@code .memls.json}. An invalid setting is listed in {@code faults} and takes its
 * default.
 *
 * @param ruleNames each key of {@code rules}, here and in {@code overrides}, for naming one that is
 *     no rule
 */
public record Settings(
    @Nullable String store,
    List<Glob> include,
    List<Glob> exclude,
    List<String> kinds,
    Map<String, Severity> rules,
    List<FileRules> overrides,
    List<RuleName> ruleNames,
    boolean pinOnSave,
    List<String> alwaysLoad,
    int retentionDays,
    List<Fault> faults) {
  public static final String FILE = ".memls.json";

  /** The files at the root that are no memory, and get findings as memory does. */
  public static final List<String> OWN_FILES = List.of(FILE, Ledger.FILE);

  static final Settings DEFAULTS =
      new Settings(
          null, List.of(), List.of(), List.of(), Map.of(), List.of(), List.of(), true, List.of(), 0,
          List.of());

  public boolean excludes(String path) {
    return exclude.stream().anyMatch(glob -> glob.matches(path));
  }

  /** A file that is not Markdown must be named by a pattern with an extension. */
  boolean includes(String path) {
    return include.stream()
        .filter(glob -> PathText.isMarkdown(path) || !PathText.extension(glob.text()).isEmpty())
        .anyMatch(glob -> glob.matches(path));
  }

  /** The severities that are set for one file. Later overrides win. */
  public Map<String, Severity> rulesFor(String path) {
    var set = new HashMap<>(rules);
    overrides.stream()
        .filter(override -> override.files.stream().anyMatch(glob -> glob.matches(path)))
        .forEach(override -> set.putAll(override.rules));
    return set;
  }

  /** Whether a rule is off for the project as a whole. */
  public boolean isOff(String rule) {
    return rules.get(rule) == Severity.OFF;
  }

  public static Settings parse(String json) {
    return SettingsReader.read(json);
  }

  /** Something wrong in the file, and where. */
  public record Fault(Span span, String message) {}

  /** Severities for some files. */
  public record FileRules(List<Glob> files, Map<String, Severity> rules) {}

  /** A rule's id as the file has it, and where. */
  public record RuleName(String id, Span span) {}
}
