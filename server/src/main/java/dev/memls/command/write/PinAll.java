package dev.memls.command.write;

import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.memory.Citation;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Pins the citations that are unpinned and have not drifted. */
public final class PinAll {
  /** Options of {@code pin}. */
  public record Options(
      @Option(value = Option.PATHS, label = "PATH", positional = true, kind = Option.Kind.PATH)
          List<String> paths,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /**
   * How many citations were pinned, and how many unpinned ones were left because they have drifted.
   */
  public record Pinned(int pinned, int drifted) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Pinned "
          + Words.count(pinned, "citation")
          + "."
          + (drifted == 0
              ? ""
              : " Left " + drifted + " that drifted; \"memls anchors --diff\" shows them.");
    }
  }

  private PinAll() {}

  public static Written<Pinned> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> plan(engine, change, options));
  }

  private static Pinned plan(Engine engine, Change change, Options options) {
    int pinned = 0;
    int drifted = 0;
    for (MemoryFile file : Arguments.files(change.base(), options.paths)) {
      List<Verdict> anchors =
          file.owner() == Owner.LWC ? List.of() : engine.judge().in(change.base()).citations(file);
      var ready = new ArrayList<Verdict>();
      for (Verdict anchor : anchors) {
        Citation citation = anchor.cited().citation();
        if (anchor.canPin() && anchor.note().isEmpty()) {
          ready.add(anchor);
        } else if (anchor.status().isDrift() && citation.pin() == null && !citation.isWhole()) {
          drifted++;
        }
      }
      if (!ready.isEmpty()) {
        apply(engine, change, file, ready, Verdict::confirmation);
      }
      pinned += ready.size();
    }
    return new Pinned(pinned, drifted);
  }

  /** Makes the edits for some verdicts, and keeps the text that they pin for later diffs. */
  static void apply(
      Engine engine,
      Change change,
      MemoryFile file,
      List<Verdict> verdicts,
      Function<Verdict, List<Edit>> edits) {
    Subject subject = engine.againstCode(change.base(), file);
    verdicts.stream()
        .filter(Verdict::isCitation)
        .flatMap(verdict -> verdict.excerpt().stream())
        .forEach(text -> change.afterLanding(() -> subject.judge().keep(subject.snapshot(), text)));
    change.edit(
        file.path(), verdicts.stream().map(edits).flatMap(List::stream).distinct().toList());
  }
}
