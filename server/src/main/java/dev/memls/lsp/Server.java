package dev.memls.lsp;

import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.Connection;
import dev.memls.lsp.protocol.MemlsClient;
import dev.memls.lsp.protocol.Requests;
import dev.memls.lsp.protocol.Uris;
import dev.memls.lsp.workspace.Diagnostics;
import dev.memls.lsp.workspace.Workspace;
import dev.memls.platform.Version;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.WorkDoneProgressCancelParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The server's life, from {@code initialize} to {@code exit}. */
public final class Server implements LanguageServer {

  private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
  private final Client client = new Client();
  private final Requests requests = new Requests();
  private final Diagnostics diagnostics = new Diagnostics(client);
  private final Workspace workspace = new Workspace(client, diagnostics);
  private final TextDocuments textDocuments =
      new TextDocuments(client, workspace, diagnostics, requests);
  private final WorkspaceRequests workspaceRequests =
      new WorkspaceRequests(client, workspace, requests);

  private Server() {}

  /**
   * Serves one client until it exits, its input ends or its process does. Returns the exit status.
   */
  public static int serve(InputStream in, OutputStream out) {
    var server = new Server();
    ExecutorService reader = Executors.newSingleThreadExecutor(Requests.daemon("reader"));
    Launcher<MemlsClient> launcher = Connection.connect(server, in, out, reader);
    server.client.connect(launcher.getRemoteProxy());
    var unused = launcher.startListening();
    // The one thread comes to this when the input has ended.
    reader.execute(server::exit);
    int status = server.exitStatus.join();
    server.requests.finishCommands();
    server.workspace.close();
    server.diagnostics.close();
    reader.shutdown();
    return status;
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    client.initialize(params);
    folders(params).forEach(workspace::addFolder);
    requests.open();
    if (params.getProcessId() != null) {
      // A parent that cannot be seen, as from inside a container, is no reason to leave.
      var unused =
          ProcessHandle.of(params.getProcessId())
              .map(parent -> parent.onExit().thenRun(this::exit));
    }
    return CompletableFuture.completedFuture(
        new InitializeResult(
            ServerFeatures.to(client), new ServerInfo("memls", Version.current())));
  }

  @SuppressWarnings("deprecation") // Clients without workspace folders still send only these.
  private static List<String> folders(InitializeParams params) {
    if (params.getWorkspaceFolders() != null && !params.getWorkspaceFolders().isEmpty()) {
      return params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri).toList();
    }
    if (params.getRootUri() != null) {
      return List.of(params.getRootUri());
    }
    return Stream.ofNullable(params.getRootPath()).map(Path::of).map(Uris::of).toList();
  }

  @Override
  public void initialized(InitializedParams params) {
    client.watchFiles();
    workspace.start();
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    requests.shutDown();
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    exitStatus.complete(requests.isShutDown() ? 0 : 1);
  }

  @Override
  public void setTrace(SetTraceParams params) {
    // A trace would repeat the files' text, secrets included.
  }

  @Override
  public void cancelProgress(WorkDoneProgressCancelParams params) {
    // No progress is offered as cancellable.
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return textDocuments;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return workspaceRequests;
  }
}
