package dev.memls.evidence.baseline;

import dev.memls.Limits;
import dev.memls.evidence.baseline.EntryPairs.Placed;
import dev.memls.git.Repo;
import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * For each citation of one committed memory file, the commit that put it in its entry. This is
 * blame for citations and not for lines: it sees through rewording, reordering and a rename of the
 * file.
 */
final class CitationBlame {
  /** One citation on its way back through history: its entry at HEAD, and in the commit reached. */
  private record Trace(Placed atHead, Placed reached) {}

  /** Traces, by subject, that are known to reach a commit. */
  private record Step(String commit, String path, Map<String, List<Trace>> traces) {}

  private record Use(String subject, Placed entry) {}

  private final Repo repo;
  private final Map<String, List<Placed>> atHead;
  private final Map<Use, String> origins = new HashMap<>();
  private Document lastParsed;

  /** {@code similar} is any version of the file, which speeds up the parse of the others. */
  CitationBlame(Repo repo, String head, String path, Document similar) {
    this.repo = repo;
    this.lastParsed = similar;
    this.atHead = citing(head, path);
    var traces = new HashMap<String, List<Trace>>();
    atHead.forEach(
        (subject, entries) ->
            traces.put(subject, entries.stream().map(entry -> new Trace(entry, entry)).toList()));
    var steps = new ArrayDeque<>(List.of(new Step(head, path, traces)));
    while (!steps.isEmpty()) {
      stepBack(steps.remove(), steps);
    }
  }

  /**
   * The origins of a subject in these entries of the working file, by their offsets. A citation
   * that is not committed, or is older than a shallow clone, has none.
   */
  Map<Integer, String> origins(String subject, List<Placed> now) {
    var byOffset = new HashMap<Integer, String>();
    EntryPairs.of(atHead.getOrDefault(subject, List.of()), now)
        .forEach(
            (committed, working) -> {
              if (!working.replaces(committed, subject)) {
                byOffset.put(
                    working.entry().span().start(), origins.get(new Use(subject, committed)));
              }
            });
    return byOffset;
  }

  private void stepBack(Step step, Deque<Step> steps) {
    String commit = step.commit;
    Optional<String> blob = repo.blobAt(commit, step.path);
    for (int walked = 0; ; walked++) {
      Optional<String> same =
          repo.parents(commit).stream()
              .filter(parent -> repo.blobAt(parent, step.path).equals(blob))
              .findFirst();
      if (same.isEmpty()) {
        break;
      }
      if (walked == Limits.HISTORY_COMMITS) {
        return;
      }
      commit = same.get();
    }
    String child = commit;
    Map<String, List<Trace>> left = new HashMap<>(step.traces);
    for (String parent : repo.parents(child)) {
      pathIn(parent, step.path, left.keySet(), path -> repo.blobAt(child, path).isEmpty())
          .map(path -> new Step(parent, path, takeInherited(left, citing(parent, path))))
          .filter(next -> !next.traces.isEmpty())
          .ifPresent(steps::add);
    }
    if (!repo.isShallowBoundary(child)) {
      left.forEach(
          (subject, born) ->
              born.forEach(trace -> origins.put(new Use(subject, trace.atHead), child)));
    }
  }

  /** Takes the traces that a parent commit has too out of {@code left}. */
  private static Map<String, List<Trace>> takeInherited(
      Map<String, List<Trace>> left, Map<String, List<Placed>> inParent) {
    var inherited = new HashMap<String, List<Trace>>();
    left.replaceAll(
        (subject, traces) -> {
          Map<Placed, Placed> pairs =
              EntryPairs.of(
                  traces.stream().map(Trace::reached).toList(),
                  inParent.getOrDefault(subject, List.of()));
          var born = new ArrayList<Trace>();
          for (Trace trace : traces) {
            Placed earlier = pairs.get(trace.reached);
            if (earlier == null || trace.reached.replaces(earlier, subject)) {
              born.add(trace);
            } else {
              inherited
                  .computeIfAbsent(subject, key -> new ArrayList<>())
                  .add(new Trace(trace.atHead, earlier));
            }
          }
          return born;
        });
    return inherited;
  }

  private Optional<String> pathIn(
      String commit, String path, Set<String> subjects, Predicate<String> isGone) {
    return repo.blobAt(commit, path).isPresent()
        ? Optional.of(path)
        : GoneMarkdown.in(repo, commit, isGone).sharingMost(subjects);
  }

  private Map<String, List<Placed>> citing(String commit, String path) {
    lastParsed = parse(repo, commit, path, lastParsed);
    return bySubject(lastParsed);
  }

  static Document parse(Repo repo, String commit, String path, @Nullable Document similar) {
    return Document.parse(
        repo.blobAt(commit, path)
            .flatMap(blob -> repo.text(blob, Limits.MEMORY_FILE_BYTES))
            .orElse(""),
        similar);
  }

  static Map<String, List<Placed>> bySubject(Document document) {
    var citing = new HashMap<String, List<Placed>>();
    for (Entry entry : document.passages()) {
      List<Citation> citations = entry.citations();
      if (!citations.isEmpty()) {
        var placed = new Placed(document, entry);
        citations.stream()
            .map(Citation::subject)
            .distinct()
            .forEach(
                subject -> citing.computeIfAbsent(subject, key -> new ArrayList<>()).add(placed));
      }
    }
    return citing;
  }
}
