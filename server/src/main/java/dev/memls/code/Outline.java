package dev.memls.code;

import static java.util.Objects.requireNonNull;

import dev.memls.code.syntax.Declaration;
import dev.memls.code.syntax.Grammar;
import dev.memls.code.syntax.Signature;
import dev.memls.code.syntax.TreeSitter;
import dev.memls.memory.Target;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a file declares.
 *
 * @param exports re-exports and the default export
 * @param parsed false where there is no parser for the file, and names are found by searching for
 *     the word
 */
public record Outline(
    Source source, List<Declaration> declarations, List<Declaration> exports, boolean parsed) {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^(?:package|namespace) ([\\w.]++)");

  static Outline of(Source source) {
    if (PathText.isMarkdown(source.path())) {
      return new Outline(source, MarkdownOutline.of(source), List.of(), true);
    }
    return Grammar.of(source.path())
        .flatMap(grammar -> TreeSitter.declarations(grammar, source.path(), source.content()))
        .map(found -> new Outline(source, found.declared(), found.exported(), true))
        .orElseGet(() -> new Outline(source, List.of(), List.of(), false));
  }

  /**
   * Each declaration that a name may mean, with its overloads as one excerpt, or those that its
   * signature picks. More than one is an ambiguity.
   */
  public List<CodePlace> find(String name) {
    if (!parsed) {
      return byWord(name);
    }
    boolean defaultExport = name.equals("default") && !where(exports, name::equals).isEmpty();
    return places(defaultExport ? exports : declarations, name);
  }

  /** What a citation of this file means: a declaration, else a re-export, else a word's lines. */
  public List<CodePlace> cited(String name) {
    List<CodePlace> found = find(name);
    if (found.isEmpty()) {
      found = places(exports, name);
    }
    return found.isEmpty() && hasWordSearchPins() ? byWord(name) : found;
  }

  /** As {@link #cited(String)}, unless the pin selects one of the {@link #readings}. */
  public List<CodePlace> cited(String name, @Nullable String pin) {
    List<CodePlace> pinned =
        pin == null
            ? List.of()
            : readings(name).filter(one -> one.pin().equals(Optional.of(pin))).limit(1).toList();
    return pinned.isEmpty() ? cited(name) : pinned;
  }

  /** Every text that a stored pin of this name may hash, the likeliest first. */
  public Stream<CodePlace> readings(String name) {
    Stream<Supplier<List<CodePlace>>> ways =
        Stream.of(
            () -> find(name),
            () -> places(declarations, name),
            () -> places(exports, name),
            () -> hasWordSearchPins() ? byWord(name) : List.of());
    return ways.flatMap(way -> way.get().stream()).distinct();
  }

  private boolean hasWordSearchPins() {
    return Grammar.of(source.path()).filter(Grammar::hasWordSearchPins).isPresent();
  }

  private List<CodePlace> byWord(String name) {
    return WordSearch.find(source, lastWord(name))
        .map(excerpt -> new CodePlace(source.path(), new Target.Name(name), excerpt))
        .stream()
        .toList();
  }

  private List<CodePlace> places(List<Declaration> among, String written) {
    String name = PathText.isMarkdown(source.path()) ? written : withoutSignature(written);
    String signature = written.substring(name.length());
    List<Declaration> named = matches(among, name);
    Map<String, List<Declaration>> byName = new LinkedHashMap<>();
    named.forEach(
        found -> byName.computeIfAbsent(found.name(), key -> new ArrayList<>()).add(found));
    return byName.keySet().stream()
        // A class is meant before its constructor.
        .filter(key -> !key.contains(".") || !byName.containsKey(key.replaceFirst("\\.[^.]*$", "")))
        .map(key -> place(key, signature, requireNonNull(byName.get(key))))
        .toList();
  }

  private CodePlace place(String name, String signature, List<Declaration> overloads) {
    List<Declaration> meant = overloads;
    if (!signature.isEmpty()) {
      // With a signature, a class's name means its constructor.
      List<Declaration> constructors = where(declarations, (name + "." + lastWord(name))::equals);
      meant = Signature.pick(signature, constructors.isEmpty() ? overloads : constructors);
    }
    return new CodePlace(
        source.path(),
        new Target.Name(name + signature),
        new Excerpt(source, meant.stream().map(Declaration::lines).distinct().toList()));
  }

  private List<Declaration> matches(List<Declaration> among, String written) {
    if (PathText.isMarkdown(source.path())) {
      List<Declaration> exact = where(among, name -> name.equalsIgnoreCase(written));
      return exact.isEmpty()
          ? where(among, name -> letters(name).equals(letters(written))).stream().limit(1).toList()
          : exact;
    }
    String name = dotted(written);
    List<Declaration> exact = where(among, name::equals);
    List<Declaration> found =
        exact.isEmpty() ? where(among, nested -> nested.endsWith("." + name)) : exact;
    int dot = name.indexOf('.');
    return found.isEmpty() && dot > 0 && isInModule(name.substring(0, dot))
        ? matches(among, name.substring(dot + 1))
        : found;
  }

  /** Whether a word is a step of the file's path, or of the package that it declares. */
  private boolean isInModule(String step) {
    Matcher declared = PACKAGE.matcher(source.content());
    String steps =
        "."
            + source.path().replace('/', '.')
            + "."
            + (declared.find() ? declared.group(1) : "")
            + ".";
    return steps.contains("." + step + ".");
  }

  private static List<Declaration> where(List<Declaration> among, Predicate<String> named) {
    return among.stream().filter(declaration -> named.test(declaration.name())).toList();
  }

  private static String letters(String slug) {
    return slug.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** Languages nest names with {@code .}, {@code ::} or {@code #}. */
  public static String dotted(String name) {
    return name.replaceAll("[.:#]+", ".").replaceFirst("^\\.", "").replace(".prototype.", ".");
  }

  /** {@code load}, of {@code Config.load(int)}. */
  public static String lastWord(String name) {
    String dotted = dotted(withoutSignature(name));
    return dotted.substring(dotted.lastIndexOf('.') + 1);
  }

  private static String withoutSignature(String name) {
    return name.indexOf('(') < 0 ? name : name.substring(0, name.indexOf('('));
  }
}
