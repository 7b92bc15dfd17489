package dev.memls.lint;

import dev.memls.memory.MapMarker;
import dev.memls.project.MapDelta;
import dev.memls.project.MapFreshness;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import java.util.List;

final class StaleMap extends Rule {
  private static final int PATHS_NAMED = 3;

  StaleMap() {
    super(
        "stale-map",
        Severity.WARNING,
        """
        Files came or went since the repository map was stamped.

        The map may miss a part of the project, or describe one that is gone. Only a map with entries and a
        fingerprint marker is checked. Where history can tell, the message names the paths.

        Bring the map up to date, then run `memls map stamp`.
        """);
  }

  @Override
  void checkProject(Subject subject, List<Finding> found) {
    Snapshot snapshot = subject.snapshot();
    if (!subject.file().path().equals(snapshot.store().map())) {
      return;
    }
    MapMarker.find(subject.text().content())
        .filter(
            marker ->
                MapFreshness.isKnowable(snapshot)
                    && MapFreshness.of(snapshot).status() == MapFreshness.Status.STALE)
        .ifPresent(
            marker -> {
              String what =
                  marker.fingerprint().equals("pending")
                      ? "This map was never stamped."
                      : "Files came or went since this map was stamped"
                          + MapDelta.since(snapshot, marker.fingerprint())
                              .map(delta -> ": " + delta.describe(PATHS_NAMED))
                              .orElse("")
                          + ".";
              found.add(at(marker.span(), what + " Bring it up to date, then stamp it."));
            });
  }
}
