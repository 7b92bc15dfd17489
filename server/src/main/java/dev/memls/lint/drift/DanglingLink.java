package dev.memls.lint.drift;

import dev.memls.code.Renames;
import dev.memls.lint.Dependency;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.Reference;
import dev.memls.project.NoteLinks;
import dev.memls.project.Severity;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import dev.memls.verdict.DeadLink;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

public final class DanglingLink extends Rule {
  public DanglingLink() {
    super(
        "dangling-link",
        Severity.WARNING,
        """
        A relative link, `[[wiki link]]`, `mem:` reference, `@import` or index line leads to no file.

        The agent is told of a note that it cannot read, and a missing import is dropped in silence.
        [Formats](formats.md) says where each notation counts.

        ```markdown
        - [kind:reference] [area:auth] See [[session-rules]].
        ```

        The fix offers the new path where git shows a rename, else the nearest path or note that is there.
        """);
  }

  @Override
  protected void checkProject(Subject subject, List<Finding> found) {
    var namesOfNotes = new Lazy<>(() -> namesOfNotes(subject));
    for (NoteLinks.Link link : NoteLinks.in(subject.snapshot(), subject.file())) {
      if (link.target() == null && link.required() && !isExample(subject, link)) {
        found.add(
            at(
                    link.span(),
                    "\"" + link.name() + "\" leads to no file. " + advice(subject, link),
                    DanglingLink::fixes)
                .dependingOn(namesOfNotes.get()));
      }
    }
    subject
        .passages()
        .flatMap(
            entry -> subject.judge().deadLinks(subject.snapshot(), subject.file(), entry).stream())
        .map(this::describe)
        .forEach(found::add);
  }

  private Finding describe(DeadLink dead) {
    Citation link = dead.link();
    Optional<String> meant = Optional.ofNullable(dead.meant());
    return at(
        link.span(),
        "\""
            + link.path()
            + "\" leads to no file. "
            + meant
                .map(path -> "Did you mean \"" + path + "\"?")
                .orElse("Correct the link, or remove it."),
        (subject, span) ->
            meant.stream()
                .map(
                    path ->
                        new Fix(
                            "Change to " + path,
                            link.rewrite(path, link.target(), link.pin()),
                            false))
                .toList());
  }

  private static boolean isExample(Subject subject, NoteLinks.Link link) {
    return subject
        .file()
        .passageAt(link.span().start())
        .filter(entry -> new Wording(subject.file(), entry, link.span()).isExample())
        .isPresent();
  }

  /** A note is named by its file, and by its front matter. */
  private static List<Dependency> namesOfNotes(Subject subject) {
    Stream<Dependency> frontMatter =
        NoteLinks.neighbours(subject.snapshot(), subject.file())
            .flatMap(
                note ->
                    note
                        .document()
                        .frontMatter()
                        .map(span -> new Dependency.OnLines(note, span))
                        .stream());
    return Stream.concat(Stream.of(Dependency.FILE_LIST), frontMatter).toList();
  }

  private static String advice(Subject subject, NoteLinks.Link link) {
    return meant(subject, link.span())
        .map(
            name ->
                (subject.snapshot().exists(link.name())
                        ? "It counts from this file's folder. "
                        : "")
                    + "Did you mean \""
                    + name
                    + "\"?")
        .orElse("Correct the link, or remove it.");
  }

  private static Optional<String> meant(Subject subject, Span span) {
    String content = subject.text().content();
    String folder = PathText.folder(subject.file().path());
    Optional<String> fromRoot =
        Optional.of(PathText.join("", subject.source(span)))
            .filter(
                path ->
                    PathText.isMarkdown(path)
                        && subject.snapshot().exists(path)
                        && !PathText.leavesRoot(folder));
    Optional<String> renamed =
        Renames.ofFile(subject.code(), PathText.join(folder, subject.source(span)))
            .or(() -> fromRoot)
            .map(path -> PathText.relative(folder, path));
    if (renamed.isPresent() || content.startsWith("@", span.start() - 1)) {
      return renamed;
    }
    Reference.Syntax syntax =
        content.startsWith("mem:", span.start() - "mem:".length())
            ? Reference.Syntax.SERENA
            : Reference.Syntax.WIKI;
    String extension = subject.source(span).endsWith(".md") ? ".md" : "";
    return Spelling.nearest(
        subject.source(span),
        NoteLinks.names(subject.snapshot(), subject.file(), syntax).stream()
            .map(name -> name + extension)
            .toList());
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    return meant(subject, span).stream()
        .map(name -> Fix.offer("Change to " + name, new Edit(span, name)))
        .toList();
  }
}
