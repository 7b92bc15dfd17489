package dev.memls.command;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.memls.lint.Finding;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} found.
 *
 * @param mentions with {@code --since}, the entries that merely name a touched file
 * @param fixed with {@code --fix}, how many findings were mended
 * @param checked how many memory files there were
 */
public record Report(
    List<Diagnostic> diagnostics,
    @Nullable List<Mention> mentions,
    @Nullable Integer fixed,
    int checked,
    @JsonIgnore boolean failed)
    implements Result {
  private static final int WIDTH = 110;
  private static final int CHARS_BEFORE = 40;

  /**
   * A finding. Lines and columns count from 1, and {@code endColumn} is exclusive.
   *
   * @param excerpt its source line, secrets masked, above a line of carets
   */
  public record Diagnostic(
      String file,
      int line,
      int column,
      int endLine,
      int endColumn,
      String rule,
      Severity severity,
      String message,
      @JsonIgnore Supplier<String> excerpt) {
    static Diagnostic of(MemoryFile file, Finding finding) {
      Text text = file.text();
      Span span = finding.span();
      return new Diagnostic(
          file.path(),
          file.line(span),
          text.columnOf(span.start()) + 1,
          text.lineOf(span.end()) + 1,
          text.columnOf(span.end()) + 1,
          finding.rule().id(),
          finding.severity(),
          finding.message(),
          () -> Report.excerpt(file, span));
    }

    /** The same finding under another name for its file. */
    public Diagnostic in(String path) {
      return new Diagnostic(
          path, line, column, endLine, endColumn, rule, severity, message, excerpt);
    }
  }

  /** An entry that is worth a look, and the touched {@code path} that it names. */
  public record Mention(String file, int line, String path, String text) {}

  @Override
  public String text(UnaryOperator<String> place) {
    var out = new StringBuilder();
    for (Diagnostic found : diagnostics) {
      out.append(
              place.apply(found.file)
                  + ":"
                  + found.line
                  + ":"
                  + found.column
                  + ": "
                  + found.severity
                  + " "
                  + found.rule
                  + ": "
                  + found.message
                  + "\n")
          .append(found.excerpt.get())
          .append('\n');
    }
    if (mentions != null && !mentions.isEmpty()) {
      out.append("Worth a look, since they mention a touched file:\n");
      mentions.forEach(
          mention ->
              out.append(
                  "  "
                      + place.apply(mention.file)
                      + ":"
                      + mention.line
                      + ": "
                      + Words.shorten(mention.text, WIDTH)
                      + "\n"));
      out.append('\n');
    }
    return out + summary();
  }

  private String summary() {
    if (checked == 0 && diagnostics.isEmpty()) {
      return "No memory files here. \"memls init\" creates a store.";
    }
    String counts =
        Stream.of(Severity.ERROR, Severity.WARNING, Severity.INFO)
            .map(
                severity ->
                    Words.count(
                        diagnostics.stream().filter(found -> found.severity == severity).count(),
                        severity.toString()))
            .filter(count -> !count.startsWith("0 "))
            .collect(joining(", "));
    return (fixed == null ? "" : "Fixed " + fixed + ". ")
        + (counts.isEmpty() ? "No problems" : counts)
        + " in "
        + Words.count(checked, "file")
        + ".";
  }

  private static String excerpt(MemoryFile file, Span span) {
    Span line = file.text().lineSpan(file.text().lineOf(span.start()));
    if (line.length() == 0) {
      return "";
    }
    int from =
        span.end() - line.start() <= WIDTH
            ? line.start()
            : Math.max(line.start(), span.start() - CHARS_BEFORE);
    int to = Math.min(line.end(), from + WIDTH);
    String shown = file.document().masked(new Span(from, to));
    String lead = from > line.start() ? "…" : "";
    String number = String.valueOf(file.line(span));
    int before = width(lead + shown.substring(0, Math.min(span.start(), to) - from));
    int marked =
        width(shown.substring(Math.min(span.start(), to) - from, Math.min(span.end(), to) - from));
    return " "
        + number
        + " | "
        + lead
        + shown.replace('\t', ' ')
        + (to < line.end() ? "…" : "")
        + "\n"
        + " ".repeat(number.length() + 1)
        + " | "
        + " ".repeat(before)
        + "^".repeat(Math.max(1, marked))
        + "\n";
  }

  /** Columns on a terminal, where CJK and emoji take two and combining marks none. */
  private static int width(String text) {
    return text.codePoints()
        .map(
            c ->
                Character.getType(c) == Character.NON_SPACING_MARK
                    ? 0
                    : (c >= 0x2E80 && c <= 0xD7A3)
                            || (c >= 0xF900 && c <= 0xFAFF)
                            || (c >= 0xFF01 && c <= 0xFF60)
                            || (c >= 0x1F300 && c <= 0x3FFFD)
                        ? 2
                        : 1)
        .sum();
  }
}
