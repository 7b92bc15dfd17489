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
 * @param now where the code that took its place is
 */
public record Breakage(
    Status status,
    String problem,
    String deed,
    String instead,
    @Nullable String replacement,
    boolean safe,
    @Nullable CodePlace now) {

  public static Breakage removed(String problem) {
    return gone(problem, "removed it", null);
  }

  static Breakage gone(String problem, String deed, @Nullable CodePlace now) {
    return new Breakage(Status.MISSING, problem, deed, "", null, false, now);
  }

  static Breakage replaced(String problem, String replacement, @Nullable CodePlace now) {
    return new Breakage(
        Status.MISSING,
        problem,
        "replaced it with `" + replacement + "`",
        "",
        replacement,
        false,
        now);
  }

  static Breakage changed(
      String problem, String instead, @Nullable String replacement, @Nullable CodePlace now) {
    return new Breakage(Status.CHANGED, problem, "changed it", instead, replacement, false, now);
  }

  /** For a path that is gone, or that git saw renamed to {@code now}. */
  public static Breakage ofPath(String path, @Nullable String now, @Nullable String replacement) {
    String problem = "`" + path + "` is no longer there.";
    return now == null
        ? removed(problem)
        : new Breakage(
            Status.MOVED,
            problem,
            "moved it to `" + now + "`",
            now,
            replacement,
            false,
            CodePlace.whole(now));
  }

  Breakage safeIf(boolean sure) {
    return new Breakage(status, problem, deed, instead, replacement, sure, now);
  }
}
