package dev.memls.lsp;

import dev.memls.evidence.Anchor;
import dev.memls.evidence.Found;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.Disk;
import dev.memls.project.NoteLinks;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Definitions, references and links. */
final class Navigation {
  private Navigation() {}

  static Optional<Tag> tagAt(MemoryFile file, int offset) {
    return file.passageAt(offset).filter(file::isTagged).stream()
        .flatMap(entry -> entry.tags().stream())
        .filter(tag -> tag.span().contains(offset))
        .findFirst();
  }

  static Optional<NoteLinks.Link> linkAt(Subject subject, int offset) {
    boolean any =
        subject
            .file()
            .passageAt(offset)
            .filter(entry -> !entry.references().isEmpty() || !entry.citations().isEmpty())
            .isPresent();
    return any
        ? NoteLinks.in(subject.snapshot(), subject.file()).stream()
            .filter(link -> link.span().touches(offset))
            .findFirst()
        : Optional.empty();
  }

  static List<Location> definitions(View view, Position position) {
    return view.memory()
        .map(
            subject -> {
              int offset = view.mapper(subject.file()).offset(position);
              return subject
                  .anchorAt(offset)
                  .map(anchor -> places(view, anchor).stream().map(view::location).toList())
                  .or(
                      () ->
                          linkAt(subject, offset)
                              .map(NoteLinks.Link::target)
                              .map(
                                  target ->
                                      List.of(
                                          new Location(view.site().uri(target), Mapper.atLine(1)))))
                  .orElse(List.of());
            })
        .orElse(List.of());
  }

  /** Where a citation leads. An editor cannot open a folder, so that leads to its first file. */
  static List<Found> places(View view, Anchor anchor) {
    Disk disk = view.snapshot().disk();
    return !anchor.verdict().candidates().isEmpty()
        ? anchor.verdict().candidates()
        : anchor.now().stream()
            .flatMap(
                now ->
                    now.excerpt() == null && disk.isFolder(now.path())
                        ? disk.workTree().below(now.path()).stream().limit(1).map(Found::whole)
                        : Stream.of(now))
            .toList();
  }

  /** The entries with a tag, or the citations of some code. */
  static List<Location> references(View view, Position position) {
    Optional<Tag> tag =
        view.memory()
            .flatMap(
                subject -> tagAt(subject.file(), view.mapper(subject.file()).offset(position)));
    if (tag.isPresent()) {
      return view.snapshot().knowledge().stream()
          .flatMap(
              file ->
                  TagUsage.occurrences(file, tag.get().text()).stream()
                      .map(span -> view.location(file, span)))
          .toList();
    }
    Optional<Anchor> cited =
        view.memory()
            .flatMap(subject -> subject.anchorAt(view.mapper(subject.file()).offset(position)));
    List<Anchor> anchors =
        cited
            .map(
                anchor ->
                    view.evidence().anchors(view.snapshot()).stream()
                        .filter(other -> other.nowPath().equals(anchor.nowPath()))
                        .toList())
            .orElseGet(() -> view.citersOf(position));
    return anchors.stream()
        .map(anchor -> view.location(anchor.file(), anchor.citation().span()))
        .toList();
  }

  static List<DocumentLink> links(View view) {
    return view.memory().stream()
        .flatMap(
            subject -> {
              Mapper mapper = view.mapper(subject.file());
              Stream<DocumentLink> code =
                  subject.anchors().stream()
                      .flatMap(
                          anchor ->
                              anchor.now().stream()
                                  .map(
                                      now ->
                                          new DocumentLink(
                                              mapper.range(anchor.citation().span()),
                                              view.site().uri(now.path())
                                                  + now.lines()
                                                      .map(lines -> "#L" + lines.first())
                                                      .orElse(""))));
              Stream<DocumentLink> notes =
                  NoteLinks.in(view.snapshot(), subject.file()).stream()
                      .flatMap(
                          link ->
                              Stream.ofNullable(link.target())
                                  .map(
                                      target ->
                                          new DocumentLink(
                                              mapper.range(link.span()), view.site().uri(target))));
              return Stream.concat(code, notes);
            })
        .toList();
  }
}
