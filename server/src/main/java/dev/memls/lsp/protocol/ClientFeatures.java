package dev.memls.lsp.protocol;

import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.SynchronizationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;

/** What a client can do. A capability that it does not declare counts as absent. */
public record ClientFeatures(ClientCapabilities declared) {
  private Optional<TextDocumentClientCapabilities> document() {
    return Optional.ofNullable(declared.getTextDocument());
  }

  private Optional<WorkspaceClientCapabilities> workspace() {
    return Optional.ofNullable(declared.getWorkspace());
  }

  private Optional<WindowClientCapabilities> window() {
    return Optional.ofNullable(declared.getWindow());
  }

  public boolean takesSnippets() {
    return document()
        .map(TextDocumentClientCapabilities::getCompletion)
        .map(CompletionCapabilities::getCompletionItem)
        .map(CompletionItemCapabilities::getSnippetSupport)
        .orElse(false);
  }

  public boolean takesMarkdown() {
    return document()
        .map(TextDocumentClientCapabilities::getHover)
        .map(HoverCapabilities::getContentFormat)
        .map(formats -> formats.contains(MarkupKind.MARKDOWN))
        .orElse(true);
  }

  public boolean takesActionLiterals() {
    return document()
        .map(TextDocumentClientCapabilities::getCodeAction)
        .map(CodeActionCapabilities::getCodeActionLiteralSupport)
        .isPresent();
  }

  public boolean takesSymbolTrees() {
    return document()
        .map(TextDocumentClientCapabilities::getDocumentSymbol)
        .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
        .orElse(false);
  }

  public boolean preparesRename() {
    return document()
        .map(TextDocumentClientCapabilities::getRename)
        .map(RenameCapabilities::getPrepareSupport)
        .orElse(false);
  }

  public boolean waitsBeforeSaving() {
    return document()
        .map(TextDocumentClientCapabilities::getSynchronization)
        .map(SynchronizationCapabilities::getWillSaveWaitUntil)
        .orElse(false);
  }

  public boolean appliesEdits() {
    return workspace().map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
  }

  public boolean takesVersionedEdits() {
    return workspace()
        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
        .map(WorkspaceEditCapabilities::getDocumentChanges)
        .orElse(false);
  }

  public boolean renamesFiles() {
    return takesActionLiterals()
        && workspace()
            .map(WorkspaceClientCapabilities::getWorkspaceEdit)
            .map(WorkspaceEditCapabilities::getResourceOperations)
            .filter(operations -> operations.contains("rename"))
            .isPresent();
  }

  public boolean showsDocuments() {
    return window()
        .map(WindowClientCapabilities::getShowDocument)
        .map(ShowDocumentCapabilities::isSupport)
        .orElse(false);
  }

  boolean showsProgress() {
    return window().map(WindowClientCapabilities::getWorkDoneProgress).orElse(false);
  }

  boolean watchesFiles() {
    return workspace()
        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
        .orElse(false);
  }

  boolean refreshesLenses() {
    return workspace()
        .map(WorkspaceClientCapabilities::getCodeLens)
        .map(CodeLensWorkspaceCapabilities::getRefreshSupport)
        .orElse(false);
  }

  boolean refreshesHints() {
    return workspace()
        .map(WorkspaceClientCapabilities::getInlayHint)
        .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
        .orElse(false);
  }

  public boolean takesRelatedPlaces() {
    return document()
        .map(TextDocumentClientCapabilities::getPublishDiagnostics)
        .map(PublishDiagnosticsCapabilities::getRelatedInformation)
        .orElse(false);
  }
}
