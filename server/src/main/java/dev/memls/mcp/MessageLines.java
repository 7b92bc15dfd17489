package dev.memls.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.secret.Secrets;
import dev.memls.text.Decoded;
import dev.memls.text.Words;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The client's input with only its well-formed messages. The SDK stops reading for good at the
 * first other line, so those are answered here, as JSON-RPC asks.
 */
final class MessageLines extends InputStream {
  /** The requests that the server answers, with the type of their params. */
  private static final Map<String, Class<?>> PARAMS =
      Map.of(
          "initialize",
          McpSchema.InitializeRequest.class,
          "tools/call",
          McpSchema.CallToolRequest.class,
          "logging/setLevel",
          McpSchema.SetLevelRequest.class,
          "prompts/get",
          McpSchema.GetPromptRequest.class,
          "prompts/list",
          Object.class,
          "tools/list",
          Object.class,
          "ping",
          Object.class);

  private final Handshake handshake = new Handshake();
  private final InputStream in;
  private final OutputStream out;
  private final McpJsonMapper mapper;
  private final Runnable atEnd;
  private InputStream line = InputStream.nullInputStream();

  /** {@code atEnd} runs before the end of the input is passed on. */
  MessageLines(InputStream in, OutputStream out, McpJsonMapper mapper, Runnable atEnd) {
    this.in = new BufferedInputStream(in);
    this.out = out;
    this.mapper = mapper;
    this.atEnd = atEnd;
  }

  @Override
  public int read() throws IOException {
    return fill() ? line.read() : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return fill() ? line.read(buffer, offset, length) : -1;
  }

  private boolean fill() throws IOException {
    while (line.available() == 0) {
      var bytes = new ByteArrayOutputStream();
      int next = in.read();
      if (next < 0) {
        atEnd.run();
        return false;
      }
      for (; next >= 0 && next != '\n'; next = in.read()) {
        if (bytes.size() < Limits.INPUT_BYTES) {
          bytes.write(next);
        }
      }
      accept(bytes);
    }
    return true;
  }

  private void accept(ByteArrayOutputStream bytes) throws IOException {
    // The SDK would end the line at a carriage return, which in JSON is only white space.
    String text = Decoded.of(bytes.toByteArray()).content().replace('\r', ' ');
    if (bytes.size() >= Limits.INPUT_BYTES) {
      reject(
          McpSchema.ErrorCodes.INVALID_REQUEST,
          "The message is larger than " + Limits.size(Limits.INPUT_BYTES) + ".");
    } else if (!text.isBlank()) {
      forTheSdk(text)
          .ifPresent(message -> line = new ByteArrayInputStream((message + "\n").getBytes(UTF_8)));
    }
  }

  /** Empty if it has been answered here. */
  private Optional<JsonNode> forTheSdk(String text) throws IOException {
    try {
      JsonNode message = Json.read(text, JsonNode.class, "The message");
      McpSchema.deserializeJsonRpcMessage(mapper, text);
      boolean isRequest = message.has("method") && message.has("id");
      return !isRequest || (isServed(message) && isInTurn(message))
          ? Optional.of(message)
          : Optional.empty();
    } catch (Failure e) {
      reject(McpSchema.ErrorCodes.PARSE_ERROR, e.getMessage());
    } catch (IOException | RuntimeException e) {
      reject(
          McpSchema.ErrorCodes.INVALID_REQUEST,
          "The message is not one JSON-RPC request, response or notification.");
    }
    return Optional.empty();
  }

  private boolean isInTurn(JsonNode request) throws IOException {
    switch (request.path("method").asText()) {
      case "initialize" -> handshake.begin(request);
      case "ping" -> {
        send(answerTo(request.get("id")).set("result", Json.object()));
        return false;
      }
      default -> {
        if (!handshake.hasBegun()) {
          reject(request.get("id"), McpSchema.ErrorCodes.INVALID_REQUEST, Handshake.MISSING);
        }
      }
    }
    return handshake.hasBegun();
  }

  /** The SDK would call these internal errors, and quote its JSON library. */
  private boolean isServed(JsonNode request) throws IOException {
    String method = request.path("method").asText();
    Class<?> params = PARAMS.get(method);
    if (params == null) {
      reject(
          request.get("id"),
          McpSchema.ErrorCodes.METHOD_NOT_FOUND,
          "Method not found: " + Secrets.mask(Words.shorten(method, 80)));
      return false;
    }
    try {
      if (params != Object.class) {
        requireNonNull(mapper.readValue(request.path("params").toString(), params));
      }
      return true;
    } catch (IOException | RuntimeException e) {
      reject(
          request.get("id"),
          McpSchema.ErrorCodes.INVALID_PARAMS,
          "The params of " + method + " are missing, or not as the protocol has them.");
      return false;
    }
  }

  private void reject(int code, String message) throws IOException {
    reject(null, code, message);
  }

  private void reject(@Nullable JsonNode id, int code, String message) throws IOException {
    ObjectNode answer = answerTo(id);
    answer.putObject("error").put("code", code).put("message", message);
    send(answer);
  }

  private static ObjectNode answerTo(@Nullable JsonNode id) {
    return Json.object().put("jsonrpc", "2.0").set("id", id);
  }

  private void send(JsonNode answer) throws IOException {
    // The SDK holds the same monitor while it writes.
    synchronized (out) {
      out.write((Json.compact(answer) + "\n").getBytes(UTF_8));
      out.flush();
    }
  }
}
