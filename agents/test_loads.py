"""`memls loads` against the requests of the real agents. No file may differ."""

import re
from pathlib import Path

from each_agent import EachAgent
from project import Project

TARGET = "src/api/orders.ts"
FOLDERS = {"claude": ".claude", "codex": ".agents", "gemini": ".gemini", "opencode": ".opencode", "copilot": ".github"}
SKILLS = {
    "plain": "name: NAME\ndescription: ABOUT",
    "nameless": "description: ABOUT",
    "undescribed": "name: NAME",
    "colon": "name: NAME\ndescription: ABOUT Use for: tests",
    "misnamed": "name: NAME-other\ndescription: ABOUT",
    "manual": "name: NAME\ndescription: ABOUT\ndisable-model-invocation: true",
    "scoped": 'name: NAME\ndescription: ABOUT\npaths: ["src/api/**"]',
    "elsewhere": 'name: NAME\ndescription: ABOUT\npaths: ["lib/**"]',
    "long": "name: NAME\ndescription: ABOUT" + " word" * 330,
    "upper-Case": "name: NAME\ndescription: ABOUT",
}
SUBAGENTS = {
    "plain": "name: NAME\ndescription: ABOUT",
    "nameless": "description: ABOUT",
    "undescribed": "name: NAME",
    "colon": "name: NAME\ndescription: ABOUT Use for: tests",
    "versioned": "name: NAME\ndescription: ABOUT\nversion: 1",
    "group/deep": "name: NAME\ndescription: ABOUT",
}
CLAUDE_RULES = {
    "always": "",
    "group/deep": "",
    "api": 'paths: ["src/api/**"]',
    "lib": 'paths: ["lib/**"]',
    "bare": "paths: *.ts",
    "brace": 'paths: "src/**/*.{ts,tsx}"',
    "dot": 'paths: ["./src/**"]',
    "comma": "paths: lib/**, src/**",
    "globs": 'globs: "lib/**"',
    "upper": 'paths: ["SRC/**"]',
    "star": "paths:\n  - **/*.py",
    "empty": "paths: []",
    "inner": 'paths: ["api/**"]',
}
COPILOT_RULES = {
    "all": 'applyTo: "**"',
    "api": 'applyTo: "src/api/**"',
    "lib": 'applyTo: "lib/**"',
    "bare": "",
    "described": "description: ABOUT",
    "group/deep": 'applyTo: "**/*"',
    "excluded": 'applyTo: "**"\nexcludeAgent: coding-agent',
    "typed": 'applyTo: "**/*.ts"',
}
INSTRUCTIONS = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", "CLAUDE.local.md", ".claude/CLAUDE.md"]
INSTRUCTIONS += [".github/copilot-instructions.md"]


def name_of(path):
    """Unlike that of any other file. A skill's is that of its folder."""
    return Path(path).parent.name if path.lower().endswith("/skill.md") else Path(path).stem + "-" + tag(path)


def tag(path):
    return re.sub(r"\W", "", "/".join(path.split("/")[:-1]))


def marked(path, header="", body="", start=""):
    """A file by whose marks a request shows how much of it the model got."""
    header = header.replace("NAME", name_of(path)).replace("ABOUT", f"ABOUT={path}=")
    return {
        path: start + (f"---\n{header}\n---\n" if header else "") + f"BODY={path}= is here.\n\n{body}\n\nEND={path}=\n"
    }


def skill(folder, kind, **more):
    return marked(f"{folder}/{tag(folder + '/')}-{kind}/SKILL.md", SKILLS.get(kind, SKILLS["plain"]), **more)


def importer(name):
    forms = [
        "@docs/X1.md",
        "See @./docs/Xdot.md.",
        "And `@docs/Xcode.md`.",
        "As @docs/Xcolon.md: so.",
        "By @docs/Xcomma.md, so.",
    ]
    forms += ["(@docs/Xround.md)", "**@docs/Xbold.md**", "Read @docs/Xword.md first.", "(Or @docs/Xclose.md)"]
    forms += ["In @docs/Xhash.md#part", "| File |\n|---|\n| @docs/Xcell.md |", '"@docs/Xquote.md"']
    files = marked(name + ".md", body="\n\n".join(forms).replace("X", name))
    for kind in ("dot", "code", "colon", "comma", "round", "bold", "word", "close", "hash", "cell", "quote"):
        files |= marked(f"docs/{name}{kind}.md")
    for hop in range(1, 11):
        files |= marked(f"docs/{name}{hop}.md", body=f"@./{name}{hop + 1}.md")
    return files


