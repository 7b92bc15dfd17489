package dev.memls.lsp;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.command.UseCase;
import dev.memls.evidence.Anchor;
import dev.memls.evidence.Found;
import dev.memls.evidence.Status;
import dev.memls.lint.Budget;
import dev.memls.lint.Subject;
import dev.memls.memory.MapMarker;
import dev.memls.memory.Target;
import dev.memls.project.MapFreshness;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;

/**
 * The lenses of a memory file, and those of the code that it cites. Each is also offered as a code
 * action.
 */
final class Lenses {
  private static final int FACT_CHARS = 80;

  private Lenses() {}

  static List<CodeLens> in(Client client, View view) {
    var lenses = new ArrayList<CodeLens>();
    view.memory()
        .ifPresent(
            subject -> {
              Mapper mapper = view.mapper(subject.file());
              Budget.of(view.snapshot(), subject.file())
                  .ifPresent(budget -> lenses.add(lens(Mapper.atLine(1), budget(view, budget))));
              ofMap(view, subject).ifPresent(lenses::add);
              subject.anchors().stream()
                  .collect(
                      groupingBy(
                          anchor -> anchor.entry().span(), LinkedHashMap::new, Collectors.toList()))
                  .forEach(
                      (entry, anchors) ->
                          ofEntry(view, subject, anchors)
                              .forEach(
                                  command ->
                                      lenses.add(
                                          lens(mapper.range(Span.at(entry.start())), command))));
            });
    if (client.wantsSourceLenses()) {
      lenses.addAll(ofCode(view));
    }
    return lenses;
  }

  private static CodeLens lens(Range range, Command command) {
    return new CodeLens(range, command, null);
  }

  private static Command budget(View view, Budget budget) {
    Budget.Overflow overflow = budget.overflow();
    return show(
        budget.usage() + (overflow == null ? "" : ": over from line " + (overflow.line() + 1)),
        List.of(
            new Location(view.uri(), Mapper.atLine(overflow == null ? 1 : overflow.line() + 1))));
  }

  static Optional<CodeLens> ofMap(View view, Subject subject) {
    if (!view.path().equals(view.snapshot().store().map())
        || !MapFreshness.isKnowable(view.snapshot())
        || subject.file().whyUnreadable().isPresent()) {
      return Optional.empty();
    }
    MapFreshness map = MapFreshness.of(view.snapshot());
    Span marker = MapMarker.find(subject.text().content()).map(MapMarker::span).orElse(Span.at(0));
    Command command =
        map.status() == MapFreshness.Status.STALE
            ? Commands.of("map is stale: stamp", UseCase.MAP_STAMP.id(), view, Map.of())
            : Commands.of(
                "map is " + map.status().name().toLowerCase(Locale.ROOT),
                UseCase.MAP_STATUS.id(),
                view,
                Map.of());
    return Optional.of(lens(view.mapper(subject.file()).range(marker), command));
  }

  /** One lens for each drifted citation of an entry, and one for each other status among them. */
  static List<Command> ofEntry(View view, Subject subject, List<Anchor> anchors) {
    var commands = new ArrayList<Command>();
    anchors.stream()
        .filter(anchor -> anchor.status().isDrift())
        .forEach(anchor -> commands.add(drifted(view, anchor)));
    anchors.stream()
        .filter(anchor -> !anchor.status().isDrift())
        .collect(
            groupingBy(
                anchor -> anchor.verdict().onlyExists() ? "exists" : anchor.status().toString(),
                TreeMap::new,
                Collectors.toList()))
        .forEach(
            (status, alike) -> {
              Anchor first = alike.get(0);
              boolean pinnable =
                  first.status() == Status.UNVERIFIED
                      && first.canPin()
                      && !subject.file().isReadOnly();
              String title =
                  first.verdict().onlyExists()
                      ? exists(subject, alike)
                      : alike.size() + " " + status;
              commands.add(
                  pinnable
                      ? onCitation(title + ": pin", UseCase.CONFIRM.id(), view, first, Map.of())
                      : show(
                          title,
                          alike.stream()
                              .flatMap(anchor -> Navigation.places(view, anchor).stream())
                              .map(view::location)
                              .toList()));
            });
    return commands;
  }

  private static Command drifted(View view, Anchor anchor) {
    if (anchor.status() != Status.MOVED) {
      return onCitation(anchor.status() + ": review", Commands.REVIEW, view, anchor, Map.of());
    }
    Found now = anchor.now().orElseThrow();
    return anchor.file().isReadOnly()
        ? show("moved to " + now.describe(), List.of(view.location(now)))
        : onCitation(
            "moved to " + now.describe() + ": update",
            UseCase.CONFIRM.id(),
            view,
            anchor,
            Map.of("movedOnly", true));
  }

  private static Command onCitation(
      String title, String id, View view, Anchor anchor, Map<String, Object> more) {
    var options = new HashMap<>(more);
    options.put("entry", anchor.file().path() + ":" + anchor.file().line(anchor.citation().span()));
    options.put("citation", anchor.citation().text());
    return Commands.of(title, id, view, options);
  }

  /** A citation's status as a hover or a lens says it. */
  static String status(Subject subject, Anchor anchor) {
    return anchor.verdict().onlyExists()
        ? exists(subject, List.of(anchor))
        : anchor.status().toString();
  }

  private static String exists(Subject subject, List<Anchor> anchors) {
    long commits =
        anchors.stream()
            .mapToLong(
                anchor ->
                    subject.evidence().commitsSinceWritten(subject.snapshot(), anchor).orElse(0L))
            .max()
            .orElse(0);
    return (anchors.size() == 1 ? "exists" : anchors.size() + " exist")
        + (commits == 0 ? "" : "; " + Words.count(commits, "commit") + " since this was written");
  }

  static List<CodeLens> ofCode(View view) {
    Map<Integer, List<Anchor>> byLine =
        view.citers().stream()
            // That one memory file mentions another tells its reader nothing.
            .filter(
                anchor ->
                    anchor.now().isPresent()
                        && !(anchor.citation().isWhole() && view.memory().isPresent()))
            .collect(
                groupingBy(
                    anchor -> anchor.now().flatMap(Found::lines).map(Target.Lines::first).orElse(0),
                    TreeMap::new,
                    Collectors.toList()));
    return byLine.entrySet().stream()
        .map(
            group ->
                lens(Mapper.atLine(Math.max(1, group.getKey())), memories(view, group.getValue())))
        .toList();
  }

  static Command memories(View view, List<Anchor> anchors) {
    Anchor first = anchors.get(0);
    String what = anchors.size() == 1 ? "memory" : Words.count(anchors.size(), "memory");
    String state =
        anchors.stream().anyMatch(anchor -> anchor.status().needsReview()) ? " (needs review)" : "";
    String title =
        first.now().flatMap(Found::lines).isEmpty()
            ? what + " about this file"
            : what + state + ": " + Words.shorten(first.entry().safeText(), FACT_CHARS);
    // VS Code draws "$(name)" in a title as an icon.
    return show(
        title.replace("$(", "$ ("),
        anchors.stream()
            .map(anchor -> view.location(anchor.file(), anchor.citation().span()))
            .toList());
  }

  /** With nowhere to go, a lens is just its text. */
  private static Command show(String title, List<Location> locations) {
    return locations.isEmpty() ? new Command(title, "") : Commands.show(title, locations);
  }
}
