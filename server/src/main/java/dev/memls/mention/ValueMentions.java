package dev.memls.mention;

import dev.memls.claim.LiteralClaim;
import dev.memls.claim.PortClaim;
import dev.memls.claim.ValueClaim;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a literal beside a name, and a port. */
final class ValueMentions {
  private static final String NAME =
      "(?:`(?:[\\w.]*[.:])?([A-Za-z_]\\w{2,}+)`|\\b([A-Z][A-Z\\d]*+(?:_[A-Z\\d]++)++))";
  private static final String NUMBER = "-?\\d++(?:[,_]\\d{3})*+(?:\\.\\d++)*+";
  private static final String LITERAL =
      "(?:`[\"']?([^`\\s\"']{1,80}+)[\"']?`|\"([^\"\\s]{1,80}+)\"|("
          + NUMBER
          + "|true|false)(?![%+x\\d-]|\\.\\d))";
  private static final String DEFAULT = "(?:[Dd]efault(?:s to| is|:|)|currently)";

  /** "is 3", "= 3", "(3)", the next cell of a table, or a default later in the sentence. */
  private static final ProsePattern BESIDE =
      new ProsePattern(
          "(?=[`A-Z])"
              + NAME
              + "\\**+(?: (?:is|is set to|equals|of) | ?[=:|] ++| ?\\((?:= ?)?|[^`.;\\n]{0,120}?\\b"
              + DEFAULT
              + "\\**+ )\\**+"
              + LITERAL,
          "`",
          "_");

  /**
   * {@code DEBUG=1} and {@code strict: true} are mostly things to set, and say nothing of the code.
   */
  private static final Pattern IN_CODE =
      Pattern.compile("(?:[\\w.]*\\.)?([A-Za-z_]\\w{2,}+) = [\"']?([^\\s\"']{1,80}+)[\"']?");

  /** A URL, or a path on the machine that runs the code. */
  private static final Pattern OUTSIDE =
      Pattern.compile(
          "(?:[a-z]++://|~/|/(?:etc|var|tmp|opt|usr|run)/)[\\w.][^\\s\"'<>{}*]{3,200}+");

  /** "100 rows (`BATCH_SIZE`)". */
  private static final ProsePattern NAME_AFTER =
      new ProsePattern(
          "(?=[\\d-])(?<![\\w.,~/–-])("
              + NUMBER
              + ")(?: \\p{L}++){0,2} \\(`([A-Z][A-Z\\d]*+(?:_[A-Z\\d]++)++)`\\)",
          " (`");

  /** "If `RETRIES` is 3" and "a `DEPTH` of 3 or more" give no value to the name. */
  private static final Pattern CONDITION =
      Pattern.compile(
          "(?i)\\b(?:if|when(?:ever)?|unless|once|while|until|ensure|sure)(?: \\p{L}++){0,2} \\**+$");

  private static final Pattern BOUND =
      Pattern.compile("[`*]*+ or (?:more|less|fewer|higher|lower|above|below)\\b");

  private static final ProsePattern PORT =
      new ProsePattern(
          "(?i)(?=[pl1])(?:\\bport\\b[\\s:*`(]{1,5}(?:is |to )?[*`]*+|\\blocalhost:|\\b127\\.0\\.0\\.1:)(\\d{4,5}+)(?![\\w-])",
          "ort",
          "ORT",
          ":");

  private ValueMentions() {}

  static Stream<Mention> in(Passage passage) {
    String text = passage.text();
    var found = new ArrayList<Mention>();
    NAME_AFTER
        .in(text)
        .forEach(
            pair ->
                found.add(
                    new Mention(
                        passage.span(pair, 1), new ValueClaim(pair.group(2), pair.group(1)))));
    BESIDE
        .in(text)
        .filter(pair -> !isCondition(text, pair))
        .forEach(
            pair -> {
              int literal = firstGroup(pair, 3);
              found.add(
                  new Mention(
                      passage.span(pair, literal),
                      new ValueClaim(pair.group(firstGroup(pair, 1)), pair.group(literal))));
            });
    for (Span code : passage.entry().codeSpans()) {
      String written = passage.entry().source(code);
      if (OUTSIDE.matcher(written).matches()) {
        found.add(new Mention(code, new LiteralClaim(written)));
      }
      Matcher pair = IN_CODE.matcher(written);
      if (pair.matches()) {
        found.add(
            new Mention(
                Span.of(pair, 2).shift(code.start()),
                new ValueClaim(pair.group(1), pair.group(2))));
      }
    }
    return Stream.concat(found.stream(), ports(text, passage.start()));
  }

  private static boolean isCondition(String text, MatchResult pair) {
    return CONDITION
            .matcher(text)
            .region(Math.max(0, pair.start() - 40), pair.start())
            .useTransparentBounds(true)
            .find()
        || BOUND.matcher(text).region(pair.end(), text.length()).lookingAt();
  }

  private static int firstGroup(MatchResult match, int from) {
    return IntStream.rangeClosed(from, match.groupCount())
        .filter(group -> match.group(group) != null)
        .findFirst()
        .orElseThrow();
  }

  static Stream<Mention> ports(String text, int offset) {
    return PORT.in(text)
        .map(port -> new Mention(Span.of(port, 1).shift(offset), new PortClaim(port.group(1))));
  }
}
