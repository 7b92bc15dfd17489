package dev.memls.lsp;

import static java.util.Objects.requireNonNullElse;

import dev.memls.lsp.feature.CodeActions;
import dev.memls.lsp.feature.Completions;
import dev.memls.lsp.feature.Highlighting;
import dev.memls.lsp.feature.Hovers;
import dev.memls.lsp.feature.Lenses;
import dev.memls.lsp.feature.Navigation;
import dev.memls.lsp.feature.PassageStates;
import dev.memls.lsp.feature.Symbols;
import dev.memls.lsp.feature.TagRename;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.Requests;
import dev.memls.lsp.workspace.Diagnostics;
import dev.memls.lsp.workspace.FileView;
import dev.memls.lsp.workspace.Workspace;
import dev.memls.lsp.workspace.WorkspaceEdits;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Edit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentSaveReason;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WillSaveTextDocumentParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Routes each {@code textDocument/} message to its handler. */
final class TextDocuments implements TextDocumentService {
  private final Client client;
  private final Workspace workspace;
  private final Diagnostics diagnostics;
  private final Requests requests;

  TextDocuments(Client client, Workspace workspace, Diagnostics diagnostics, Requests requests) {
    this.client = client;
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    this.requests = requests;
  }

  /** The view is taken now, in the order of the messages, and worked on later. */
  private <T> CompletableFuture<T> on(
      TextDocumentIdentifier document, Function<FileView, Optional<T>> handler) {
    Optional<FileView> view = workspace.view(document.getUri());
    return requests.query(() -> view.flatMap(handler));
  }

  /** The same for a request that may follow all of the file's citations. */
  private <T> CompletableFuture<T> onWhole(
      TextDocumentIdentifier document, Function<FileView, Optional<T>> handler) {
    Optional<FileView> view = workspace.view(document.getUri());
    return requests.survey(() -> view.flatMap(handler));
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    workspace.opened(
        params.getTextDocument().getUri(),
        params.getTextDocument().getText(),
        params.getTextDocument().getVersion());
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    workspace.changed(
        params.getTextDocument().getUri(),
        requireNonNullElse(params.getTextDocument().getVersion(), 0),
        params.getContentChanges());
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    workspace.closed(params.getTextDocument().getUri());
  }

  /** An automatic save may come in the middle of a citation, and pins nothing. */
  @Override
  public CompletableFuture<List<TextEdit>> willSaveWaitUntil(WillSaveTextDocumentParams params) {
    boolean automatic = params.getReason() == TextDocumentSaveReason.AfterDelay;
    return on(
        params.getTextDocument(), view -> Optional.of(automatic ? List.of() : pinsAsEdits(view)));
  }

  private List<TextEdit> pinsAsEdits(FileView view) {
    return view.snapshot()
        .recognised(view.path())
        .map(file -> view.mapper(file).edits(pins(view, file)))
        .orElse(List.of());
  }

  /** A client that cannot be asked before it saves gets the pins just after. */
  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    workspace.saved(params.getTextDocument().getUri());
    if (!client.can().waitsBeforeSaving() && client.can().appliesEdits()) {
      var unused = on(params.getTextDocument(), this::pinByEdit);
    }
  }

  private Optional<Boolean> pinByEdit(FileView view) {
    return view.snapshot()
        .recognised(view.path())
        .map(file -> new WorkspaceEdits(client).add(view, file, pins(view, file)))
        .filter(edits -> !edits.isEmpty())
        .map(edits -> client.apply(edits.build()));
  }

  private List<Edit> pins(FileView view, MemoryFile file) {
    if (!client.wantsPinOnSave()
        || !view.snapshot().settings().pinOnSave()
        || file.format() != Format.TAGGED) {
      return List.of();
    }
    diagnostics.catchUp();
    return view.judge().pinTyped(view.snapshot(), file);
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return on(
        params.getTextDocument(),
        view -> Optional.of(Either.forRight(Completions.at(client, view, params.getPosition()))));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return on(params.getTextDocument(), view -> Hovers.at(client, view, params.getPosition()));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return on(
        params.getTextDocument(),
        view -> Optional.of(Either.forLeft(Navigation.definitions(view, params.getPosition()))));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return onWhole(
        params.getTextDocument(),
        view -> Optional.of(Navigation.references(view, params.getPosition())));
  }

  @Override
  public CompletableFuture<List<DocumentLink>> documentLink(DocumentLinkParams params) {
    return onWhole(params.getTextDocument(), view -> Optional.of(Navigation.links(view)));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return on(
        params.getTextDocument(),
        view -> TagRename.prepare(view, params.getPosition()).map(Either3::forSecond));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return on(
        params.getTextDocument(),
        view -> TagRename.rename(client, view, params.getPosition(), params.getNewName()));
  }

  @Override
  @SuppressWarnings("deprecation") // The protocol's type for clients without symbol trees.
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return on(params.getTextDocument(), view -> Optional.of(Symbols.inDocument(client, view)));
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    return onWhole(
        params.getTextDocument(), view -> Optional.of(CodeActions.at(client, view, params)));
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    return onWhole(params.getTextDocument(), view -> Optional.of(Lenses.in(client, view)));
  }

  @Override
  public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
    return onWhole(
        params.getTextDocument(),
        view -> Optional.of(PassageStates.hints(view, params.getRange())));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return onWhole(
        params.getTextDocument(),
        view ->
            view.memory().map(subject -> Highlighting.of(subject, view.mapper(subject.file()))));
  }
}
