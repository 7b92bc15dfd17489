package dev.memls.command.write;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.command.Result;
import dev.memls.text.Words;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What became of one entry.
 *
 * @param similar entries that say nearly the same
 * @param children what was nested under a removed entry, and went with it
 */
public record Stored(
    Outcome outcome,
    String file,
    int line,
    String handle,
    String text,
    @Nullable String id,
    @Nullable String archive,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Similar> similar,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> children)
    implements Result {
  /** {@code PRESENT}: the fact was there already, and nothing was written. */
  public enum Outcome {
    ADDED,
    PRESENT,
    REPLACED,
    UPDATED,
    REMOVED;

    @JsonValue
    @Override
    public String toString() {
      return Words.hyphenated(this);
    }
  }

  /** Another entry, and its fact. */
  public record Similar(String file, int line, String handle, String text) {
    private String describe(UnaryOperator<String> place) {
      return "\nSimilar, at "
          + place.apply(file)
          + ":"
          + line
          + ": "
          + text
          + " (entry "
          + handle
          + ")";
    }
  }

  static Stored at(Outcome outcome, LocatedEntry where, Draft draft, String archive) {
    return new Stored(
        outcome,
        where.file().path(),
        where.line(),
        where.handle(),
        where.echo(),
        draft.fields().get("id"),
        archive.isEmpty() ? null : archive,
        List.of(),
        List.of());
  }

  Stored near(List<Similar> others) {
    return new Stored(outcome, file, line, handle, text, id, archive, others, children);
  }

  Stored with(List<String> nested) {
    return new Stored(outcome, file, line, handle, text, id, archive, similar, nested);
  }

  @Override
  public String text(UnaryOperator<String> place) {
    String what = outcome == Outcome.PRESENT ? "already present" : outcome.toString();
    String copy = archive == null ? "" : "\nThe old file is in " + place.apply(archive) + ".";
    String others = similar.stream().map(other -> other.describe(place)).collect(joining());
    return place.apply(file)
        + ":"
        + line
        + ": "
        + what
        + " (entry "
        + handle
        + "): "
        + text
        + children.stream().map(child -> "\n  " + child).collect(joining())
        + copy
        + others;
  }
}
