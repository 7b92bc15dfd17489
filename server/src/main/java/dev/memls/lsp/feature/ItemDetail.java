package dev.memls.lsp.feature;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.code.CodePlace;
import dev.memls.command.Result;
import dev.memls.lint.Subject;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.secret.Secrets;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An item of the queue with all that it takes to answer it.
 *
 * @param prompt for an agent that is to settle it
 */
record ItemDetail(
    String id,
    QueueItem.Kind kind,
    String file,
    int line,
    int endLine,
    String text,
    List<String> reasons,
    List<Code> code,
    List<Answer> answers,
    String prompt)
    implements Result {
  private static final int MOST_LINES = 60;
  private static final int LINE_CHARS = 200;

  /**
   * Some of its evidence.
   *
   * @param place as {@code URI#L12}, if it is still there
   * @param isDiff whether each line starts with its mark
   */
  record Code(String title, @Nullable String place, boolean isDiff, List<String> lines, int more) {}

  /**
   * A command that settles it.
   *
   * @param kind {@code fix}, {@code true}, {@code instruction} or {@code remove}
   * @param also what else would go, of which the user must be told first
   */
  record Answer(
      String kind,
      String title,
      String command,
      Map<String, Object> options,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> also) {}

  static ItemDetail of(EditorProject project, QueueItem item) {
    Subject subject = item.subject();
    MemoryFile file = subject.file();
    var answers = new Answers(item);
    List<Code> code =
        item.verdict()
            .map(verdict -> code(project, subject, verdict))
            .orElseGet(
                () ->
                    answers.likelyEvidence().stream()
                        .map(place -> code(project, subject, "Probably about ", place))
                        .toList());
    int line = file.line(item.lines());
    String prompt =
        "Check this passage of %s (line %s) against the code:\n\n%s\n\n%s%s"
            .formatted(
                PathText.of(project.root().resolve(file.path())),
                line,
                Markdown.fenced("markdown", item.text()),
                item.reasons().isEmpty()
                    ? ""
                    : "memls says: " + String.join(" ", item.reasons()) + "\n\n",
                "If it is false or incomplete, correct it in its file. Once it holds, run `memls confirm FILE:LINE --evidence PATH#NAME` with the narrowest code that shows it, or with `--instruction` if no code can make it false.");
    return new ItemDetail(
        item.id(),
        item.kind(),
        file.path(),
        line,
        file.text().lineOf(item.lines().end()) + 1,
        item.text(),
        item.reasons(),
        code,
        answers.all(),
        prompt);
  }

  private static List<Code> code(EditorProject project, Subject subject, Verdict verdict) {
    if (!verdict.mayShow()) {
      return List.of();
    }
    return verdict
        .diff()
        .map(
            diff ->
                List.of(
                    cut(
                        "What changed"
                            + verdict.now().map(now -> " in " + now.describe()).orElse(""),
                        verdict.now().map(now -> link(project, now)).orElse(null),
                        true,
                        diff.lines().toList())))
        .orElseGet(
            () ->
                verdict.now().stream().map(now -> code(project, subject, "Now in ", now)).toList());
  }

  private static Code code(EditorProject project, Subject subject, String lead, CodePlace place) {
    boolean isIgnored = subject.snapshot().disk().workTree().isIgnored(place.path(), false);
    boolean isFolder = subject.snapshot().disk().isFolder(place.path());
    return cut(
        lead + place.describe(),
        isFolder ? null : link(project, place),
        false,
        isIgnored
            ? List.of()
            : String.join("\n", EvidenceHover.lines(subject, place))
                .stripIndent()
                .lines()
                .toList());
  }

  private static String link(EditorProject project, CodePlace place) {
    return project.uri(place.path()) + "#L" + place.lines().map(Target.Lines::first).orElse(1);
  }

  private static Code cut(
      String title, @Nullable String place, boolean isDiff, List<String> lines) {
    return new Code(
        Secrets.mask(title),
        place,
        isDiff,
        lines.stream().limit(MOST_LINES).map(line -> Words.shorten(line, LINE_CHARS)).toList(),
        Math.max(0, lines.size() - MOST_LINES));
  }

  @Override
  public String text(UnaryOperator<String> place) {
    return prompt;
  }
}
