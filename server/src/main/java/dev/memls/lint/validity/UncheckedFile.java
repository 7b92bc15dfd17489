package dev.memls.lint.validity;

import dev.memls.lint.Finding;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.platform.Limits;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import java.util.List;

public final class UncheckedFile extends Rule {
  public UncheckedFile() {
    super(
        "unchecked-file",
        Severity.ERROR,
        """
        A file, or a part of it, could not be checked.

        It is unreadable, binary or past one of the [limits](limits.md), or a rule failed on it. All other
        files and rules are still checked. It is an error, so that no secret passes unseen.

        ```markdown
        <byte 00>
        ```
        """);
  }

  public static Finding ruleFailed(Rule rule, String why) {
    return new UncheckedFile()
        .at(Span.at(0), "The rule " + rule.id() + " could not check this file. " + why);
  }

  @Override
  protected boolean appliesTo(Format format) {
    return true;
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
            reason -> found.add(at(Span.at(0), "This file was not checked: " + reason + ".")));
    Document document = subject.file().document();
    // JSON has no blocks, and is read whole.
    for (int i : subject.file().format().isOwn() ? List.<Integer>of() : document.longBlocks()) {
      int length = document.blockStart(i + 1) - document.blockStart(i);
      if (subject.file().format().isKnowledge()) {
        document.passagesOf(i).stream()
            .filter(Entry::isCrowded)
            .map(this::crowded)
            .forEach(found::add);
      }
      if (length > Limits.BLOCK_CHARS) {
        found.add(
            at(
                new Span(document.blockStart(i), document.blockStart(i) + 1),
                "The entry, paragraph or code block that starts here was not checked: it is longer than "
                    + Limits.size(Limits.BLOCK_CHARS)
                    + "."));
      }
    }
  }

  private Finding crowded(Entry entry) {
    int start = entry.span().start();
    return at(
        new Span(start, start + 1),
        "The citations and claims of the entry or paragraph that starts here were not checked: it has more than "
            + Limits.CITATIONS_PER_ENTRY
            + ". Split it.");
  }

  @Override
  protected boolean judgesWholeFile() {
    return true;
  }
}
