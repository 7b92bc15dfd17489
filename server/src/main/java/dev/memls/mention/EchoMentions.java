package dev.memls.mention;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.AmountClaim;
import dev.memls.claim.BodyClaim;
import dev.memls.claim.CommandClaim;
import dev.memls.claim.EchoClaim;
import dev.memls.claim.ProductClaim;
import dev.memls.code.manifest.task.Tool;
import dev.memls.memory.block.ShellScript;
import dev.memls.text.ProsePattern;
import dev.memls.text.ShellLine;
import dev.memls.text.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds words that may repeat a line of the code: versions, amounts, products and what a script
 * runs.
 */
final class EchoMentions {
  private static final ProsePattern VERSION =
      new ProsePattern(
          "(?=[A-Za-z]*+\\d)(?<![\\w.<>=≥~^]|[>=≥] )(v?)([A-Za-z]{0,20}+\\d{1,4}+(?:\\.\\d{1,4}+){1,3}+)(?![\\w%+]|\\.\\w)");

  /** A number with a unit or a noun is a measure, and "since 2.1" tells of the past. */
  private static final Pattern NO_VERSION =
      Pattern.compile(
          " ?(?:" + AmountClaim.Unit.any() + "|x|(?:or|and) (?:later|newer|higher|above|up))\\b");

  private static final Set<String> SAY_NOTHING =
      EchoClaim.wordsOf("the and for with uses using from this that are not all").collect(toSet());
  private static final int WORDS_BEFORE = 4;
  private static final int NEARBY_CHARS = 60;

  private static final ProsePattern AMOUNT =
      new ProsePattern(
          "(?=\\d)(?<![\\w.,~–-])(\\d{1,9}+(?:\\.\\d{1,6}+)?)[ -]?("
              + AmountClaim.Unit.any()
              + ")\\b");
  private static final Pattern CONSTANT = Pattern.compile("(?:\\w++[.:]++)*+([A-Za-z]\\w{3,}+)");

  private static final ProsePattern PRODUCT =
      new ProsePattern(
          "(?<![\\w./@`-])[a-z]++(?:-[a-z\\d]++)++(?![\\w`/]|\\.\\w)|"
              + "(?:(?<![\\w.@`-])[A-Z]|(?<=:\\*{0,2} )[a-z])[A-Za-z\\d]{2,}+(?:\\.js|(?:\\.[A-Z]\\w++)*+)(?![\\w`]|\\.\\w)");

  /** A remark on a line of shell, or code that follows a command in a sentence or a table. */
  private static final Pattern BODY =
      Pattern.compile(
          "\\s++# ([a-z][^\\n(]*?) *+(?:\\(.*+)?(?m:$)|`\\**+ ?(?:[-–—:|(→] ?)++(?:[Rr]uns )?`([^`]++)`");

  private EchoMentions() {}

  static Stream<Mention> in(Passage passage) {
    String text = passage.text();
    return Stream.of(
            versions(text, passage.start()),
            amounts(passage, text),
            products(text, passage.start())
                .filter(word -> passage.entry().isFact() && !passage.isCode(word.span())))
        .flatMap(found -> found);
  }

  static Stream<Mention> versions(String text, int offset) {
    return VERSION
        .in(text)
        .filter(found -> !NO_VERSION.matcher(text).region(found.end(), text.length()).lookingAt())
        .filter(found -> !DependencyMentions.tellsOfHistory(text, found.start(), found.end()))
        .map(
            found -> {
              List<String> before =
                  EchoClaim.wordsOf(
                          text.substring(Math.max(0, found.start() - NEARBY_CHARS), found.start()))
                      .toList();
              Stream<String> words =
                  Stream.concat(
                      before.stream().skip(Math.max(0, before.size() - WORDS_BEFORE)),
                      EchoClaim.wordsOf(
                          found.group(2) + (found.group(1).isEmpty() ? "" : " version")));
              List<String> telling =
                  words.filter(word -> !SAY_NOTHING.contains(word)).distinct().toList();
              return new Mention(
                  Span.of(found, 0).shift(offset),
                  List.of(
                      new EchoClaim(found.group(), telling, true),
                      new EchoClaim(found.group(), telling, false)));
            });
  }

  /** Each with the name that stands nearest. */
  private static Stream<Mention> amounts(Passage passage, String text) {
    return AMOUNT
        .in(text)
        .flatMap(
            found -> {
              Span number = passage.span(found, 1);
              ToIntFunction<Span> distance =
                  code -> Math.max(code.start() - number.end(), number.start() - code.end());
              return passage.entry().codeSpans().stream()
                  .filter(code -> distance.applyAsInt(code) < NEARBY_CHARS)
                  .sorted(comparingInt(distance))
                  .map(code -> CONSTANT.matcher(passage.entry().source(code)))
                  .filter(Matcher::matches)
                  .limit(1)
                  .map(
                      name ->
                          new Mention(
                              number,
                              new AmountClaim(
                                  name.group(1),
                                  new BigDecimal(found.group(1)),
                                  AmountClaim.Unit.of(found.group(2)))));
            });
  }

  static Stream<Mention> products(String text, int offset) {
    return PRODUCT
        .in(text)
        .map(word -> new Mention(Span.of(word, 0).shift(offset), new ProductClaim(word.group())));
  }

  static Stream<Mention> ofBody(
      Passage passage, ShellScript.Step step, CommandClaim here, CommandClaim anywhere) {
    List<ShellLine.Word> words = step.command().words();
    int end = words.get(words.size() - 1).span().end() + step.offset();
    Span whole = passage.entry().span();
    Matcher body =
        BODY.matcher(passage.entry().source(whole)).region(end - whole.start(), whole.length());
    if (here.use().tool() == Tool.ENTRY_POINT
        || here.use().word() != words.size() - 1
        || !body.lookingAt()) {
      return Stream.empty();
    }
    int group = body.group(1) == null ? 2 : 1;
    return Stream.of(
        new Mention(
            Span.of(body, group).shift(whole.start()),
            List.of(
                new BodyClaim(here, body.group(group)),
                new BodyClaim(anywhere, body.group(group)))));
  }
}
