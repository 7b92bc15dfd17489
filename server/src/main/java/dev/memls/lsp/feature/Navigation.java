package dev.memls.lsp.feature;

import dev.memls.code.CodePlace;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.Disk;
import dev.memls.project.NoteLinks;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Definitions, references and links. */
public final class Navigation {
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

  public static List<Location> definitions(FileView view, Position position) {
    return view.memory()
        .map(subject -> definitions(view, subject, view.mapper(subject.file()).offset(position)))
        .orElse(List.of());
  }

  private static List<Location> definitions(FileView view, Subject subject, int offset) {
    Optional<Verdict> anchor = subject.citationAt(offset);
    if (anchor.isPresent()) {
      return places(view, anchor.get()).stream().map(view::location).toList();
    }
    List<CodePlace> places =
        linkAt(subject, offset)
            .map(NoteLinks.Link::target)
            .map(path -> List.of(CodePlace.whole(path)))
            .or(() -> subject.verdictAt(offset).map(Verdict::places))
            .orElse(List.of());
    return places.stream()
        .flatMap(place -> openable(view, place).stream())
        .map(view::location)
        .toList();
  }

  /** Where a citation leads. */
  static List<CodePlace> places(FileView view, Verdict anchor) {
    return anchor.places().stream().flatMap(place -> openable(view, place).stream()).toList();
  }

  /** An editor cannot open a folder, so that leads to its first file. */
  private static List<CodePlace> openable(FileView view, CodePlace now) {
    Disk disk = view.snapshot().disk();
    return now.excerpt() == null && disk.isFolder(now.path())
        ? disk.workTree().below(now.path()).stream().limit(1).map(CodePlace::whole).toList()
        : List.of(now);
  }

  /** The entries with a tag, or the citations of some code. */
  public static List<Location> references(FileView view, Position position) {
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
    Optional<Verdict> cited =
        view.memory()
            .flatMap(subject -> subject.citationAt(view.mapper(subject.file()).offset(position)));
    List<Verdict> anchors =
        cited
            .map(
                anchor ->
                    view.snapshot().knowledge().stream()
                        .flatMap(file -> view.judge().in(view.snapshot()).citations(file).stream())
                        .filter(other -> other.path().equals(anchor.path()))
                        .toList())
            .orElseGet(() -> view.citersOf(position));
    return anchors.stream().map(anchor -> view.location(anchor.file(), anchor.span())).toList();
  }

  public static List<DocumentLink> links(FileView view) {
    return view.memory().map(subject -> links(view, subject)).orElse(List.of());
  }

  private static List<DocumentLink> links(FileView view, Subject subject) {
    PositionMapper mapper = view.mapper(subject.file());
    var links = new ArrayList<DocumentLink>();
    for (Verdict anchor : subject.citations()) {
      anchor
          .now()
          .map(
              now ->
                  view.project().uri(now.path())
                      + now.lines().map(lines -> "#L" + lines.first()).orElse(""))
          .ifPresent(uri -> links.add(new DocumentLink(mapper.range(anchor.span()), uri)));
    }
    for (NoteLinks.Link link : NoteLinks.in(view.snapshot(), subject.file())) {
      if (link.target() != null) {
        links.add(new DocumentLink(mapper.range(link.span()), view.project().uri(link.target())));
      }
    }
    return links;
  }
}
