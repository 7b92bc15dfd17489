package dev.memls.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.platform.Json;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An editor that talks to the real launcher over stdio, in plain JSON. */
final class TestClient implements AutoCloseable {
  static final String LAUNCHER = Path.of("../memls").toAbsolutePath().normalize().toString();

  /** What a full editor can do. */
  static final String FULL =
      """
      {"workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}}, "window": {"showDocument": {"support": true}},
       "textDocument": {"synchronization": {"willSaveWaitUntil": true}, "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
                        "completion": {"completionItem": {"snippetSupport": true}}, "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}""";

  private static final int PATIENCE_SECONDS = 60;

  final Process process;
  final List<JsonNode> heard = new ArrayList<>();
  private final Fixture project;
  private final Path log = Fixture.scratch().resolve("stderr");
  private final BlockingQueue<JsonNode> inbox = new LinkedBlockingQueue<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();
  private final Map<String, JsonNode> diagnostics = new HashMap<>();
  private int lastId;

  TestClient(Fixture project, String capabilities) {
    this(project, capabilities, Map.of("rootUri", project.root.toUri().toString()));
  }

  TestClient(Fixture project, String capabilities, Map<String, Object> more, String... javaFlags) {
    this.project = project;
    var command =
        new ProcessBuilder(LAUNCHER, "lsp", "--stdio")
            .directory(Fixture.scratch().toFile())
            .redirectError(log.toFile());
    command.environment().put("MEMLS_JAVA_OPTS", String.join(" ", javaFlags));
    this.process = Fixture.io(command::start);
    var reader = new Thread(this::read);
    reader.setDaemon(true);
    reader.start();
    var params = new HashMap<>(more);
    params.put("capabilities", Json.read(capabilities, JsonNode.class, "capabilities"));
    request("initialize", params);
    notify("initialized", Map.of());
  }

  /** Anything on stdout but well-framed messages ends the conversation, and so fails the test. */
  private void read() {
    try (var in = new BufferedInputStream(process.getInputStream())) {
      var header = new StringBuilder();
      for (int c = in.read(); c >= 0; c = in.read()) {
        if (header.append((char) c).toString().endsWith("\r\n\r\n")) {
          inbox.add(
              Json.read(
                  new String(
                      in.readNBytes(
                          Integer.parseInt(
                              header.toString().replace("Content-Length:", "").strip())),
                      UTF_8),
                  JsonNode.class,
                  "message"));
          header.setLength(0);
        }
      }
    } catch (IOException e) {
      // The server is gone, which the test that waits for it reports.
    }
  }

  void send(Map<String, Object> message) {
    byte[] body =
        Json.compact(((ObjectNode) Json.tree(message)).put("jsonrpc", "2.0")).getBytes(UTF_8);
    Fixture.io(
        () -> {
          process
              .getOutputStream()
              .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
          process.getOutputStream().write(body);
          process.getOutputStream().flush();
          return null;
        });
  }

  void notify(String method, Object params) {
    send(Map.of("method", method, "params", params));
  }

  int ask(String method, Object params) {
    send(Map.of("id", ++lastId, "method", method, "params", params));
    return lastId;
  }

  JsonNode answer(int id) {
    return await(message -> !message.has("method") && message.path("id").asInt() == id);
  }

  /** The edit that the server asks for before a file is renamed. */
  JsonNode willRename(String from, String to) {
    return request(
        "workspace/willRenameFiles",
        Map.of("files", List.of(Map.of("oldUri", uri(from), "newUri", uri(to)))));
  }

  JsonNode request(String method, Object params) {
    JsonNode answer = answer(ask(method, params));
    assertThat(answer.has("error")).as(answer.toString()).isFalse();
    return answer.path("result");
  }

  JsonNode await(Predicate<JsonNode> wanted) {
    return heard.stream()
        .filter(wanted)
        .findFirst()
        .orElseGet(() -> Stream.generate(this::next).filter(wanted).findFirst().orElseThrow());
  }

