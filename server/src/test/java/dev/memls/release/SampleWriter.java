package dev.memls.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Has a build write each sample. {@link StoredFilesIT} says what must be found in them. */
final class SampleWriter {
  private static final String MEMORY = ".ai/MEMORY.md";
  private static final String TAGS = "--tags=kind:decision,area:shop";

  /** A line in UTF-8, one in Windows-1252, and one with both and a sequence that is cut short. */
  private static final byte[] MIXED_ENCODINGS =
      HexFormat.ofDelimiter(" ")
          .parseHex("61 c3 a9 0a 62 93 e9 94 80 0a 63 c3 a9 20 e9 20 e2 82 0a");

  /** A claim in each shape of passage. {@link #outdate} makes them all stale. */
  static final String CLAIMS =
      """
      -- package.json --
      {"scripts": {"lint": "eslint .", "test": "vitest"}, "dependencies": {"react": "17.0.2"}}
      -- src/sync.py --
      MAX_RETRIES = 3


      def pull_changes():
          pass


      def push_changes():
          pass
      -- AGENTS.md --
      # Agents

      - Syncing is `pull_changes`.
      - `MAX_RETRIES` is 3.

      We use React 17.

      | Call | Does |
      |---|---|
      | `push_changes` | Uploads |

      ```sh
      npm run lint
      ```
      """;

  /** Pinned code of which {@link #changeSurroundings} changes a constant, and the nesting. */
  static final String PINNED =
      """
      -- retry.py --
      LIMIT = 3


      def retry():
          return LIMIT


      def save(row):
          if row:
              write(row)
          close()
      -- .ai/MEMORY.md --
      - [kind:decision] [area:shop] Retries are bounded, in `retry.py#retry`.
      - [kind:decision] [area:shop] Saving closes the file, in `retry.py#save`.
      """;

  static final String PERL_HOOK = "#!/usr/bin/env perl\nopen(F, '>ran');\n";

  private final Sandbox memls;
  private final Fixture project;

  private SampleWriter(Sandbox sandbox) {
    this.memls = sandbox;
    this.project = sandbox.project();
  }

  static Sandbox write(Build build, Sample sample) {
    var writer = new SampleWriter(Sandbox.of(build, ""));
    Runnable steps =
        switch (sample) {
          case ENTRIES -> writer::entries;
          case PAGES -> writer::pages;
          case PINS -> writer::pins;
          case UTF8_BOM_CRLF -> () -> writer.encodedMemory(UTF_8, "\r\n");
          case UTF16_LE -> () -> writer.encodedMemory(UTF_16LE, "\r\n");
          case UTF16_BE -> () -> writer.encodedMemory(UTF_16BE, "\n");
          case MEMLS_MAP -> () -> writer.stampedMap(".ai", "MEMLS");
          case OPENCAW_MAP -> () -> writer.stampedMap(".ai", "OPENCAW");
          case HEPHAERA_MAP -> () -> writer.stampedMap(".hephaera/.cache", "HEPHAERA");
          case CHECKPOINT -> writer::checkpoint;
          case ARCHIVES -> writer::archives;
          case COMMITTED_JOURNAL -> () -> writer.changeKilledAtRenameOf(".ai/.RULES.md.memls.tmp");
          case UNCOMMITTED_JOURNAL -> () -> writer.changeKilledAtRenameOf(".ai/.memls/staging");
          case BACKUP -> writer::backup;
          case IMPORTED_RECORDS -> writer::importedRecords;
          case SCOPES -> writer::scopes;
          case SETTINGS -> writer::settings;
          case CONFIRMATIONS -> writer::confirmations;
          case REVIEWED_SURROUNDINGS -> writer::reviewedSurroundings;
          case SETUP -> writer::setup;
          case SETUP_BESIDE_A_HOOK -> writer::setupBesideAHook;
        };
    steps.run();
    return writer.memls;
  }

