package dev.memls.lsp;

import static java.util.Objects.requireNonNull;

import dev.memls.Log;
import dev.memls.command.Engine;
import dev.memls.lint.Finding;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Buffer;
import dev.memls.project.Content;
import dev.memls.project.MapFreshness;
import dev.memls.project.Settings;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/**
 * Keeps the editor's findings up to date, in two lanes. The quick lane answers each keystroke from
 * the file's text alone. The slow lane surveys the project once typing pauses, and may wait for
 * git. Until it has, the quick lane carries its last findings along with the edit, so nothing
 * flickers.
 */
final class Diagnostics {
  private static final int PAUSE_MILLIS = 60;

  /** At the start, the first file that the editor opens should have the processor to itself. */
  private static final int START_MILLIS = 400;

  private record Key(Site site, String path) {}

  /** What the slow lane found in one text. */
  private record Slow(String text, List<Finding> findings) {
    List<Finding> carriedTo(String now) {
      Edit edit = findings.isEmpty() ? Edit.insert(0, "") : Edit.between(text, now);
      return findings.stream()
          .flatMap(finding -> edit.carry(finding.span()).map(finding::at).stream())
          .toList();
    }
  }

  private final Client client;
  private final ExecutorService quickLane =
      Executors.newSingleThreadExecutor(Requests.daemon("quick"));
  private final ScheduledThreadPoolExecutor slowLane =
      new ScheduledThreadPoolExecutor(
          1, Requests.daemon("slow"), new ThreadPoolExecutor.DiscardPolicy());
  private final Map<Key, Snapshot> edited = new ConcurrentHashMap<>();
  private final Map<Key, Slow> slow = new ConcurrentHashMap<>();
  private final Map<Site, Future<?>> due = new ConcurrentHashMap<>();
  private final Map<Key, PublishDiagnosticsParams> published = new HashMap<>();

  Diagnostics(Client client) {
    this.client = client;
    slowLane.setRemoveOnCancelPolicy(true);
  }

  void close() {
    quickLane.shutdown();
    slowLane.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    slowLane.shutdown();
  }

  /** Edits that come faster than they are checked are checked as one. */
  void edited(Site site, String path) {
    var key = new Key(site, path);
    // No survey should compete with this check, which asks for a new one when it is done.
    Optional.ofNullable(due.remove(site)).ifPresent(waiting -> waiting.cancel(false));
    if (edited.put(key, site.snapshot()) == null) {
      quickLane.execute(() -> guarded(() -> checkEdited(key)));
    }
  }

  /** Waits until every edit so far has been seen. */
  void catchUp() {
    CompletableFuture.runAsync(() -> {}, quickLane).join();
  }

  private void checkEdited(Key key) {
    Snapshot snapshot = requireNonNull(edited.remove(key));
    try {
      snapshot
          .recognised(key.path)
          .ifPresent(
              file -> {
                Engine engine = key.site.engine();
                engine.evidence().firstSights().notice(snapshot, file);
                List<Finding> carried =
                    slow.getOrDefault(key, new Slow("", List.of()))
                        .carriedTo(file.text().content());
                publish(
                    key,
                    snapshot,
                    file,
                    Linter.merge(engine.linter().quick(engine.subject(snapshot, file)), carried));
              });
    } finally {
      schedule(key.site, PAUSE_MILLIS, true);
    }
  }

  /** For a change on disk. A steady stream of them does not put the survey off. */
  void survey(Site site) {
    schedule(site, PAUSE_MILLIS, false);
  }

  void surveySoon(Site site) {
    schedule(site, START_MILLIS, false);
  }

  private void schedule(Site site, int millis, boolean postpone) {
    due.compute(
        site,
        (key, waiting) -> {
          if (waiting != null && !postpone) {
            return waiting;
          }
          if (waiting != null) {
            waiting.cancel(false);
          }
          return slowLane.schedule(
              () -> guarded(() -> surveyNow(site)), millis, TimeUnit.MILLISECONDS);
        });
  }

