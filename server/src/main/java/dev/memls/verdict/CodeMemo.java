package dev.memls.verdict;

import dev.memls.claim.citation.Drift;
import dev.memls.code.CurrentCode;
import dev.memls.memo.Cache;
import dev.memls.memo.Inputs;
import dev.memls.memory.Role;
import dev.memls.memory.ledger.Evidence;
import dev.memls.project.Buffer;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What has been judged against one state of the code. An edit of memory changes no code and so
 * keeps it: a citation is judged again only if a fact about its file that it asked for is another.
 */
final class CodeMemo {
  /** The memo of one disk, for the editor's buffers of code as they last were. */
  private static final class OnDisk {
    Map<String, Buffer> buffers = Map.of();
    @Nullable CodeMemo memo;
  }

  private record Judged(Optional<CitationCheck.Outcome> outcome, Inputs<CitationInFile> asked) {}

  private record FileKey(String path, Role role) {}

  final CurrentCode code;
  final ClaimCheck claims;
  final ListSets lists;
  final NearMisses nearMisses;

  /** By {@link Entry#identity}, and then by the citation's offset in its entry. */
  private final Cache<FileKey, Map<Object, Map<Span, Judged>>> citations = new Cache<>();

  /** By the evidence and the words of its passage. */
  private final Cache<Map.Entry<Evidence, String>, Drift> drifts = new Cache<>();

  private CodeMemo(CurrentCode code) {
    this.code = code;
    this.claims = new ClaimCheck(code);
    this.lists = new ListSets(code);
    this.nearMisses = new NearMisses(code, claims);
  }

  static CodeMemo of(Snapshot snapshot, CurrentCode code) {
    var buffers = new HashMap<>(snapshot.buffers());
    buffers.keySet().removeIf(path -> isMemory(snapshot, path));
    OnDisk last = snapshot.disk().derived().get(OnDisk.class, OnDisk::new);
    synchronized (last) {
      if (last.memo == null || !buffers.equals(last.buffers)) {
        last.buffers = buffers;
        last.memo = new CodeMemo(code);
      }
      return last.memo;
    }
  }

  private static boolean isMemory(Snapshot snapshot, String path) {
    return PathText.isMarkdown(path) || snapshot.isMemoryByName(path);
  }

  /** Markdown may be the very buffer that is being edited, and its drift is not kept. */
  Verdict judge(EvidenceCheck check, Evidence evidence) {
    return check.of(
        evidence,
        drift ->
            PathText.isMarkdown(evidence.path())
                ? drift.get()
                : drifts.get(Map.entry(evidence, check.entry().text()), drift));
  }

  /** A citation of Markdown may rest on the very buffer that is being edited, and is not kept. */
  Optional<CitationCheck.Outcome> judge(CitationInFile cited) {
    if (PathText.isMarkdown(cited.citation().path())) {
      return new CitationCheck(cited, cited.judge().code(cited.snapshot()), new Inputs<>()).judge();
    }
    Map<Span, Judged> ofEntry =
        citations
            .get(
                new FileKey(cited.file().path(), cited.file().role()),
                () -> Collections.synchronizedMap(new WeakHashMap<>()))
            .computeIfAbsent(cited.entry().identity(), entry -> new ConcurrentHashMap<>(2));
    Span place = cited.citation().span().shift(-cited.entry().span().start());
    Judged known = ofEntry.get(place);
    if (known == null || !known.asked.areSameIn(cited)) {
      var asked = new Inputs<CitationInFile>();
      known = new Judged(new CitationCheck(cited, code, asked).judge(), asked);
      ofEntry.put(place, known);
    }
    return known.outcome;
  }
}
