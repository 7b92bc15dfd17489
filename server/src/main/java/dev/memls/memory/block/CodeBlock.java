package dev.memls.memory.block;

import dev.memls.memory.Entry;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The inside of a code block.
 *
 * @param language in lower case; empty if none is given
 */
public record CodeBlock(String language, List<Line> lines) {
  /** A line without its line break, and the offset in the file at which it starts. */
  public record Line(String text, int start) {}

  private static final Pattern FENCE = Pattern.compile("(?:```++|~~~++)[ \\t]*+([\\w+#-]*+)");
  private static final Pattern COMMENT = Pattern.compile("(?<!\\S)# .*+");
  private static final Pattern LINE = Pattern.compile("(?m)^.*+");

  public static CodeBlock of(Entry entry) {
    String source = entry.source(entry.span());
    int start = entry.span().start();
    Matcher fence = FENCE.matcher(source);
    boolean fenced = fence.lookingAt();
    List<Line> lines =
        LINE.matcher(source)
            .results()
            .map(line -> new Line(line.group(), start + line.start()))
            .filter(line -> !FENCE.matcher(line.text.strip()).lookingAt())
            .toList();
    return new CodeBlock(fenced ? fence.group(1).toLowerCase(Locale.ROOT) : "", lines);
  }

  /** Whether it is in a programming language, and so neither shell, data, a diff nor a drawing. */
  public boolean isProgram() {
    return !isShell()
        && !isPlainText()
        && !language.matches(
            "json[5c]?|ya?ml|toml|ini|xml|env|dotenv|diff|md|markdown|mermaid|http|log|gitignore");
  }

  /** What follows a hash sign on the lines of a shell block. */
  public List<Line> comments() {
    return lines.stream()
        .filter(line -> isShell())
        .flatMap(
            line ->
                COMMENT
                    .matcher(line.text)
                    .results()
                    .map(found -> new Line(found.group(), line.start + found.start())))
        .toList();
  }

  boolean isPlainText() {
    return language.matches("|text|txt|plain(?:text)?|tree|none");
  }

  boolean isShell() {
    return language.matches(
        "(?:ba|z|fi)?sh|shell(?:-?session|script)?|console|terminal|powershell|pwsh|cmd");
  }
}
