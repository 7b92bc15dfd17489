package dev.memls.lsp;

import static java.util.stream.Collectors.joining;

import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Tag;
import dev.memls.search.Fact;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Entries as symbols, which gives every editor an outline and a picker. */
final class Symbols {
  private static final int NAME_CHARS = 160;
  private static final int MOST = 500;

  private Symbols() {}

  @SuppressWarnings("deprecation") // The protocol's type for clients without symbol trees.
  static List<Either<SymbolInformation, DocumentSymbol>> inDocument(Client client, View view) {
    var top = new ArrayList<DocumentSymbol>();
    var flat = new ArrayList<Either<SymbolInformation, DocumentSymbol>>();
    view.memory()
        .map(Subject::file)
        .ifPresent(
            file -> {
              Mapper mapper = view.mapper(file);
              var enclosing = new ArrayDeque<Map.Entry<Span, DocumentSymbol>>();
              for (Entry entry : file.passages()) {
                boolean heading = entry.shape() == Entry.Shape.HEADING;
                if (entry.fact().length() == 0
                    || !(heading || entry.shape() == Entry.Shape.BULLET)) {
                  continue;
                }
                Span whole = heading ? file.document().section(entry) : entry.whole();
                var symbol =
                    new DocumentSymbol(
                        Words.shorten(entry.safeText(), NAME_CHARS),
                        heading ? SymbolKind.Namespace : SymbolKind.String,
                        mapper.range(whole),
                        mapper.range(entry.fact()),
                        Secrets.mask(String.join(" ", file.tagNames(entry))),
                        new ArrayList<>());
                while (!enclosing.isEmpty() && !enclosing.element().getKey().contains(whole)) {
                  enclosing.pop();
                }
                (enclosing.isEmpty() ? top : enclosing.element().getValue().getChildren())
                    .add(symbol);
                enclosing.push(Map.entry(whole, symbol));
                flat.add(
                    Either.forLeft(
                        new SymbolInformation(
                            symbol.getName(),
                            symbol.getKind(),
                            new Location(view.uri(), symbol.getRange()))));
              }
            });
    return client.takesSymbolTrees()
        ? top.stream().map(Either::<SymbolInformation, DocumentSymbol>forRight).toList()
        : flat;
  }

  /**
   * Every word of the query must start a tag or stand in the text, so results narrow with each key.
   */
  static List<WorkspaceSymbol> inWorkspace(List<Site> sites, String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("[\\s\\[\\]]+", -1));
    return sites.stream()
        .flatMap(
            site -> {
              var view = new View(site, site.snapshot(), "");
              return site.engine().corpus(view.snapshot().knowledge()).facts().stream()
                  .filter(fact -> words.stream().allMatch(word -> matches(fact, word)))
                  .limit(MOST)
                  .map(
                      fact -> {
                        // Editors filter the answer again by its names, so a name holds the tags
                        // too.
                        String name =
                            fact.tags().stream().map(tag -> "[" + tag + "] ").collect(joining())
                                + Words.shorten(fact.text(), NAME_CHARS);
                        return new WorkspaceSymbol(
                            name,
                            SymbolKind.String,
                            Either.forLeft(
                                view.location(
                                    fact.file(),
                                    fact.entry() == null ? Span.at(0) : fact.entry().span())),
                            fact.file().path());
                      });
            })
        .limit(MOST)
        .toList();
  }

  private static boolean matches(Fact fact, String word) {
    boolean tag = Tag.NAMESPACES.containsKey(word.substring(0, Math.max(0, word.indexOf(':'))));
    return fact.tags().stream().anyMatch(own -> tag ? own.startsWith(word) : own.contains(word))
        || (!tag && fact.text().toLowerCase(Locale.ROOT).contains(word));
  }
}
