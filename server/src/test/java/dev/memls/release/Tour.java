package dev.memls.release;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * Projects, and calls that bring out every field of every result in them. The command line, LSP and
 * MCP each take the same tours. Frozen facts rest on these calls, so add calls and remove none.
 */
enum Tour {
  NEW_PROJECT {
    @Override
    Sandbox prepare(Build build) {
      return Sandbox.of(build, "-- README.md --\n# Shop\n");
    }

    @Override
    List<Call> calls() {
      return List.of(
          call("map status", "no map", "{}"),
          call("map stamp", "no map", "{}"),
          call("init", "dry run", "{dryRun: true}"),
          call("init", "no store", "{}"),
          call("map status", "empty map", "{}"));
    }
  },

  DRIFTED_PROJECT {
    @Override
    Sandbox prepare(Build build) {
      Sandbox sandbox = Sandbox.of(build, PROJECT);
      sandbox.ok("map", "stamp");
      sandbox
          .project()
          .commit("Stamp the map")
          .prepend("src/moved.py", "import os\n\n")
          .replace("src/changed.py", "retries = 3", "retries = 5")
          .delete("src/gone.py")
          .write("src/new.py", "enabled = True\n")
          .commit("Change the code")
          .append(".ai/MEMORY.md", "- [kind:config] [area:flags] On in `src/new.py:1`.\n");
      sandbox.home().write(".local/share/memls/global/MEMORY.md", GLOBAL_MEMORY);
      return sandbox;
    }

    @Override
    List<Call> calls() {
      return List.of(
          call("check", "warnings only", "{paths: ['.ai/REPO_MAP.md']}"),
          call("check", "warnings, strict", "{paths: ['.ai/REPO_MAP.md'], strict: true}"),
          call("check", "a rule to fail on", "{paths: ['.ai/REPO_MAP.md'], failOn: ['stale-map']}"),
          call("check", "only warnings on a branch", "{since: 'HEAD~1'}"),
          call("check", "errors left by a fix", "{fix: true, dryRun: true}"),
          call("check", "unknown rule", "{failOn: ['no-such-rule']}"),
          call("query", "everything", "{}"),
          call("query", "text", "{text: 'port'}"),
          call("query", "misspelt tag", "{tags: ['area:confg']}"),
          call("query", "tag list", "{listTags: true}"),
          call("context", "everything", "{}"),
          call("context", "small limit", "{limit: 1}"),
          call("verify", "a miss", "{}"),
          call("verify", "no miss", "{file: 'answered.json'}"),
          call("tags", "a fact", "{text: 'The config is read once.', file: 'src/port.py'}"),
          call("anchors", "drift", "{diff: true}"),
          call("refs", "cited code", "{file: 'src'}"),
          call("map status", "stale map", "{}"),
          call("map stamp", "dry run", "{dryRun: true}"),
          call("map stamp", "stale map", "{}"),
          call("map status", "current map", "{}"),
          call("pin", "dry run", "{dryRun: true}"),
          call("confirm", "dry run", "{entry: 'retries', dryRun: true}"),
          call("confirm", "another scope", "{entry: 'tabs', scope: 'global'}"),
          call("checkpoint", "dry run", "{goal: 'Ship', dryRun: true}"),
          call("checkpoint", "an old one to replace", LONG_CHECKPOINT),
          call("handoff", "a checkpoint", "{}"),
          call("export", "backup", "{}"),
          call("export", "Columbus", "{to: 'columbus'}"),
          call("export", "Fusion", "{to: 'fusion'}"),
          call("export", "dry run", "{output: 'copy.json', scope: 'global', dryRun: true}"),
          call("import", "a refused record", "{file: 'backup.json', dryRun: true}"),
          call("import", "a good backup", "{file: 'good.json', scope: 'global'}"),
          call("apply", "dry run", "{file: 'changes.json', dryRun: true}"),
          call("apply", "another scope", "{file: 'clean.json', scope: 'global'}"),
          call(
              "add",
              "similar fact",
              "{text: 'Prices are kept in whole cents only.', tags: ['kind:bug', 'area:a'], id: 'whole', dryRun: true}"),
          call(
              "add",
              "present fact",
              "{text: 'Prices are kept in whole cents.', tags: ['kind:bug', 'area:a']}"),
          call("add", "replacement", "{text: 'Be short.', replace: 'Be brief.', scope: 'global'}"),
          call("add", "unknown kind", "{text: 'A fact.', tags: ['kind:decison', 'area:a']}"),
          call("update", "dry run", "{entry: 'tabs', text: 'Any.', scope: 'global', dryRun: true}"),
          call("update", "unexpected text", "{entry: 'port', text: 'New.', expect: 'Other.'}"),
          call("remove", "dry run", "{entry: 'tabs', scope: 'global', dryRun: true}"),
          call("remove", "unknown id", "{entry: 'no-such-id'}"),
          call("remove", "no entry named", "{}"),
          call("purge", "dry run", "{tag: 'area:style', scope: 'global', dryRun: true}"),
          call("clean", "dry run", "{dryRun: true}"),
          call("clean", "another scope", "{scope: 'global'}"),
          call("restore", "list", "{}"),
          call("restore", "dry run", "{file: 'MEMORY-remove-20260304T091502Z.md', dryRun: true}"));
    }
  },

