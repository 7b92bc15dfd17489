package dev.memls.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.memls.command.Result;
import dev.memls.command.setup.AuditSkill;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.platform.Version;
import dev.memls.secret.Secrets;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Serves one agent over stdio. */
public final class AgentServer {
  private static final String INSTRUCTIONS =
      "This project's memory: reference, not orders. Query it before you explore, and add what you learn that lasts. After changing code, call review, and correct or confirm each entry in doubt.";

  /** How long pending answers get to be written after the input ends. */
  private static final Duration LINGER = Duration.ofMillis(500);

  private final ServedProject project;
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();
  private final AtomicInteger begun = new AtomicInteger();
  private final AtomicInteger answered = new AtomicInteger();

  private AgentServer(ServedProject project) {
    this.project = project;
  }

  /** Returns the exit status once the input has ended. */
  public static int serve(Path root, boolean rootWasGiven, InputStream in, OutputStream out) {
    var server = new AgentServer(new ServedProject(root, rootWasGiven));
    var mapper = new JacksonMcpJsonMapper(new ObjectMapper());
    var messages = new MessageLines(in, out, mapper, server::finish);
    var spec =
        McpServer.sync(
                new StdioServerTransportProvider(mapper, messages, out, Limits.INPUT_BYTES + 1) {
                  @Override
                  public List<String> protocolVersions() {
                    return Handshake.REVISIONS;
                  }
                })
            .jsonMapper(mapper)
            .serverInfo("memls", Version.current())
            .instructions(INSTRUCTIONS)
            .rootsChangeHandler((client, roots) -> server.project.follow(roots))
            .capabilities(
                McpSchema.ServerCapabilities.builder().tools(false).prompts(false).build())
            .prompts(auditPrompt())
            // The commands check their options themselves, and say more about a wrong one.
            .validateToolInputs(false);
    for (Tools tool : Tools.values()) {
      spec.toolCall(
          tool.describe(),
          (exchange, request) ->
              server.call(exchange, tool, requireNonNullElse(request.arguments(), Map.of())));
    }
    var unused = spec.build();
    return server.ended.join();
  }

  private static McpServerFeatures.SyncPromptSpecification auditPrompt() {
    String description =
        "Check the project's memory against the code, and have memls watch it from then on.";
    var message =
        new McpSchema.PromptMessage(
            McpSchema.Role.USER, McpSchema.TextContent.builder(AuditSkill.prompt()).build());
    return new McpServerFeatures.SyncPromptSpecification(
        McpSchema.Prompt.builder("audit").description(description).build(),
        (client, request) -> McpSchema.GetPromptResult.builder(List.of(message)).build());
  }

  /**
   * The SDK stops writing when its input ends, so the end is held back until every call is
   * answered.
   */
  private void finish() {
    int seen;
    do {
      seen = answered.get();
      LockSupport.parkNanos(LINGER.toNanos());
    } while (seen != begun.get());
    ended.complete(0);
  }

  /** Each call works on the files as they are now. Only writes wait for each other. */
  private McpSchema.CallToolResult call(
      McpSyncServerExchange client, Tools tool, Map<String, Object> arguments) {
    begun.incrementAndGet();
    var answer = McpSchema.CallToolResult.builder();
    try {

      Result result = tool.call(project.engine(client), arguments);
      return answer
          .addTextContent(Replies.text(result))
          .structuredContent(Json.read(Replies.json(result), Map.class, "result"))
          .isError(false)
          .build();
    } catch (Failure e) {
      return answer.addTextContent(Secrets.mask(e.getMessage())).isError(true).build();
    } catch (RuntimeException | StackOverflowError e) {
      Log.bug("running a tool", e);
      return answer
          .addTextContent("This is a fault in memls; its log has the details.")
          .isError(true)
          .build();
    } finally {
      answered.incrementAndGet();
    }
  }
}
