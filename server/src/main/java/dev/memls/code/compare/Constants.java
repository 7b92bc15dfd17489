package dev.memls.code.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.code.CodeFiles;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.memory.Target;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The constants of one file, found by the look of their lines in any language. */
public final class Constants {
  /** Modifiers and a type, a name, a type after a colon, and the value. */
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(\\s*+)((?:[\\w<>\\[\\].,?*&:]++ ++){0,6}?)([A-Za-z_]\\w*+)(?:\\s*+:[^=(]++)?\\s*+=(?![=>])(.*+)|#define ++(\\w++)\\s.*+");

  /** Go puts the type after the name with only a space. */
  private static final Pattern GO_TYPE =
      Pattern.compile("^(\\s++\\w++|(?:const|var) \\w++) ++[\\w.\\[\\]*]++(?= ++=)");

  /** What sets a constant of a class apart from a variable of a function. */
  private static final Pattern MEMBER =
      Pattern.compile("\\b(?:static|private|public|protected|internal|readonly|pub)\\b");

  private static final Pattern CAPITALS = Pattern.compile("_?[A-Z][A-Z\\d_]++");
  private static final Pattern FUNCTION =
      Pattern.compile(
          "\\s*+(?:(?:async|function|lambda|func|class)\\b|[(<].*(?:=>.*|[(<]\\s*+)$|\\w++ =>|[(<]\\s*+$)");
  private static final Pattern NO_VALUE =
      Pattern.compile(
          "\\b(?:type|import|using|typealias|def|fun|func|fn|function|for|if|while)\\b");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*+");

  /** In these a word is a key, and stands for no value that another line gave it. */
  private static final Set<String> DATA = Words.of("toml ini cfg conf json yaml yml xml");

  private static final int LONGEST_LINE = 500;
  private static final int MOST_LINES = 60;

  /** A constant that has another value now. */
  public record Changed(String name, Excerpt before, Excerpt after) {}

  private final Map<String, List<Excerpt>> byName = new HashMap<>();

  private Constants(Source source) {
    List<String> lines = source.uncommentedLines();
    boolean inGroup = false;
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      inGroup =
          line.startsWith("const (")
              || line.startsWith("var (")
              || (inGroup && !line.startsWith(")"));
      Matcher found =
          DEFINITION.matcher(
              source.path().endsWith(".go") ? GO_TYPE.matcher(line).replaceFirst("$1") : line);
      if ((line.contains("=") || line.startsWith("#define"))
          && line.length() <= LONGEST_LINE
          && found.matches()
          && (found.group(5) != null || isConstant(found, inGroup))) {
        byName
            .computeIfAbsent(
                requireNonNullElse(found.group(5), found.group(3)), name -> new ArrayList<>())
            .add(source.excerpt(new Target.Lines(at + 1, lastLine(lines, at) + 1)).orElseThrow());
      }
    }
  }

  private static boolean isConstant(Matcher found, boolean inGroup) {
    return (found.group(1).isEmpty()
            || inGroup
            || MEMBER.matcher(found.group(2)).find()
            || CAPITALS.matcher(found.group(3)).matches())
        && !NO_VALUE.matcher(found.group(2)).find()
        && !FUNCTION.matcher(found.group(4)).lookingAt();
  }

  /** A value goes on while its lines stand further in, or close a bracket. */
  private static int lastLine(List<String> lines, int first) {
    int last = first;
    for (int at = first + 1; at < Math.min(lines.size(), first + MOST_LINES); at++) {
      String line = lines.get(at);
      if (!line.isBlank()) {
        boolean closes =
            ")]}".indexOf(line.strip().charAt(0)) >= 0 && indent(line) == indent(lines.get(first));
        if (indent(line) <= indent(lines.get(first)) && !closes) {
          break;
        }
        last = at;
      }
    }
    return last;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  private static Optional<Excerpt> named(Source source, String name) {
    return Optional.ofNullable(
            source.derived().get(Constants.class, () -> new Constants(source)).byName.get(name))
        .filter(all -> all.size() == 1)
        .map(all -> all.get(0));
  }

  /** The constants that some lines use and that their file defines once, elsewhere. */
  public static Map<String, Excerpt> usedBy(Excerpt text) {
    var used = new TreeMap<String, Excerpt>();
    if (CodeFiles.isSource(text.path())
        && !PathText.isMarkdown(text.path())
        && !DATA.contains(PathText.extension(text.path()))) {
      WORD.matcher(String.join("\n", text.uncommented()))
          .results()
          .map(MatchResult::group)
          .distinct()
          .forEach(
              name ->
                  named(text.source(), name)
                      .filter(
                          constant -> text.ranges().stream().noneMatch(constant.hull()::overlaps))
                      .ifPresent(constant -> used.put(name, constant)));
    }
    return used;
  }

  /** Those that {@code text} uses and that had another value in an earlier version of its file. */
  public static List<Changed> changedSince(Source earlier, Excerpt text) {
    return usedBy(text).entrySet().stream()
        .flatMap(
            now ->
                named(earlier, now.getKey())
                    .filter(then -> !valueOf(then).equals(valueOf(now.getValue())))
                    .map(then -> new Changed(now.getKey(), then, now.getValue()))
                    .stream())
        .toList();
  }

  /** Without its type and modifiers. */
  public static String valueOf(Excerpt constant) {
    String skeleton = Reformatting.skeleton(constant.uncommented());
    return skeleton.substring(skeleton.indexOf('=') + 1);
  }

  public static String valuesUsedBy(Excerpt text) {
    return usedBy(text).values().stream().map(Constants::valueOf).collect(joining("\n"));
  }

  /** A hash of those values. */
  public static String fingerprint(Excerpt text) {
    return Sha256.of(valuesUsedBy(text));
  }

  /** The lines, followed by those of the constants that they use. */
  public static String with(Excerpt text) {
    return Stream.concat(Stream.of(text), usedBy(text).values().stream())
        .flatMap(part -> part.lines().stream())
        .collect(joining("\n"));
  }
}