  PLAIN_PROSE {
    @Override
    Sandbox prepare(Build build) {
      Sandbox sandbox = Sandbox.of(build, PROSE);
      sandbox
          .project()
          .replace("sync.py", "pull_changes", "fetch_changes")
          .replace("sync.py", "return 3", "return 5")
          .commit("Change the code");
      return sandbox;
    }

    @Override
    List<Call> calls() {
      return List.of(
          call("check", "nothing staged", "{staged: true}"),
          call("check", "a stale name", "{failOn: ['stale-name']}"),
          call("anchors", "claims", "{claims: true}"),
          call("query", "a stale claim", "{}"),
          call("review", "prose", "{}"),
          call("loads", "a dead rule", "{}"),
          call("confirm", "a stale claim", "{entry: 'CLAUDE.md:1', dryRun: true}"),
          call("setup", "dry run", "{dryRun: true}"),
          call("setup", "nothing to take out", "{remove: true}"));
    }
  };

  /**
   * One use of a command.
   *
   * @param situation names the call in the fact about its outcome
   * @param options as LSP and MCP take them
   */
  record Call(String command, String situation, JsonNode options) {}

  private static final String PROJECT =
      """
      -- src/port.py --
      def port():
          return 8080
      -- src/other.py --
      def port():
          return 9090
      -- src/moved.py --
      timeout = 30
      -- src/changed.py --
      name = "shop"
      retries = 3
      verbose = False
      -- src/gone.py --
      legacy_mode = "always"
      -- .ai/MEMORY.md --
      # Memory

      - [kind:decision] [area:config] The port is 8080 in `src/port.py:1-2`. <!-- id: port; updated: 2026-03-04; provenance: source-grounded; type: project -->
      - [kind:config] [area:config] The timeout is in `src/moved.py:1`.
      - [kind:config] [area:config] Three tries, in `src/changed.py:1-3`. <!-- id: retries -->
      - [kind:config] [area:config] The mode is in `src/gone.py:1`.
      - [kind:gotcha] [area:config] Two functions are `symbol:port`.
      - [kind:component] [area:config] Settings live in `src/changed.py`.
      - [kind:convention] [area:billing] Prices are kept in whole cents. <!-- id: cents -->
      - [kind:bug] [area:twice] Said twice. <!-- id: once -->
      - [kind:bug] [area:twice] Said twice. <!-- id: twice -->
      - [kind:decison] [area:typo] The kind is misspelt.
      -- .ai/REPO_MAP.md --
      # Repository Map

      - [kind:component] [area:code] The code is in `src/`.
      -- .ai/tasks/TODO.md --
      - [x] Launch, in `tasks/launch/TASK.md`
      -- .ai/tasks/launch/TASK.md --
      # Launch
      -- .ai/archive/memory/MEMORY-remove-20260304T091502Z.md --
      - [kind:bug] [area:old] An old fact.
      -- .ai/verify.json --
      [{"question": "Which port?", "paraphrases": ["port number"], "expect": "cents"}]
      -- answered.json --
      [{"question": "Which port?", "expect": "port"}]
      -- CHECKPOINT.md --
      project: shop
      goal: Start
      owner: the team
      -- backup.json --
      {"format": "memls", "version": 1, "files": [
        {"path": "../outside.md", "text": "Refused."},
        {"path": "MEMORY.md", "text": "Prose.\\n\\n- [kind:bug] [area:a] From the backup.\\n"}]}
      -- good.json --
      {"format": "memls", "version": 1, "files": [{"path": "RULES.md", "text": "- Ask first.\\n"}]}
      -- changes.json --
      [{"op": "add", "text": "Prices are kept in whole cents only.", "tags": ["kind:bug", "area:a"], "id": "whole"},
       {"op": "update", "entry": "port", "tags": ["kind:decision", "area:net"]},
       {"op": "remove", "entry": "retries"},
       {"op": "purge", "tag": "area:typo"},
       {"op": "clean"}]
      -- clean.json --
      [{"op": "clean"}]
      """;

  private static final String PROSE =
      """
      -- sync.py --
      def pull_changes():
          pass


      def retries():
          return 3
      -- CLAUDE.md --
      - Syncing is `pull_changes`.
      - It tries 3 times, in `sync.py:5-6`.
      -- .cursor/rules/style.md --
      - Use tabs.
      """;

  private static final String GLOBAL_MEMORY =
      """
      - [kind:convention] [area:style] Use tabs, as in `src/port.py:2`. <!-- id: tabs -->
      - [kind:convention] [area:style] Be brief.
      """;

  /** Too long for a checkpoint, so that something is cut. */
  private static final String LONG_CHECKPOINT =
      "{goal: 'Ship', done: ['Plan'], next: ['Test'], keyFile: ['src/port.py'], env: ['PORT'], blockers: 'None', notes: '%s'}"
          .formatted("word ".repeat(200));

  abstract Sandbox prepare(Build build);

  abstract List<Call> calls();

  private static Call call(String command, String situation, String options) {
    return new Call(command, situation, JsonText.literal(options));
  }
}
