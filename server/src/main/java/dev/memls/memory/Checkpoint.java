package dev.memls.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A checkpoint: YAML keys that say where the work stands. People write it bare, fenced or as front
 * matter, with a heading above and prose below.
 *
 * @param entries one for each key, and one with a citation for each key file
 */
public record Checkpoint(Yaml yaml, List<Entry> entries) {
  public static final int TOKEN_BUDGET = 200;

  private static final Pattern KEY =
      Pattern.compile(
          "(?m)^(project|status|goal|stack|last_completed|next_tasks|key_files|blockers|env_needed|notes|branch|commit):");
  private static final Set<String> TELLING =
      Set.of("last_completed", "next_tasks", "key_files", "env_needed");
  private static final Pattern ANY_KEY = Pattern.compile("(?m)^([\\w-]++):");
  private static final Pattern END = Pattern.compile("(?m)^(?:```|~~~|---)");
  private static final Pattern PROSE = Pattern.compile("(?m)^(?![\\w-]++:|- |\\s|$)");

  /** Many unrelated files are called CHECKPOINT.md, so the keys decide. */
  public static boolean isCheckpoint(String content) {
    Set<String> keys = KEY.matcher(content).results().map(key -> key.group(1)).collect(toSet());
    return keys.size() >= 3
        || (keys.size() == 2 && (keys.contains("goal") || !Collections.disjoint(keys, TELLING)));
  }

  /** The estimate that the format's own tools use: UTF-8 bytes over 3.8, rounded up. */
  public static int tokens(String text) {
    return (int) Math.ceil(text.replace("\r\n", "\n").getBytes(UTF_8).length / 3.8);
  }

  public static Checkpoint read(Document document) {
    Text text = document.text();
    Span region = region(text.content());
    Yaml yaml = Yaml.read(text, region);
    var source = Entry.Source.of(text.content());
    var entries = new ArrayList<Entry>();
    List<MatchResult> keys =
        ANY_KEY.matcher(text.content()).region(region.start(), region.end()).results().toList();
    for (int i = 0; i < keys.size(); i++) {
      Span field =
          BlockReader.trim(
              text.content(),
              new Span(
                  keys.get(i).start(),
                  i + 1 < keys.size() ? keys.get(i + 1).start() : region.end()));
      List<Citation> cited =
          keys.get(i).group(1).equals("key_files")
              ? keyFiles(yaml, text.content(), field)
              : List.of();
      var inlines = new Entry.Inlines(cited, List.of(), List.of(), List.of(), List.of());
      entries.add(
          new Entry(
              source,
              new Entry.Passage(
                  Entry.Shape.PARAGRAPH,
                  0,
                  field,
                  field,
                  field.start(),
                  List.of(),
                  field,
                  inlines)));
    }
    return new Checkpoint(yaml, entries);
  }

  /** From the first key to the closing fence or rule, or to the prose after the last key. */
  private static Span region(String content) {
    Matcher key = KEY.matcher(content);
    if (!key.find()) {
      return Span.at(0);
    }
    Matcher end = END.matcher(content);
    int limit = end.find(key.start()) ? end.start() : content.length();
    int start = key.start();
    if (limit < content.length() && content.charAt(limit) != '-') {
      return new Span(start, limit);
    }
    int lastKey = key.region(start, limit).results().mapToInt(MatchResult::end).max().orElse(start);
    Matcher prose =
        PROSE
            .matcher(content)
            .region(lastKey, limit)
            .useAnchoringBounds(false)
            .useTransparentBounds(true);
    return new Span(start, prose.find() ? prose.start() : limit);
  }

  /** A key file is often annotated, as in "src/oven.py (temperature loop)". */
  public static String withoutRemark(String keyFile) {
    return keyFile.replaceFirst("\\s++(?:[(#]|[-–—] ).*|: .*", "").replace("`", "").strip();
  }

  private static List<Citation> keyFiles(Yaml yaml, String content, Span field) {
    var citations = new ArrayList<Citation>();
    int from = field.start();
    for (String item : yaml.list("key_files")) {
      String path = withoutRemark(item);
      int at = content.indexOf(path, from);
      if (at >= 0 && at < field.end()) {
        CitationParser.parse(path, at, Citation.Form.CODE).ifPresent(citations::add);
        from = at + path.length();
      }
    }
    return citations;
  }
}
