"""What each agent's model is told through the hooks and tools that `memls setup` wires in."""

import re

from each_agent import EachAgent
from model import Call
from programs import Claude, Codex, Copilot, Gemini, OpenCode
from project import Project

CODE = {
    "src/sync.ts": "export function pullChanges() {\n  return [];\n}\n",
    "src/retry.ts": "export function retryLimit() {\n  return 3;\n}\n",
    "src/config.ts": "export function parsePort() {\n  return 8080;\n}\n",
    "scripts/rename.sh": "sed -i s/pull/fetch/ src/sync.ts\n",
}
SYNC = "- Use `pullChanges` to sync with the server."
RETRY = "- Retries are capped in `src/retry.ts`."
STORE = """\
# Memory

- [kind:decision] [area:config] The port falls back to 8080, in `src/config.ts#parsePort`.
- [kind:convention] [scope:core] Never deploy on Fridays.
"""
RENAME = ("export function pullChanges() {", "export function fetchChanges() {")


def set_up(test, agent, store=False):
    project = Project(test, agent, CODE | {agent.instructions: f"# Project\n\n{SYNC}\n{RETRY}\n"})
    project.commit({".ai/MEMORY.md": STORE} if store else {})
    project.run("memls", "setup", agent.id)
    project.commit()
    return project


def rename(project):
    return [project.agent.read(project.path("src/sync.ts")), project.agent.edit(project.path("src/sync.ts"), *RENAME)]


def mend(project, line, old, new):
    path = project.path(project.agent.instructions)
    return [project.agent.read(path), project.agent.edit(path, line, line.replace(old, new))]


class Hooks(EachAgent):
    def test_a_fact_that_its_edit_tool_or_its_shell_breaks_is_told_at_once_and_mended(self):
        @self.each()
        def _(agent):
            project = set_up(self, agent)
            script = [*rename(project), *mend(project, SYNC, "pull", "fetch")]
            script += [agent.shell("mv src/retry.ts src/limits.ts"), *mend(project, RETRY, "retry", "limits")]
            session = project.session([*script, "Finished."])
            self.assertNotIn("project-memory", session.requests[1].text, "It has loaded these facts itself.")
            self.assertRegex(session.news(2), f"{agent.instructions}:3.*pullChanges.*fetchChanges")
            self.assertRegex(session.news(5), f"{agent.instructions}:4.*src/retry.ts.*src/limits.ts")
            self.assertEqual(len(session.requests), len(script) + 1, "Nothing is left to put off the stop.")
            self.assertEqual(project.ask("check")["diagnostics"], [])
            self.assertIn("`fetchChanges`", (project.root / agent.instructions).read_text())
            self.assert_no_error(session)

    def test_a_fact_that_a_script_breaks_puts_off_the_stop_once(self):
        @self.each()
        def _(agent):
            project = set_up(self, agent)
            script = [
                agent.shell("sh scripts/rename.sh"),
                "Finished.",
                *mend(project, SYNC, "pull", "fetch"),
                "Mended.",
            ]
            session = project.session(script, stays_open=isinstance(agent, OpenCode))
            self.assertRegex(session.news(2), f"{agent.instructions}:3.*pullChanges.*fetchChanges")
            self.assertEqual(len(session.requests), len(script))
            self.assertEqual(project.ask("check")["diagnostics"], [])
            self.assert_no_error(session)

    def test_it_gets_the_context_and_each_fact_once_and_so_does_a_subagent(self):
        @self.each()
        def _(agent):
            project = set_up(self, agent, store=True)
            read = agent.read(project.path("src/config.ts"))
            script = [agent.shell("cat src/config.ts"), read, *agent.delegate("SUBTASK"), "Finished."]
            session = project.session(script, delegated=[read, agent.report("Read.")])
            self.assertIn("Never deploy on Fridays", session.requests[0].text)
            self.assertIn("falls back to 8080", session.news(1))
            for requests in (session.requests, session.delegated):
                self.assertEqual(requests[-1].text.count("Never deploy on Fridays"), 1)
                self.assertEqual(requests[-1].text.count("falls back to 8080"), 1)
            self.assert_no_error(session)

    def test_it_is_told_again_after_compaction(self):
        @self.each(Codex, Copilot)
        def _(agent):
            project = set_up(self, agent, store=True)
            read, fill = agent.shell("cat src/config.ts"), agent.shell("echo full")
            fill.fills_context = True
            waits = [agent.shell("true"), agent.shell("pwd"), fill, agent.shell("sleep 3")]
            session = project.session([read, *waits, read, "Finished."])
            self.assertIn("A summary of", session.requests[-1].text)
            self.assertEqual(session.requests[-1].text.count("Never deploy on Fridays"), 1)
            self.assertIn("falls back to 8080", session.news(6))

    def test_memls_in_node_modules_is_found_from_any_folder_and_its_commands_run(self):
        @self.each()
        def _(agent):
            project = Project(self, agent, CODE | {".ai/MEMORY.md": STORE, ".gitignore": "node_modules\n"})
            project.move_memls_to_node_modules()
            project.run("node_modules/.bin/memls", "setup", agent.id)
            (project.home / ".local/share/memls/bin/memls").unlink()
            project.commit()

            def confirm(request):
                entry = re.findall(r"entry (\w+): The port", request.text)[-1]
                return agent.shell(re.findall(r"run `([^`]*confirm) ENTRY`", request.text)[-1] + " " + entry)

            path = project.path("src/config.ts")
            edit = [agent.read(path), agent.edit(path, "  return 8080;", "  return Number(8080);")]
            session = project.session([agent.shell("cd src"), *edit, confirm, "Finished."])
            self.assertIn("updated to the code as it is now", session.news(4))
            self.assertEqual(len(session.requests), 5)

    def test_a_note_of_claude_code_is_checked_as_it_is_written(self):
        project = set_up(self, Claude())
        project.run("git", "mv", "src/config.ts", "src/settings.ts")
        project.commit()
        notes = project.home / ".claude/projects" / re.sub(r"\W|_", "-", str(project.root)) / "memory"
        note = {"file_path": str(notes / "MEMORY.md"), "content": "- The port is set in `src/config.ts`.\n"}
        self.assertRegex(project.session([Call("Write", note), "Finished."]).news(1), "what you wrote\n.*src/config.ts")


