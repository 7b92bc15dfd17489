package dev.memls.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProsePatternTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\b(?:ab|ba)\\b",
        "(?=[ab]*+\\d)(?<![\\w.])[ab]*+\\d++",
        "`([ab]++)`(?: \\(|\\.)",
        "(?i)(?<![\\w-])--?[aé]++"
      })
  void findsWhatAPlainSearchFinds(String regex) {
    var random = new Random(1);
    var pattern = new ProsePattern(regex);
    int found = 0;
    for (int round = 0; round < 3000; round++) {
      var text = new StringBuilder();
      random.ints(20, 0, 12).forEach(at -> text.append("abA1 `.-(é_`".charAt(at)));
      var expected =
          Pattern.compile(regex).matcher(text).results().map(MatchResult::group).toList();
      found += expected.size();

      assertThat(pattern.in(text.toString()).map(MatchResult::group)).isEqualTo(expected);
    }
    assertThat(found).isPositive();
  }
}
