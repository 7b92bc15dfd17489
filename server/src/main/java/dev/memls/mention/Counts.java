package dev.memls.mention;

import dev.memls.claim.CountClaim;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds numbers of things, as in "seven importers". */
public final class Counts {
  private static final List<String> NUMBER_WORDS =
      List.of("three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve");
  private static final String COUNT =
      "(?=[1-9efnst])(?<![\\w~.,+>-])(?<!about |over |around |than |to |most |least |first |last |next |other )([3-9]|[1-9]\\d{1,3}|"
          + String.join("|", NUMBER_WORDS)
          + ") (?:[\\p{L}-]++ ){0,2}?(?!lines|bytes|tokens|seconds)\\p{L}+s\\b";
  private static final String FOLDER = "`(?:\\./)?([\\w.-]++(?:/[\\w.-]++)*+)/?`";
  private static final ProsePattern COUNT_BEFORE =
      new ProsePattern("(?i)" + COUNT + "(?: live| are)? (?:in |under |\\()" + FOLDER, "`");
  private static final ProsePattern COUNT_AFTER =
      new ProsePattern(
          "(?i)" + FOLDER + "\\**+(?: (?:has|holds|contains) | ?[-–—:(|] *+)" + COUNT, "`");
  private static final Pattern COUNT_IN_REMARK = Pattern.compile("(?i)[#(—-] ?" + COUNT);

  private static final ProsePattern ANY = new ProsePattern("(?i)" + COUNT);

  /** A smaller number is too often that of some folder by chance. */
  private static final int FEWEST_UNPLACED = 5;

  private Counts() {}

  /** The number of each is its first group. */
  public static Stream<MatchResult> in(String text) {
    return ANY.in(text);
  }

  public static int valueOf(String number) {
    int word = NUMBER_WORDS.indexOf(number.toLowerCase(Locale.ROOT));
    return word < 0 ? Integer.parseInt(number) : word + 3;
  }

  static Stream<Mention> in(Passage passage) {
    List<MatchResult> counts = in(passage.text()).toList();
    return counts.isEmpty()
        ? Stream.empty()
        : Stream.concat(besideFolders(passage), ofNouns(counts.stream(), passage.start()));
  }

  /** "12 rules" may count what is in the one folder that is called {@code rules}. */
  static Stream<Mention> ofNouns(Stream<MatchResult> counts, int offset) {
    return counts
        .filter(count -> valueOf(count.group(1)) >= FEWEST_UNPLACED)
        .map(
            count ->
                new Mention(
                    Span.of(count, 1).shift(offset),
                    new CountClaim(
                        count.group().replaceFirst(".* ", "").toLowerCase(Locale.ROOT),
                        valueOf(count.group(1)),
                        true)));
  }

  private static Stream<Mention> besideFolders(Passage passage) {
    return Stream.concat(
        COUNT_BEFORE
            .in(passage.text())
            .map(pair -> count(passage.span(pair, 1), pair.group(1), pair.group(2))),
        COUNT_AFTER
            .in(passage.text())
            .map(pair -> count(passage.span(pair, 2), pair.group(2), pair.group(1))));
  }

  /** A count in the remark on a folder of a directory tree. */
  static Stream<Mention> inRemark(String remark, int offset, String folder) {
    return COUNT_IN_REMARK
        .matcher(remark)
        .results()
        .limit(1)
        .map(count -> count(Span.of(count, 1).shift(offset), count.group(1), folder));
  }

  private static Mention count(Span span, String number, String folder) {
    return new Mention(span, new CountClaim(folder, valueOf(number), false));
  }
}
