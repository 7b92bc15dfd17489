package dev.memls.change.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.git.LineMerge;
import dev.memls.memory.Conflict;
import dev.memls.text.Edit;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Resolves the conflicts of three shapes that are safe on their face: {@link Additions}, {@link
 * Rewordings} and {@link Pins}. It resolves none unless the whole result then says what both sides
 * meant, by {@link Statements}.
 */
public final class SafeMerge {
  /** The three texts of a merge. */
  public record Texts(String base, String ours, String theirs) {
    public LineMerge byLine() {
      return new LineMerge(base.getBytes(UTF_8), ours.getBytes(UTF_8), theirs.getBytes(UTF_8));
    }
  }

  /** The whole lines that stand for an overlap. */
  record Resolution(Overlap overlap, String lines) {
    Edit in(Function<Overlap, Version.Part> side) {
      return side.apply(overlap).replacedBy(lines);
    }
  }

  private final Version base;
  private final Version ours;
  private final Version theirs;
  private final Pins pins;
  private final List<Resolution> resolutions = new ArrayList<>();

  /** For each other overlap, the edit that takes their change back. */
  private final List<Edit> withdrawals = new ArrayList<>();

  private final boolean complete;

  /** {@code isFile} tells whether a cited path names a file. */
  public SafeMerge(Texts texts, Predicate<String> isFile) {
    base = new Version(texts.base);
    ours = new Version(texts.ours);
    theirs = new Version(texts.theirs);
    pins = new Pins(isFile);
    // The base that git makes up for a criss-cross merge may have markers of its own.
    boolean plain =
        Stream.of(base, ours, theirs).allMatch(one -> Conflict.in(one.text()).isEmpty());
    if (plain) {
      Overlap.all(base, ours, theirs).forEach(this::resolve);
    }
    boolean clean = texts().byLine().isClean();
    boolean sound = plain && isSound(clean ? List.of() : withdrawals);
    if (!sound) {
      resolutions.clear();
    }
    complete = sound && clean;
  }

  private void resolve(Overlap overlap) {
    Optional<List<String>> lines =
        Additions.merge(overlap).or(() -> Rewordings.merge(overlap, pins));
    if (lines.isPresent()) {
      Text text = ours.text();
      boolean endsOpen = text.columnOf(overlap.ours().span().end()) > 0;
      resolutions.add(
          new Resolution(
              overlap,
              String.join(text.newline(), lines.get()) + (endsOpen ? "" : text.newline())));
    } else {
      withdrawals.add(overlap.theirs().replacedBy(overlap.base().span().in(base.text().content())));
    }
  }

  /** Conflicts that stay are judged as if only our side had changed those places. */
  private boolean isSound(List<Edit> withdrawn) {
    LineMerge merged = texts(withdrawn).byLine();
    String result = new String(merged.bytes(LineMerge.Style.USUAL), UTF_8);
    return merged.isClean()
        && statements(new Version(result))
            .areMergeOf(
                statements(base),
                statements(ours),
                statements(new Version(Edit.apply(theirs.text().content(), withdrawn))));
  }

  private Statements statements(Version version) {
    return new Statements(version, pins);
  }

  List<Resolution> resolutions() {
    return resolutions;
  }

  /** Whether no conflict is left in {@link #texts}. */
  public boolean isComplete() {
    return complete;
  }

  /** Each resolution stands in all three, so a merge by lines finds those places unchanged. */
  public Texts texts() {
    return texts(List.of());
  }

  private Texts texts(List<Edit> withdrawn) {
    return new Texts(
        resolved(base, Overlap::base, List.of()),
        resolved(ours, Overlap::ours, List.of()),
        resolved(theirs, Overlap::theirs, withdrawn));
  }

  private String resolved(Version version, Function<Overlap, Version.Part> side, List<Edit> more) {
    return Edit.apply(
        version.text().content(),
        Stream.concat(resolutions.stream().map(one -> one.in(side)), more.stream()).toList());
  }
}
