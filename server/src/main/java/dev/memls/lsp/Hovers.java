package dev.memls.lsp;

import static java.util.stream.Collectors.joining;

import dev.memls.evidence.Anchor;
import dev.memls.lint.Subject;
import dev.memls.memory.Kinds;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.NoteLinks;
import dev.memls.search.Fact;
import dev.memls.text.Markdown;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;

/** Says what a tag or a citation is, and in code which memories rest on a line. */
final class Hovers {
  private static final int MOST_MEMORIES = 10;
  private static final int FACT_CHARS = 400;

  private Hovers() {}

  static Optional<Hover> at(Client client, View view, Position position) {
    String kind = client.takesMarkdown() ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT;
    return view.memory()
        .flatMap(
            subject -> {
              Mapper mapper = view.mapper(subject.file());
              int offset = mapper.offset(position);
              BiFunction<String, Span, Hover> hover =
                  (text, span) -> new Hover(new MarkupContent(kind, text), mapper.range(span));
              return Navigation.tagAt(subject.file(), offset)
                  .map(tag -> hover.apply(tag(subject, tag), tag.span()))
                  .or(
                      () ->
                          subject
                              .anchorAt(offset)
                              .map(
                                  anchor ->
                                      hover.apply(
                                          EvidenceHover.of(subject, anchor),
                                          anchor.citation().span())))
                  .or(
                      () ->
                          Navigation.linkAt(subject, offset)
                              .flatMap(
                                  link ->
                                      note(view, link)
                                          .map(text -> hover.apply(text, link.span()))));
            })
        .or(
            () ->
                memories(view, view.citersOf(position))
                    .map(text -> new Hover(new MarkupContent(kind, text))));
  }

  private static String tag(Subject subject, Tag tag) {
    String name = Markdown.code(subject.file().document().masked(tag.inner()));
    if (!tag.isWellFormed()) {
      return name + " is not a tag. " + Tag.fault(tag.text());
    }
    String meaning =
        !tag.isKind()
            ? Tag.NAMESPACES.get(tag.namespace())
            : subject.snapshot().store().kinds().has(tag.value())
                ? Kinds.meaning(tag.value())
                : "Not a known kind.";
    return name
        + " · "
        + Words.count(
            TagUsage.count(subject.snapshot().knowledge()).getOrDefault(tag.text(), 0), "entry")
        + "\n\n"
        + meaning;
  }

  private static Optional<String> note(View view, NoteLinks.Link link) {
    return Optional.ofNullable(link.target())
        .flatMap(view.snapshot()::memory)
        .map(
            note ->
                Markdown.code(note.path())
                    + Fact.in(note).stream()
                        .limit(1)
                        .map(
                            fact ->
                                "\n\n" + Markdown.escape(Words.shorten(fact.text(), FACT_CHARS)))
                        .collect(joining()));
  }

  private static Optional<String> memories(View view, List<Anchor> anchors) {
    return anchors.isEmpty()
        ? Optional.empty()
        : Optional.of(
            anchors.stream()
                    .limit(MOST_MEMORIES)
                    .map(
                        anchor ->
                            "**Memory** · "
                                + anchor.status()
                                + " · ["
                                + Markdown.escape(anchor.file().address(anchor.entry()))
                                + "]("
                                + view.site()
                                    .uri(anchor.file().path())
                                    .replace("(", "%28")
                                    .replace(")", "%29")
                                    .replace(" ", "%20")
                                + "#L"
                                + anchor.file().line(anchor.entry().span())
                                + ")\n\n"
                                + Markdown.escape(
                                    Words.shorten(anchor.entry().safeText(), FACT_CHARS)))
                    .collect(joining("\n\n---\n\n"))
                + (anchors.size() > MOST_MEMORIES
                    ? "\n\nand " + (anchors.size() - MOST_MEMORIES) + " more"
                    : ""));
  }
}
