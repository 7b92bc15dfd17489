package dev.memls.lint.tags;

import dev.memls.lint.BlockContext;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Kinds;
import dev.memls.memory.Tag;
import dev.memls.project.Settings;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import java.util.List;

public final class UnknownKind extends TagRule {
  public UnknownKind() {
    super(
        "unknown-kind",
        """
        A `kind:` tag names no known kind.

        A query by kind never finds the entry. [Writing memory](formats.md#kinds) lists the kinds, and the
        `kinds` setting adds a project's own. OpenCaw's and Hephaera's stores take only the first fourteen.

        ```markdown
        - [kind:decison] [area:auth] Sessions last one hour.
        ```

        The fix offers the nearest known kind.
        """);
  }

  @Override
  void checkEntry(BlockContext context, Entry entry, List<Finding> found) {
    for (Tag tag : entry.tags()) {
      if (tag.isKind() && !context.kinds().has(tag.value()) && tag.isWellFormed()) {
        found.add(
            at(tag.span(), message(context.kinds(), tag.value()), UnknownKind::fixes)
                .dependingOnPaths(List.of(Settings.FILE)));
      }
    }
  }

  private static String message(Kinds kinds, String kind) {
    String hint = Spelling.suggestion(kind, kinds.names());
    String all = " The kinds are " + String.join(", ", kinds.names()) + ".";
    if (Kinds.isBuiltIn(kind)) {
      return "The kind \"" + kind + "\" is not one that this store's own validator accepts." + all;
    }
    return "Unknown kind \"" + kind + "\"." + (hint.isEmpty() ? all : hint);
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    String kind = new Tag(span, subject.source(new Span(span.start() + 1, span.end() - 1))).value();
    List<String> choices =
        Spelling.nearest(kind, subject.snapshot().store().kinds().names())
            .map(nearest -> List.of("kind:" + nearest))
            .orElseGet(
                () ->
                    new TagAdvice(subject.snapshot(), subject.file())
                        .kinds(subject.entry(span))
                        .subList(0, 3));
    return choices.stream()
        .map(tag -> Fix.offer("Change to [" + tag + "]", new Edit(span, "[" + tag + "]")))
        .toList();
  }
}
