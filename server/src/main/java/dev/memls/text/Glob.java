package dev.memls.text;

import dev.memls.memo.RecentCache;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/**
 * A pattern of paths below the root: git's patterns, as in {@code .gitignore}, and {@code {a,b}}.
 */
public record Glob(String text) {
  private static final RecentCache<String, FastIgnoreRule> RULES =
      new RecentCache<>(1000, rule -> 1);

  /**
   * A pattern that names a folder takes in all below it; one without a slash matches at any depth.
   */
  public boolean matches(String path) {
    return withoutBraces(text).stream().anyMatch(plain -> matches(plain, path));
  }

  /** One pattern for each choice between braces. */
  public static List<String> withoutBraces(String text) {
    int open = text.indexOf('{');
    int close = text.indexOf('}', open);
    return open < 0 || close < 0
        ? List.of(text)
        : Stream.of(text.substring(open + 1, close).split(",", -1))
            .flatMap(
                choice ->
                    withoutBraces(text.substring(0, open) + choice + text.substring(close + 1))
                        .stream())
            .toList();
  }

  private static boolean matches(String text, String path) {
    String anchored =
        text.replaceFirst("/$", "").contains("/") ? PathText.join("", text) : "**/" + text;
    String rule = "/" + PathText.join("", anchored).replace("\\", "\\\\");
    // Brackets are a class of characters, and in some frameworks part of a folder's name.
    return Stream.of(rule, rule.replace("[", "\\["))
        .distinct()
        .anyMatch(
            pattern ->
                pattern.equals("/")
                    || RULES.get(pattern, () -> new FastIgnoreRule(pattern)).isMatch(path, false));
  }

  /** The steps of a pattern before its first wildcard. */
  public static String fixedPart(String glob) {
    String plain = glob.split("[*?{\\[]", 2)[0];
    return plain.length() < glob.length() ? PathText.folder(plain) : glob.replaceFirst("/$", "");
  }
}
