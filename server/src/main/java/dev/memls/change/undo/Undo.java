package dev.memls.change.undo;

import static java.util.stream.Collectors.toSet;

import dev.memls.git.LineDiff;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes out of a file what one change wrote, and puts back what it took. It refuses where that
 * would lose a later edit, or put any entry under another heading or parent.
 */
public final class Undo {
  /**
   * Pieces to put back.
   *
   * @param gap where they were, among the pieces that the change left
   * @param replaced the index now of the piece that took their place, or -1
   */
  private record Return(List<Piece> pieces, int gap, int replaced) {}

  private final MemoryFile file;
  private final List<Piece> before;
  private final List<Piece> after;
  private final List<Piece> now;
  private final Alignment since;
  private final Set<Integer> going = new HashSet<>();
  private final List<Return> returns = new ArrayList<>();
  private final Map<String, Integer> backAlready = new HashMap<>();

  private Undo(ArchivedChange change, MemoryFile file) {
    this.file = file;
    this.before = Piece.of(change.before());
    this.after = Piece.of(change.after());
    this.now = Piece.of(file);
    this.since = new Alignment(after, now);
  }

  /** The file's text without the change. It is the same text if the change is undone already. */
  public static String of(ArchivedChange change, MemoryFile file) {
    String text = file.text().content();
    if (text.equals(change.after().text().content())) {
      return change.before().text().content();
    }
    var undo = new Undo(change, file);
    LineDiff.hunks(wordings(undo.before), wordings(undo.after)).forEach(undo::plan);
    undo.refuseTakenNames();
    return Stream.of(Alignment.Way.values())
        .flatMap(way -> undo.soundText(undo.arranged(way)).stream())
        .findFirst()
        .orElseThrow(undo::noPlace);
  }

  private static List<String> wordings(List<Piece> pieces) {
    return pieces.stream().map(Piece::wording).toList();
  }

  private void plan(LineDiff.Hunk hunk) {
    List<Piece> taken = before.subList(hunk.oldStart(), hunk.oldEnd());
    var intact = new ArrayList<Integer>();
    var edited = new ArrayList<Piece>();
    for (int i = hunk.newStart(); i < hunk.newEnd(); i++) {
      Piece written = after.get(i);
      int found = since.find(i).orElse(-1);
      if (found >= 0 && now.get(found).wording().equals(written.wording())) {
        intact.add(found);
      } else if (!written.isBlank()) {
        edited.add(written);
      }
    }
    if (!edited.isEmpty() && !taken.isEmpty()) {
      if (new HashSet<>(wordings(now)).containsAll(wordings(taken))) {
        return;
      }
      throw Failure.refused(
          "%s, which it wrote in place of %s, has been edited or removed since."
              .formatted(edited.get(0).quoted(), firstOf(taken).quoted()));
    }
    going.addAll(intact);
    List<Piece> missing = taken.stream().filter(piece -> !isBack(piece)).toList();
    if (missing.size() == taken.size() || !missing.stream().allMatch(Piece::isBlank)) {
      returns.add(new Return(missing, hunk.newStart(), intact.isEmpty() ? -1 : intact.get(0)));
    }
  }

  /** Whether an earlier undo, or someone by hand, has written it again. Each copy counts once. */
  private boolean isBack(Piece piece) {
    return !piece.isBlank()
        && backAlready.merge(piece.key(), 1, Integer::sum) <= since.gained(piece.key())
        && (piece.entry() == null
            || now.stream()
                .anyMatch(
                    other ->
                        other.key().equals(piece.key())
                            && other.context().equals(piece.context())));
  }

  private static Piece firstOf(List<Piece> pieces) {
    return pieces.stream().filter(piece -> !piece.isBlank()).findFirst().orElse(pieces.get(0));
  }

  private Stream<Piece> returning() {
    return returns.stream().flatMap(each -> each.pieces.stream());
  }

  private void refuseTakenNames() {
    // A name that stood twice before the change, as in merged duplicates, may do so again.
    Set<String> unchanged = new HashSet<>(wordings(before));
    var holders = new HashMap<String, Piece>();
    IntStream.range(0, now.size())
        .filter(i -> !going.contains(i))
        .mapToObj(now::get)
        .filter(piece -> piece.name() != null && !unchanged.contains(piece.wording()))
        .forEach(piece -> holders.put(piece.name(), piece));
    for (Piece piece : returning().toList()) {
      Piece holder = holders.get(piece.name());
      if (holder != null) {
        throw Failure.refused(
            "%s would come back beside %s, which has the name \"%s\" now."
                .formatted(piece.quoted(), holder.quoted(), piece.name()));
      }
    }
  }

  private List<Piece> arranged(Alignment.Way way) {
    var byGap = new HashMap<Integer, List<Piece>>();
    for (Return each : returns) {
      if (!each.pieces.isEmpty()) {
        int gap =
            each.replaced >= 0
                ? each.replaced
                : since.gap(each.gap, firstOf(each.pieces).indent(), way);
        byGap.computeIfAbsent(gap, key -> new ArrayList<>()).addAll(each.pieces);
      }
    }
    var pieces = new ArrayList<Piece>();
    for (int i = 0; i <= now.size(); i++) {
      byGap.getOrDefault(i, List.of()).forEach(piece -> pieces.add(piece.endedBy(newline())));
      if (i < now.size() && !going.contains(i)) {
        pieces.add(now.get(i));
      }
    }
    return pieces;
  }

  private String newline() {
    return file.text().newline();
  }

  /** Their text, if it reads back as these pieces, each under what it was or once was under. */
  private Optional<String> soundText(List<Piece> pieces) {
    var text = new StringBuilder();
    for (Piece piece : pieces) {
      boolean open = !text.isEmpty() && "\r\n".indexOf(text.charAt(text.length() - 1)) < 0;
      text.append(open ? newline() : "").append(piece.source());
    }
    List<Piece> read = Piece.of(file.withText(text.toString()));
    Set<List<String>> once =
        before.stream().map(piece -> List.of(piece.key(), piece.context())).collect(toSet());
    boolean sound =
        wordings(read).equals(wordings(pieces))
            && IntStream.range(0, read.size())
                .allMatch(
                    i ->
                        read.get(i).context().equals(pieces.get(i).context())
                            || once.contains(List.of(read.get(i).key(), read.get(i).context())));
    return sound ? Optional.of(text.toString()) : Optional.empty();
  }

  private Failure noPlace() {
    List<Piece> moved = Stream.concat(returning(), going.stream().map(now::get)).toList();
    return Failure.refused(
        "The headings or bullets around %s have changed since, so an entry would end up under the wrong one."
            .formatted(firstOf(moved).quoted()));
  }
}
