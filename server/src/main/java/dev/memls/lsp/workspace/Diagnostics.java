package dev.memls.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.Status;
import dev.memls.engine.Engine;
import dev.memls.lint.Finding;
import dev.memls.lint.Linter;
import dev.memls.lint.Subject;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.MemlsClient;
import dev.memls.lsp.protocol.Progress;
import dev.memls.lsp.protocol.Requests;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Log;
import dev.memls.project.Content;
import dev.memls.project.MapFreshness;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.Text;
import dev.memls.verdict.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Keeps the editor's findings up to date, in two lanes. The quick lane answers each keystroke from
 * the file's text alone. The slow lane surveys the project once typing pauses, and may wait for
 * git. Until it has, the quick lane carries its last findings along with the edit, so nothing
 * flickers.
 */
public final class Diagnostics {
  private static final int PAUSE_MILLIS = 60;

  /** Delays the first survey, so that it does not slow the check of the first opened file. */
  private static final int START_MILLIS = 400;

  private record Key(EditorProject project, String path) {}

  /** What the slow lane found in one text. */
  private record Slow(Text text, List<Finding> findings) {
    Slow carriedTo(Text now) {
      if (findings.isEmpty()) {
        return new Slow(now, findings);
      }
      Edit edit = now.editSince(text);
      return new Slow(
          now,
          findings.stream()
              .flatMap(finding -> edit.carry(finding.span()).map(finding::at).stream())
              .toList());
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
  private final Map<EditorProject, Future<?>> due = new ConcurrentHashMap<>();
  private final DiagnosticPublisher publisher;

  public Diagnostics(Client client) {
    this.client = client;
    this.publisher = new DiagnosticPublisher(client);
    slowLane.setRemoveOnCancelPolicy(true);
  }

  public void close() {
    quickLane.shutdown();
    slowLane.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    slowLane.shutdown();
  }

  /** Edits that come faster than they are checked are checked as one. */
  void edited(EditorProject project, String path) {
    var key = new Key(project, path);
    // Cancels the pending survey, since this check schedules a new one when it is done.
    Optional.ofNullable(due.remove(project)).ifPresent(waiting -> waiting.cancel(false));
    if (edited.put(key, project.snapshot()) == null) {
      quickLane.execute(() -> guarded(() -> checkEdited(key)));
    }
  }

  /** Waits until every edit so far has been seen. */
  public void catchUp() {
    CompletableFuture.runAsync(() -> {}, quickLane).join();
  }

  private void checkEdited(Key key) {
    Snapshot snapshot = requireNonNull(edited.remove(key));
    try {
      snapshot.recognised(key.path).ifPresent(file -> checkText(key, snapshot, file));
    } finally {
      schedule(key.project, PAUSE_MILLIS, true);
    }
  }

  private void checkText(Key key, Snapshot snapshot, MemoryFile file) {

    Slow last = slow.computeIfPresent(key, (same, found) -> found.carriedTo(file.text()));
    List<Finding> carried = last == null ? List.of() : last.findings;
    List<Finding> quick = key.project.engine().checkEdit(snapshot, file);
    publisher.publish(key.project, snapshot, file, Linter.merge(quick, carried));
  }

  /** For a change on disk. A steady stream of them does not put the survey off. */
  void survey(EditorProject project) {
    schedule(project, PAUSE_MILLIS, false);
  }

  void surveySoon(EditorProject project) {
    schedule(project, START_MILLIS, false);
  }

  private void schedule(EditorProject project, int millis, boolean postpone) {
    due.compute(
        project,
        (key, waiting) -> {
          if (waiting != null && !postpone) {
            return waiting;
          }
          if (waiting != null) {
            waiting.cancel(false);
          }
          return slowLane.schedule(
              () -> guarded(() -> surveyNow(project)), millis, TimeUnit.MILLISECONDS);
        });
  }

  private void surveyNow(EditorProject project) {
    due.remove(project);
    guarded(project::mergeOutsideEdits);
    Snapshot snapshot = project.snapshot();
    boolean finished =
        Progress.during(client, "Checking memory", () -> checkAll(project, snapshot));
    project.engine().judge().keepMatchedPins(snapshot);
    if (finished && project.isSurveyed()) {
      project.watch(snapshot, () -> survey(project));
      client.refreshLenses();
      if (client.wantsOverview()) {
        client.remote().overview(overview(project, snapshot));
      }
    }
  }

  /** False if an edit cut it short. The check of that edit asks for another survey. */
  private boolean checkAll(EditorProject project, Snapshot snapshot) {
    var seen = new HashSet<String>();
    for (MemoryFile file : project.checkedFiles(snapshot)) {
      if (!project.snapshot().buffers().equals(snapshot.buffers())) {
        return false;
      }
      seen.add(file.path());
      guarded(() -> checkWhole(new Key(project, file.path()), snapshot, file));
    }
    Snapshot now = project.snapshot();
    Predicate<String> isGone =
        path ->
            !seen.contains(path)
                && !(now.buffers().containsKey(path) && now.recognised(path).isPresent());
    publisher.withdraw(project, isGone);
    project.engine().linter().forget(isGone);
    slow.keySet().removeIf(key -> key.project.equals(project) && isGone.test(key.path));
    return true;
  }

  private void checkWhole(Key key, Snapshot snapshot, MemoryFile file) {
    Engine engine = key.project.engine();
    Subject subject = engine.subject(snapshot, file);
    List<Finding> findings = engine.linter().slow(subject);
    slow.put(key, new Slow(file.text(), findings));
    publisher.publish(
        key.project, snapshot, file, Linter.merge(engine.linter().quick(subject), findings));
  }

  private MemlsClient.Overview overview(EditorProject project, Snapshot snapshot) {
    boolean mapKnown =
        MapFreshness.isKnowable(snapshot)
            && snapshot.content(snapshot.store().map()).kind() != Content.Kind.UNREADABLE;
    long drift =
        snapshot.judged().stream()
            .flatMap(file -> project.engine().subject(snapshot, file).verdicts().stream())
            .map(Verdict::status)
            .filter(Status::needsReview)
            .count();
    return new MemlsClient.Overview(
        project.uri(""),
        snapshot.memoryFiles().size(),
        mapKnown ? MapFreshness.of(snapshot).status().name() : null,
        (int) drift,
        publisher.count(project));
  }

  private static void guarded(Runnable check) {
    try {
      check.run();
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      Log.bug("checking a file", e);
    }
  }
}
