"""How to start each agent against the scripted model, and the tool that it has for each kind of step."""

import json
import os
import re
from hashlib import sha256
from pathlib import Path

from model import Call

MODULES = Path(os.environ["PROGRAMS"]) / "node_modules"
KEY = "invented-key"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2) + "\n")


class Agent:
    def report(self, text):
        """How a subagent ends."""
        return text

    def accept_subagents(self, home, folder):
        """What a user answers when the agent asks about a project's subagents, if it does."""


class Claude(Agent):
    id = "claude"
    instructions = "CLAUDE.md"
    program = MODULES / "@anthropic-ai/claude-code-linux-x64/claude"

    def prepare(self, home, root):
        trusted = {str(root): {"hasTrustDialogAccepted": True}}
        write(home / ".claude/.claude.json", {"hasCompletedOnboarding": True, "projects": trusted})
        permissions = {"defaultMode": "acceptEdits", "allow": ["Bash", "Agent", "LSP"]}
        write(home / ".claude/settings.json", {"enableAllProjectMcpServers": True, "permissions": permissions})

    def environment(self, home, url):
        off = ["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL"]
        off += ["DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER"]
        model = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY}
        return dict.fromkeys(off, "1") | model | {"CLAUDE_CONFIG_DIR": f"{home}/.claude"}

    def arguments(self, prompt, url):
        return ["-p", prompt, "--output-format", "stream-json", "--verbose", "--include-hook-events"]

    def read(self, path):
        return Call("Read", {"file_path": path})

    def edit(self, path, old, new):
        return Call("Edit", {"file_path": path, "old_string": old, "new_string": new})

    def shell(self, command):
        return Call("Bash", {"command": command})

    def mcp(self, tool, arguments):
        return Call("mcp__memls__" + tool, arguments)

    def delegate(self, prompt):
        task = {"description": "help", "prompt": prompt, "subagent_type": "general-purpose"}
        return [Call("Agent", task | {"run_in_background": False})]

    def install(self, url):
        return [["plugin", "marketplace", "add", url], ["plugin", "install", "memls@memls"]]


class Codex(Agent):
    """Its default models have one tool, whose JavaScript calls the others."""

    id = "codex"
    instructions = "AGENTS.md"
    program = next(MODULES.glob("@openai/codex-linux-x64/vendor/*/bin/codex"))

    def prepare(self, home, root):
        settings = f"""\
model = "gpt-6.3-astra"
model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
sandbox_workspace_write.exclude_slash_tmp = true
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false }}
projects."{root}".trust_level = "trusted"
"""
        write(home / ".codex/config.toml", settings)

    def environment(self, home, url):
        return {"CODEX_HOME": f"{home}/.codex", "MOCK_KEY": KEY}

    def arguments(self, prompt, url):
        provider = f'{{ name = "mock", base_url = "{url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }}'
        model = ["-c", "model_providers.mock=" + provider]
        return ["exec", "--json", *model, "-s", "workspace-write", "--dangerously-bypass-hook-trust", prompt]

    def call(self, tool, arguments):
        return Call("exec", f'// @exec: {{"yield_time_ms": 90000}}\ntext(await tools.{tool}({json.dumps(arguments)}));')

    def read(self, path):
        return self.shell("cat " + path)

    def edit(self, path, old, new):
        lines = [f"-{line}" for line in old.split("\n")] + [f"+{line}" for line in new.split("\n")]
        patch = ["*** Begin Patch", f"*** Update File: {path}", "@@", *lines, "*** End Patch", ""]
        return self.call("apply_patch", "\n".join(patch))

    def shell(self, command):
        return self.call("exec_command", {"cmd": command, "yield_time_ms": 30000, "login": False})

    def mcp(self, tool, arguments):
        return self.call("mcp__memls__" + tool, arguments)

    def delegate(self, prompt):
        task = {"task_name": "help", "message": prompt, "fork_turns": "none"}
        return [Call("spawn_agent", task, "collaboration"), Call("wait_agent", {"timeout_ms": 60000}, "collaboration")]


