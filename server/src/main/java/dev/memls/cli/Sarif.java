package dev.memls.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.command.check.Report;
import dev.memls.lint.Rule;
import dev.memls.lint.Rules;
import dev.memls.platform.Json;
import dev.memls.platform.Version;
import dev.memls.project.Severity;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import dev.memls.text.Words;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A report as SARIF 2.1.0, which code scanning services take. */
final class Sarif {
  private Sarif() {}

  static ObjectNode of(Report report, UnaryOperator<String> place) {
    ObjectNode log =
        Json.object()
            .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
    ArrayNode rules =
        run.putObject("tool")
            .putObject("driver")
            .put("name", "memls")
            .put("version", Version.current())
            .putArray("rules");
    for (Rule rule : Rules.ALL) {
      ObjectNode descriptor = rules.addObject().put("id", rule.id());
      descriptor.putObject("shortDescription").put("text", rule.summary());
      descriptor
          .putObject("fullDescription")
          .put(
              "text",
              escape(
                  Words.shorten(
                      Words.oneLine(rule.documentation().split("\n\n(?:[^\n]*:\n\n)?```", 2)[0]),
                      1000)));
      descriptor
          .putObject("help")
          .put("text", rule.documentation())
          .put("markdown", rule.documentation());
      descriptor.putObject("defaultConfiguration").put("level", level(rule.severity()));
    }
    ArrayNode notifications =
        run.putArray("invocations")
            .addObject()
            .put("executionSuccessful", true)
            .putArray("toolExecutionNotifications");
    report
        .unchecked()
        .forEach(
            gap ->
                notifications
                    .addObject()
                    .put("level", "warning")
                    .putObject("message")
                    .put("text", escape(gap.placed(place).describe())));
    // Results are built as they are written, since holding them all would take more memory than the
    // check.
    run.putPOJO(
        "results",
        report.diagnostics().stream().flatMap(found -> results(found, place)).iterator());
    return log;
  }

  /**
   * The finding in memory and, since a pull request shows only its own files, on the code that the
   * branch changed.
   */
  private static Stream<ObjectNode> results(Report.Diagnostic found, UnaryOperator<String> place) {
    String file = place.apply(found.file());
    ObjectNode region =
        Json.object()
            .put("startLine", found.line())
            .put("startColumn", found.column())
            .put("endLine", found.endLine())
            .put("endColumn", found.endColumn());
    return Stream.concat(
        Stream.of(result(found, found.message(), file, region)),
        Stream.ofNullable(found.cause())
            .map(
                cause ->
                    result(
                        found,
                        found.messageAt(cause, file),
                        place.apply(cause.path()),
                        Json.object().put("startLine", cause.line()))));
  }

  private static ObjectNode result(
      Report.Diagnostic found, String message, String file, ObjectNode region) {
    ObjectNode result =
        Json.object()
            .put("ruleId", found.rule())
            .put("ruleIndex", Rules.ids().indexOf(found.rule()))
            .put("level", level(found.severity()));
    result.putObject("message").put("text", escape(message));
    ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
    location.putObject("artifactLocation").put("uri", PathText.encode(file));
    location.set("region", region);
    // It stays the same while lines shift.
    String entry = requireNonNullElse(found.handle(), found.message());
    result
        .putObject("partialFingerprints")
        .put(
            "memls/v1",
            Sha256.of(String.join("\n", found.rule(), file, entry, String.valueOf(found.column())))
                .substring(0, 16));
    return result;
  }

  /** In a SARIF message, brackets would start a link and braces a placeholder. */
  private static String escape(String message) {
    return message
        .replaceAll("\\[([^\\]]*+)](?=\\()", "\\\\[$1\\\\]")
        .replace("{", "{{")
        .replace("}", "}}");
  }

  private static String level(Severity severity) {
    return severity == Severity.INFO ? "note" : severity.toString();
  }
}
