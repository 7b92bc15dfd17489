package dev.memls.command.write;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.memory.Entry;
import dev.memls.memory.EntryLine;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Metadata;
import dev.memls.memory.Tag;
import dev.memls.platform.Failure;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry on its way into a file.
 *
 * @param evidence citations as they will be written
 * @param fields those of the closing comment, in order
 */
public record Draft(
    List<String> tags, String text, List<String> evidence, Map<String, String> fields) {
  private static final String LEAD = "Evidence: ";
  private static final Pattern EVIDENCE =
      Pattern.compile("(?:^|\\s++)" + LEAD + "(`++[^`]++`++(?:, `++[^`]++`++){0,99}+)\\.$");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]++(?:[_.-][A-Za-z0-9]++){0,20}");

  public static final Draft BLANK = new Draft(List.of(), "", List.of(), Map.of());

  /** An entry as it stands. Its evidence is the list at its end. */
  static Draft of(MemoryFile file, Entry entry) {
    String text =
        file.isTagged(entry) || !entry.hasTags()
            ? entry.text()
            : Words.oneLine(entry.source(entry.body()));
    return parse(
        file.isTagged(entry) ? entry.tags().stream().map(Tag::text).toList() : List.of(),
        text,
        entry.metadata().map(Metadata::fields).orElse(Map.of()));
  }

  static Draft parse(List<String> tags, String text, Map<String, String> fields) {
    Matcher listed = EVIDENCE.matcher(text);
    return text.contains(LEAD) && listed.find()
        ? new Draft(
            tags,
            text.substring(0, listed.start()),
            Stream.of(listed.group(1).split("(?<=`), ", -1))
                .map(code -> code.replace("`", ""))
                .toList(),
            fields)
        : new Draft(tags, text, List.of(), fields);
  }

  /** Whether a text would read back as a shorter one with evidence. */
  public static boolean endsInEvidence(String text) {
    return !parse(List.of(), text.strip(), Map.of()).evidence.isEmpty();
  }

  public boolean isPage() {
    return text.lines().count() > 1;
  }

  /** The text with its evidence. */
  public String fact() {
    String gap = isPage() ? "\n\n" : " ";
    // A backtick that the text leaves open would pair with the first of ours.
    String open =
        isPage() || evidence.isEmpty()
            ? ""
            : text.replaceAll("(?<!`)(`++)(?:[^`]|(?!\\1(?!`))`++){0,500}?\\1(?!`)", "");
    String ticks = open.contains("`") ? Markdown.ticks(text, 2) : "`";
    return evidence.isEmpty()
        ? text
        : text
            + gap
            + evidence.stream()
                .map(citation -> ticks + citation + ticks)
                .collect(joining(", ", LEAD, "."));
  }

  public String body() {
    return EntryLine.body(tags, fact(), fields);
  }

  boolean says(String other) {
    String plain = Entry.plain(Words.oneLine(other));
    return Entry.plain(Words.oneLine(text)).equals(plain)
        || Entry.plain(Words.oneLine(fact())).equals(plain);
  }

  public Draft withText(String newText) {
    return new Draft(tags, newText.strip().replaceAll("\\r\\n?", "\n"), evidence, fields);
  }

  public Draft withEvidence(List<String> citations) {
    return new Draft(tags, text, citations, fields);
  }

  /** Checks the tags, keeps their order and drops repeats. With none given, the old ones stay. */
  public Draft withTags(List<String> given) {
    List<String> checked = Arguments.split(given).stream().map(Draft::checked).distinct().toList();
    return checked.isEmpty() ? this : new Draft(checked, text, evidence, fields);
  }

  private static String checked(String tag) {
    return Tag.normalise(tag)
        .orElseThrow(() -> Failure.refused("Refused (malformed-tag): " + Tag.rejection(tag)));
  }

  /**
   * Null keeps the old value. A value is one plain word, so it cannot end the comment or add a key.
   */
  public Draft withField(String key, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    if (!isWord(value.toString())) {
      throw Failure.refused(
          "The "
              + key
              + " must be at most 80 letters and digits, with single hyphens, dots or underscores between them.");
    }
    return withRawField(key, value.toString());
  }

  public Draft withoutField(String key) {
    var changed = new LinkedHashMap<>(fields);
    changed.remove(key);
    return new Draft(tags, text, evidence, changed);
  }

  public static boolean isWord(String value) {
    return value.length() <= 80 && WORD.matcher(value).matches();
  }

  /** For a value that its maker has made safe. */
  public Draft withRawField(String key, String value) {
    var changed =
        new TreeMap<String, String>(comparingInt(Draft::rank).thenComparing(name -> name));
    changed.putAll(fields);
    changed.put(key, value);
    return new Draft(tags, text, evidence, changed);
  }

  /** An entry with no closing comment gets none just for the date, unless it can expire. */
  Draft dated(Change change) {
    return fields.isEmpty() && !isPage() && change.base().retentionDays() == 0
        ? this
        : withField("updated", change.date());
  }

  /** memls's own fields come first, in their usual order. */
  private static int rank(String key) {
    return Metadata.KEYS.contains(key) ? Metadata.KEYS.indexOf(key) : Metadata.KEYS.size();
  }
}
