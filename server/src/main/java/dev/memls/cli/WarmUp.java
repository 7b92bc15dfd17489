package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.memls.command.setup.Launcher;
import dev.memls.git.SampleRepo;
import dev.memls.host.hook.HookFormat;
import dev.memls.host.hook.SearchPath;
import dev.memls.lsp.Server;
import dev.memls.platform.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs the common commands and an editor's session on a sample project. The launcher has the JVM
 * archive the classes that this loads, which halves every later start.
 */
public final class WarmUp {
  private static final String CODE = "def port():\n    return 8080\n";
  private static final String MEMORY =
      "# Memory\n\n- [kind:bgu] [area:net] The [port](../a.py) is in `a.py:1-2`, by `port()`, not `old/b.py` or /opt/a; the token is set.\n- Untagged.\n";

  private static final String CLAIMS =
      "- Run `npm run lint` with Zod 3. `loadRows()` in `b.ts` reads `MOST_ROWS` (3), not `noSuchName` or `a-b`.\n\n```\n./\n├── b.ts\n└── c.ts\n```\n\n- `a.py`\n- `b.ts`\n- `package.json`\n";

  private WarmUp() {}

  /** The argument is an empty folder. */
  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    Files.writeString(Files.createDirectories(root.resolve(".ai")).resolve("MEMORY.md"), MEMORY);
    Files.writeString(
        root.resolve("AGENTS.md"),
        "# Guide\n\n| a | b |\n|---|---|\n| `gone.py` | ~~c~~ |\n\n```sh\nmake\n```\n");
    Files.writeString(root.resolve(".gitignore"), "*.log\nout/\n");
    Files.writeString(root.resolve("a.py"), CODE);
    Files.writeString(root.resolve("CLAUDE.md"), CLAIMS);
    Files.writeString(
        root.resolve("package.json"),
        "{\"scripts\": {\"lint\": \"a\"}, \"dependencies\": {\"zod\": \"3\"}}");
    Files.writeString(
        root.resolve("b.ts"), "export const MOST_ROWS = 3;\nexport function loadRows() {}\n");
    SampleRepo.commitAll(root);
    Files.writeString(root.resolve("package.json"), "{\"dependencies\": {\"zod\": \"4\"}}");
    Files.writeString(
        root.resolve("b.ts"), "export const MOST_ROWS = 5;\nexport function readRows() {}\n");
    Files.writeString(root.resolve("a.py"), CODE.replace("8080", "9090"));
    Files.writeString(root.resolve("d.py"), CODE);
    var silent = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    for (String line :
        List.of(
            "check",
            "check --format json",
            "check --since HEAD",
            "audit",
            "anchors --diff",
            "query port --uncounted",
            "checkpoint --goal Go",
            "context",
            "map status")) {
      new Cli(root, InputStream.nullInputStream(), silent, silent).run(line.split(" ", -1));
    }
    for (String event : List.of("SessionStart", "PostToolUse", "Stop")) {
      String json =
          Json.compact(
              Map.of(
                  "hook_event_name",
                  event,
                  "session_id",
                  "s",
                  "tool_name",
                  "Edit",
                  "tool_input",
                  Map.of("file_path", "a.py")));
      HookRun.run(
          HookFormat.of("claude").orElseThrow(),
          root,
          new ByteArrayInputStream(json.getBytes(UTF_8)),
          silent);
    }
    // These run only in a real start. Naming them loads them.
    var unused = List.of(Main.class, Launcher.class, SearchPath.class);
    Server.serve(session(root), silent);
    System.exit(0);
  }

  /** The messages of an editor that opens the memory, edits it, asks about it and exits. */
  private static InputStream session(Path root) {
    Map<String, Object> file =
        Map.of(
            "uri",
            root.resolve(".ai/MEMORY.md").toUri().toString(),
            "languageId",
            "markdown",
            "version",
            1,
            "text",
            MEMORY);
    Map<String, Object> at = Map.of("line", 2, "character", 4);
    Map<String, Object> range = Map.of("start", at, "end", at);
    var messages =
        new ArrayList<Map<String, Object>>(
            List.of(
                Map.of(
                    "id",
                    0,
                    "method",
                    "initialize",
                    "params",
                    Map.of("rootUri", root.toUri().toString(), "capabilities", Map.of())),
                Map.of("method", "initialized", "params", Map.of()),
                Map.of("method", "textDocument/didOpen", "params", Map.of("textDocument", file)),
                Map.of(
                    "method",
                    "textDocument/didChange",
                    "params",
                    Map.of(
                        "textDocument",
                        file,
                        "contentChanges",
                        List.of(Map.of("range", range, "text", ""))))));
    for (String request :
        List.of(
            "hover",
            "completion",
            "codeLens",
            "codeAction",
            "documentSymbol",
            "documentLink",
            "semanticTokens/full")) {
      messages.add(
          Map.of(
              "id",
              request,
              "method",
              "textDocument/" + request,
              "params",
              Map.of("textDocument", file, "position", at, "range", range)));
    }
    String framed =
        messages.stream()
            .map(Json::compact)
            .map(json -> "Content-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n" + json)
            .collect(joining());
    return new ByteArrayInputStream(framed.getBytes(UTF_8)) {
      @Override
      public synchronized int read(byte[] buffer, int offset, int length) {
        if (available() == 0) {
          LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }
        return super.read(buffer, offset, length);
      }
    };
  }
}
