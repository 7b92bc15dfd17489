package dev.memls.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern whose matches start where a word or a sign does. Many such patterns run over every
 * passage, so each is tried only at those places, and only in a text that has one of its needles.
 */
public final class ProsePattern {
  private final Pattern pattern;
  private final List<String> needles;

  /** By ASCII character, once it is known. */
  private final @Nullable Boolean[] opensWith = new Boolean[128];

  /**
   * If a match can start with a character, one must be able to at the start of a text. Every match
   * must hold one of the {@code needles}; with none, every text is searched.
   */
  public ProsePattern(String regex, String... needles) {
    this.pattern = Pattern.compile(regex);
    this.needles = List.of(needles);
  }

  public Stream<MatchResult> in(String text) {
    if (!hasNeedle(text)) {
      return Stream.empty();
    }
    var found = new ArrayList<MatchResult>(0);
    Matcher matcher = pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      boolean isInside = at > 0 && inWord(chars[at - 1]) && inWord(chars[at]);
      if (!isInside && mayOpenWith(chars[at]) && matcher.region(at, chars.length).lookingAt()) {
        found.add(matcher.toMatchResult());
        at = Math.max(at, matcher.end() - 1);
      }
    }
    return found.stream();
  }

  private boolean hasNeedle(String text) {
    for (String needle : needles) {
      if (text.contains(needle)) {
        return true;
      }
    }
    return needles.isEmpty();
  }

  private boolean mayOpenWith(char c) {
    if (c >= opensWith.length) {
      return true;
    }
    Boolean known = opensWith[c];
    if (known == null) {
      Matcher alone = pattern.matcher(String.valueOf(c));
      known = alone.lookingAt() || alone.hitEnd();
      opensWith[c] = known;
    }
    return known;
  }

  private static boolean inWord(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }
}
