package dev.memls.claim.citation;

import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.Excerpt;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of one citation's code.
 *
 * @param note a sentence on why, where the status alone does not tell
 * @param candidates the places between which nothing decides
 * @param unchecked why it could not be judged
 * @param reformatted whether it counts as moved because only its formatting changed
 */
public record Drift(
    Status status,
    @Nullable CodePlace now,
    @Nullable Baseline baseline,
    String note,
    List<CodePlace> candidates,
    boolean reformatted,
    @Nullable Surroundings surroundings,
    @Nullable String unchecked) {
  public static Drift of(Status status, @Nullable CodePlace now, @Nullable Baseline baseline) {
    return new Drift(status, now, baseline, "", List.of(), false, null, null);
  }

  public static Drift noted(Status status, String note) {
    return new Drift(status, null, null, note, List.of(), false, null, null);
  }

  public Drift because(String why) {
    return new Drift(status, now, baseline, why, candidates, reformatted, surroundings, unchecked);
  }

  public Drift among(List<CodePlace> places) {
    return new Drift(status, now, baseline, note, places, reformatted, surroundings, unchecked);
  }

  public Drift unchecked(String why) {
    return new Drift(status, now, baseline, note, candidates, reformatted, surroundings, why);
  }

  public Drift reformattedAt(CodePlace place) {
    return new Drift(Status.MOVED, place, baseline, "", List.of(), true, null, null);
  }

  /** Changed, whatever became of the cited lines themselves. */
  public Drift changedIn(Surroundings changed) {
    return new Drift(Status.CHANGED, now, baseline, note, candidates, reformatted, changed, null);
  }

  /** The old text, if it can be had. */
  public Optional<Excerpt> before() {
    return Optional.ofNullable(baseline).map(Baseline::text);
  }

  public Optional<Excerpt> after() {
    return Optional.ofNullable(now).map(CodePlace::excerpt);
  }

  /** Whether it is changed although the cited lines say what they did. */
  public boolean changedOnlyAround() {
    return surroundings != null
        && (reformatted
            || after().map(Excerpt::pin).equals(Optional.ofNullable(baseline).map(Baseline::pin)));
  }

  /** One part of the code then and now. It is gone if {@code after} is null. */
  public record Part(Excerpt before, @Nullable Excerpt after) {}

  /** What to compare: the cited lines unless they are the same, and the constants that changed. */
  public List<Part> changes() {
    Optional<Surroundings> around = Optional.ofNullable(surroundings);
    Optional<Excerpt> cited =
        changedOnlyAround()
            ? around.map(Surroundings::indented)
            : before().filter(text -> status.needsReview());
    return Stream.concat(
            cited.map(text -> new Part(text, after().orElse(null))).stream(),
            around.stream()
                .flatMap(changed -> changed.constants().stream())
                .map(constant -> new Part(constant.before(), constant.after())))
        .toList();
  }
}