class Tools(EachAgent):
    def test_it_gets_a_result_with_its_remarks(self):
        @self.each()
        def _(agent):
            project = set_up(self, agent, store=True)
            project.allow_tools()
            asks = [agent.mcp("query", {"text": "port", "mode": "words"}), agent.mcp("query", {"tags": ["area:confg"]})]
            session = project.session([agent.shell("sleep 3"), *asks, "Finished."])
            self.assertIn("falls back to 8080", session.news(2))
            self.assertIn("area:config", session.news(3))
            self.assert_no_error(session)

    def test_a_tool_that_only_reads_needs_no_approval(self):
        @self.each(Codex, Copilot)
        def _(agent):
            project = set_up(self, agent, store=True)
            add = agent.mcp("add", {"text": "A new fact.", "tags": ["kind:bug", "area:a"]})
            script = [agent.shell("sleep 3"), agent.mcp("check", {}), add, "Finished."]
            session = project.session(script, without=["--allow-all-tools"])
            self.assertRegex(session.news(2), 'No problems|"checked"')
            self.assertNotIn("A new fact.", (project.root / ".ai/MEMORY.md").read_text())


class Packages(EachAgent):
    def test_the_plugin_and_the_extension_install_from_a_git_url_and_work_in_a_subfolder(self):
        @self.each(Claude, Gemini)
        def _(agent):
            project = Project(self, agent, CODE | {".ai/MEMORY.md": STORE, ".gitignore": "node_modules\n"})
            project.move_memls_to_node_modules()
            project.allow_tools()
            with project.served_packages() as url:
                for arguments in agent.install(url):
                    project.start(arguments)
            path = project.path("src/config.ts")
            query = agent.mcp("query", {"text": "Fridays", "mode": "words"})
            query.name = query.name.replace("mcp__memls", "mcp__plugin_memls_memls")
            script = [agent.read(path), agent.edit(path, "8080", "9090"), agent.shell("sleep 3"), query, "Finished."]
            session = project.session(script, folder="src")
            self.assertIn("Never deploy on Fridays", session.requests[0].text)
            self.assertIn("memls-audit", session.requests[0].text + session.requests[0].tools)
            self.assertRegex(session.news(2), r"put in doubt\n- ../.ai/MEMORY.md:3")
            self.assertIn("Never deploy on Fridays", session.news(4))
            self.assert_no_error(session)
