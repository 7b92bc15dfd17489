package dev.memls.cli;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.joining;

import dev.memls.command.check.Report;
import dev.memls.project.Severity;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A report as GitHub Actions' workflow commands, which show on a pull request's lines. */
final class Annotations {
  private Annotations() {}

  static String of(Report report, UnaryOperator<String> place) {
    Stream<String> findings =
        report.diagnostics().stream()
            .flatMap(
                found ->
                    Stream.concat(
                        Stream.of(of(found, place.apply(found.file()))), onCode(found, place)));
    Stream<String> mentions =
        Stream.ofNullable(report.mentions())
            .flatMap(List::stream)
            .map(mention -> of(mention, place.apply(mention.file())));
    Stream<String> unchecked =
        report.unchecked().stream()
            .map(gap -> gap.placed(place))
            .map(
                gap ->
                    command(
                        "warning", gap.file(), "line=" + gap.line(), "unchecked", gap.describe()));
    Stream<String> notes =
        report.notes().stream()
            .map(
                note ->
                    command(
                        "notice",
                        place.apply(note.file()),
                        "line=" + note.line(),
                        "audit",
                        note.message()));
    return Stream.of(findings, mentions, notes, unchecked)
        .flatMap(identity())
        .collect(joining("\n"));
  }

  /** A pull request shows only its own files, and memory is seldom one. */
  private static Stream<String> onCode(Report.Diagnostic found, UnaryOperator<String> place) {
    return Stream.ofNullable(found.cause())
        .map(
            cause ->
                command(
                    level(found),
                    place.apply(cause.path()),
                    "line=" + cause.line(),
                    found.rule(),
                    found.messageAt(cause, place.apply(found.file()))));
  }

  private static String level(Report.Diagnostic found) {
    return found.severity() == Severity.INFO ? "notice" : found.severity().toString();
  }

  private static String of(Report.Diagnostic found, String file) {
    String columns =
        found.line() == found.endLine()
            ? ",col=" + found.column() + ",endColumn=" + found.endColumn()
            : "";
    String range = "line=" + found.line() + ",endLine=" + found.endLine() + columns;
    return command(level(found), file, range, found.rule(), found.message());
  }

  private static String of(Report.Mention mention, String file) {
    String message = "This entry mentions " + mention.path() + ", which this branch touched.";
    return command("notice", file, "line=" + mention.line(), "worth a look", message);
  }

  private static String command(
      String level, String file, String range, String title, String message) {
    String path = escape(file).replace(":", "%3A").replace(",", "%2C");
    return "::%s file=%s,%s,title=%s::%s".formatted(level, path, range, title, escape(message));
  }

  private static String escape(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }
}
