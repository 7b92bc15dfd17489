package dev.memls.lsp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.memls.Failure;
import dev.memls.project.Settings;
import dev.memls.secret.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionCapabilities;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.SynchronizationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkDoneProgressReport;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * The editor at the other end: what it can do, and asking it to. Whatever it leaves unsaid, it
 * cannot do.
 */
final class Client {
  private static final int ANSWER_SECONDS = 30;
  private static final int QUIET_MILLIS = 700;

  private volatile @Nullable MemlsClient remote;
  private volatile ClientCapabilities can = new ClientCapabilities();
  private volatile JsonObject options = new JsonObject();

  void connect(MemlsClient proxy) {
    remote = proxy;
  }

  MemlsClient remote() {
    return requireNonNull(remote);
  }

  void initialize(InitializeParams params) {
    can = requireNonNullElse(params.getCapabilities(), can);
    configure(params.getInitializationOptions());
  }

  /**
   * Takes the initialization options, or changed settings, with or without a {@code memls} section
   * around them.
   */
  void configure(@Nullable Object settings) {
    if (settings instanceof JsonObject given) {
      JsonObject merged = options.deepCopy();
      (given.get("memls") instanceof JsonObject section ? section : given)
          .asMap()
          .forEach(merged::add);
      options = merged;
    }
  }

  private boolean option(String name, boolean otherwise) {
    return (options.get(name) instanceof JsonPrimitive value && value.isBoolean())
        ? value.getAsBoolean()
        : otherwise;
  }

  boolean wantsPinOnSave() {
    return option("pinOnSave", true);
  }

  boolean wantsSourceLenses() {
    return option("sourceLenses", true);
  }

  boolean wantsOverview() {
    return option("overview", false);
  }

  private Optional<TextDocumentClientCapabilities> document() {
    return Optional.ofNullable(can.getTextDocument());
  }

  private Optional<WorkspaceClientCapabilities> workspace() {
    return Optional.ofNullable(can.getWorkspace());
  }

  private Optional<WindowClientCapabilities> window() {
    return Optional.ofNullable(can.getWindow());
  }

  boolean takesSnippets() {
    return document()
        .map(TextDocumentClientCapabilities::getCompletion)
        .map(CompletionCapabilities::getCompletionItem)
        .map(CompletionItemCapabilities::getSnippetSupport)
        .orElse(false);
  }

  boolean takesMarkdown() {
    return document()
        .map(TextDocumentClientCapabilities::getHover)
        .map(HoverCapabilities::getContentFormat)
        .map(formats -> formats.contains(MarkupKind.MARKDOWN))
        .orElse(true);
  }

  boolean takesActionLiterals() {
    return document()
        .map(TextDocumentClientCapabilities::getCodeAction)
        .map(CodeActionCapabilities::getCodeActionLiteralSupport)
        .isPresent();
  }

  boolean takesSymbolTrees() {
    return document()
        .map(TextDocumentClientCapabilities::getDocumentSymbol)
        .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
        .orElse(false);
  }

  boolean preparesRename() {
    return document()
        .map(TextDocumentClientCapabilities::getRename)
        .map(RenameCapabilities::getPrepareSupport)
        .orElse(false);
  }

  boolean waitsBeforeSaving() {
    return document()
        .map(TextDocumentClientCapabilities::getSynchronization)
        .map(SynchronizationCapabilities::getWillSaveWaitUntil)
        .orElse(false);
  }

  boolean appliesEdits() {
    return workspace().map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
  }

  boolean takesVersionedEdits() {
    return workspace()
        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
        .map(WorkspaceEditCapabilities::getDocumentChanges)
        .orElse(false);
  }

  boolean showsDocuments() {
    return window()
        .map(WindowClientCapabilities::getShowDocument)
        .map(ShowDocumentCapabilities::isSupport)
        .orElse(false);
  }

  /**
   * The server watches for itself; a client's watcher also covers network drives and folders past
   * the limit.
   */
  void watchFiles() {
    if (workspace()
        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
        .orElse(false)) {
      var watchers =
          Stream.of("**/*.md", "**/" + Settings.FILE)
              .map(glob -> new FileSystemWatcher(Either.forLeft(glob)))
              .toList();
      ignore(
          remote()
              .registerCapability(
                  new RegistrationParams(
                      List.of(
                          new Registration(
                              "memls-files",
                              "workspace/didChangeWatchedFiles",
                              new DidChangeWatchedFilesRegistrationOptions(watchers))))));
    }
  }

  void refreshLenses() {
    if (workspace()
        .map(WorkspaceClientCapabilities::getCodeLens)
        .map(CodeLensWorkspaceCapabilities::getRefreshSupport)
        .orElse(false)) {
      ignore(remote().refreshCodeLenses());
    }
  }

  /** VS Code makes a link, even one that runs a command, of {@code [text](target)} in a message. */
  void say(MessageType type, String message) {
    remote().showMessage(new MessageParams(type, inert(message)));
  }

  static String inert(String message) {
    return Secrets.mask(message).replace("](", "] (");
  }

  void show(String uri, @Nullable Range selection) {
    var params = new ShowDocumentParams(uri);
    params.setTakeFocus(true);
    params.setSelection(selection);
    ignore(remote().showDocument(params));
  }

  /** Whether the editor made the edit. Never call this on the thread that reads its answer. */
  boolean apply(WorkspaceEdit edit) {
    try {
      ApplyWorkspaceEditResponse answer =
          remote()
              .applyEdit(new ApplyWorkspaceEditParams(edit, "memls"))
              .orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS)
              .join();
      return answer != null && answer.isApplied();
    } catch (CompletionException e) {
      throw Failure.refused("The editor did not answer the request to edit.");
    }
  }

  /** Work in hand, which the editor shows once it has lasted a moment. */
  final class Work implements AutoCloseable {
    private final Either<String, Integer> token = Either.forLeft("memls-" + System.nanoTime());
    private boolean shown;
    private boolean done;
    private int percent;

    private synchronized void offer(String title) {
      if (!done) {
        ignore(
            remote()
                .createProgress(new WorkDoneProgressCreateParams(token))
                .thenRun(() -> show(title)));
      }
    }

    private synchronized void show(String title) {
      var begin = new WorkDoneProgressBegin();
      begin.setTitle(title);
      begin.setPercentage(percent == 0 ? null : percent);
      report(token, begin);
      shown = true;
      if (done) {
        close();
      }
    }

    synchronized void advance(int newPercent) {
      if (shown && newPercent > percent) {
        var progress = new WorkDoneProgressReport();
        progress.setPercentage(newPercent);
        progress.setMessage(newPercent + "%");
        report(token, progress);
      }
      percent = newPercent;
    }

    @Override
    public synchronized void close() {
      done = true;
      if (shown) {
        report(token, new WorkDoneProgressEnd());
      }
    }
  }

  Work begin(String title) {
    var work = new Work();
    if (window().map(WindowClientCapabilities::getWorkDoneProgress).orElse(false)) {
      CompletableFuture.delayedExecutor(QUIET_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(() -> work.offer(title));
    }
    return work;
  }

  private void report(Either<String, Integer> token, WorkDoneProgressNotification progress) {
    remote().notifyProgress(new ProgressParams(token, Either.forLeft(progress)));
  }

  /** Nothing depends on the answer, or on there being one. */
  private static void ignore(Future<?> answer) {
    requireNonNull(answer);
  }
}
