package dev.memls.command.check;

import static java.util.Objects.requireNonNullElse;

import dev.memls.command.Arguments;
import dev.memls.command.Result;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.project.Discovery;
import dev.memls.project.Settings;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Checks a project and each project nested in it, by its own settings, as one result. */
final class NestedChecks {
  private NestedChecks() {}

  static Result run(Engine engine, Check.Options options) {
    Snapshot snapshot = engine.snapshot();
    List<String> roots =
        Discovery.nestedRoots(snapshot.disk()).stream()
            .filter(
                root ->
                    !Discovery.isVendored(root + "/")
                        && !snapshot.settings().excludes(root + "/" + Settings.FILE))
            .toList();
    List<String> paths =
        options.paths().stream().map(given -> Arguments.path(snapshot, given)).toList();
    List<String> own =
        options.paths().stream()
            .filter(
                given ->
                    roots.stream()
                        .noneMatch(
                            root -> PathText.isWithin(Arguments.path(snapshot, given), root)))
            .toList();
    Result result =
        own.isEmpty() && !paths.isEmpty()
            ? new Report(
                List.of(), List.of(), null, List.of(), null, 0, null, null, null, Set.of(),
                List.of())
            : Check.runOne(engine, on(options, own));
    for (String root : roots) {
      boolean whole =
          paths.isEmpty() || paths.stream().anyMatch(path -> PathText.isWithin(root, path));
      List<String> inside =
          paths.stream()
              .filter(path -> PathText.isWithin(path, root))
              .map(path -> PathText.relative(root, path))
              .toList();
      if (whole || !inside.isEmpty()) {
        Engine nested = engine.nested(root);
        nested.state().beginCommand();
        result = joined(result, run(nested, on(options, whole ? List.of() : inside)), root);
      }
    }
    return result;
  }

  private static Check.Options on(Check.Options options, List<String> paths) {
    return new Check.Options(
        paths,
        options.strict(),
        options.failOn(),
        options.fix(),
        options.since(),
        options.notes(),
        options.staged(),
        options.dryRun());
  }

  private static Result joined(Result outer, Result inner, String root) {
    UnaryOperator<String> place = path -> PathText.leavesRoot(path) ? path : root + "/" + path;
    Report report = Report.in(outer).and(Report.in(inner), place);
    if (!(outer instanceof Written<?>) && !(inner instanceof Written<?>)) {
      return report;
    }
    Written<?> first = asWritten(outer);
    Written<?> second = asWritten(inner);
    String diff =
        second.diff() == null
            ? first.diff()
            : requireNonNullElse(first.diff(), "")
                + second
                    .diff()
                    .replaceAll(
                        "(?m)^(--- a/|\\+\\+\\+ b/)", "$1" + Matcher.quoteReplacement(root + "/"));
    return new Written<>(
        report,
        null,
        Stream.concat(first.files().stream(), second.files().stream().map(place)).toList(),
        first.saved() && second.saved(),
        diff,
        Stream.concat(first.notices().stream(), second.notices().stream()).toList());
  }

  private static Written<?> asWritten(Result result) {
    return result instanceof Written<?> written
        ? written
        : new Written<>(result, null, List.of(), true, null, List.of());
  }
}
