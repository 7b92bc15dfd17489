package dev.memls.lsp.protocol;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.memls.memory.ledger.Ledger;
import dev.memls.platform.Failure;
import dev.memls.project.Settings;
import dev.memls.secret.Secrets;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * The connected editor: its capabilities and settings, and the requests that the server sends it.
 */
public final class Client {
  private static final int ANSWER_SECONDS = 30;

  private volatile @Nullable MemlsClient remote;
  private volatile ClientFeatures can = new ClientFeatures(new ClientCapabilities());
  private volatile JsonObject options = new JsonObject();

  public void connect(MemlsClient proxy) {
    remote = proxy;
  }

  public MemlsClient remote() {
    return requireNonNull(remote);
  }

  public ClientFeatures can() {
    return can;
  }

  public void initialize(InitializeParams params) {
    can = new ClientFeatures(requireNonNullElse(params.getCapabilities(), can.declared()));
    configure(params.getInitializationOptions());
  }

  /**
   * Takes the initialization options, or changed settings, with or without a {@code memls} section
   * around them.
   */
  public void configure(@Nullable Object settings) {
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

  public boolean wantsPinOnSave() {
    return option("pinOnSave", true);
  }

  public boolean wantsSourceLenses() {
    return option("sourceLenses", true);
  }

  public boolean wantsOverview() {
    return option("overview", false);
  }

  /**
   * Asks the client to watch files too, which covers network drives and folders past the server's
   * limit.
   */
  public void watchFiles() {
    if (can.watchesFiles()) {
      List<FileSystemWatcher> watchers =
          Stream.of("**/*.md", "**/" + Settings.FILE, "**/" + Ledger.FILE)
              .map(glob -> new FileSystemWatcher(Either.forLeft(glob)))
              .toList();
      var registration =
          new Registration(
              "memls-files",
              "workspace/didChangeWatchedFiles",
              new DidChangeWatchedFilesRegistrationOptions(watchers));
      var unused = remote().registerCapability(new RegistrationParams(List.of(registration)));
    }
  }

  public void refreshLenses() {
    if (can.refreshesLenses()) {
      var unused = remote().refreshCodeLenses();
    }
    if (can.refreshesHints()) {
      var unused = remote().refreshInlayHints();
    }
  }

  /**
   * Shows a message with its links defused, since in VS Code {@code [text](target)} can run a
   * command.
   */
  public void say(MessageType type, String message) {
    remote().showMessage(new MessageParams(type, inert(message)));
  }

  static String inert(String message) {
    return Secrets.mask(message).replace("](", "] (");
  }

  public void show(String uri, @Nullable Range selection) {
    var params = new ShowDocumentParams(uri);
    params.setTakeFocus(true);
    params.setSelection(selection);
    var unused = remote().showDocument(params);
  }

  /** Whether the editor made the edit. Never call this on the thread that reads its answer. */
  public boolean apply(WorkspaceEdit edit) {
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
}
