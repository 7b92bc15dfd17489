package dev.memls.lint.consistency;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.lint.Finding;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Remedy;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.text.Words;
import dev.memls.verdict.Divergence;
import java.util.List;
import java.util.stream.Stream;

public final class DivergedCopy extends Rule {
  public DivergedCopy() {
    super(
        "diverged-copy",
        Severity.WARNING,
        """
        Two agents' files were one text, and this one was left behind.

        Its agent goes on believing what the team has corrected in the other. It counts when the other file has reworded or dropped \
        what both had, or has gained something since this one was last worked on. Lines that name their own agent may differ. \
        [`memls unify`](guide/shorten.md#make-one-text) makes one text of them again.

        In `AGENTS.md`:

        ```markdown
        - Use tabs.
        - Write the test first.
        - Keep commits small.
        - Deploy on any weekday.
        ```

        In `CLAUDE.md`:

        ```diff
         - Use tabs.
         - Write the test first.
         - Keep commits small.
        -- Deploy on any weekday.
        +- Never deploy on a Friday.
        ```
        """);
  }

  @Override
  protected boolean appliesTo(Format format) {
    return format == Format.PROSE;
  }

  @Override
  protected void checkProject(Subject subject, List<Finding> found) {
    Divergence.of(subject.snapshot(), subject.file())
        .ifPresent(
            behind -> {
              String twin = behind.twin().path();
              String changes =
                  Stream.of(
                          behind.outdated() == 0
                              ? ""
                              : "reworded or dropped "
                                  + Words.count(behind.outdated(), "passage")
                                  + " of this file",
                          behind.lacking() == 0
                              ? ""
                              : "gained " + Words.count(behind.lacking(), "passage"))
                      .filter(not(String::isEmpty))
                      .collect(joining(", and "));
              String message =
                  "This file and %s were one text. %s, that one has %s. Run \"memls unify\", or make the same changes here."
                      .formatted(
                          twin,
                          behind.since() == null
                              ? "Since the last commit"
                              : "From " + behind.since().describe() + " on",
                          changes);
              found.add(
                  at(subject.text().lineSpan(behind.line() - 1), message)
                      .settledBy(List.of(Remedy.UNIFY))
                      .dependingOnPaths(List.of(twin))
                      .relatedTo(List.of(new RelatedPlace(twin, 1, "Its twin"))));
            });
  }
}
