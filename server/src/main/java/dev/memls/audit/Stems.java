package dev.memls.audit;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.memls.text.Words;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words by which prose and code are compared: parts of names, without their endings. */
final class Stems {
  private static final Pattern PART =
      Pattern.compile("\\p{Lu}?\\p{Ll}{2,}+|\\p{Lu}{2,}+(?!\\p{Ll})");
  private static final Pattern ENDING = Pattern.compile("(?<=...)(?:ies|ing|ed|e?s|[ey])$");
  private static final int SHORTEST = 3;

  /** Words of English and of programming languages that are about nothing. */
  private static final Set<String> EMPTY =
      Words.of(
              """
              the and for with that this from are not you use all any can has have its into when then than each only also but per via
              will must should may does was were been which what where how our your they them more most other same such both
              new get set add run make return const let var def func function class import export public private static void self
              true false null none nil else string int bool err error value type name file code test data src lib
              """)
          .stream()
          .map(Stems::stem)
          .collect(toSet());

  private Stems() {}

  static Set<String> of(String text) {
    return PART.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> word.length() >= SHORTEST)
        .distinct()
        .map(Stems::stem)
        .filter(not(EMPTY::contains))
        .collect(toCollection(LinkedHashSet::new));
  }

  private static String stem(String word) {
    return ENDING.matcher(word.toLowerCase(Locale.ROOT)).replaceFirst("");
  }
}
