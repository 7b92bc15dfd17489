package dev.memls.lint.tags;

import dev.memls.lint.BlockContext;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Removal;
import dev.memls.text.Span;
import java.util.List;

public final class EmptyEntry extends TagRule {
  public EmptyEntry() {
    super(
        "empty-entry",
        """
        An entry has no text after its tags.

        It takes a place in query results and says nothing.

        ```markdown
        - [kind:decision] [area:auth]
        ```

        The fix removes the entry.
        """);
  }

  @Override
  void checkEntry(BlockContext context, Entry entry, List<Finding> found) {
    // Tags with a code block or sub-bullets under them do state something.
    if (!entry.hasText() && !entry.hasDetails()) {
      found.add(
          at(
              entry.hasTags() ? entry.tagRun() : entry.span(),
              "This entry states nothing. Write the fact after the tags, or remove the entry.",
              EmptyEntry::fixes));
    }
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    return List.of(
        new Fix(
            "Remove the empty entry",
            new Removal(subject.file(), subject.entry(span)).edits(),
            false));
  }
}
