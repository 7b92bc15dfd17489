package dev.memls.claim.citation;

import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text that a memory was written against, as far as it can be had.
 *
 * @param text null when only the pin is left
 * @param inFile whether {@code text} lies in the whole file as it then was, and not alone
 * @param commit the newest commit known to have had the text in the cited place
 * @param firstCommit the oldest. The memory was written at one of the two, or between.
 * @param copies how often the text stood in each file when it was pinned, if that was noted
 */
public record Baseline(
    String pin,
    @Nullable Excerpt text,
    boolean inFile,
    @Nullable String commit,
    @Nullable String firstCommit,
    Map<String, Integer> copies) {
  public static Baseline of(Excerpt text, @Nullable String commit) {
    return new Baseline(text.pin(), text, true, commit, commit, Map.of());
  }

  /** Every place in a file that holds the text, which has {@code count} lines. */
  public List<Excerpt> placesIn(Source source, int count) {
    return text == null ? source.find(pin, count) : source.find(text.bare());
  }
}
