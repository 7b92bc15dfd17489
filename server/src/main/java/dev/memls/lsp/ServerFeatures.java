package dev.memls.lsp;

import dev.memls.lsp.feature.Commands;
import dev.memls.lsp.feature.Highlighting;
import dev.memls.lsp.protocol.Client;
import java.util.List;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DocumentLinkOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FileOperationFilter;
import org.eclipse.lsp4j.FileOperationOptions;
import org.eclipse.lsp4j.FileOperationPattern;
import org.eclipse.lsp4j.FileOperationsServerCapabilities;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SaveOptions;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What the server tells a client that it can do. */
final class ServerFeatures {
  private ServerFeatures() {}

  static ServerCapabilities to(Client client) {
    var sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setWillSaveWaitUntil(true);
    sync.setSave(new SaveOptions(false));

    var folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    var files = new FileOperationsServerCapabilities();
    files.setWillRename(
        new FileOperationOptions(
            List.of(new FileOperationFilter(new FileOperationPattern("**"), "file"))));
    var workspace = new WorkspaceServerCapabilities(folders);
    workspace.setFileOperations(files);

    var offer = new ServerCapabilities();
    offer.setTextDocumentSync(sync);
    offer.setWorkspace(workspace);
    offer.setCompletionProvider(
        new CompletionOptions(false, List.of("[", ":", "`", "/", "#", "@")));
    offer.setHoverProvider(true);
    offer.setInlayHintProvider(true);
    offer.setDefinitionProvider(true);
    offer.setReferencesProvider(true);
    offer.setDocumentSymbolProvider(true);
    offer.setWorkspaceSymbolProvider(true);
    offer.setCodeLensProvider(new CodeLensOptions(false));
    offer.setDocumentLinkProvider(new DocumentLinkOptions(false));
    offer.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(
            new SemanticTokensLegend(Highlighting.TYPES, List.of()), true));
    offer.setExecuteCommandProvider(new ExecuteCommandOptions(Commands.ids()));
    // The protocol allows the detailed forms only towards a client that knows them.
    offer.setRenameProvider(
        client.can().preparesRename()
            ? Either.forRight(new RenameOptions(true))
            : Either.forLeft(true));
    offer.setCodeActionProvider(
        client.can().takesActionLiterals()
            ? Either.forRight(
                new CodeActionOptions(
                    List.of(
                        CodeActionKind.QuickFix,
                        CodeActionKind.RefactorRewrite,
                        CodeActionKind.SourceFixAll)))
            : Either.forLeft(true));
    return offer;
  }
}
