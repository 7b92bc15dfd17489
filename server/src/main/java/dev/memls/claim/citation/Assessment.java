package dev.memls.claim.citation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.code.Excerpt;
import dev.memls.code.compare.Constants;
import dev.memls.code.compare.Reformatting;
import dev.memls.code.syntax.Declaration;
import dev.memls.git.LineDiff;
import dev.memls.memory.Entry;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a change to cited code means for the fact that rests on it.
 *
 * @param terms those of the fact that the code had
 * @param lost those that it no longer has
 */
public record Assessment(Doubt doubt, List<String> terms, List<String> lost) {

  /** A fact that rules something out can be made false by lines that share no word with it. */
  private static final Pattern ONLY = Pattern.compile("(?i)\\b(?:only|no other|exactly|never)\\b");

  /** For a citation that needs review. */
  public static Assessment of(Entry entry, Drift drift) {
    List<Drift.Part> parts = drift.changes();
    if (drift.after().isEmpty() || parts.isEmpty() || !drift.candidates().isEmpty()) {
      return new Assessment(
          drift.status() == Status.MISSING ? Doubt.HIGH : Doubt.MEDIUM, List.of(), List.of());
    }
    Terms fact = Terms.of(entry);
    String before =
        Stream.concat(drift.before().stream(), parts.stream().map(Drift.Part::before))
            .flatMap(text -> text.lines().stream())
            .collect(joining("\n"));
    List<String> terms = fact.in(before);
    List<String> lost = fact.lost(before, Constants.with(drift.after().orElseThrow()));
    String changed =
        parts.stream()
            .map(part -> changedLines(part.before(), requireNonNull(part.after())))
            .collect(joining("\n"));
    Excerpt now = drift.after().orElseThrow();
    boolean widened =
        ONLY.matcher(entry.text()).find()
            && now.lines().size() > drift.before().orElse(now).lines().size();
    boolean touched =
        widened
            || terms.stream().allMatch(term -> namesTheWhole(term, now))
            || drift.surroundings() != null
            || terms.stream().anyMatch(term -> Terms.has(changed, term));
    return new Assessment(
        !lost.isEmpty() ? Doubt.HIGH : touched ? Doubt.MEDIUM : Doubt.LOW, terms, lost);
  }

  public boolean touchesTerms(Drift drift) {
    return drift.changes().stream()
        .filter(part -> part.after() != null)
        .map(part -> changedLines(part.before(), requireNonNull(part.after())))
        .anyMatch(changed -> terms.stream().anyMatch(term -> Terms.has(changed, term)));
  }

  /**
   * The lines that came and went, apart from those of which only quotes, spaces or a comment
   * changed.
   */
  static String changedLines(Excerpt before, Excerpt after) {
    boolean prose = Reformatting.isMostlyComment(before);
    List<String> old = prose ? before.lines() : before.uncommented();
    List<String> now = prose ? after.lines() : after.uncommented();
    return LineDiff.hunks(skeletons(old), skeletons(now)).stream()
        .flatMap(
            hunk ->
                Stream.concat(
                    old.subList(hunk.oldStart(), hunk.oldEnd()).stream(),
                    now.subList(hunk.newStart(), hunk.newEnd()).stream()))
        .collect(joining("\n"));
  }

  private static List<String> skeletons(List<String> lines) {
    return lines.stream().map(line -> Reformatting.skeleton(List.of(line))).toList();
  }

  /** The name of a function says what the fact is about, and not which of its lines matter. */
  private static boolean namesTheWhole(String term, Excerpt code) {
    return code.source().outline().declarations().stream()
        .anyMatch(
            declared ->
                declared.sort() != Declaration.Sort.VALUE
                    && declared.lines().overlaps(code.hull())
                    && Terms.has(declared.name(), term.replace("()", "")));
  }
}
