package dev.memls.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextTest {
  @Test
  void linesEndAtEveryKindOfBreak() {
    var text = new Text("a\r\nb\rc\n\n😀d");
    assertThat(IntStream.range(0, text.lineCount()).mapToObj(text::line))
        .containsExactly("a", "b", "c", "", "😀d");
    assertThat(text.columnOf(text.length())).isEqualTo(3);
    assertThat(text.offset(0, 99)).isEqualTo(1);
    assertThat(text.offset(99, 0)).isEqualTo(text.length());
  }

  @Test
  void theEditBetweenTwoTextsGivesTheSecondAndSplitsNoPair() {
    var random = new Random(1);
    List<String> pieces = List.of("a", "b", "\r\n", "\n", "😀", "😁");
    Supplier<String> some =
        () ->
            random
                .ints(random.nextInt(6), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
    for (int i = 0; i < 2000; i++) {
      String before = some.get();
      String after = some.get();
      Edit edit = Edit.between(before, after);
      assertThat(Edit.apply(before, List.of(edit))).isEqualTo(after);
      assertThat(UTF_8.newEncoder().canEncode(edit.replacement())).isTrue();
      assertThat(before.substring(0, edit.span().start())).doesNotEndWith("\r");
    }
  }

  @ParameterizedTest
  @EnumSource(Encoding.class)
  void decodingUndoesEncoding(Encoding encoding) {
    assertThat(Decoded.of(encoding.encode("é😀\uFFFD")))
        .extracting(Decoded::content, Decoded::encoding, Decoded::damage)
        .containsExactly("é😀\uFFFD", encoding, List.of());
  }

  @Test
  void pathsAreSpeltFromAnyFolder() {
    assertThat(PathText.relative("a/b", "a/c/d.ts")).isEqualTo("../c/d.ts");
    assertThat(PathText.relative("a/b", "a")).isEqualTo("..");
    assertThat(PathText.relative("a/b", "")).isEqualTo("../..");
    assertThat(PathText.relative("a", "a")).isEqualTo(".");
    assertThat(PathText.join("a", "../../x")).isEqualTo("../x");
    assertThat(PathText.isWithin("src2/a", "src")).isFalse();
  }

  @Test
  void anEditedTextHasTheLinesOfAFreshOne() {
    var random = new Random(6);
    IntFunction<String> some =
        most ->
            random
                .ints(random.nextInt(most), 0, 3)
                .mapToObj(List.of("a", "\r", "\n")::get)
                .collect(joining());
    Function<Text, List<Span>> lines =
        text -> IntStream.range(0, text.lineCount()).mapToObj(text::lineSpan).toList();
    for (int i = 0; i < 5000; i++) {
      var text = new Text(some.apply(12));
      int start = random.nextInt(text.length() + 1);
      Text edited =
          text.with(
              new Edit(
                  new Span(start, start + random.nextInt(text.length() - start + 1)),
                  some.apply(4)));
      assertThat(lines.apply(edited)).isEqualTo(lines.apply(new Text(edited.content())));
    }
  }
}