  private void entries() {
    memls.ok("init");
    memls.ok(
        "add",
        "Prices are in cents; “€” is 通貨.",
        "--tags=kind:convention,area:billing,tech:sql,env:prod,topic:money,scope:core",
        "--id=cents",
        "--provenance=user-provided",
        "--type=feedback");
    memls.ok("add", "Carts last a day.", TAGS);
    memls.ok(
        "add", "The shop starts in main.", "--tags=kind:entrypoint,area:shop", "--target=repo-map");
    for (String target : List.of("system", "rules", "debug", "context-map", "learning-graph")) {
      memls.ok("add", "A line for " + target + ".", "--target=" + target);
    }
  }

  private void pages() {
    project.write("deploy.sh", "make build\nmake upload\n");
    memls.ok(
        "add",
        "# Deploying: \"the\" steps\n\n1. Build.\n2. Upload.",
        "--tags=kind:workflow,area:release",
        "--id=deploying",
        "--provenance=agent-observed",
        "--type=reference",
        "--evidence=deploy.sh:1-2");
  }

  private void pins() {
    String cafe = "# Café\nname = \"crème\"\n";
    project
        .write(
            "src/shop.py",
            "class Shop:\n    @staticmethod\n    def port():\n        return 8080\n\n\ndef total():\n    return 0\n")
        .write("docs/guide.md", "# Guide\n\n## Setup\n\nRun make.\n\n## Use\n\nOpen it.\n")
        .write("src/latin1.py", cafe.getBytes(ISO_8859_1))
        .write("src/mixed.txt", MIXED_ENCODINGS)
        .write("src/utf16le.py", ("\uFEFF" + cafe).getBytes(UTF_16LE))
        .write("src/utf16be.py", ("\uFEFF" + cafe).getBytes(UTF_16BE))
        .write("src/bom_crlf.py", "\uFEFF" + cafe.replace("\n", "\r\n"));
    List<String> citations =
        List.of(
            "src/shop.py:4",
            "src/shop.py:1-4",
            "src/shop.py#Shop.port",
            "symbol:total",
            "docs/guide.md#setup",
            "src/shop.py",
            "src/latin1.py:1-2",
            "src/mixed.txt:1",
            "src/mixed.txt:2",
            "src/mixed.txt:3",
            "src/utf16le.py:1-2",
            "src/utf16be.py:1-2",
            "src/bom_crlf.py:1-2");
    for (int i = 0; i < citations.size(); i++) {
      memls.ok("add", "Fact " + (i + 1) + ".", TAGS, "--evidence=" + citations.get(i));
    }
    project.append(
        MEMORY, "- [kind:decision] [area:shop] See [the total](../src/shop.py#L7-L8).\n");
    memls.ok("pin");
  }

  /** Keeps the bytes from before the removal in before.bin, which restoring must give back. */
  private void encodedMemory(Charset charset, String newline) {
    project
        .write("port.py", "port = 8080\n")
        .write(MEMORY, ("\uFEFF# Mémoire" + newline).getBytes(charset));
    memls.ok("add", "Café, 通貨 and 🍰.", TAGS, "--id=cafe", "--evidence=port.py:1");
    memls.ok("add", "Soon removed.", TAGS, "--id=removed");
    project.write("before.bin", project.bytes(MEMORY));
    memls.ok("remove", "removed");
  }

  /** The names sort differently by bytes, by letters and by folders. */
  private void stampedMap(String store, String tool) {
    Stream.of("Zebra.txt", "a-b.txt", "a/b.txt", "a b.txt", "ignored.log")
        .forEach(path -> project.write(path, "text\n"));
    project
        .write("package.json", "{\"name\": \"shop\"}\n")
        .write(".gitignore", "*.log\n")
        .write(".memls.json", "{}\n")
        .write(
            store + "/REPO_MAP.md",
            """
            # Repository Map

            <!-- %s_REPO_MAP_FINGERPRINT: pending -->

            - [kind:component] [area:shop] The texts are in `a/`.
            """
                .formatted(tool));
    memls.ok("map", "stamp");
    memls.ok("checkpoint", "--goal=Map the shop");
  }

