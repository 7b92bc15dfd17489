package dev.memls.lint.consistency;

import dev.memls.lint.Dependency;
import dev.memls.lint.Finding;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Remedy;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.text.Words;
import java.util.List;

public final class ConflictingEntry extends Rule {
  public ConflictingEntry() {
    super(
        "conflicting-entry",
        Severity.WARNING,
        """
        Two entries that load together say different things of one subject.

        An agent follows one of them at random. Only what can be shown counts: the same words, under the same headings \
        and tags, with two numbers, two tools for one job, or a "never" in one of them. Three or more such entries are \
        taken for a list of cases, and a file for a sub-folder may differ from those above it. It is an info for \
        plain bullets of one file, which are as often two steps or two cases.

        ```markdown
        - [kind:decision] [area:auth] Sessions last one hour.
        - [kind:decision] [area:auth] Sessions last two hours.
        ```
        """);
  }

  @Override
  protected void checkProject(Subject subject, List<Finding> found) {
    MemoryFile file = subject.file();
    List<MemoryFile> together = Disagreements.together(subject.snapshot(), file);
    subject
        .passages()
        .filter(Entry::isFact)
        .forEach(
            entry ->
                Disagreements.with(subject.snapshot(), together, file, entry)
                    .filter(
                        other ->
                            !other.file().equals(file)
                                || other.entry().span().start() < entry.span().start())
                    .ifPresent(
                        other ->
                            found.add(
                                describe(entry, other)
                                    .as(isSure(file, entry, other) ? severity() : Severity.INFO))));
  }

  /** Plain bullets that differ in one word are as often two steps, or two cases. */
  private static boolean isSure(MemoryFile file, Entry entry, Disagreements.Said other) {
    return file.isTagged(entry) || !other.file().equals(file);
  }

  private Finding describe(Entry entry, Disagreements.Said other) {
    return at(
            entry.fact(),
            "%s says \"%s\" Only one can hold; correct or remove the other."
                .formatted(
                    other.file().address(other.entry()),
                    Words.shorten(other.entry().safeText(), 200)))
        .settledBy(List.of(Remedy.RETIRE))
        .dependingOn(List.of(new Dependency.OnLines(other.file(), other.entry().span())))
        .relatedTo(
            List.of(
                new RelatedPlace(
                    other.file().path(),
                    other.file().line(other.entry().span()),
                    "The other entry")));
  }
}