def everything(agent):
    own, files = FOLDERS[agent.id], {"opencode.json": {"instructions": ["docs/extra.md"]}}
    others = ["src/AGENTS.override.md", "CONTEXT.md", "docs/extra.md", ".gemini/GEMINI.md", ".claude/AGENTS.md"]
    others += ["AGENTS.local.md", "src/.claude/rules/nested.md", "src/api/.claude/rules/nested.md"]
    for path in others + [folder + name for folder in ("", "src/", "src/api/", "lib/") for name in INSTRUCTIONS]:
        files |= marked(path)
    for name in ("AGENTS", "CLAUDE", "GEMINI"):
        files |= importer(name)
    files |= marked(".github/copilot-instructions.md", body="@../docs/copilot.md") | marked("docs/copilot.md")
    for name, header in CLAUDE_RULES.items():
        files |= marked(f".claude/rules/{name}.md", header)
    for name, header in COPILOT_RULES.items():
        files |= marked(f".github/instructions/{name}.instructions.md", header)
    files |= marked(".claude/rules/importing.md", CLAUDE_RULES["lib"], "@../../docs/rule.md") | marked("docs/rule.md")
    files |= marked(".github/instructions/wrong.md", COPILOT_RULES["all"])
    for folder in ("src", "src/api"):
        files |= marked(folder + "/.github/instructions/all.instructions.md", COPILOT_RULES["all"])
    for kind in SKILLS:
        files |= skill(own + "/skills", kind)
    files |= skill(own + "/skills/group", "deep") | skill(own + "/skills", "marked", start="\ufeff")
    files |= marked(own + "/skills/lower/skill.md", SKILLS["plain"])
    for folder in (*FOLDERS.values(), ".codex", "src/" + own, "src/api/" + own):
        files |= skill(folder + "/skills", "plain")
    for name, header in SUBAGENTS.items():
        files |= marked(f"{own}/agents/{name}.md", header)
    for folder in (".claude", "src/" + own):
        files |= marked(f"{folder}/agents/{tag(folder + '/')}.md", SUBAGENTS["plain"])
    return files


def mixed(_agent):
    """An AGENTS.md past 32 KiB that imports a file, with other agents' files only further down."""
    filler = "".join(f"- Line {number} of the text that takes up room in this file.\n" for number in range(650))
    files = marked("AGENTS.md", body="@docs/imported.md\n\n" + filler)
    for path in ("docs/imported.md", ".claude/AGENTS.md", "src/AGENTS.md", "src/api/CLAUDE.md", "src/api/AGENTS.md"):
        files |= marked(path)
    return files | marked("GEMINI.md") | {".gemini/settings.json": {"context": {"fileName": "AGENTS.md"}}}


def sparse(_agent):
    """Files that are only fallbacks, and the marks that some editors put first."""
    files = marked("CLAUDE.md", start="\ufeff") | marked("CONTEXT.md") | marked("src/AGENTS.md")
    files |= marked("src/api/CONTEXT.md") | marked(".claude/rules/lib.md", CLAUDE_RULES["lib"], start="\ufeff")
    return files | marked(".github/instructions/all.instructions.md", COPILOT_RULES["all"], start="\ufeff")


def in_request(path, request):
    text = request.text + request.tools
    if re.search("/(skills|agents)/", "/" + path.removeprefix(".agents")):
        is_named = f"/{Path(path).parent.name}/SKILL.md)" in text
        return "offered" if is_named or re.search(f"(ABOUT|BODY)={re.escape(path)}=", text) else "absent"
    if f"BODY={path}=" in text:
        return "whole" if f"END={path}=" in text else "cut"
    return "absent"


def in_listing(path, listing):
    file = next((file for file in listing["hosts"][0]["files"] if file["file"] == path), {"when": "never"})
    if file["when"] in ("always", "path"):
        return "whole" if file["cutAt"] is None else "cut" if file["cutAt"] else "absent"
    return "offered" if file["when"] == "on-request" else "absent"


class Loads(EachAgent):
    maxDiff = None

    def compare(self, files_for, folder):
        @self.each()
        def _(agent):
            files = files_for(agent)
            project = Project(self, agent, files | {TARGET: "export const orders = [];\n"})
            agent.accept_subagents(project.home, project.root / folder)
            session = project.session([agent.read(project.path(TARGET)), "Finished."], folder=folder)
            differences = []
            for request, arguments in ((session.requests[0], []), (session.requests[-1], [project.path(TARGET)])):
                listing = project.ask("loads", agent.id, *arguments, folder=folder)
                for path in sorted(path for path in files if path.endswith(".md")):
                    said, real = in_listing(path, listing), in_request(path, request)
                    if said != real:
                        differences.append(
                            f"{'after the read' if arguments else 'at the start'}: {path} is {real}, not {said}"
                        )
            self.assertFalse(differences, "\n" + "\n".join(differences))

    def test_every_kind_of_file(self):
        self.compare(everything, ".")

    def test_every_kind_of_file_from_a_subfolder(self):
        self.compare(everything, "src")

    def test_a_large_file_and_others_further_down(self):
        self.compare(mixed, ".")

    def test_fallbacks_and_byte_order_marks(self):
        self.compare(sparse, ".")
