package dev.memls.text;

import dev.memls.memo.RecentCache;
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
    int open = text.indexOf('{');
    int close = text.indexOf('}', open);
    if (open >= 0 && close > 0) {
      return Stream.of(text.substring(open + 1, close).split(",", -1))
          .anyMatch(
              choice ->
                  new Glob(text.substring(0, open) + choice + text.substring(close + 1))
                      .matches(path));
    }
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