class Gemini(Agent):
    id = "gemini"
    instructions = "GEMINI.md"
    program = MODULES / ".bin/gemini"

    def prepare(self, home, root):
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "tools": {"useRipgrep": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        write(home / ".gemini/settings.json", settings)
        write(home / ".gemini/trustedFolders.json", {str(root): "TRUST_FOLDER"})

    def environment(self, home, url):
        model = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY}
        return model | {"GEMINI_CLI_HOME": str(home), "GEMINI_CLI_NO_RELAUNCH": "true"}

    def arguments(self, prompt, url):
        return ["-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-o", "stream-json", "-p", prompt]

    def read(self, path):
        return Call("read_file", {"file_path": path})

    def edit(self, path, old, new):
        return Call("replace", {"file_path": path, "old_string": old, "new_string": new, "instruction": "edit"})

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def mcp(self, tool, arguments):
        return Call("mcp_memls_" + tool, arguments)

    def delegate(self, prompt):
        return [Call("invoke_agent", {"agent_name": "generalist", "prompt": prompt})]

    def accept_subagents(self, home, folder):
        files = [file.read_bytes() for file in folder.glob(".gemini/agents/*.md")]
        hashes = {
            name.decode(): sha256(file).hexdigest() for file in files for name in re.findall(rb"name: (.*)", file)
        }
        write(home / ".gemini/acknowledgments/agents.json", {str(folder): hashes})

    def report(self, text):
        return Call("complete_task", {"result": text})

    def install(self, url):
        return [["extensions", "install", url, "--consent"]]


class OpenCode(Agent):
    id = "opencode"
    instructions = "AGENTS.md"
    program = MODULES / "opencode-linux-x64/bin/opencode"

    def prepare(self, home, root):
        options = {"baseURL": "{env:MOCK_URL}/v1", "apiKey": KEY}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}
        model = {"model": "mock/mock", "enabled_providers": ["mock"], "provider": {"mock": provider}}
        quiet = {"autoupdate": False, "share": "disabled", "snapshot": False}
        write(home / ".config/opencode/opencode.json", quiet | model)

    def environment(self, home, url):
        off = ["OPENCODE_DISABLE_" + name for name in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")]
        return dict.fromkeys([*off, "npm_config_offline"], "true") | {"MOCK_URL": url}

    def arguments(self, prompt, url):
        return ["run", "--format", "json", "--print-logs", "--title", "test", prompt]

    def read(self, path):
        return Call("read", {"filePath": path})

    def edit(self, path, old, new):
        return Call("edit", {"filePath": path, "oldString": old, "newString": new})

    def shell(self, command):
        return Call("bash", {"command": command, "description": "run"})

    def mcp(self, tool, arguments):
        return Call("memls_" + tool, arguments)

    def delegate(self, prompt):
        return [Call("task", {"description": "help", "prompt": prompt, "subagent_type": "general"})]


class Copilot(Agent):
    id = "copilot"
    instructions = "AGENTS.md"
    program = MODULES / "@github/copilot-linux-x64/copilot"

    def prepare(self, home, root):
        write(home / ".copilot/config.json", {"trustedFolders": [str(root)]})

    def environment(self, home, url):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_HOME": f"{home}/.copilot",
            "COPILOT_CACHE_HOME": f"{MODULES.parent}/copilot-cache",
            "COPILOT_PROVIDER_BASE_URL": url + "/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "mock",
        }

    def arguments(self, prompt, url):
        # A user's project is not in the temporary folder, all of which Copilot may use without asking.
        return ["-p", prompt, "--allow-all-tools", "--disallow-temp-dir", "--output-format", "json"]

    def read(self, path):
        return Call("view", {"path": path})

    def edit(self, path, old, new):
        return Call("edit", {"path": path, "old_str": old, "new_str": new})

    def shell(self, command):
        return Call("bash", {"command": command, "description": "run"})

    def mcp(self, tool, arguments):
        return Call("memls-" + tool, arguments)

    def delegate(self, prompt):
        task = {"name": "help", "description": "help", "prompt": prompt}
        return [Call("task", task | {"agent_type": "general-purpose", "mode": "sync"})]


AGENTS = [Claude(), Codex(), Gemini(), OpenCode(), Copilot()]
