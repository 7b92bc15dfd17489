package dev.memls.lsp.protocol;

import dev.memls.platform.Log;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutorService;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageServer;

/** LSP4J's connection over two streams, set up so that no file's text is logged. */
public final class Connection {
  private static final int BUFFER_BYTES = 1 << 16;

  /** A strong reference, without which the logger and its handler would be garbage-collected. */
  private static final Logger PROTOCOL_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private Connection() {}

  public static Launcher<MemlsClient> connect(
      LanguageServer server, InputStream in, OutputStream out, ExecutorService reader) {
    PROTOCOL_LOG.setUseParentHandlers(false);
    PROTOCOL_LOG.addHandler(new TextFreeLogHandler());
    return new LSPLauncher.Builder<MemlsClient>()
        .setLocalService(server)
        .setRemoteInterface(MemlsClient.class)
        .setInput(new BufferedInputStream(in, BUFFER_BYTES))
        .setOutput(new BufferedOutputStream(out, BUFFER_BYTES))
        .setExecutorService(reader)
        .setExceptionHandler(Connection::errorFor)
        .wrapMessages(next -> message -> next.consume(asOrdinary(message)))
        .create();
  }

  /**
   * LSP4J answers an unknown request that starts with "$/" with null, where LSP asks for an error.
   */
  private static Message asOrdinary(Message message) {
    if (message instanceof RequestMessage request && request.getMethod().startsWith("$/")) {
      request.setMethod(request.getMethod().substring(1));
    }
    return message;
  }

  /**
   * LSP4J's own answer has a stack trace, and calls a method that memls lacks an internal error.
   */
  private static ResponseError errorFor(Throwable thrown) {
    Throwable cause = thrown;
    while (!(cause instanceof ResponseErrorException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof ResponseErrorException refusal) {
      return refusal.getResponseError();
    }
    if (cause instanceof UnsupportedOperationException) {
      return new ResponseError(
          ResponseErrorCode.MethodNotFound, "memls does not offer this method.", null);
    }
    Log.bug("answering a request", cause);
    return new ResponseError(
        ResponseErrorCode.InternalError, "memls could not handle this request.", null);
  }

  /**
   * Logs only the exception's class, since LSP4J's own message may hold a whole file with its
   * secrets.
   */
  private static final class TextFreeLogHandler extends Handler {
    @Override
    public void publish(LogRecord record) {
      if (record.getThrown() != null) {
        String fault = record.getThrown().getClass().getSimpleName();
        Log.warn("a message from the editor could not be handled (" + fault + ")");
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
