"""What the real agents get after `memls unify` and `memls split`."""

from each_agent import EachAgent
from project import Project

TEXT = """\
# Shop

- The cart has its own tests.
- The tax module has its own tests.
- Keep commits small.
- Deploy on any weekday.

## Views

- Keep views small.
"""
COPIES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"]
CODE = {"web/page.tsx": "export const page = 1;\n", "api/a.py": "a = 1\n", "opencode.json": {}}


class OneText(EachAgent):
    def test_each_agent_gets_the_one_text_once_and_a_section_only_for_its_paths(self):
        @self.each()
        def _(agent):
            project = Project(self, agent, CODE | dict.fromkeys(COPIES, TEXT))
            project.commit({"CLAUDE.md": TEXT.replace("Deploy on any weekday", "Never deploy on a Friday")})
            project.run("memls", "unify")
            project.run("memls", "split", "AGENTS.md#views", "--paths", "web/**")
            script = [agent.read(project.path("api/a.py")), agent.read(project.path("web/page.tsx")), "Finished."]
            elsewhere, there = project.session(script).requests[1:]
            self.assertEqual([there.text.count(words) for words in ("The cart has", "Friday", "weekday")], [1, 1, 0])
            self.assertNotIn("Keep views small", elsewhere.text)
            if agent.id == "codex":
                self.assertIn("read `web/AGENTS.md`", there.text)
                there = project.session(["Finished."], folder="web").requests[0]
            self.assertIn("Keep views small", there.text)