  private JsonNode next() {
    JsonNode message = Fixture.io(() -> inbox.poll(PATIENCE_SECONDS, TimeUnit.SECONDS));
    assertThat(message).as("a message; diagnostics: %s; log: %s", diagnostics, log()).isNotNull();
    heard.add(message);
    String method = message.path("method").asText();
    if (method.equals("textDocument/publishDiagnostics")) {
      diagnostics.put(message.at("/params/uri").asText(), message.get("params"));
    } else if (message.has("id") && !method.isEmpty()) {
      if (method.equals("workspace/applyEdit")) {
        apply(message.at("/params/edit"));
      }
      send(Map.of("id", message.get("id"), "result", Map.of("applied", true, "success", true)));
    }
    return message;
  }

  String log() {
    return Fixture.io(() -> Files.readString(log));
  }

  /** A path of the project, or a URI as it is. */
  String uri(String path) {
    return path.matches("(file|untitled):.*")
        ? path
        : project.root.resolve(path).toUri().toASCIIString();
  }

  String text(String path) {
    return texts.computeIfAbsent(
        uri(path),
        uri ->
            Fixture.io(
                () ->
                    Files.exists(Path.of(URI.create(uri)))
                        ? Files.readString(Path.of(URI.create(uri)))
                        : ""));
  }

  TestClient open(String path) {
    return open(path, text(path));
  }

  TestClient open(String path, String text) {
    texts.put(uri(path), text);
    versions.put(uri(path), 1);
    notify(
        "textDocument/didOpen",
        Map.of(
            "textDocument",
            Map.of("uri", uri(path), "languageId", "markdown", "version", 1, "text", text)));
    return this;
  }

  /** Replaces the first {@code old} of an open file, as an incremental change. */
  TestClient type(String path, String old, String now) {
    int start = text(path).indexOf(old);
    assertThat(start).isNotNegative();
    return change(path, new Edit(new Span(start, start + old.length()), now));
  }

  TestClient change(String path, Edit edit) {
    Map<String, Object> range =
        Map.of(
            "start", position(path, edit.span().start()), "end", position(path, edit.span().end()));
    texts.put(uri(path), Edit.apply(text(path), List.of(edit)));
    notify(
        "textDocument/didChange",
        Map.of(
            "textDocument",
            Map.of("uri", uri(path), "version", versions.merge(uri(path), 1, Integer::sum)),
            "contentChanges",
            List.of(Map.of("range", range, "text", edit.replacement()))));
    return this;
  }

  private Map<String, Object> position(String path, int offset) {
    var text = new Text(text(path));
    return Map.of("line", text.lineOf(offset), "character", text.columnOf(offset));
  }

  Span span(String path, JsonNode range) {
    var text = new Text(text(path));
    return new Span(
        text.offset(range.at("/start/line").asInt(), range.at("/start/character").asInt()),
        text.offset(range.at("/end/line").asInt(), range.at("/end/character").asInt()));
  }

  /** A request at the end of the first {@code before} in a file. */
  JsonNode at(String method, String path, String before, Map<String, Object> more) {
    return request("textDocument/" + method, params(path, before, more));
  }

  JsonNode at(String method, String path, String before) {
    return at(method, path, before, Map.of());
  }

  Map<String, Object> params(String path, String before, Map<String, Object> more) {
    assertThat(text(path)).contains(before);
    Map<String, Object> position = position(path, text(path).indexOf(before) + before.length());
    var params =
        new HashMap<String, Object>(
            Map.of(
                "textDocument",
                Map.of("uri", uri(path)),
                "position",
                position,
                "range",
                Map.of("start", position, "end", position),
                "context",
                Map.of("diagnostics", List.of(), "triggerKind", 1)));
    params.putAll(more);
    return params;
  }

  String hover(String path, String before) {
    return at("hover", path, before).at("/contents/value").asText();
  }

  List<String> lenses(String path) {
    return at("codeLens", path, "").findValuesAsText("title");
  }

  /** Runs the first code action, or lens, whose title starts so. */
  TestClient act(String method, String path, String before, String title) {
    JsonNode offered = at(method, path, before);
    JsonNode chosen =
        offered
            .valueStream()
            .filter(action -> action.findValue("title").asText().startsWith(title))
            .findFirst()
            .orElseThrow(() -> new AssertionError(offered.findValuesAsText("title")));
    if (chosen.has("edit")) {
      apply(chosen.get("edit"));
    } else {
      request("workspace/executeCommand", chosen.get("command"));
    }
    return this;
  }

  JsonNode execute(String command, Map<String, Object> options) {
    return request(
        "workspace/executeCommand", Map.of("command", command, "arguments", List.of(options)));
  }

