package dev.memls.lsp.feature;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Kinds;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PlainText;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.search.Fact;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Says what a tag, a citation or a claim is, and in code which memories rest on a line. */
public final class Hovers {
  private static final int MOST_MEMORIES = 10;
  private static final int FACT_CHARS = 400;

  private record Note(String markdown, @Nullable Range range) {}

  private Hovers() {}

  public static Optional<Hover> at(Client client, FileView view, Position position) {
    return view.checked()
        .flatMap(subject -> inHeader(view, subject.file(), position))
        .or(() -> view.memory().flatMap(subject -> inMemory(view, subject, position)))
        .or(
            () ->
                view.memory()
                    .flatMap(
                        subject ->
                            ConfirmationHover.at(
                                view, subject, view.mapper(subject.file()).offset(position)))
                    .map(text -> new Note(text, null)))
        .or(() -> inCode(view, position))
        .map(note -> new Hover(content(client, note.markdown), note.range));
  }

  private static MarkupContent content(Client client, String markdown) {
    return client.can().takesMarkdown()
        ? new MarkupContent(MarkupKind.MARKDOWN, markdown)
        : new MarkupContent(MarkupKind.PLAINTEXT, PlainText.of(markdown));
  }

  private static Optional<Note> inHeader(FileView view, MemoryFile file, Position position) {
    PositionMapper mapper = view.mapper(file);
    return HeaderKeys.of(file)
        .flatMap(
            keys ->
                keys.fieldAt(mapper.offset(position))
                    .flatMap(
                        field ->
                            keys.explain(field)
                                .map(text -> new Note(text, mapper.range(field.keySpan())))));
  }

  private static Optional<Note> inMemory(FileView view, Subject subject, Position position) {
    PositionMapper mapper = view.mapper(subject.file());
    int offset = mapper.offset(position);
    Optional<Tag> tag = Navigation.tagAt(subject.file(), offset);
    if (tag.isPresent()) {
      return Optional.of(new Note(tag(subject, tag.get()), mapper.range(tag.get().span())));
    }
    Optional<Verdict> anchor = subject.citationAt(offset);
    if (anchor.isPresent()) {
      Range range = mapper.range(anchor.get().span());
      return Optional.of(new Note(EvidenceHover.of(subject, anchor.get()), range));
    }
    return Navigation.linkAt(subject, offset)
        .flatMap(
            link ->
                Optional.ofNullable(link.target())
                    .flatMap(view.snapshot()::memory)
                    .map(page -> new Note(summary(page), mapper.range(link.span()))))
        .or(
            () ->
                subject
                    .verdictAt(offset)
                    .filter(claim -> claim.evidence().isEmpty())
                    .map(
                        claim ->
                            new Note(
                                EvidenceHover.of(subject, claim), mapper.range(claim.span()))));
  }

  private static String tag(Subject subject, Tag tag) {
    String name = Markdown.code(subject.file().document().masked(tag.inner()));
    if (!tag.isWellFormed()) {
      return name + " is not a tag. " + Tag.fault(tag.text());
    }
    int uses = TagUsage.count(subject.snapshot().knowledge()).getOrDefault(tag.text(), 0);
    return name + " · " + Words.count(uses, "entry") + "\n\n" + meaning(subject, tag);
  }

  private static String meaning(Subject subject, Tag tag) {
    if (!tag.isKind()) {
      return requireNonNull(Tag.NAMESPACES.get(tag.namespace()));
    }
    return subject.snapshot().store().kinds().has(tag.value())
        ? Kinds.meaning(tag.value())
        : "Not a known kind.";
  }

  private static String summary(MemoryFile page) {
    return Markdown.code(page.path())
        + Fact.in(page).stream()
            .filter(Fact::isProse)
            .findFirst()
            .map(fact -> "\n\n" + quote(fact.text()))
            .orElse("");
  }

  private static Optional<Note> inCode(FileView view, Position position) {
    List<Verdict> anchors = view.citersOf(position);
    if (anchors.isEmpty()) {
      return Optional.empty();
    }
    String listed =
        anchors.stream()
            .limit(MOST_MEMORIES)
            .map(anchor -> memory(view, anchor))
            .collect(joining("\n\n---\n\n"));
    int more = anchors.size() - MOST_MEMORIES;
    return Optional.of(new Note(listed + (more > 0 ? "\n\nand " + more + " more" : ""), null));
  }

  private static String memory(FileView view, Verdict anchor) {
    MemoryFile file = anchor.file();
    String uri = view.project().uri(file.path()) + "#L" + file.line(anchor.entry().span());
    String link = Markdown.link(file.address(anchor.entry()), uri);
    return "**Memory** · %s · %s\n\n%s".formatted(anchor.status(), link, quote(anchor.statement()));
  }

  private static String quote(String fact) {
    return Markdown.escape(Words.shorten(fact, FACT_CHARS));
  }
}
