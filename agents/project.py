"""A scratch project with its own home folder, in which a real agent follows a script."""

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass, field
from pathlib import Path

from git_server import GitServer
from model import Model, Request
from programs import write

CHECKOUT = Path(os.environ["CHECKOUT"])
PATIENCE = 120
TASK = "MAINTASK"
ASKS_FOR_SUMMARY = re.compile("create a detailed summary of the conversation|CONTEXT CHECKPOINT COMPACTION")
# Commits are dated in the past, so that memls does not take them for the session's.
LONG_AGO = "2026-01-01T00:00:00Z"


@dataclass
class Session:
    """`requests[n]` is what the model had read when it took step `n`. A subagent's are in `delegated`."""

    requests: list[Request] = field(default_factory=list)
    delegated: list[Request] = field(default_factory=list)
    output: str = ""

    def news(self, step):
        """What the model reads at that step, and had not read at the one before."""
        before = set(self.requests[step - 1].texts) if step else set()
        return "\n".join(text for text in self.requests[step].texts if text not in before)


class Project:
    def __init__(self, test: unittest.TestCase, agent, files):
        if os.environ["KEEP"]:
            self.scratch = Path(os.environ["KEEP"], f"{test.id()}-{agent.id}")
            shutil.rmtree(self.scratch, ignore_errors=True)
        else:
            self.scratch = Path(test.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))).resolve()
        self.agent, self.root, self.home = agent, self.scratch / "project", self.scratch / "home"
        for folder in (self.root, self.scratch / "bin"):
            folder.mkdir(parents=True)
        (self.scratch / "bin/memls").symlink_to(os.environ["MEMLS"])
        self.environment = {
            "PATH": f"{self.scratch}/bin:{os.environ['PATH']}",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "dumb",
        }
        write(self.home / ".gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        agent.prepare(self.home, self.root)
        self.run("git", "init", "-qb", "main")
        self.commit(files)

    def run(self, *command, check=True, folder=".", **variables):
        environment = self.environment | variables
        done = subprocess.run(command, cwd=self.root / folder, env=environment, text=True, capture_output=True)
        if check and done.returncode:
            raise AssertionError(f"{command} gave {done.returncode}: {done.stdout}{done.stderr}")
        return done.stdout

    def ask(self, *arguments, folder="."):
        """The JSON of a memls command."""
        return json.loads(self.run("memls", *arguments, "--format", "json", check=False, folder=folder))

    def commit(self, files=None):
        for path, content in (files or {}).items():
            write(self.root / path, content)
        self.run("git", "add", "-A")
        self.run(
            "git", "commit", "-qnm", "Step", "--allow-empty", GIT_COMMITTER_DATE=LONG_AGO, GIT_AUTHOR_DATE=LONG_AGO
        )

    def move_memls_to_node_modules(self):
        """As npm installs it: the link ends in the project. Copilot asks before it runs a path that leads outside."""
        program = self.root / "node_modules/memls/memls"
        write(program, f'#!/bin/sh\nexec {shlex.quote(os.environ["MEMLS"])} "$@"\n')
        program.chmod(0o755)
        (self.root / "node_modules/.bin").mkdir()
        (self.root / "node_modules/.bin/memls").symlink_to("../memls/memls")
        (self.scratch / "bin/memls").unlink()

    def allow_tools(self):
        """What `memls setup` tells a user of Claude Code to do."""
        file = self.home / ".claude/settings.json"
        if file.exists():
            settings = json.loads(file.read_text())
            settings["permissions"]["allow"] += ["mcp__memls", "mcp__plugin_memls_memls"]
            write(file, settings)

    @contextlib.contextmanager
    def served_packages(self):
        """The URL of a git repository that has the plugin and the extension where memls's own has them."""
        repository = self.scratch / "memls.git"
        for folder in (".claude-plugin", "plugins", "hooks", "skills"):
            shutil.copytree(CHECKOUT / folder, repository / folder)
        shutil.copy(CHECKOUT / "gemini-extension.json", repository)
        for command in (["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Packages"]):
            self.run("git", *command, folder=repository)
        with GitServer(self.scratch) as server:
            yield server.url + "/memls.git"

    def path(self, path):
        return str(self.root / path)

    def session(self, script, *, delegated=(), folder=".", prompt=TASK, flags=(), without=(), stays_open=False):
        """A step of a script is a text, which ends the turn, a Call, or a function from the Request to either.

        With `stays_open`, OpenCode runs as a server until the script has ended, as behind its interface.
        """
        session = Session()
        steps, delegated_steps = iter(script), iter(delegated)

        def answer(request):
            if not request.body.get("tools") and "exec_command" not in request.text:
                return f"A title for {TASK}."
            if ASKS_FOR_SUMMARY.search(request.text):
                return f"A summary of {TASK}."
            is_main = TASK in request.text
            (session.requests if is_main else session.delegated).append(request)
            step = next(steps if is_main else delegated_steps, "Done.")
            return step(request) if callable(step) else step

        with Model(answer) as model:
            arguments = [word for word in self.agent.arguments(prompt, model.url) if word not in without]
            if stays_open:
                with self.running(["serve", "--port", "4096"], folder, model.url, "server") as server:
                    wait_until(lambda: "listening" in server.log.read_text())
                    session.output = self.start([*arguments, "--attach", "http://127.0.0.1:4096"], folder, model.url)
                    wait_until(lambda: len(session.requests) >= len(script))
            else:
                session.output = self.start([*arguments, *flags], folder, model.url)
        with open(self.scratch / "requests.jsonl", "a") as kept:
            kept.writelines(json.dumps(request.body) + "\n" for request in session.requests + session.delegated)
        return session

    def start(self, arguments, folder=".", url="http://127.0.0.1:1"):
        """Runs the agent's program to its end, and gives all that it printed."""
        with self.running(arguments, folder, url, "output") as child:
            if child.wait(PATIENCE):
                raise AssertionError(f"{self.agent.id} gave {child.returncode}: {child.log.read_text()[-3000:]}")
        return child.log.read_text()

    @contextlib.contextmanager
    def running(self, arguments, folder, url, log):
        folder = self.root / folder
        with open(self.scratch / log, "w") as output:
            child = subprocess.Popen(
                [self.agent.program, *arguments],
                cwd=folder,
                env=self.environment | self.agent.environment(self.home, url) | {"PWD": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        child.log = self.scratch / log
        try:
            yield child
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()


def wait_until(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > end:
            raise AssertionError("It never happened.")
        time.sleep(0.1)
