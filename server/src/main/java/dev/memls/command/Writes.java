package dev.memls.command;

import dev.memls.change.Change;
import dev.memls.change.FileChange;
import dev.memls.change.SafeWriter;
import dev.memls.command.upkeep.MapStamp;
import dev.memls.command.write.LocatedEntry;
import dev.memls.command.write.WriteChecks;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.project.Scope;
import dev.memls.text.PathText;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every command that writes goes through. */
public final class Writes {
  private Writes() {}

  /** The engine of the one scope that a command writes to. */
  static Engine target(Engine project, ScopeOptions options) {
    String scope =
        Optional.ofNullable(options.scope())
            .or(() -> scopeOf(project, options.entry()))
            .orElse(Scope.PROJECT);
    if (Scope.FEDERATED.equals(scope)) {
      throw Failure.refused("Federated memory is read-only.");
    }
    return project.scope(scope).get(0);
  }

  private static Optional<String> scopeOf(Engine engine, @Nullable String entry) {
    return Optional.ofNullable(entry)
        .flatMap(LocatedEntry::pathIn)
        .flatMap(path -> engine.project().scopeOf(Arguments.path(engine.snapshot(), path)))
        .map(Scope::name);
  }

  /** Plans a change and, unless this is a dry run, lands it. */
  public static <R extends Result> Written<R> land(
      Engine engine, boolean dryRun, Function<Change, R> planner) {
    SafeWriter.Outcome<R> outcome =
        engine
            .writer()
            .write(
                dryRun,
                change -> {
                  R result = planner.apply(change);
                  MapStamp.keepCurrent(change);
                  change.afterLanding(() -> engine.judge().keepMatchedPins(change.base()));
                  return result;
                });
    Change change = outcome.change();
    return new Written<>(
        outcome.result(),
        engine.project().scope().isEmpty() ? null : PathText.of(engine.project().root()),
        change.files().stream().filter(change::isReported).map(FileChange::path).toList(),
        outcome.saved(),
        dryRun ? change.diff() : null,
        change.notices());
  }

  /** The same for a change that brings new text, which is refused if it adds an error. */
  public static <R extends Result> Written<R> landChecked(
      Engine engine, boolean dryRun, Function<Change, R> planner) {
    return land(
        engine,
        dryRun,
        change -> {
          R result = planner.apply(change);
          WriteChecks.refuseNewErrors(engine, change);
          return result;
        });
  }
}
