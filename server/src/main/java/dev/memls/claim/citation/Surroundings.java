package dev.memls.claim.citation;

import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Constants;
import dev.memls.code.compare.Indentation;
import dev.memls.text.Markdown;
import dev.memls.text.Sha256;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What changed about cited code that its pin does not see.
 *
 * @param indented the same lines as they were nested before, if that changed
 * @param confirmation the word in an ignore comment that says that someone has looked at this
 */
public record Surroundings(
    List<Constants.Changed> constants, @Nullable Excerpt indented, String confirmation) {

  /** Empty if nothing did. {@code same} are the cited lines in {@code earlier}, if it has them. */
  public static Optional<Surroundings> between(
      Source earlier, @Nullable Excerpt same, Excerpt now) {
    List<Constants.Changed> constants = Constants.changedSince(earlier, now);
    Excerpt indented =
        same != null
                && Indentation.matters(now)
                && !Indentation.levels(same).equals(Indentation.levels(now))
            ? same
            : null;
    return constants.isEmpty() && indented == null
        ? Optional.empty()
        : Optional.of(new Surroundings(constants, indented, confirmationOf(now)));
  }

  /** For constants that are known to have changed, though their old lines are not at hand. */
  public static Surroundings ofUnseenChange(Excerpt now) {
    return new Surroundings(List.of(), null, confirmationOf(now));
  }

  private static String confirmationOf(Excerpt now) {
    String state =
        (Indentation.matters(now) ? Indentation.levels(now) : "") + Constants.valuesUsedBy(now);
    return "reviewed-" + Sha256.of(state).substring(0, 8);
  }

  /** To start a sentence. */
  public String describe() {
    List<String> names =
        constants.stream().map(constant -> Markdown.code(constant.name())).toList();
    return names.isEmpty()
        ? indented == null ? "A constant that this code uses" : "The nesting of this code"
        : Words.list(names, 3) + ", which this code uses,";
  }
}
