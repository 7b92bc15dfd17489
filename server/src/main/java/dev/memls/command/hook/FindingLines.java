package dev.memls.command.hook;

import dev.memls.lint.Finding;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells a model the new findings in a memory file. */
final class FindingLines {
  private FindingLines() {}

  static Stream<Lines.Line> of(
      Session session, Listener listener, MemoryFile file, Predicate<Finding> wanted) {
    return session.findings(file).stream()
        .filter(wanted)
        .map(
            finding -> {
              String text =
                  "%s:%s: %s: %s"
                      .formatted(
                          listener.place(file.path()),
                          file.line(finding.span()),
                          finding.rule().id(),
                          finding.message());
              String advice =
                  finding
                      .verdict()
                      .filter(Verdict::isCitation)
                      .filter(Verdict::canConfirm)
                      .map(
                          verdict ->
                              "If line %s is true of the code now, run `%s confirm %s`."
                                  .formatted(
                                      file.line(finding.span()),
                                      Listener.memls(),
                                      file.handle(verdict.entry())))
                      .orElse("");
              return new Lines.Line(
                  "memls finds in what you wrote",
                  Words.shorten(text, 2 * Lines.FACT_CHARS),
                  Session.key(file, finding),
                  List.of(),
                  advice);
            });
  }
}
