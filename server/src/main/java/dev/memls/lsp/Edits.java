package dev.memls.lsp;

import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/**
 * Collects edits to several files as one workspace edit, with versions where the client takes them.
 */
final class Edits {
  private final Client client;
  private final Map<String, List<TextEdit>> byUri = new LinkedHashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();

  Edits(Client client) {
    this.client = client;
  }

  Edits add(Site site, Snapshot snapshot, String path, Text text, List<Edit> edits) {
    if (!edits.isEmpty()) {
      byUri.put(site.uri(path), Mapper.of(snapshot, path, text).edits(edits));
      Optional.ofNullable(snapshot.buffers().get(path))
          .ifPresent(buffer -> versions.put(site.uri(path), buffer.version()));
    }
    return this;
  }

  Edits add(View view, MemoryFile file, List<Edit> edits) {
    return add(view.site(), view.snapshot(), file.path(), file.text(), edits);
  }

  boolean isEmpty() {
    return byUri.isEmpty();
  }

  WorkspaceEdit build() {
    if (!client.can().takesVersionedEdits()) {
      return new WorkspaceEdit(byUri);
    }
    var changes = new ArrayList<Either<TextDocumentEdit, ResourceOperation>>();
    byUri.forEach(
        (uri, edits) -> {
          var document = new VersionedTextDocumentIdentifier(uri, versions.get(uri));
          var plain = edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList();
          changes.add(Either.forLeft(new TextDocumentEdit(document, plain)));
        });
    return new WorkspaceEdit(changes);
  }
}
