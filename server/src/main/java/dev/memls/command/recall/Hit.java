package dev.memls.command.recall;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.claim.Status;
import dev.memls.memory.EntryLine;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An entry that was recalled.
 *
 * @param file relative to the root or, in another scope, to that scope's folder
 * @param path in another scope, the file's whole path
 * @param text the fact, without tags or closing comment
 * @param evidence the worst status of its citations and stale claims, if it has any
 * @param staleClaims the names, commands and the like in it that the code has left behind
 * @param under the headings and parents that are part of what it says
 * @param conflicted whether it stands in an unresolved merge conflict
 */
public record Hit(
    String file,
    @Nullable String path,
    int line,
    String scope,
    List<String> tags,
    String text,
    @Nullable Status evidence,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> staleClaims,
    @Nullable String id,
    @Nullable String provenance,
    @Nullable String type,
    @Nullable String updated,
    @Nullable String under,
    String handle,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean conflicted) {
  /** {@code FILE:LINE}. */
  String address(UnaryOperator<String> place) {
    return (path == null ? place.apply(file) : path) + ":" + line;
  }

  /** The tags and the fact, with any reason to doubt it. */
  String describe() {
    return EntryLine.tags(tags) + withoutTags();
  }

  /** The same for a text whose citations were brought up to date, so that a move is no reason. */
  String describeFollowed() {
    return evidence == Status.MOVED && staleClaims.isEmpty()
        ? describe().replace(" (evidence moved)", "")
        : describe();
  }

  public String withoutTags() {
    boolean guess = "hypothesis".equals(provenance) || tags.contains("kind:hypothesis");
    return (under == null ? "" : under + ": ")
        + text
        + (evidence != null && evidence.isDrift()
            ? " (evidence "
                + evidence
                + (staleClaims.isEmpty() ? "" : "; stale: " + String.join(", ", staleClaims))
                + ")"
            : "")
        + (guess ? " (hypothesis)" : "")
        + (conflicted ? " (in a merge conflict)" : "");
  }
}
