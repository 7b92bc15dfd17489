package dev.memls.command.check;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memls.lint.Rule;
import dev.memls.lint.Rules;
import dev.memls.lint.Subject;
import dev.memls.lint.drift.VerdictRule;
import dev.memls.memo.Lazy;
import dev.memls.memory.Ignores;
import dev.memls.project.Severity;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Citations and claims of one file that could not be judged, for one reason.
 *
 * @param rules those that might have reported them
 */
public record Unchecked(
    @JsonIgnore String file,
    @JsonIgnore int line,
    @JsonIgnore List<String> texts,
    String why,
    @JsonIgnore Set<String> rules) {
  private static final int MOST_NAMED = 3;

  /**
   * What no rule would have reported is left out: a rule may be off, or a comment may silence it.
   */
  static List<Unchecked> in(Subject subject, Predicate<Verdict> wanted) {
    var byReason = new LinkedHashMap<String, List<Verdict>>();
    List<VerdictRule> rules = activeRules(subject);
    var ignores = new Lazy<>(() -> Ignores.in(subject.file().document()));
    Function<Verdict, Stream<String>> reporting =
        verdict -> rules.stream().filter(rule -> rule.judges(verdict)).map(Rule::id);
    for (Verdict verdict : rules.isEmpty() ? List.<Verdict>of() : subject.verdicts()) {
      if (verdict.whyUnchecked().isPresent()
          && wanted.test(verdict)
          && reporting.apply(verdict).findAny().isPresent()
          && reporting
              .apply(verdict)
              .noneMatch(rule -> ignores.get().silences(rule, verdict.span()))) {
        byReason
            .computeIfAbsent(verdict.whyUnchecked().orElseThrow(), why -> new ArrayList<>())
            .add(verdict);
      }
    }
    return byReason.entrySet().stream()
        .map(
            group ->
                new Unchecked(
                    subject.file().path(),
                    subject.file().line(group.getValue().get(0).span()),
                    group.getValue().stream().map(Verdict::text).toList(),
                    group.getKey(),
                    group.getValue().stream().flatMap(reporting).collect(toSet())))
        .toList();
  }

  private static List<VerdictRule> activeRules(Subject subject) {
    Map<String, Severity> set = subject.snapshot().settings().rulesFor(subject.file().path());
    return Rules.ALL.stream()
        .filter(rule -> subject.file().format().isKnowledge() && set.get(rule.id()) != Severity.OFF)
        .filter(VerdictRule.class::isInstance)
        .map(VerdictRule.class::cast)
        .toList();
  }

  @JsonProperty
  public String what() {
    return Words.list(texts.stream().distinct().map(Markdown::code).toList(), MOST_NAMED)
        + " in "
        + file;
  }

  public Unchecked placed(UnaryOperator<String> place) {
    return new Unchecked(place.apply(file), line, texts, why, rules);
  }

  public String describe() {
    return "Not checked: " + what() + ": " + why + ".";
  }
}
