package dev.memls.change.merge;

import dev.memls.memory.Citation;
import dev.memls.memory.MapMarker;
import dev.memls.memory.Target;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The third safe shape: two versions of a passage differ only in the pins or lines of real
 * citations. The map's fingerprint counts as a pin. Whichever is kept, a check of the merged code
 * says whether it holds.
 *
 * @param isFile whether a cited path is one, as that of {@code example.com:3000} is not
 */
record Pins(Predicate<String> isFile) {

  /**
   * Text that a confirmation or a move rewrites, in offsets of its unit.
   *
   * @param subject what is left of it without its pin and lines
   */
  private record Pointer(Span span, String subject, @Nullable String pin) {}

  /** Empty if the sides differ in anything else. */
  Optional<String> merge(Unit old, Unit own, Unit other) {
    if (own.text().equals(other.text())) {
      return Optional.of(own.text());
    }
    String words = withoutPointers(own);
    if (!words.equals(withoutPointers(other))) {
      return Optional.empty();
    }
    if (!words.equals(withoutPointers(old))) {
      return Optional.of(own.text());
    }
    List<Pointer> olds = pointers(old);
    List<Pointer> owns = pointers(own);
    List<Pointer> others = pointers(other);
    var taken = new ArrayList<Edit>();
    for (int i = 0; i < olds.size(); i++) {
      String pin = olds.get(i).pin;
      boolean untouched = owns.get(i).span.in(own.text()).equals(olds.get(i).span.in(old.text()));
      boolean onlyTheyConfirmed =
          Objects.equals(pin, owns.get(i).pin) && !Objects.equals(pin, others.get(i).pin);
      if (untouched || onlyTheyConfirmed) {
        taken.add(new Edit(owns.get(i).span, others.get(i).span.in(other.text())));
      }
    }
    return Optional.of(Edit.apply(own.text(), taken));
  }

  String withoutPointers(Unit unit) {
    return Edit.apply(
        unit.text(),
        pointers(unit).stream().map(found -> new Edit(found.span, "\0" + found.subject)).toList());
  }

  private List<Pointer> pointers(Unit unit) {
    if (unit.entry() == null) {
      return MapMarker.find(unit.text()).stream()
          .map(marker -> new Pointer(marker.value(), "", marker.fingerprint()))
          .toList();
    }
    return unit.entry().citations().stream()
        .filter(cited -> !cited.isWhole() && (cited.pin() != null || isFile.test(cited.path())))
        .flatMap(
            cited ->
                Stream.concat(
                        Stream.ofNullable(cited.link() == null ? null : cited.link().label()),
                        Stream.of(cited))
                    .map(
                        part ->
                            new Pointer(
                                part.span().shift(-unit.span().start()),
                                subject(part),
                                cited.pin())))
        .toList();
  }

  private static String subject(Citation cited) {
    return (cited.target() instanceof Target.Lines ? cited.path() : cited.subject())
        + (cited.link() == null ? "" : " " + cited.link().title());
  }
}