  private void checkpoint() {
    project.write("package.json", "{\"name\": \"shop\"}\n").write("cart.js", "let cart;\n");
    memls.ok(
        "checkpoint",
        "--goal=Ship: the \"cart\"",
        "--status=half done",
        "--done=Add items",
        "--next=Remove items",
        "--next=Pay",
        "--blockers=No test card",
        "--key-file=cart.js",
        "--env=SHOP_URL",
        "--notes=Mind the café");
  }

  private void archives() {
    project
        .write("package.json", "{\"name\": \"shop\"}\n")
        .write("docs/AGENTS.md", "- Run the tests.\n- Ask first.\n")
        .write(".ai/tasks/TODO.md", "- [x] Launch, in `tasks/launch/TASK.md`\n")
        .write(".ai/tasks/launch/TASK.md", "# Launch\n\n## Goal\n\nOpen the shop.\n");
    memls.ok("add", "First wording.", TAGS, "--id=fact");
    memls.ok("add", "Second wording.", "--replace=First wording.");
    memls.ok("update", "fact", "--text=Third wording.");
    memls.ok("purge", "--tag=area:shop");
    memls.ok("add", "# A page\n\nIts body.", TAGS, "--id=page");
    memls.ok("remove", "page");
    memls.ok("remove", "docs/AGENTS.md:2");
    memls.ok("checkpoint", "--goal=First goal");
    memls.ok("checkpoint", "--goal=Second goal");
    memls.ok("add", "Before the cleaning.", TAGS);
    memls.ok("clean");
  }

  /** A change that rewrites, creates and deletes files, killed by strace in the middle. */
  private void changeKilledAtRenameOf(String path) {
    memls.ok("add", "Old fact.", TAGS);
    memls.ok("add", "# Old page\n\nIts body.", TAGS, "--id=page");
    project.write(
        "changes.json",
        """
        [{"op": "add", "text": "New fact.", "tags": ["kind:decision", "area:shop"]},
         {"op": "add", "text": "New rule.", "target": "rules"},
         {"op": "remove", "entry": "page"}]
        """);
    ProcessBuilder apply = memls.command("apply", "changes.json");
    List<String> strace =
        List.of(
            "strace",
            "--follow-forks",
            "--trace-path=" + project.root.resolve(path),
            "--inject=/^rename:error=EIO:signal=KILL");
    apply.command(Stream.concat(strace.stream(), apply.command().stream()).toList());
    Sandbox.Exit exit = Sandbox.run(apply);
    assertThat(project.has(path)).as("%s is left behind: %s", path, exit.err()).isTrue();
  }

  private void backup() {
    project
        .write("package.json", "{\"name\": \"shop\"}\n")
        .write(".ai/verify.json", "[{\"question\": \"Prices?\", \"expect\": \"cents\"}]\n");
    pages();
    memls.ok("add", "Prices are in euros.", TAGS, "--id=cents");
    memls.ok("update", "cents", "--text=Prices are in cents, not in €.");
    memls.ok("add", "Ask first.", "--target=rules");
    memls.ok("add", "Carts need prices.", "--target=context-map");
    memls.ok("checkpoint", "--goal=Back up");
    memls.ok("export", "exports/backup.json");
    memls.ok("export", "exports/columbus.json", "--to=columbus");
    memls.ok("export", "exports/fusion", "--to=fusion");
  }

