package dev.memls.cli;

import static java.util.stream.Collectors.joining;

import dev.memls.Json;
import dev.memls.command.Export;
import dev.memls.command.Report;
import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.command.Written;
import dev.memls.git.Repo;
import dev.memls.project.Severity;
import dev.memls.text.PathText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints a result in the format that was asked for. */
record Output(Path root, Path workingFolder) {
  /** Escape sequences could redraw a terminal, and direction overrides reorder what it shows. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile(
          "[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x7F-\\x9F\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{E0000}-\\x{E007F}]");

  static List<String> formats(UseCase useCase) {
    return useCase == UseCase.CHECK
        ? List.of("text", "json", "sarif", "github")
        : List.of("text", "json");
  }

  static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
  }

  String render(Result result, String format) {
    return switch (result instanceof Export.Printed ? "json" : format) {
      case "json" -> Json.pretty(result);
      case "sarif" -> Json.pretty(Sarif.of(report(result), this::fromRepository));
      case "github" -> annotations(report(result));
      default -> printable(result.text(path -> from(workingFolder, path)));
    };
  }

  private static Report report(Result result) {
    return (Report) (result instanceof Written<?> written ? written.result() : result);
  }

  /** The reports of several projects as one, with paths from the first one's root. */
  static Report combine(Map<Path, Result> results) {
    Path first = results.keySet().iterator().next();
    List<Report> reports = results.values().stream().map(Output::report).toList();
    List<Report.Diagnostic> all =
        results.entrySet().stream()
            .flatMap(
                project ->
                    report(project.getValue()).diagnostics().stream()
                        .map(
                            found ->
                                found.in(
                                    PathText.of(
                                        first.relativize(project.getKey().resolve(found.file()))))))
            .toList();
    Integer fixed =
        reports.stream()
            .map(Report::fixed)
            .filter(Objects::nonNull)
            .reduce(Integer::sum)
            .orElse(null);
    List<Report.Mention> mentions =
        results.entrySet().stream()
            .flatMap(
                project ->
                    Stream.ofNullable(report(project.getValue()).mentions())
                        .flatMap(List::stream)
                        .map(
                            mention ->
                                new Report.Mention(
                                    PathText.of(
                                        first.relativize(project.getKey().resolve(mention.file()))),
                                    mention.line(),
                                    mention.path(),
                                    mention.text())))
            .toList();
    return new Report(
        all,
        reports.get(0).mentions() == null ? null : mentions,
        fixed,
        reports.stream().mapToInt(Report::checked).sum(),
        reports.stream().anyMatch(Report::failed));
  }

  private String from(Path folder, String path) {
    Path file = root.resolve(path).normalize();
    return file.equals(folder)
        ? "."
        : PathText.of(
            file.startsWith(folder) || (folder.startsWith(root) && file.startsWith(root))
                ? folder.relativize(file)
                : file);
  }

  /** Code hosts know a file by its path in the repository, of which the root may be a subfolder. */
  private String fromRepository(String path) {
    return from(Repo.topAbove(root).orElse(root), path);
  }

  /** GitHub Actions' workflow commands. */
  private String annotations(Report report) {
    Stream<String> findings =
        report.diagnostics().stream()
            .map(
                found ->
                    "::"
                        + (found.severity() == Severity.INFO ? "notice" : found.severity())
                        + " file="
                        + property(fromRepository(found.file()))
                        + ",line="
                        + found.line()
                        + ",endLine="
                        + found.endLine()
                        + (found.line() == found.endLine()
                            ? ",col=" + found.column() + ",endColumn=" + found.endColumn()
                            : "")
                        + ",title="
                        + found.rule()
                        + "::"
                        + data(found.message()));
    Stream<String> mentions =
        Stream.ofNullable(report.mentions())
            .flatMap(List::stream)
            .map(
                mention ->
                    "::notice file="
                        + property(fromRepository(mention.file()))
                        + ",line="
                        + mention.line()
                        + ",title=worth a look::"
                        + data(
                            "This entry mentions "
                                + mention.path()
                                + ", which this branch touched."));
    return Stream.concat(findings, mentions).collect(joining("\n"));
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
