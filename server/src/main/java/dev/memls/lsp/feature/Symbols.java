package dev.memls.lsp.feature;

import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Entry;
import dev.memls.memory.EntryLine;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.search.Fact;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Entries as symbols, which gives every editor an outline and a picker. */
public final class Symbols {
  private static final int NAME_CHARS = 160;
  private static final int MOST = 500;

  private Symbols() {}

  @SuppressWarnings("deprecation") // The protocol's type for clients without symbol trees.
  public static List<Either<SymbolInformation, DocumentSymbol>> inDocument(
      Client client, FileView view) {
    Stream<DocumentSymbol> top =
        view.memory().stream()
            .flatMap(subject -> tree(subject.file(), view.mapper(subject.file())).stream());
    if (client.can().takesSymbolTrees()) {
      return top.map(Either::<SymbolInformation, DocumentSymbol>forRight).toList();
    }
    return top.flatMap(Symbols::flatten)
        .map(
            symbol ->
                new SymbolInformation(
                    symbol.getName(),
                    symbol.getKind(),
                    new Location(view.uri(), symbol.getRange())))
        .map(Either::<SymbolInformation, DocumentSymbol>forLeft)
        .toList();
  }

  private static Stream<DocumentSymbol> flatten(DocumentSymbol symbol) {
    return Stream.concat(
        Stream.of(symbol), symbol.getChildren().stream().flatMap(Symbols::flatten));
  }

  private static List<DocumentSymbol> tree(MemoryFile file, PositionMapper mapper) {
    record Level(Span span, List<DocumentSymbol> children) {}
    var top = new Level(new Span(0, file.text().length()), new ArrayList<>());
    var enclosing = new ArrayDeque<>(List.of(top));
    for (Entry entry : file.passages()) {
      boolean heading = entry.shape() == Entry.Shape.HEADING;
      if (!entry.hasText() || !(heading || entry.shape() == Entry.Shape.BULLET)) {
        continue;
      }
      Span whole = heading ? file.document().sections().of(entry) : entry.whole();
      var symbol =
          new DocumentSymbol(
              Words.shorten(entry.safeText(), NAME_CHARS),
              heading ? SymbolKind.Namespace : SymbolKind.String,
              mapper.range(whole),
              mapper.range(entry.fact()),
              Secrets.mask(String.join(" ", file.tagNames(entry))),
              new ArrayList<>());
      while (!enclosing.element().span.contains(whole)) {
        enclosing.pop();
      }
      enclosing.element().children.add(symbol);
      enclosing.push(new Level(whole, symbol.getChildren()));
    }
    return top.children;
  }

  /**
   * Every word of the query must start a tag or stand in the text, so results narrow with each key.
   */
  public static List<WorkspaceSymbol> inWorkspace(List<EditorProject> projects, String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("[\\s\\[\\]]+", -1));
    return projects.stream()
        .flatMap(project -> matching(new FileView(project, project.snapshot(), ""), words))
        .limit(MOST)
        .toList();
  }

  private static Stream<WorkspaceSymbol> matching(FileView view, List<String> words) {
    return view.project().engine().corpus(view.snapshot().knowledge()).facts().stream()
        .filter(Fact::isProse)
        .filter(fact -> words.stream().allMatch(word -> matches(fact, word)))
        .map(fact -> symbol(view, fact));
  }

  /** Editors filter the answer again by its names, so a name holds the tags too. */
  private static WorkspaceSymbol symbol(FileView view, Fact fact) {
    String name = EntryLine.tags(fact.tags()) + Words.shorten(fact.text(), NAME_CHARS);
    Span span = fact.entry() == null ? Span.at(0) : fact.entry().span();
    return new WorkspaceSymbol(
        name,
        SymbolKind.String,
        Either.forLeft(view.location(fact.file(), span)),
        fact.file().path());
  }

  private static boolean matches(Fact fact, String word) {
    boolean tag = Tag.NAMESPACES.containsKey(word.substring(0, Math.max(0, word.indexOf(':'))));
    return fact.tags().stream().anyMatch(own -> tag ? own.startsWith(word) : own.contains(word))
        || (!tag && fact.text().toLowerCase(Locale.ROOT).contains(word));
  }
}
