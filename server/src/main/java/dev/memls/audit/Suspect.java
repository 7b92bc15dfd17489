package dev.memls.audit;

import static java.util.Comparator.naturalOrder;

import dev.memls.claim.Doubt;
import dev.memls.lint.Subject;
import dev.memls.text.Span;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Map;

/**
 * A passage that is worth a look.
 *
 * @param span its text and, where a change is in question, the rest of its list
 * @param score higher for one that is likelier to be wrong
 */
public record Suspect(Standing standing, Span span, List<String> reasons, double score) {
  private static final double STALE = 100;
  private static final double REOPENED = 50;

  /** All that is not verified. The score is of errors to expect for each line that is read. */
  public static List<Suspect> in(Subject subject, List<Standing> all) {
    var signals = new Signals(subject, all);
    return all.stream()
        .filter(one -> one.state().needsWork())
        .map(one -> of(one, signals))
        .toList();
  }

  private static Suspect of(Standing standing, Signals signals) {
    Span span = standing.entry().span();
    if (!standing.doubts().isEmpty()) {
      return ofDoubts(standing, span);
    }
    Map<Signal, String> found = signals.of(standing.entry());
    List<String> reasons =
        found.entrySet().stream()
            .filter(one -> !one.getKey().reason.isEmpty() && one.getKey().weight > 0)
            .map(
                one ->
                    one.getKey().reason
                        + (one.getValue().isEmpty() ? "" : ": " + one.getValue())
                        + ".")
            .toList();

    return new Suspect(
        standing,
        span,
        reasons,
        found.keySet().stream().mapToDouble(signal -> signal.weight).sum()
            - Math.log(standing.lines()));
  }

  static Suspect ofDoubts(Standing standing, Span span) {
    Doubt worst =
        standing.doubts().stream()
            .map(one -> one.doubt().orElse(Doubt.MEDIUM))
            .min(naturalOrder())
            .orElseThrow();
    return new Suspect(
        standing,
        span,
        standing.doubts().stream().map(Verdict::reason).distinct().toList(),
        (standing.state() == State.STALE ? STALE : REOPENED)
            - List.of(Doubt.values()).indexOf(worst));
  }
}
