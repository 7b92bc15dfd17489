package dev.memls.lint;

import dev.memls.project.NoteLinks;
import dev.memls.project.Severity;
import dev.memls.text.PathText;
import java.util.List;

final class OrphanPage extends Rule {
  OrphanPage() {
    super(
        "orphan-page",
        Severity.WARNING,
        """
        A note is not listed in its folder's index.

        Claude Code, LWC and CAO load the index and open notes from there, so this one is not found. Add a
        line to the index, or remove the note.
        """);
  }

  @Override
  void checkProject(Subject subject, List<Finding> found) {
    String stem = PathText.stem(subject.file().path());
    NoteLinks.indexOf(subject.snapshot(), subject.file())
        .filter(
            index ->
                !index.text().content().contains(subject.file().name())
                    && !index.text().content().contains("[[" + stem + "]]")
                    && NoteLinks.in(subject.snapshot(), index).stream()
                        .noneMatch(link -> subject.file().path().equals(link.target())))
        .ifPresent(
            index ->
                found.add(
                    at(
                        subject.firstLine(),
                        index.name()
                            + " does not list this note, so an agent will not find it. Add a line there.")));
  }
}
