package dev.memls.code.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.memo.Lazy;
import dev.memls.memory.Target;
import dev.memls.platform.BundledFiles;
import dev.memls.platform.Log;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSQuery;
import org.treesitter.TSReader;
import org.treesitter.TSTree;

/**
 * Runs the native parsers, and does without them where they do not load. Each parse has a parser of
 * its own, so none waits for another.
 */
public final class TreeSitter {
  /** Neither part changes once it is made, so threads share them. */
  private record Loaded(TSLanguage language, TSQuery query) {}

  private static final Map<Grammar, Lazy<Optional<Loaded>>> LOADED = new ConcurrentHashMap<>();

  /** Rename it when a version in pom.xml changes. */
  private static final String LIBRARIES = "tree-sitter-0.26.6-grammars-1";

  private TreeSitter() {}

  /** Empty if there is no parser here, or it gave up. */
  public static Optional<Declarations> declarations(Grammar grammar, String path, String content) {
    return loaded(grammar).flatMap(loaded -> read(loaded, path, grammar.prepare(content)));
  }

  /**
   * The {@link SyntaxTokens} of some ranges of lines. Empty if there is no parser here, or it gave
   * up.
   */
  public static Optional<List<String>> tokens(
      Grammar grammar, String content, List<Target.Lines> ranges) {
    byte[] bytes = grammar.prepare(content).getBytes(UTF_8);
    return loaded(grammar)
        .flatMap(
            loaded -> {
              try (TSTree tree = parse(loaded.language, bytes, new Timeout())) {
                return Optional.ofNullable(tree)
                    .map(
                        parsed ->
                            ranges.stream()
                                .flatMap(
                                    lines ->
                                        SyntaxTokens.of(grammar, parsed.getRootNode(), bytes, lines)
                                            .stream())
                                .toList());
              }
            });
  }

  /** Whether any of these offsets lies outside comments. False if there is no parser here. */
  public static boolean hasCodeAt(Grammar grammar, String content, int[] offsets) {
    byte[] bytes = grammar.prepare(content).getBytes(UTF_8);
    return loaded(grammar)
        .filter(
            loaded -> {
              try (TSTree tree = parse(loaded.language, bytes, new Timeout())) {
                return tree != null
                    && IntStream.of(offsets)
                        .map(offset -> content.substring(0, offset).getBytes(UTF_8).length)
                        .anyMatch(
                            at ->
                                !isComment(
                                    grammar,
                                    tree.getRootNode().getDescendantForByteRange(at, at + 1)));
              }
            })
        .isPresent();
  }

  private static boolean isComment(Grammar grammar, TSNode leaf) {
    for (TSNode node = leaf; !node.isNull(); node = node.getParent()) {
      if (SyntaxTokens.isComment(grammar, node)) {
        return true;
      }
    }
    return false;
  }

  private static Optional<Loaded> loaded(Grammar grammar) {
    return LOADED.computeIfAbsent(grammar, key -> new Lazy<>(() -> load(key))).get();
  }

  private static Optional<Loaded> load(Grammar grammar) {
    try {
      BundledFiles.unpack(LIBRARIES, resource("tree-sitter"), resource(grammar.library()))
          .ifPresent(folder -> System.setProperty("tree-sitter-lib", folder.toString()));
      TSLanguage language =
          Class.forName(grammar.className())
              .asSubclass(TSLanguage.class)
              .getConstructor()
              .newInstance();
      return Optional.of(new Loaded(language, new TSQuery(language, queryText(grammar))));
    } catch (LinkageError | ReflectiveOperationException | RuntimeException e) {
      Log.warn(
          grammar.library() + " does not load here, so symbols are found by word search: " + e);
      return Optional.empty();
    }
  }

  private static String resource(String library) {
    return BundledFiles.bySystem(
            "lib/%s-windows-%s.dll", "lib/%s-macos-%s.dylib", "lib/%s-linux-gnu-%s.so")
        .formatted(System.getProperty("os.arch").replace("amd64", "x86_64"), library);
  }

  private static String queryText(Grammar grammar) {
    var text = new StringBuilder();
    for (String file : grammar.queryFiles()) {
      text.append(BundledFiles.text(TreeSitter.class, file));
    }
    return text.toString();
  }

  private static Optional<Declarations> read(Loaded loaded, String path, String content) {
    byte[] bytes = content.getBytes(UTF_8);
    try (TSTree tree = parse(loaded.language, bytes, new Timeout())) {
      return Optional.ofNullable(tree)
          .flatMap(
              parsed -> Captures.of(loaded.query, parsed.getRootNode(), content, new Timeout()))
          .map(captures -> DeclarationWalk.of(captures, path, bytes));
    }
  }

  /**
   * Of the binding's ways to parse, only this one can time out and keeps offsets right after emoji.
   */
  private static @Nullable TSTree parse(TSLanguage language, byte[] bytes, BooleanSupplier isLate) {
    TSReader reader =
        (buffer, offset, point) -> {
          int count = Math.max(0, Math.min(buffer.length, bytes.length - offset));
          System.arraycopy(bytes, Math.min(offset, bytes.length), buffer, 0, count);
          return count;
        };
    try (var parser = new TSParser()) {
      parser.setLanguage(language);
      return parser.parseWithOptions(
          new byte[Math.max(1, bytes.length)],
          null,
          reader,
          TSInputEncoding.TSInputEncodingUTF8,
          progress -> isLate.getAsBoolean());
    }
  }
}
