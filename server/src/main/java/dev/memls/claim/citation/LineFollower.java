package dev.memls.claim.citation;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.memo.Lazy;
import dev.memls.memory.Target.Lines;
import dev.memls.text.PathText;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what became of cited lines that are no longer where the citation says. */
public final class LineFollower {

  /** The share of its words that text keeps when it is edited and not replaced. */
  private static final double EDITED = 0.6;

  private final CurrentCode code;
  private final String path;
  private final Lines cited;
  private final Baseline baseline;

  /** The cited file as it is now, under whichever name. */
  private final @Nullable Source home;

  private final Lazy<Optional<Excerpt>> likeliest = new Lazy<>(this::findLikeliest);

  private LineFollower(CurrentCode code, String path, Lines cited, Baseline baseline) {
    this.code = code;
    this.path = path;
    this.cited = cited;
    this.baseline = baseline;
    this.home =
        code.source(path).or(() -> Renames.ofFile(code, path).flatMap(code::source)).orElse(null);
  }

  public static Drift follow(CurrentCode code, String path, Lines cited, Baseline baseline) {
    return new LineFollower(code, path, cited, baseline).follow();
  }

  private Drift follow() {
    List<Excerpt> atHome = home == null ? List.of() : baseline.placesIn(home, cited.count());
    List<Excerpt> places = atHome.isEmpty() ? inOtherFiles() : atHome;
    if (places.size() == 1 && atHome.isEmpty() && baseline.text() == null) {
      return withTextOf(places.get(0));
    }
    if (places.size() == 1 && isLookalike(places.get(0))) {
      return Drift.of(
          Status.CHANGED,
          CodePlace.lines(requireNonNull(home).excerpt(cited).orElseThrow()),
          baseline);
    }
    if (places.size() == 1 && !isCopy(places.get(0))) {
      return Drift.of(Status.MOVED, CodePlace.lines(places.get(0)), baseline);
    }
    Optional<Excerpt> now = likeliest.get();
    if (places.size() > 1 && now.filter(match -> !places.contains(match)).isEmpty()) {
      Excerpt nearest =
          now.orElseGet(
              () ->
                  Collections.min(
                      places,
                      comparingInt(place -> Math.abs(place.hull().first() - cited.first()))));
      return Drift.of(Status.CHANGED, CodePlace.lines(nearest), baseline)
          .among(places.stream().map(CodePlace::lines).toList())
          .because(
              "These lines now stand in "
                  + places.size()
                  + " places, so it is not clear which is meant.");
    }
    if (now.isPresent()) {
      Drift changed = Drift.of(Status.CHANGED, CodePlace.lines(now.get()), baseline);
      return baseline.text() != null
          ? changed
          : changed.because(
              "These lines are not the pinned ones, and without the old text it is not known where those went.");
    }
    return Drift.of(Status.MISSING, null, baseline)
        .because(
            home == null ? path + " is gone." : "These lines are gone from " + home.path() + ".");
  }

  /**
   * Text that only its pin found in another file may always have been there. It is a copy if the
   * cited file still has an edited version of it.
   */
  private Drift withTextOf(Excerpt place) {
    Excerpt text = Source.excerptOf(path, place.lines());
    var recovered = new Baseline(baseline.pin(), text, false, null, null, baseline.copies());
    return PartialMatch.within(code, recovered, home)
        .filter(edited -> edited.likeness(text) >= EDITED)
        .map(edited -> Drift.of(Status.CHANGED, CodePlace.lines(edited), recovered))
        .orElseGet(() -> Drift.of(Status.MOVED, CodePlace.lines(place), recovered));
  }

  private List<Excerpt> inOtherFiles() {
    Excerpt text = baseline.text();
    List<Excerpt> places =
        text != null
            ? everywhere(code, text)
            : code.searched().stream()
                .filter(other -> PathText.extension(other).equals(PathText.extension(path)))
                .flatMap(other -> code.peek(other).stream())
                .flatMap(source -> source.find(baseline.pin(), cited.count()).stream())
                .toList();
    return places.stream().filter(Excerpt::isTelling).toList();
  }