  /** The message with which a command fails. */
  String refusal(String command, Map<String, Object> options) {
    int id =
        ask("workspace/executeCommand", Map.of("command", command, "arguments", List.of(options)));
    return answer(id).at("/error/message").asText();
  }

  void close(String path) {
    texts.remove(uri(path));
    versions.remove(uri(path));
    notify("textDocument/didClose", Map.of("textDocument", Map.of("uri", uri(path))));
  }

  void apply(JsonNode edit) {
    edit.path("changes").forEachEntry(this::applyTo);
    edit.path("documentChanges")
        .forEach(
            file -> {
              String uri = file.at("/textDocument/uri").asText();
              assertThat(file.at("/textDocument/version").asInt(0))
                  .isEqualTo(versions.getOrDefault(uri, 0));
              applyTo(uri, file.get("edits"));
            });
  }

  void applyTo(String path, JsonNode edits) {
    if (!versions.containsKey(uri(path))) {
      open(path);
    }
    edits
        .valueStream()
        .map(edit -> new Edit(span(path, edit.get("range")), edit.get("newText").asText()))
        .sorted(comparingInt(edit -> -edit.span().start()))
        .toList()
        .forEach(edit -> change(path, edit));
  }

  /**
   * Waits until the file's present version has exactly these findings, each as {@code rule|text}.
   */
  TestClient expect(String path, String... findings) {
    while (!List.of(findings).equals(findings(path))) {
      next();
    }
    return this;
  }

  List<String> findings(String path) {
    JsonNode last = diagnostics.get(uri(path));
    if (last == null || last.path("version").asInt(0) != versions.getOrDefault(uri(path), 0)) {
      return null;
    }
    if (!versions.containsKey(uri(path))) {
      texts.remove(uri(path));
    }
    return last.get("diagnostics")
        .valueStream()
        .map(
            found ->
                found.get("code").asText() + "|" + span(path, found.get("range")).in(text(path)))
        .toList();
  }

  @Override
  public void close() {
    try {
      if (process.isAlive()) {
        request("shutdown", Map.of());
        send(Map.of("method", "exit"));
        assertThat(Fixture.io(() -> process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))).isTrue();
        assertThat(process.exitValue()).isZero();
      }
      assertThat(log()).doesNotContain("internal error", Fakes.GITHUB);
    } finally {
      process.destroyForcibly();
    }
  }

  /** Writes the buffer to disk, as an editor does. */
  TestClient save(String path) {
    project.write(path, text(path));
    notify("textDocument/didSave", Map.of("textDocument", Map.of("uri", uri(path))));
    return this;
  }

  /**
   * Waits until the findings of all files are those that a fresh {@code check} reports, and returns
   * them.
   */
  Set<String> expectWhatCheckFinds(String after) {
    Set<String> cold =
        project
            .diagnostics()
            .valueStream()
            .map(
                found ->
                    describe(
                        uri(found.get("file").asText()),
                        found.get("line").asInt() - 1,
                        found.get("column").asInt() - 1,
                        found.get("rule"),
                        found.get("message")))
            .collect(toCollection(TreeSet::new));
    // A round trip lets the server's answers to what was sent so far arrive.
    request("workspace/symbol", Map.of("query", "nothing"));
    while (!published().equals(cold)) {
      try {
        next();
      } catch (AssertionError silent) {
        assertThat(published()).as(after).isEqualTo(cold);
      }
    }
    return cold;
  }

  private Set<String> published() {
    var all = new TreeSet<String>();
    diagnostics.forEach(
        (uri, file) -> {
          if (file.has("version")
              && versions.containsKey(uri)
              && file.get("version").asInt() != versions.get(uri)) {
            all.add(uri + " is behind");
          }
          file.get("diagnostics")
              .forEach(
                  found ->
                      all.add(
                          describe(
                              uri,
                              found.at("/range/start/line").asInt(),
                              found.at("/range/start/character").asInt(),
                              found.get("code"),
                              found.get("message"))));
        });
    return all;
  }

  private static String describe(
      String uri, int line, int column, JsonNode rule, JsonNode message) {
    return "%s %s:%s:%s %s".formatted(rule.asText(), uri, line, column, message.asText());
  }

  boolean isOpen(String path) {
    return versions.containsKey(uri(path));
  }
}
