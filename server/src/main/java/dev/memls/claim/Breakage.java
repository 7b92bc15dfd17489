package dev.memls.claim;

import dev.memls.code.CodePlace;
import org.jspecify.annotations.Nullable;

/**
 * How a claim stopped holding.
 *
 * @param problem a sentence on how things are now
 * @param deed what the change did, to follow its name: "removed it"
 * @param instead the value or path that the code has now. A confirmation stores its hash, and ends
 *     when that is another.
 * @param replacement what to write instead of the claim's text
 * @param safe whether writing that cannot change what the text means
 * @param sure false for a kind of proof that is right less than nine times in ten
 * @param now where the code that took its place is
 */
public record Breakage(
    Status status,
    String problem,
    String deed,
    String instead,
    @Nullable String replacement,
    boolean safe,
    boolean sure,
    @Nullable CodePlace now) {

  public Breakage(
      Status status, String problem, String deed, String instead, @Nullable CodePlace now) {
    this(status, problem, deed, instead, null, false, true, now);
  }

  public static Breakage removed(String problem) {
    return gone(problem, "removed it", null);
  }

  static Breakage gone(String problem, String deed, @Nullable CodePlace now) {
    return new Breakage(Status.MISSING, problem, deed, "", now);
  }

  static Breakage replaced(String problem, String replacement, @Nullable CodePlace now) {
    return new Breakage(Status.MISSING, problem, "replaced it with `" + replacement + "`", "", now)
        .replacedBy(replacement);
  }

  public static Breakage changed(
      String problem, String instead, @Nullable String replacement, @Nullable CodePlace now) {
    return new Breakage(Status.CHANGED, problem, "changed it", instead, now)
        .replacedBy(replacement);
  }

  /** For a path that is gone, or that git saw renamed to {@code now}. */
  public static Breakage ofPath(String path, @Nullable String now, @Nullable String replacement) {
    String problem = "`" + path + "` is no longer there.";
    return now == null
        ? removed(problem)
        : new Breakage(
                Status.MOVED, problem, "moved it to `" + now + "`", now, CodePlace.whole(now))
            .replacedBy(replacement);
  }

  Breakage replacedBy(@Nullable String text) {
    return new Breakage(status, problem, deed, instead, text, safe, sure, now);
  }

  Breakage safeIf(boolean isSafe) {
    return new Breakage(status, problem, deed, instead, replacement, isSafe, sure, now);
  }

  public Breakage sureIf(boolean isSure) {
    return new Breakage(status, problem, deed, instead, replacement, safe, isSure, now);
  }
}