  /**
   * Whether a short text, such as {@code debug = false}, was edited between its old neighbours
   * while another line happened to become the same.
   */
  private boolean isLookalike(Excerpt place) {
    Excerpt text = baseline.text();
    if (text == null
        || home == null
        || !baseline.inFile()
        || text.isTelling()
        || place.hull().overlaps(cited)
        || !text.hull().equals(cited)) {
      return false;
    }
    return neighbours(text.source(), cited).equals(neighbours(home, cited))
        && !neighbours(place.source(), place.hull()).equals(neighbours(home, cited))
        && home.excerpt(cited).filter(there -> there.likeness(text) > 0).isPresent();
  }

  private static List<String> neighbours(Source source, Lines lines) {
    return Stream.of(lines.first() - 1, lines.last() + 1)
        .map(line -> line >= 1 && line <= source.lineCount() ? source.bare().get(line - 1) : "")
        .toList();
  }

  /**
   * Every place in the project with these bare lines, if any of them is long enough to look for.
   */
  static List<Excerpt> everywhere(CurrentCode code, Excerpt text) {
    List<String> lines = text.bare();
    List<String> telling =
        lines.stream().filter(line -> line.length() >= CurrentCode.SHORTEST_LINE).toList();
    return code.filesWithLines(text.path(), telling).entrySet().stream()
        .filter(file -> file.getValue().cardinality() == telling.size())
        .flatMap(file -> code.peek(file.getKey()).stream())
        .flatMap(source -> source.find(lines).stream())
        .toList();
  }

  /** Whether the text stood here already while the cited lines were still in their place. */
  private boolean isCopy(Excerpt place) {
    Excerpt text = baseline.text();
    boolean atHome = home != null && place.path().equals(home.path());
    if (atHome && text != null && baseline.inFile()) {
      return text.source().find(text.bare()).size() > 1
          && !PartialMatch.byDiff(text, place.source()).equals(Optional.of(place));
    }
    if (!baseline.copies().isEmpty()) {
      return baseline.copies().getOrDefault(atHome ? path : place.path(), 0) > (atHome ? 1 : 0);
    }
    if (text == null) {
      return false;
    }
    if (baseline.commit() == null) {
      return isEditedInPlace(text, place);
    }
    // A copy made between the two commits may be the first half of a move.
    return stoodAt(baseline.firstCommit(), place)
        || (stoodAt(baseline.commit(), place) && isEditedInPlace(text, place));
  }

  private boolean stoodAt(@Nullable String commit, Excerpt place) {
    return commit != null
        && code.before(commit, place.path())
            .filter(then -> !then.path().equals(path) && !then.find(place.bare()).isEmpty())
            .isPresent();
  }

  private boolean isEditedInPlace(Excerpt text, Excerpt copy) {
    return home != null
        && home.excerpt(cited)
            .filter(
                there -> !(there.path().equals(copy.path()) && there.hull().overlaps(copy.hull())))
            .filter(there -> there.likeness(text) >= EDITED)
            .isPresent();
  }

  private Optional<Excerpt> findLikeliest() {
    Excerpt text = baseline.text();
    Optional<Excerpt> inPlace =
        home == null || cited.first() > home.lineCount()
            ? Optional.empty()
            : home.excerpt(new Lines(cited.first(), Math.min(cited.last(), home.lineCount())));
    if (text == null) {
      return inPlace;
    }
    Optional<Excerpt> match = PartialMatch.best(code, baseline, home);
    if (baseline.inFile()) {
      return match;
    }
    // Without the old file there is no diff to say that the lines were deleted and not rewritten.
    return match
        .filter(found -> !found.bare().equals(text.bare()) || !isCopy(found))
        .or(() -> inPlace);
  }
}
