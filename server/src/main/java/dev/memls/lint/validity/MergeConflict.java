package dev.memls.lint.validity;

import dev.memls.lint.Finding;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Conflict;
import dev.memls.project.MergeTraces;
import dev.memls.project.Severity;
import java.util.List;

public final class MergeConflict extends Rule {

  public MergeConflict() {
    super(
        "merge-conflict",
        Severity.ERROR,
        """
        The file holds git's conflict markers. In a file that speaks of conflicts, those in a code block are taken for an example, \
        unless history shows that a merge left them.

        An agent believes both sides. `check --fix` resolves [the safe shapes](guide/teams.md#merging), and no other command writes \
        to the file while a conflict is left.

        ```markdown
        <<<<<<< HEAD
        Sessions last one hour.
        =======
        Sessions last two hours.
        >>>>>>> topic
        ```
        """);
  }

  @Override
  protected void checkFile(Subject subject, List<Finding> found) {
    subject.file().conflicts().forEach(conflict -> found.add(on(conflict)));
  }

  @Override
  protected void checkProject(Subject subject, List<Finding> found) {
    new MergeTraces(subject.snapshot(), subject.file())
        .falseExamples()
        .forEach(conflict -> found.add(on(conflict)));
  }

  /** On its first marker, or on a last one that was left behind. */
  private Finding on(Conflict conflict) {
    return at(
        conflict.markers().get(0),
        "This is an unresolved merge conflict. Keep what is true, and remove the markers.");
  }
}