  private void surveyNow(Site site) {
    due.remove(site);
    Snapshot snapshot = site.snapshot();
    try (Client.Work work = client.begin("Checking memory")) {
      requireNonNull(work);
      Stream<MemoryFile> open =
          snapshot.buffers().keySet().stream()
              .flatMap(
                  path ->
                      (site.isSurveyed() ? snapshot.memory(path) : snapshot.recognised(path))
                          .stream());
      Stream<MemoryFile> others =
          site.isSurveyed()
              ? Stream.concat(
                  snapshot.recognised(Settings.FILE).stream(), snapshot.memoryFiles().stream())
              : Stream.empty();
      var seen = new HashSet<String>();
      for (MemoryFile file : Stream.concat(open, others).toList()) {
        if (!site.snapshot().buffers().equals(snapshot.buffers())) {
          return;
        }
        if (seen.add(file.path())) {
          guarded(() -> checkWhole(new Key(site, file.path()), snapshot, file));
        }
      }
      withdrawAllBut(site, seen);
    }
    if (site.isSurveyed()) {
      site.watch(snapshot, () -> survey(site));
      client.refreshLenses();
      if (client.wantsOverview()) {
        client.remote().overview(overview(site, snapshot));
      }
    }
  }

  private void checkWhole(Key key, Snapshot snapshot, MemoryFile file) {
    Engine engine = key.site.engine();
    Subject subject = engine.subject(snapshot, file);
    List<Finding> findings = engine.linter().slow(subject);
    slow.put(key, new Slow(file.text().content(), findings));
    publish(key, snapshot, file, Linter.merge(engine.linter().quick(subject), findings));
  }

  private static MemlsClient.Overview overview(Site site, Snapshot snapshot) {
    boolean mapKnown =
        MapFreshness.isKnowable(snapshot)
            && snapshot.content(snapshot.store().map()).kind() != Content.Kind.UNREADABLE;
    long drift =
        site.engine().evidence().anchors(snapshot).stream()
            .filter(anchor -> anchor.status().needsReview())
            .count();
    return new MemlsClient.Overview(
        site.uri(""),
        snapshot.memoryFiles().size(),
        mapKnown ? MapFreshness.of(snapshot).status().name() : null,
        (int) drift);
  }

  /** Says nothing of a version that the editor has left behind, and nothing twice. */
  private synchronized void publish(
      Key key, Snapshot snapshot, MemoryFile file, List<Finding> findings) {
    Buffer buffer = snapshot.buffers().get(key.path);
    Mapper mapper = Mapper.of(snapshot, key.path, file.text());
    var params =
        new PublishDiagnosticsParams(
            key.site.uri(key.path),
            findings.stream().map(finding -> diagnostic(mapper, finding)).toList(),
            buffer == null ? null : buffer.version());
    PublishDiagnosticsParams last = published.get(key);
    boolean news = last == null ? buffer != null || !findings.isEmpty() : !last.equals(params);
    if (news && Objects.equals(buffer, key.site.snapshot().buffers().get(key.path))) {
      if (last != null && !last.getUri().equals(params.getUri())) {
        withdraw(last);
      }
      published.put(key, params);
      client.remote().publishDiagnostics(params);
    }
  }

  private synchronized void withdrawAllBut(Site site, Set<String> paths) {
    for (Key key : List.copyOf(published.keySet())) {
      if (key.site.equals(site)
          && !paths.contains(key.path)
          && (!site.snapshot().buffers().containsKey(key.path)
              || site.snapshot().recognised(key.path).isEmpty())) {
        withdraw(requireNonNull(published.remove(key)));
        slow.remove(key);
      }
    }
  }

  private void withdraw(PublishDiagnosticsParams last) {
    client.remote().publishDiagnostics(new PublishDiagnosticsParams(last.getUri(), List.of()));
  }

  static Diagnostic diagnostic(Mapper mapper, Finding finding) {
    DiagnosticSeverity severity =
        finding.severity() == Severity.ERROR
            ? DiagnosticSeverity.Error
            : finding.severity() == Severity.WARNING
                ? DiagnosticSeverity.Warning
                : DiagnosticSeverity.Information;
    return new Diagnostic(
        mapper.range(finding.span()), finding.message(), severity, "memls", finding.rule().id());
  }

  private static void guarded(Runnable check) {
    try {
      check.run();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      Log.bug("checking a file", e);
    }
  }
}
