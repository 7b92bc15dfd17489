"""A test case that runs one body in several agents."""

import re
import unittest

from programs import AGENTS

ERROR = re.compile(
    r'"is_error":true|"type":"error"|"status":"(error|failed)"|"success":false|hook (error|problem)', re.I
)
# Codex remarks on the flag that stands in for trusting its hooks. Gemini CLI shows any stop that is put off so.
EXPECTED = re.compile('--dangerously-bypass-hook-trust|"severity":"warning","message":"Agent execution blocked')


class EachAgent(unittest.TestCase):
    def each(self, *kinds):
        """A test's body is a function, so that a failure in one agent hides none in the next."""

        def run(body):
            for agent in AGENTS:
                if not kinds or isinstance(agent, kinds):
                    with self.subTest(agent.id):
                        body(agent)

        return run

    def assert_no_error(self, session):
        lines = [line for line in session.output.splitlines() if not EXPECTED.search(line)]
        self.assertEqual([line[:400] for line in lines if ERROR.search(line)], [])
