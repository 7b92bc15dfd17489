package dev.memls.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.ListItem;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
  private static final List<String> LINES =
      List.of(
          "- [kind:bug] [area:a] Fact `a.py:1-2`.",
          "* other",
          "1. numbered",
          "  - nested",
          "  wrapped",
          "",
          "",
          "text",
          "# Title",
          "```",
          "~~~",
          "    code",
          "<!-- note -->",
          "<!-- open",
          "close -->",
          "> quote",
          "---",
          "| a | b |",
          "|---|---|",
          "- [x] done");

  private static String describe(Document document) {
    return document.passages().stream()
            .map(
                entry ->
                    List.of(
                            entry.shape(),
                            entry.span(),
                            entry.whole(),
                            entry.tags(),
                            entry.citations(),
                            entry.key())
                        .toString())
            .collect(joining("\n"))
        + document.comments();
  }

  private static String randomText(Random random, int lines) {
    return random
        .ints(lines, 0, LINES.size())
        .mapToObj(i -> LINES.get(i) + "\n")
        .collect(joining());
  }

  @Test
  void parsingAfterAnEditEqualsParsingFromNothing() {
    var random = new Random(2);
    Document document = Document.parse(randomText(random, 30));
    for (int i = 0; i < 2000; i++) {
      String text = document.text().content();
      int start = random.nextInt(text.length() + 1);
      String edited =
          text.substring(0, start)
              + randomText(random, random.nextInt(3))
              + text.substring(Math.min(text.length(), start + random.nextInt(25)));
      document = Document.parse(edited, document);
      assertThat(describe(document)).as(edited).isEqualTo(describe(Document.parse(edited)));
    }
  }

  /** The text is long enough for an edit to leave blocks above and below it alone. */
  @Test
  void soDoesParsingALongTextEditByEdit() {
    var random = new Random(5);
    List<String> pieces =
        Stream.concat(
                LINES.stream(), Stream.of("\r", "-----BEGIN A LONG ENOUGH LINE-----", "-----END"))
            .toList();
    Document document =
        Document.parse(
            "---\na: b\n---\n"
                + randomText(random, 700).replace("```", "# A").replace("~~~", "# B"));
    for (int i = 0; i < 600; i++) {
      Text text = document.text();
      int start = random.nextInt(10) == 0 ? random.nextInt(15) : random.nextInt(text.length() + 1);
      var span = new Span(start, Math.min(text.length(), start + random.nextInt(20)));
      String piece = pieces.get(random.nextInt(pieces.size())) + (random.nextBoolean() ? "\n" : "");
      document = Document.parse(text.with(new Edit(span, piece)), document);
      assertThat(document.blocks().stream().map(Block::source).toList())
          .isEqualTo(
              Document.parse(document.text().content()).blocks().stream()
                  .map(Block::source)
                  .toList());
    }
    assertThat(describe(document)).isEqualTo(describe(Document.parse(document.text().content())));
  }

  @Test
  void blocksParsedAloneHaveTheBulletsThatCommonMarkFindsInTheWhole() {
    var random = new Random(3);
    Parser whole = Parser.builder().build();
    for (int i = 0; i < 3000; i++) {
      String text =
          "# Title\n"
              + randomText(random, 8).replace("1. numbered", "- plain").replace("| a | b |", "row");
      int[] items = {0};
      whole
          .parse(text)
          .accept(
              new AbstractVisitor() {
                @Override
                public void visit(ListItem item) {
                  items[0] += item.getFirstChild() instanceof org.commonmark.node.Paragraph ? 1 : 0;
                  visitChildren(item);
                }
              });
      assertThat(
              Document.parse(text).passages().stream()
                  .filter(
                      entry ->
                          entry.shape() == Entry.Shape.BULLET
                              || entry.shape() == Entry.Shape.CHECKBOX))
          .as(text)
          .hasSize(items[0]);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
      `src/a.ts:4`                       | src/a.ts:4
      `src/a.ts:4-6@1f3a9c2e`            | src/a.ts:4-6 1f3a9c2e
      `src/a.ts#L4-L6`                   | src/a.ts:4-6
      (see src/a.ts:4:17).               | src/a.ts:4
      **src/__init__.py:3**              | src/__init__.py:3
      `src/a.ts::Config.load`            | src/a.ts:Config.load
      `src/a.ts:parse()`                 | src/a.ts:parse
      `src\\a.ts#parse`                  | src/a.ts:parse
      symbol:parseConfig                 | :parseConfig
      file:Justfile.                     | Justfile
      `docs/a.md#set-up`                 | docs/a.md:set-up
      [x](../a%20b.ts#L4-L6 "@1f3a9c2e") | ../a b.ts:4-6 1f3a9c2e
      见src/a.ts，以及（src/b.ts）          | src/a.ts, src/b.ts
      `localhost:8080` `node:20`         | §§
      `std::vec` <!-- a/b.ts -->         | §§
      https://example.com/a.ts:4         | §§
      `src/*.ts` `jobs/<id>.json`        | §§
      """)
  void readsEveryFormOfCitation(String text, String expected) {
    assertThat(
            Document.parse("- " + text).passages().get(0).citations().stream()
                .map(
                    citation ->
                        citation.subject() + (citation.pin() == null ? "" : " " + citation.pin()))
                .collect(joining(", ")))
        .isEqualTo(expected);
  }

  @Test
  void anyFactIsWrittenSoThatItReadsBackTheSame() {
    var random = new Random(4);
    List<String> pieces =
        List.of(
            "word",
            " ",
            "<!--",
            "-->",
            "[kind:bug]",
            "[ ]",
            "`",
            "```",
            "#",
            "- ",
            "1.",
            ">",
            "id: x",
            "\t",
            "\"",
            "](",
            "<a href=\"",
            "😀",
            "\\");
    for (int i = 0; i < 5000; i++) {
      String fact =
          Words.oneLine(
              random
                  .ints(1 + random.nextInt(5), 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(joining()));
      List<String> tags = i % 2 == 0 ? List.of("kind:test", "area:a") : List.of();
      if (!fact.isEmpty()) {
        String line = "- " + EntryLine.body(tags, fact, Map.of("id", "mine"));
        List<Entry> read = Document.parse(line + "\n- next\n").passages();
        assertThat(read)
            .as(line)
            .extracting(Entry::text, Entry::tagNames, entry -> entry.field("id"))
            .containsExactly(
                tuple(fact, tags, Optional.of("mine")), tuple("next", List.of(), Optional.empty()));
      }
    }
  }
}
