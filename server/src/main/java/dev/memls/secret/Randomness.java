package dev.memls.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a real credential from what a writer makes up for a sample: words, numbers and counting. A
 * word is whatever can be pronounced, so names of products need no dictionary.
 */
final class Randomness {
  private static final int SHORTEST = 8;

  /** One oddity is an abbreviation, or a number between two words. */
  private static final int ODDITIES = 2;

  /** What it takes if there are only letters, as in a name, or the value says what it is. */
  private static final int MANY_ODDITIES = 4;

  /** Chance puts so many successive characters in about one token in 10,000 at most. */
  private static final int COUNTING_RUN = 6;

  /** So many letters can be a product's name though they make no word, as in "rabbitmq". */
  private static final int LONGEST_NAME = 9;

  private static final Pattern SEPARATOR = Pattern.compile("[-_.:/\\\\\\s]++");
  private static final Pattern ABBREVIATION = Pattern.compile("[a-z\\d]{0,4}|[A-Z\\d]{0,4}");
  private static final Pattern LETTERS = Pattern.compile("\\p{Lu}?\\p{Ll}++|\\p{Lu}+(?!\\p{Ll})");
  private static final Pattern BETWEEN_LETTERS = Pattern.compile("(?<=\\p{L})\\P{L}++(?=\\p{L})");

  private static final String VOWELS = "[aeiouy\\P{ASCII}]{1,3}+";
  private static final String CONSONANT = "[b-df-hj-np-tv-xz]";
  private static final String ONSET =
      "(?:s?[cpt]h?[lrw]?|[bdfgk][lr]|s[hklmnqw]|[dgkrwz]h|wr|kn|" + CONSONANT + ")?";

  /** A Q has its U, except in "sql". */
  private static final Pattern WORD =
      Pattern.compile(
          "(?!.*(?<!s)q(?!u))(?=..)" + ONSET + "(?:" + VOWELS + CONSONANT + "{0,4}+)++");

  /** Digits and signs that are typed for the letters below them, as in {@code s3cr3t}. */
  private static final String LOOKALIKES = "01345@$";

  private static final String LOOKED_LIKE = "oieasas";
  private static final Pattern LOOKALIKE = Pattern.compile("(?<=[A-Za-z])(?:[0134@5$](?!\\d)|\\$)");

  private static final Pattern GIVEAWAY = Pattern.compile("(?i)pass|pwd|secret|token|key|test|123");
  private static final Pattern ENDS_IN_WORDS = Pattern.compile("(?:[-_][a-z]{3,20}+){3}$");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{11,}+={0,2}");

  private Randomness() {}

  /** For a value that only its name or place marks as a secret. */
  static boolean looksReal(String written) {
    String value = decoded(written);
    if (value.length() < SHORTEST || counts(value, 1) || counts(value, 2)) {
      return false;
    }
    boolean suspect =
        GIVEAWAY.matcher(spelled(value)).find() || value.chars().allMatch(Character::isLetter);
    int oddities = SEPARATOR.splitAsStream(value).mapToInt(Randomness::oddities).sum();
    return oddities >= (suspect ? MANY_ODDITIES : ODDITIES);
  }

  /** Whether no provider can have issued this token, though it has the format. */
  static boolean isTypedOut(String token) {
    // The body of a private key has fixed parts, which are not random.
    return !token.contains("PRIVATE KEY")
        && (counts(token, 1) || ENDS_IN_WORDS.matcher(token).find());
  }

  /** The letters that make no word, and the places where digits or signs interrupt letters. */
  private static int oddities(String part) {
    if (ABBREVIATION.matcher(part).matches() || nonWords(spelled(part)) == 0) {
      return 0;
    }
    return nonWords(part) + (int) BETWEEN_LETTERS.matcher(part).results().count();
  }

  /** A long run that cannot be pronounced counts once for each three letters. */
  private static int nonWords(String part) {
    return LETTERS
        .matcher(part)
        .results()
        .map(MatchResult::group)
        .filter(letters -> !WORD.matcher(letters.toLowerCase(Locale.ROOT)).matches())
        .mapToInt(letters -> letters.length() <= LONGEST_NAME ? 1 : letters.length() / 3)
        .sum();
  }

  private static String spelled(String value) {
    return LOOKALIKE
        .matcher(value)
        .replaceAll(sign -> String.valueOf(LOOKED_LIKE.charAt(LOOKALIKES.indexOf(sign.group()))));
  }

  /** As {@code abc123def} does with a stride of 1, and {@code a1b2c3} with a stride of 2. */
  private static boolean counts(String value, int stride) {
    String lower = value.toLowerCase(Locale.ROOT);
    int steps = 0;
    int run = 0;
    for (int i = stride; i < lower.length(); i++) {
      run = lower.charAt(i) == lower.charAt(i - stride) + 1 ? run + 1 : 0;
      steps += Math.min(run, 1);
      if (run + 1 >= COUNTING_RUN) {
        return true;
      }
    }
    return steps * 5 >= lower.length() * 2;
  }

  /** Base64 hides a sample's words in a Basic header, a Kubernetes secret or a JSON Web Token. */
  private static String decoded(String value) {
    return BASE64.matcher(value).replaceAll(run -> Matcher.quoteReplacement(plain(run.group())));
  }

  private static String plain(String base64) {
    String digits = base64.replace("=", "");
    if (digits.length() % 4 == 1) {
      return base64;
    }
    String text = new String(Base64.getDecoder().decode(digits), ISO_8859_1);
    return text.chars().allMatch(c -> (c >= ' ' && c <= '~') || c == '\n') ? text : base64;
  }
}
