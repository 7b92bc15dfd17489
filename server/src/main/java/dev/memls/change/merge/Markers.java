package dev.memls.change.merge;

import dev.memls.memory.Conflict;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Applies a {@link SafeMerge} to a file in which git has left conflict markers. */
public final class Markers {
  private final Text text;
  private final List<Conflict> conflicts;
  private final String ours;
  private final String theirs;

  /** A place between conflicts, as an offset in the file and in each side's reading of it. */
  private record Place(int file, int ours, int theirs) {
    Place shift(int by) {
      return new Place(file + by, ours + by, theirs + by);
    }
  }

  private Markers(Text text, List<Conflict> conflicts) {
    this.text = text;
    this.conflicts = conflicts;
    this.ours = reading(conflict -> conflict.ours(text));
    this.theirs = reading(conflict -> conflict.theirs(text));
  }

  /**
   * One edit for each conflict that is safe. All other bytes stay, also edits made since the merge.
   * The file shows both sides with each other's clean changes in them, so the texts that were
   * {@code merged} must pass first.
   */
  public static List<Edit> resolve(
      Text text, List<Conflict> conflicts, SafeMerge.Texts merged, Predicate<String> isFile) {
    if (!conflicts.stream().allMatch(conflict -> conflict.isWhole(text))
        || new SafeMerge(merged, isFile).resolutions().isEmpty()) {
      return List.of();
    }
    var markers = new Markers(text, conflicts);
    // Git's copy has the line breaks of the repository, and the file those of the checkout.
    String base = merged.base().replaceAll("\r?\n", text.newline());
    return markers.edits(
        new SafeMerge(new SafeMerge.Texts(base, markers.ours, markers.theirs), isFile)
            .resolutions());
  }

  private String reading(Function<Conflict, Span> side) {
    return Edit.apply(
        text.content(),
        conflicts.stream()
            .map(one -> new Edit(text.wholeLines(one.span()), side.apply(one).in(text.content())))
            .toList());
  }

  private List<Edit> edits(List<SafeMerge.Resolution> resolutions) {
    var edits = new ArrayList<Edit>();
    var reached = new Place(0, 0, 0);
    for (Conflict conflict : conflicts) {
      Span lines = text.wholeLines(conflict.span());
      Place start = reached.shift(lines.start() - reached.file);
      reached =
          new Place(
              lines.end(),
              start.ours + conflict.ours(text).length(),
              start.theirs + conflict.theirs(text).length());
      edit(start, reached, resolutions).ifPresent(edits::add);
    }
    return edits;
  }

  /**
   * Git leaves lines that the sides share outside the markers, so a resolution may reach past them.
   * The conflict is gone if both sides read the same with the resolutions in.
   */
  private Optional<Edit> edit(Place start, Place end, List<SafeMerge.Resolution> resolutions) {
    List<SafeMerge.Resolution> here =
        resolutions.stream()
            .filter(one -> one.overlap().ours().span().touches(new Span(start.ours, end.ours)))
            .toList();
    if (here.isEmpty()) {
      return Optional.empty();
    }
    Place from = start.shift(Math.min(0, here.get(0).overlap().ours().span().start() - start.ours));
    Place to =
        end.shift(Math.max(0, here.get(here.size() - 1).overlap().ours().span().end() - end.ours));
    var span = new Span(from.file, to.file);
    if (conflicts.stream().filter(conflict -> conflict.span().overlaps(span)).count() > 1) {
      return Optional.empty();
    }
    Optional<String> own = resolved(ours, new Span(from.ours, to.ours), here, Overlap::ours);
    return own.filter(
            lines ->
                own.equals(
                    resolved(theirs, new Span(from.theirs, to.theirs), here, Overlap::theirs)))
        .map(lines -> new Edit(span, lines));
  }

  private static Optional<String> resolved(
      String reading,
      Span span,
      List<SafeMerge.Resolution> resolutions,
      Function<Overlap, Version.Part> side) {
    List<Edit> edits = resolutions.stream().map(one -> one.in(side)).toList();
    return edits.stream().allMatch(edit -> span.contains(edit.span()))
        ? Optional.of(
            Edit.apply(
                span.in(reading), edits.stream().map(edit -> edit.shift(-span.start())).toList()))
        : Optional.empty();
  }
}
