package dev.memls.code;

import static java.util.Objects.requireNonNull;

import dev.memls.memory.Target;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text that a target names in one version of a file. */
public final class CitedText {
  private CitedText() {}

  /** Every text that a pin of the target may hash. None if it is not there. */
  public static List<Excerpt> in(Source source, Target target) {
    if (target instanceof Target.Name name) {
      return source
          .outline()
          .readings(name.name())
          .map(found -> requireNonNull(found.excerpt()))
          .toList();
    }
    return target instanceof Target.Lines lines
        ? source.excerpt(lines).stream().toList()
        : List.of();
  }

  /** What the target means without a pin. Empty if that is ambiguous. */
  public static Optional<Excerpt> only(Source source, Target target) {
    List<Excerpt> all =
        target instanceof Target.Name name
            ? source.outline().cited(name.name()).stream()
                .map(found -> requireNonNull(found.excerpt()))
                .toList()
            : in(source, target);
    return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
  }

  /** What {@link Outline#cited} gives in each source file of the project. */
  public static List<CodePlace> inProject(CurrentCode code, String name, @Nullable String pin) {
    return code.sourcesWith(Outline.lastWord(name))
        .filter(source -> CodeFiles.isSource(source.path()))
        .flatMap(source -> source.outline().cited(name, pin).stream())
        .toList();
  }
}
