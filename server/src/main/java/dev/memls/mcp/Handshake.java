package dev.memls.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;

/**
 * The revisions that are served, and whether the client has asked for one. The SDK holds back every
 * request until then, and so would never answer a client of revision 2026-07-28, which asks for
 * none.
 */
final class Handshake {
  /** Oldest first. Revision 2025-03-26 alone requires batches, which the SDK cannot read. */
  static final List<String> REVISIONS =
      List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);

  /**
   * It goes with an ordinary error code. That of revision 2026-07-28 for an unsupported version
   * would tell a client not to fall back on the handshake.
   */
  static final String MISSING =
      "Send initialize first. This server speaks the revisions "
          + String.join(", ", REVISIONS)
          + ".";

  private boolean begun;

  boolean hasBegun() {
    return begun;
  }

  /** A client of the revision with batches knows the one before it, and none after. */
  void begin(JsonNode request) {
    begun = true;
    if (request.get("params") instanceof ObjectNode params
        && params.path("protocolVersion").asText().equals(ProtocolVersions.MCP_2025_03_26)) {
      params.put("protocolVersion", ProtocolVersions.MCP_2024_11_05);
    }
  }
}
