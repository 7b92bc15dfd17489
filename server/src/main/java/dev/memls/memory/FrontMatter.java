package dev.memls.memory;

import dev.memls.platform.Limits;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Front matter as agents read it: key by key, and with a value on one line taken as text where it
 * is no YAML, as in {@code globs: *.ts} or {@code description: Use for: tests}.
 *
 * @param present whether the file opens with a closed block
 */
public record FrontMatter(boolean present, List<Field> fields) {
  private static final Pattern KEY = Pattern.compile("[\"']?(\\w[\\w-]*+)[\"']? *+:");
  private static final FrontMatter NONE = new FrontMatter(false, List.of());

  /**
   * One key.
   *
   * @param value from the colon to the end of its last line
   * @param items its one text, or those of its list
   * @param fault why a value of several lines is no YAML
   */
  public record Field(
      String key,
      Span keySpan,
      Span value,
      List<String> items,
      boolean isList,
      Yaml.@Nullable Fault fault) {
    public String text() {
      return String.join(", ", items);
    }
  }

  static FrontMatter read(Text text) {
    int last = closingLine(text);
    if (last < 0) {
      return NONE;
    }
    int[] starts =
        IntStream.rangeClosed(1, last)
            .filter(line -> line == last || KEY.matcher(text.line(line)).lookingAt())
            .toArray();
    return new FrontMatter(
        true,
        IntStream.range(0, starts.length - 1)
            .mapToObj(i -> field(text, starts[i], starts[i + 1] - 1))
            .toList());
  }

  /** The line of the second {@code ---}, or -1. */
  public static int closingLine(Text text) {
    return !isRule(text, 0)
        ? -1
        : IntStream.range(1, text.lineCount())
            .takeWhile(line -> text.lineStart(line) <= Limits.BLOCK_CHARS)
            .filter(line -> isRule(text, line))
            .findFirst()
            .orElse(-1);
  }

  private static boolean isRule(Text text, int line) {
    return text.content().startsWith("---", text.lineStart(line))
        && text.line(line).stripTrailing().equals("---");
  }

  private static Field field(Text text, int first, int last) {
    MatchResult key = KEY.matcher(text.line(first)).results().findFirst().orElseThrow();
    int start = text.lineStart(first);
    Span keySpan = Span.of(key, 1).shift(start);
    var value = new Span(start + key.end(), text.lineEnd(last));
    Yaml yaml = Yaml.read(text, new Span(start, value.end()));
    if (yaml.fault() == null) {
      return new Field(
          key.group(1),
          keySpan,
          value,
          yaml.list(key.group(1)),
          yaml.fields().get(key.group(1)) instanceof List,
          null);
    }
    List<String> lines =
        value
            .in(text.content())
            .lines()
            .map(String::strip)
            .filter(line -> !line.startsWith("#"))
            .toList();
    boolean oneLine = lines.stream().skip(1).allMatch(String::isEmpty);
    List<String> items =
        lines.stream()
            .map(line -> line.replaceFirst("^- ++", ""))
            .filter(line -> !line.isEmpty())
            .toList();
    return new Field(key.group(1), keySpan, value, items, !oneLine, oneLine ? null : yaml.fault());
  }

  public Optional<Field> field(String key) {
    return fields.stream().filter(field -> field.key.equals(key)).findFirst();
  }

  /** Empty if the key is absent or has no value. */
  public String text(String key) {
    return field(key).map(Field::text).orElse("");
  }

  public boolean has(String key) {
    return !text(key).isEmpty();
  }

  public boolean isTrue(String key) {
    return text(key).equalsIgnoreCase("true");
  }

  /** What even a lenient reader cannot mend. */
  public Optional<Yaml.Fault> fault() {
    return fields.stream().flatMap(field -> Stream.ofNullable(field.fault)).findFirst();
  }
}
