package dev.memls.memo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The questions that one computation asked of a source, with the answers. Its result also holds for
 * any other source that gives the same answers.
 */
public final class Inputs<S> {
  private record Asked<S>(Function<S, ?> question, Object answer) {}

  private final List<Asked<S>> asked = new ArrayList<>(2);

  /** {@code question} must not hold on to the source, and its answers must compare by value. */
  public <A> A ask(S source, Function<S, A> question) {
    A answer = question.apply(source);
    asked.add(new Asked<>(question, answer));
    return answer;
  }

  public boolean areSameIn(S other) {
    for (Asked<S> each : asked) {
      if (!each.answer.equals(each.question.apply(other))) {
        return false;
      }
    }
    return true;
  }
}
