package dev.memls.mention;

import static java.util.stream.Collectors.toCollection;

import dev.memls.claim.NameClaim;
import dev.memls.claim.SampleClaim;
import dev.memls.memory.block.CodeBlock;
import dev.memls.platform.Limits;
import dev.memls.text.Span;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the names that a sample of code uses and does not itself declare. */
final class SampleMentions {
  /** Such a name is seldom English, or a word of the language. */
  private static final Pattern COMPOUND =
      Pattern.compile(
          "(?<![\\w$\"'/-])(?:[A-Za-z][A-Za-z\\d]*+(?:_[A-Za-z\\d]++)++|[A-Za-z][a-z\\d]++(?:[A-Z][A-Za-z\\d]*+)++)(?![\\w\"'/-])");

  private static final Pattern INTRODUCED =
      Pattern.compile(
          "\\b(?:const|let|var|val|mut|as|for) (\\w++)|(?<![\\w.])(\\w++) ?:?=(?![=>])");

  private SampleMentions() {}

  static Stream<Mention> in(CodeBlock block) {
    if (!block.isProgram()) {
      return Stream.empty();
    }
    Set<String> seen =
        block.lines().stream()
            .flatMap(line -> INTRODUCED.matcher(line.text()).results())
            .map(name -> name.group(name.group(1) == null ? 2 : 1))
            .collect(toCollection(HashSet::new));
    return block.lines().stream()
        .flatMap(
            line ->
                COMPOUND
                    .matcher(line.text().split("(?:^|\\s)(?://|# |/?\\* )", 2)[0])
                    .results()
                    .filter(name -> seen.add(name.group()))
                    .map(
                        name ->
                            new Mention(
                                Span.of(name, 0).shift(line.start()),
                                new SampleClaim(new NameClaim(name.group())))))
        .limit(Limits.CITATIONS_PER_ENTRY);
  }
}