  private void importedRecords() {
    project
        .write(
            "columbus.json",
            """
            {"schema_version": 3,
             "memories": [
               {"id": "mem_001", "kind": "decision", "title": "Retry --> always; twice", "tags": ["Firing Loop"], "created_at": "2026-03-04T09:15:02Z", "updated_at": "2026-03-05T09:15:02Z"},
               {"id": "mem_002", "kind": "glossary", "title": "Bisque", "body": "The first firing."}],
             "epics": [{"id": "epic_001", "title": "Glazes", "status": "in_progress"}],
             "stories": [{"id": "story_001", "title": "Mix", "status": "todo", "epic": "epic_001"}],
             "tasks": [{"id": "task_001", "title": "Weigh", "status": "done", "story": "story_001"}]}
            """)
        .write(
            "fusion/_index.json",
            """
            [{"key": "glaze", "scope": "project", "content": "Glaze is cold.", "memory_type": "feedback", "tags": ["CI"], "updated_at": "2026-03-05T09:15:02+00:00", "usage_count": 2}]
            """)
        .write("fusion/glaze.md", "\n\n<!-- 2026-03-05T09:15:02+00:00 -->\nGlaze is cold.")
        .write(
            "wiki/concepts/cooling.md",
            "---\ntype: concept\ntitle: Cooling\nsummary: In short\n---\n\nCool slowly.\n");
    memls.ok("import", "columbus.json", "--scope=agent:columbus");
    memls.ok("import", "fusion", "--scope=agent:fusion");
    memls.ok("import", "wiki");
  }

  /** The type "user" never expires, as a session's other entries do after 14 days. */
  private void scopes() {
    for (String scope : List.of("global", "session:review", "agent:tester")) {
      memls.ok("add", "A fact of " + scope + ".", TAGS, "--type=user", "--scope=" + scope);
    }
    memls
        .home()
        .write(
            ".config/memls/settings.json",
            "{\"claudeMemory\": false, \"federated\": [\"~/team\"]}\n")
        .write("team/.memls.json", "{}\n");
    memls.ok("add", "A fact of the team.", TAGS, "--root=" + memls.home().root.resolve("team"));
  }

  /** Users write these files, and the release must accept them. */
  private void settings() {
    project
        .write(
            ".memls.json",
            """
            {
              // Every key, with a comment and a trailing comma.
              "$schema": "memls.schema.json",
              "store": "memory",
              "include": ["decisions/**"],
              "exclude": ["AGENTS.md"],
              "kinds": ["runbook"],
              "rules": {"missing-relevance": "info", "stale-map": "off", "secret": "error", "empty-entry": "warning"},
              "pinOnSave": false,
              "alwaysLoad": ["area:oncall"],
              "retentionDays": 30,
            }
            """)
        .write("decisions/one.md", "- Included.\n")
        .write("AGENTS.md", "- Excluded.\n")
        .write(
            "memory/MEMORY.md",
            """
            - [kind:bug] [area:shop] Expired. <!-- updated: 2020-01-01 -->
            - [kind:bug] Has no area.
            - [kind:decison] [area:shop] Ignored. <!-- memls-ignore unknown-kind -->
            """);
    memls.ok("add", "Always loaded.", "--tags=kind:runbook,area:oncall", "--type=user");
    memls.ok("check");
  }

  static void outdate(Fixture project) {
    project
        .replace("package.json", "\"lint\": \"eslint .\", ", "")
        .replace("package.json", "17.0.2", "19.0.0")
        .write("src/sync.py", "MAX_RETRIES = 5\n")
        .commit("Change the code");
  }

  /** From the bottom up, since a comment may take a line of its own. */
  private void confirmations() {
    outdate(project.update(CLAIMS).commit("Write the claims"));
    for (int line : List.of(13, 10, 6, 4, 3)) {
      memls.ok("confirm", "AGENTS.md:" + line);
    }
  }

  static void changeSurroundings(Sandbox memls) {
    memls.project().update(PINNED);
    memls.ok("pin");
    memls
        .project()
        .commit("Write the facts")
        .replace("retry.py", "LIMIT = 3", "LIMIT = 5")
        .replace("retry.py", "    close()", "        close()")
        .commit("Change the code");
  }

  private void reviewedSurroundings() {
    changeSurroundings(memls);
    memls.ok("confirm", MEMORY + ":1", MEMORY + ":2");
  }

  private void setup() {
    project.write("AGENTS.md", "- Use tabs.\n");
    memls.ok("setup", "claude", "codex", "cursor", "gemini", "copilot", "git");
  }

  private void setupBesideAHook() {
    project.write("AGENTS.md", "- Use tabs.\n").script(".git/hooks/pre-commit", PERL_HOOK);
    memls.ok("setup", "git");
  }
}
