package dev.memls.lsp.feature;

import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.command.UseCase;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.MapMarker;
import dev.memls.project.MapFreshness;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;

/** The lenses of a memory file. Each is also offered as a code action. */
public final class Lenses {
  private final FileView view;
  private final Subject subject;
  private final PositionMapper mapper;
  private final List<CodeLens> lenses = new ArrayList<>();

  private Lenses(FileView view, Subject subject) {
    this.view = view;
    this.subject = subject;
    this.mapper = view.mapper(subject.file());
  }

  public static List<CodeLens> in(Client client, FileView view) {
    var all = new ArrayList<CodeLens>();
    view.checked().ifPresent(subject -> all.addAll(LoadingLenses.in(view, subject)));
    view.memory().ifPresent(subject -> all.addAll(new Lenses(view, subject).collect()));
    if (client.wantsSourceLenses()) {
      all.addAll(SourceLenses.in(view));
    }
    return all;
  }

  private List<CodeLens> collect() {

    ofMap(view, subject).ifPresent(lenses::add);
    PassageStates.lens(view, subject).ifPresent(lenses::add);
    var byEntry = new LinkedHashMap<Integer, List<Verdict>>();
    for (Verdict anchor : subject.citations()) {
      byEntry.computeIfAbsent(anchor.entry().span().start(), key -> new ArrayList<>()).add(anchor);
    }
    byEntry.forEach((start, anchors) -> addEntry(mapper.range(Span.at(start)), anchors));
    subject.verdicts().stream()
        .filter(claim -> !claim.isCitation() && claim.status().isDrift())
        .forEach(
            claim ->
                lenses.add(
                    new CodeLens(
                        mapper.range(claim.span()),
                        Commands.of(
                            claim.kind().map(kind -> "stale " + kind).orElse("reopened")
                                + ": review",
                            Commands.REVIEW,
                            view,
                            Map.of("entry", view.path() + ":" + subject.file().line(claim.span()))),
                        null)));
    return lenses;
  }

  static Optional<CodeLens> ofMap(FileView view, Subject subject) {
    if (!view.path().equals(view.snapshot().store().map())
        || !MapFreshness.isKnowable(view.snapshot())
        || subject.file().whyUnreadable().isPresent()) {
      return Optional.empty();
    }
    MapFreshness.Status status = MapFreshness.of(view.snapshot()).status();
    boolean stale = status == MapFreshness.Status.STALE;
    String title = "map is " + Words.hyphenated(status) + (stale ? ": stamp" : "");
    UseCase useCase = stale ? UseCase.MAP_STAMP : UseCase.MAP_STATUS;
    Span marker = MapMarker.find(subject.text().content()).map(MapMarker::span).orElse(Span.at(0));
    return Optional.of(
        new CodeLens(
            view.mapper(subject.file()).range(marker),
            Commands.of(title, useCase.id(), view, Map.of()),
            null));
  }

  /** One lens for each drifted citation of an entry, and one for each other status among them. */
  private void addEntry(Range range, List<Verdict> anchors) {
    var sound = new TreeMap<String, List<Verdict>>();
    for (Verdict anchor : anchors) {
      if (anchor.status().isDrift()) {
        lenses.add(new CodeLens(range, drifted(anchor), null));
      } else if (!anchor.onlyExists()) {
        sound.computeIfAbsent(anchor.status().toString(), key -> new ArrayList<>()).add(anchor);
      }
    }
    sound.values().forEach(alike -> lenses.add(new CodeLens(range, sound(alike), null)));
  }

  private Command sound(List<Verdict> alike) {
    Verdict first = alike.get(0);
    String title = alike.size() + " " + first.status();
    if (first.status() == Status.UNVERIFIED && first.canPin() && !subject.file().isReadOnly()) {
      return Commands.of(title + ": pin", UseCase.CONFIRM.id(), view, address(first));
    }
    var places = new ArrayList<Location>();
    for (Verdict anchor : alike) {
      Navigation.places(view, anchor).forEach(place -> places.add(view.location(place)));
    }
    // With nowhere to go, a lens is just its text.
    return places.isEmpty() ? new Command(title, "") : Commands.show(title, places);
  }

  private Command drifted(Verdict anchor) {
    Map<String, Object> options = address(anchor);
    if (anchor.status() != Status.MOVED) {
      return Commands.of(anchor.status() + ": review", Commands.REVIEW, view, options);
    }
    CodePlace now = anchor.now().orElseThrow();
    String title = "moved to " + now.describe();
    options.put("movedOnly", true);
    return subject.file().isReadOnly()
        ? Commands.show(title, List.of(view.location(now)))
        : Commands.of(title + ": update", UseCase.CONFIRM.id(), view, options);
  }

  private static Map<String, Object> address(Verdict anchor) {
    String entry = anchor.file().path() + ":" + anchor.file().line(anchor.span());
    return new HashMap<>(Map.of("entry", entry, "citation", anchor.cited().citation().text()));
  }
}
