package dev.memls.lsp.feature;

import static java.util.Comparator.comparingInt;

import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.memory.Ignores;
import dev.memls.memory.MapMarker;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Span;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokens;

/** Semantic tokens, which give any editor the colours that the TextMate grammar gives VS Code. */
public final class Highlighting {
  /** For a kind, another tag, a citation, its pin, and a marker or ignore comment. */
  public static final List<String> TYPES = List.of("keyword", "type", "string", "number", "macro");

  private record Token(Span span, String type) {}

  private Highlighting() {}

  public static SemanticTokens of(Subject subject, PositionMapper mapper) {
    MemoryFile file = subject.file();
    var tokens = new ArrayList<Token>();
    file.entries().stream()
        .filter(file::isTagged)
        .flatMap(entry -> entry.tags().stream())
        .forEach(tag -> tokens.add(new Token(tag.inner(), tag.isKind() ? "keyword" : "type")));
    for (Verdict anchor : subject.citations()) {
      Span span = anchor.span();
      int pin =
          anchor.cited().citation().pin() == null
              ? -1
              : anchor.cited().citation().text().lastIndexOf("@" + anchor.cited().citation().pin());
      tokens.add(new Token(pin < 0 ? span : new Span(span.start(), span.start() + pin), "string"));
      if (pin >= 0) {
        tokens.add(new Token(new Span(span.start() + pin, span.end()), "number"));
      }
    }
    file.document().comments().stream()
        .filter(comment -> isDirective(comment.in(file.text().content())))
        .forEach(comment -> tokens.add(new Token(comment, "macro")));
    tokens.sort(comparingInt(token -> token.span.start()));
    return new SemanticTokens(encode(tokens, mapper));
  }

  private static boolean isDirective(String comment) {
    return comment.equals(MemoryFile.TAGGED_MARKER)
        || Ignores.isComment(comment)
        || MapMarker.find(comment).isPresent();
  }

  /** Each token is placed relative to the one before, and none may span lines. */
  private static List<Integer> encode(List<Token> tokens, PositionMapper mapper) {
    var data = new ArrayList<Integer>();
    var last = new Position(0, 0);
    for (Token token : tokens) {
      Position at = mapper.position(token.span.start());
      int lines = at.getLine() - last.getLine();
      int length =
          Math.min(token.span.end(), mapper.text().lineEnd(at.getLine())) - token.span.start();
      data.addAll(
          List.of(
              lines,
              lines == 0 ? at.getCharacter() - last.getCharacter() : at.getCharacter(),
              length,
              TYPES.indexOf(token.type),
              0));
      last = at;
    }
    return data;
  }
}
