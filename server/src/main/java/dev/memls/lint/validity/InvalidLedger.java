package dev.memls.lint.validity;

import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Format;
import dev.memls.memory.ledger.Ledger;
import dev.memls.project.Severity;
import dev.memls.text.Edit;
import java.util.List;

public final class InvalidLedger extends Rule {
  public InvalidLedger() {
    super(
        "invalid-ledger",
        Severity.WARNING,
        """
        A line of `.memls.ledger` is damaged, or is a conflict marker.

        It costs only that line: its passage is unverified again. `check --fix` takes conflict markers out, and keeps the lines of
        both sides. [Formats](formats.md#the-ledger) has the format.

        In `.memls.ledger`:

        ```text
        {"passage":"3f2a1bc09d4e","file":"AGENTS.md","wor
        ```
        """);
  }

  @Override
  protected boolean appliesTo(Format format) {
    return format == Format.LEDGER;
  }

  @Override
  protected boolean canIgnore() {
    return false;
  }

  @Override
  protected void checkFile(Subject subject, List<Finding> found) {
    subject
        .file()
        .whyUnreadable()
        .ifPresent(
            why ->
                found.add(at(subject.firstLine(), "The ledger is not read, since " + why + ".")));
    for (Ledger.Fault fault : subject.snapshot().ledger().faults()) {
      found.add(
          at(
              fault.span(),
              fault.problem(),
              (same, span) ->
                  List.of(
                      Fix.offer("Delete this line", Edit.delete(same.text().wholeLines(span))))));
    }
  }

  @Override
  protected boolean judgesWholeFile() {
    return true;
  }
}
