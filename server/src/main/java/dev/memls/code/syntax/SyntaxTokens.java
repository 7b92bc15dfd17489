package dev.memls.code.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.memory.Target;
import dev.memls.platform.Limits;
import dev.memls.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.treesitter.TSNode;

/**
 * The tokens of some lines with the shape of the syntax tree between them, and without what a
 * formatter is free to change.
 */
final class SyntaxTokens {
  private static final String OPEN = "\0(";
  private static final String CLOSE = "\0)";
  private static final Pattern QUOTED = Pattern.compile("(?s)(\\w{0,2})([\"'])(.*)\\2");

  private final Grammar grammar;
  private final byte[] bytes;
  private final Target.Lines lines;
  private final List<String> tokens = new ArrayList<>();

  private SyntaxTokens(Grammar grammar, byte[] bytes, Target.Lines lines) {
    this.grammar = grammar;
    this.bytes = bytes;
    this.lines = lines;
  }

  static List<String> of(Grammar grammar, TSNode root, byte[] bytes, Target.Lines lines) {
    var walk = new SyntaxTokens(grammar, bytes, lines);
    walk.read(root, 0);
    return walk.withoutOptional();
  }

  private void read(TSNode node, int depth) {
    String type = node.getType();
    if (!isInLines(node) || isComment(grammar, node) || type.equals("line_continuation")) {
      return;
    }
    if (node.isNamed()) {
      tokens.add(OPEN + type);
    }
    int children = node.getChildCount();
    if (children == 0
        || depth > Limits.SYNTAX_DEPTH
        || (type.contains("string") && !type.startsWith("concatenated"))) {
      String text = text(node.getStartByte(), node.getEndByte());
      add(type.equals("jsx_text") ? Words.oneLine(text) : unquoted(text));
    } else {
      // Some grammars leave text between a node's children.
      int reached = node.getStartByte();
      for (int i = 0; i < children; i++) {
        TSNode child = node.getChild(i);
        if (isInLines(child)) {
          add(text(reached, child.getStartByte()).strip());
        }
        read(child, depth + 1);
        reached = child.getEndByte();
      }
    }
    if (node.isNamed()) {
      tokens.add(CLOSE);
    }
  }

  private boolean isInLines(TSNode node) {
    return node.getStartPoint().getRow() < lines.last()
        && node.getEndPoint().getRow() + 1 >= lines.first();
  }

  /** A docstring is one too. */
  static boolean isComment(Grammar grammar, TSNode node) {
    return node.getType().contains("comment")
        || (grammar == Grammar.PYTHON
            && node.getType().equals("expression_statement")
            && node.getChildCount() == 1
            && node.getChild(0).getType().equals("string"));
  }

  private void add(String token) {
    if (!token.isBlank()) {
      tokens.add(token);
    }
  }

  private String text(int start, int end) {
    return new String(bytes, start, Math.max(0, end - start), UTF_8).replace("\r", "");
  }

  /** In a shell, Ruby and PHP, the quotes decide what these characters mean. */
  private String unquoted(String token) {
    Matcher quoted = QUOTED.matcher(token);
    boolean expands = grammar == Grammar.BASH || grammar == Grammar.RUBY || grammar == Grammar.PHP;
    return !quoted.matches() || (expands && token.chars().anyMatch(c -> "$#\\`".indexOf(c) >= 0))
        ? token
        : quoted.group(1) + '"' + quoted.group(3).replace("\\'", "'").replace("\\\"", "\"") + '"';
  }

  /**
   * Where a semicolon or a last comma matters, the tree differs without it. What encloses the lines
   * does not count.
   */
  private List<String> withoutOptional() {
    var kept = new ArrayDeque<String>();
    String next = "";
    for (int i = tokens.size() - 1; i >= 0; i--) {
      String token = tokens.get(i);
      boolean shape = token.startsWith("\0");
      boolean optional =
          (token.equals(";") && !next.equals(";") && !next.equals(")"))
              || (token.equals(",") && (next.isEmpty() || ")]}>".contains(next)));
      if (!optional && !(shape && kept.isEmpty())) {
        kept.addFirst(token);
      }
      next = shape ? next : token;
    }
    return kept.stream().dropWhile(token -> token.startsWith("\0")).toList();
  }
}
