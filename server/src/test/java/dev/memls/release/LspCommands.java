package dev.memls.release;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the language server's capabilities, its commands' options and their results. */
final class LspCommands {
  private static final Pattern KEYS = Pattern.compile("The keys are: (.+)\\.");
  private static final Pattern EXPECTED = Pattern.compile("\"\\w+(\\[0])?\" must be (.+)\\.");
  private static final Pattern ONE_OF = Pattern.compile("one of \\[(.+)]");
  private static final Pattern SECOND_WORD = Pattern.compile(" (\\w)");

  private final Connection server;
  private final Facts facts;

  private LspCommands(Connection server, Facts facts) {
    this.server = server;
    this.facts = facts;
  }

  static void collect(Build build, Facts facts) {
    for (Tour tour : Tour.values()) {
      Sandbox sandbox = tour.prepare(build);
      try (Connection server = Connection.lsp(sandbox, "{}")) {
        var commands = new LspCommands(server, facts);
        tour.calls().forEach(call -> commands.addCall(id(call), call.situation(), call.options()));
        if (tour == Tour.DRIFTED_PROJECT) {
          commands.addOffer();
          commands.addEditorCommands(
              sandbox.project().root.resolve(".ai/MEMORY.md").toUri().toString());
        }
      }
    }
  }

  private static String id(Tour.Call call) {
    return "memls."
        + SECOND_WORD
            .matcher(call.command())
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  private void addOffer() {
    JsonNode offer = server.initializeResult().path("capabilities");
    offer.forEachEntry(
        (name, value) -> {
          if (value.asBoolean(true)) {
            facts.add("lsp capability", name);
          }
        });
    offer
        .at("/semanticTokensProvider/legend/tokenTypes")
        .forEach(type -> facts.add("lsp token type", type.asText()));
    for (JsonNode id : offer.at("/executeCommandProvider/commands")) {
      facts.add("lsp command", id.asText());
      listed(KEYS, errorFor(id.asText(), "noSuchKey")).forEach(key -> addOption(id.asText(), key));
    }
  }

  /** No option takes an object, so the error for one says what the option does take. */
  private void addOption(String id, String key) {
    String subject = "lsp command " + id + " option " + key;
    var expected = EXPECTED.matcher(errorFor(id, key));
    if (expected.find()) {
      List<String> values = listed(ONE_OF, expected.group(2));
      values.forEach(value -> facts.add(subject, "=", value));
      if (values.isEmpty()) {
        facts.add(subject, "takes", expected.group(1) == null ? expected.group(2) : "an array");
      }
    } else {
      facts.add(subject);
    }
  }

  /** The commands that the command line does not have, and the keys that only LSP has. */
  private void addEditorCommands(String memory) {
    addCall("memls.review", "drift", Map.of("uri", memory, "announce", true));
    addCall("memls.query", "uri and announce", Map.of("uri", memory, "announce", true));
    addCall(
        "memls.apply",
        "operations",
        JsonText.literal("{operations: [{op: 'clean'}], dryRun: true}"));
    addCall("memls.show", "a place", memory + "#L3");
    addCall("memls.noSuchCommand", "any call", Map.of());
    JsonNode wholeFile =
        JsonText.literal("{start: {line: 0, character: 0}, end: {line: 99, character: 0}}");
    server
        .result(
            "textDocument/codeAction",
            Map.of(
                "textDocument", Map.of("uri", memory),
                "range", wholeFile,
                "context", Map.of("diagnostics", List.of())))
        .valueStream()
        .filter(action -> action.path("command").asText().equals("memls.edit"))
        .findFirst()
        .ifPresent(action -> addCall("memls.edit", "an offered fix", action.at("/arguments/0")));
  }

  private void addCall(String id, String situation, Object argument) {
    JsonNode response = execute(id, argument);
    String outcome = response.has("error") ? "error " + response.at("/error/code") : "result";
    facts.add("lsp command", id, outcome, "on", situation);
    facts.addFields("lsp command " + id, response.path("result"));
    facts.addFields("lsp error", response.path("error"));
  }

  private String errorFor(String id, String key) {
    return execute(id, Map.of(key, Map.of())).at("/error/message").asText();
  }

  private JsonNode execute(String id, Object argument) {
    return server.ask(
        "workspace/executeCommand", Map.of("command", id, "arguments", List.of(argument)));
  }

  private static List<String> listed(Pattern list, String message) {
    return list.matcher(message)
        .results()
        .flatMap(found -> Stream.of(found.group(1).split(", ")))
        .toList();
  }
}
