package dev.memls.command.check;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.memory.Target;
import dev.memls.platform.Failure;
import dev.memls.project.Snapshot;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists the memory that rests on some code. */
public final class Refs {
  /** Options of {@code refs}. */
  public record Options(
      @Option(
              value = "A file or folder, lines of a file, or PATH#NAME for a declaration.",
              label = "PATH[:LINES]",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file) {}

  /** The citations and then the claims, in the form that {@code anchors} gives. */
  public record Citers(List<Anchors.Item> anchors) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return anchors.isEmpty()
          ? "No memory cites this."
          : anchors.stream()
              .map(item -> item.describe(place) + "\n    " + item.fact())
              .collect(joining("\n"));
    }
  }

  private static final Pattern LINES = Pattern.compile("(.+):(\\d{1,9})(?:-(\\d{1,9}))?");

  private static final Pattern NAME = Pattern.compile("(.+)#([^/#:]+)");

  private Refs() {}

  public static Citers run(Engine engine, Options options) {
    String given = Arguments.required(options.file, "the code to look up, as PATH or PATH:LINES");
    Matcher range = LINES.matcher(given);
    Target.Lines written =
        range.matches()
            ? new Target.Lines(
                Integer.parseInt(range.group(2)),
                Integer.parseInt(requireNonNullElse(range.group(3), range.group(2))))
            : null;
    if (written != null && (written.first() < 1 || written.count() < 1)) {
      throw Failure.cannot("Lines count from 1, and a range cannot end before it starts.");
    }
    Snapshot snapshot = engine.snapshot();
    Matcher named = NAME.matcher(given);
    boolean hasName = named.matches() && !snapshot.exists(Arguments.path(snapshot, given));
    String path =
        Arguments.path(
            snapshot, written != null ? range.group(1) : hasName ? named.group(1) : given);
    Target.Lines lines = hasName ? declared(engine, snapshot, path, named.group(2)) : written;
    List<Anchors.Item> citing =
        snapshot.judged().stream()
            .flatMap(file -> engine.judge().in(snapshot).all(file).stream())
            .filter(verdict -> verdict.excuse().isEmpty() && verdict.restsOn(path, lines))
            .sorted(comparing(verdict -> !verdict.isCitation()))
            .map(verdict -> Anchors.Item.of(verdict, false))
            .toList();
    if (citing.isEmpty() && !snapshot.exists(path)) {
      throw Failure.cannot("There is no " + path + " in this project, and no memory cites it.");
    }
    return new Citers(citing);
  }

  private static Target.Lines declared(Engine engine, Snapshot snapshot, String path, String name) {
    return engine.judge().code(snapshot).source(path).stream()
        .flatMap(source -> source.outline().find(name).stream())
        .flatMap(place -> place.lines().stream())
        .findFirst()
        .orElseThrow(() -> Failure.cannot("There is no " + name + " in " + path + "."));
  }
}
