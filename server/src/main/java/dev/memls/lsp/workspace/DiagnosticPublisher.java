package dev.memls.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.memls.lint.Finding;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Buffer;
import dev.memls.project.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Sends findings to the editor, skipping those of an outdated version and those already sent. */
public final class DiagnosticPublisher {
  private record Key(EditorProject project, String path) {}

  private final Client client;
  private final Map<Key, PublishDiagnosticsParams> published = new HashMap<>();

  DiagnosticPublisher(Client client) {
    this.client = client;
  }

  synchronized void publish(
      EditorProject project, Snapshot snapshot, MemoryFile file, List<Finding> findings) {
    var key = new Key(project, file.path());
    Buffer buffer = snapshot.buffers().get(key.path);
    PositionMapper mapper = PositionMapper.of(snapshot, key.path, file.text());
    var params =
        new PublishDiagnosticsParams(
            project.uri(key.path),
            findings.stream().map(finding -> diagnostic(client, project, mapper, finding)).toList(),
            buffer == null ? null : buffer.version());
    PublishDiagnosticsParams last = published.get(key);
    boolean news = last == null ? buffer != null || !findings.isEmpty() : !last.equals(params);
    if (news && Objects.equals(buffer, project.snapshot().buffers().get(key.path))) {
      if (last != null && !last.getUri().equals(params.getUri())) {
        withdraw(last);
      }
      published.put(key, params);
      client.remote().publishDiagnostics(params);
    }
  }

  synchronized int count(EditorProject project) {
    return published.entrySet().stream()
        .filter(file -> file.getKey().project.equals(project))
        .mapToInt(file -> file.getValue().getDiagnostics().size())
        .sum();
  }

  /** Clears the findings of the files of a project that are no longer checked. */
  synchronized void withdraw(EditorProject project, Predicate<String> isGone) {
    for (Key key : List.copyOf(published.keySet())) {
      if (key.project.equals(project) && isGone.test(key.path)) {
        withdraw(requireNonNull(published.remove(key)));
      }
    }
  }

  private void withdraw(PublishDiagnosticsParams last) {
    client.remote().publishDiagnostics(new PublishDiagnosticsParams(last.getUri(), List.of()));
  }

  public static Diagnostic diagnostic(
      Client client, EditorProject project, PositionMapper mapper, Finding finding) {
    DiagnosticSeverity severity =
        switch (finding.severity()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case INFO, OFF -> DiagnosticSeverity.Information;
        };
    var diagnostic =
        new Diagnostic(
            mapper.range(finding.span()),
            finding.message(),
            severity,
            "memls",
            finding.rule().id());
    if (client.can().takesRelatedPlaces() && !finding.related().isEmpty()) {
      diagnostic.setRelatedInformation(
          finding.related().stream()
              .map(
                  place ->
                      new DiagnosticRelatedInformation(
                          new Location(
                              project.uri(place.path()), PositionMapper.atLine(place.startLine())),
                          place.note()))
              .toList());
    }
    return diagnostic;
  }
}
