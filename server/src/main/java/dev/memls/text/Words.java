package dev.memls.text;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small operations on prose. */
public final class Words {
  /** The ranges, for a character class, of the scripts that put no spaces between words. */
  public static final String UNSPACED = "\\x{3040}-\\x{30FF}\\x{3400}-\\x{9FFF}";

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private Words() {}

  /** Whether a character is one of {@link #UNSPACED}. */
  public static boolean isUnspaced(char c) {
    return (c >= 0x3040 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF);
  }

  /**
   * The text on one line, with each run of white space as one space. Between backticks, only a line
   * break is such a run.
   */
  public static String oneLine(String text) {
    var result = new StringBuilder(text.length());
    boolean gap = false;
    int codeEnd = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      codeEnd = c == '`' && i >= codeEnd ? codeSpanEnd(text, i) : codeEnd;
      boolean kept = i < codeEnd && !gap && (c == ' ' || c == '\t');
      if (!kept && (Character.isWhitespace(c) || c == '\u0085')) {
        gap = !result.isEmpty();
      } else {
        if (gap) {
          result.append(' ');
        }
        result.append(c);
        gap = false;
      }
    }
    return result.toString();
  }

  /** The text in lower case, apart from what stands between backticks. */
  public static String lowerOutsideCode(String text) {
    var result = new StringBuilder(text.length());
    int from = 0;
    for (int open = text.indexOf('`'); open >= 0; open = text.indexOf('`', from)) {
      result.append(text.substring(from, open).toLowerCase(Locale.ROOT));
      from = codeSpanEnd(text, open);
      result.append(text, open, from);
    }
    return result.append(text.substring(from).toLowerCase(Locale.ROOT)).toString();
  }

  /**
   * Past the run of backticks that closes the one at {@code start}, or past that one if none does.
   */
  private static int codeSpanEnd(String text, int start) {
    int opened = runEnd(text, start);
    for (int at = text.indexOf('`', opened); at >= 0; at = text.indexOf('`', runEnd(text, at))) {
      if (runEnd(text, at) - at == opened - start) {
        return runEnd(text, at);
      }
    }
    return opened;
  }

  private static int runEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) == '`') {
      end++;
    }
    return end;
  }

  /** At most {@code most} characters, ending in an ellipsis if it was cut. */
  public static String shorten(String text, int most) {
    if (text.codePointCount(0, text.length()) <= most) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most - 1)).stripTrailing() + "…";
  }

  /** "1 entry", "2 entries". */
  public static String count(long number, String singular) {
    if (number == 1) {
      return "1 " + singular;
    }
    return number
        + " "
        + (singular.matches(".*[^aeiou]y")
            ? singular.substring(0, singular.length() - 1) + "ies"
            : singular + "s");
  }

  /** "a, b and 3 more". */
  public static String list(List<String> items, int most) {
    return items.stream().limit(most).collect(joining(", "))
        + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
  }

  /** The distinct words of a text, in lower case and in order. */
  public static Set<String> of(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * One form for what editors save in several: composed accents, and a no-break space as a space.
   */
  public static String asTheyLook(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00a0', ' ');
  }

  /** The share of all their members that two sets have in common, from 0 to 1. */
  public static double overlap(Set<String> a, Set<String> b) {
    long shared = a.stream().filter(b::contains).count();
    return shared == 0 ? 0 : (double) shared / (a.size() + b.size() - shared);
  }

  /** A constant as users write it: {@code REPO_MAP} is "repo-map". */
  public static String hyphenated(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** {@code dry-run} and {@code dry_run} are "dryRun". */
  public static String camelCase(String words) {
    return Pattern.compile("[_-](\\w)")
        .matcher(words)
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  /** Every constant of an enum, as users write them. */
  public static List<String> ofConstants(Class<?> type) {
    return Stream.of(type.getEnumConstants())
        .map(constant -> hyphenated((Enum<?>) constant))
        .toList();
  }

  /** Lower-case ASCII words joined by hyphens, as tag values and ids are. May be empty. */
  public static String slug(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD)
        .replaceAll("\\p{M}", "")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9]+", "-")
        .replaceAll("^-|-$", "");
  }
}
