#!/usr/bin/env python3
"""Times audit, a ledger, unify and split on plain prose of a usual size, and of ten times that.

Each passage names a function of its own. CLAUDE.md is a copy of AGENTS.md that has missed
twenty commits. Every time is that of a new process, with a warm cache.

    tenfold.py --memls ./memls [--passages 300 3000]
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
PER_SECTION = 30
FIRST_LINE = 5


def commit(root: Path) -> None:
    for step in (["add", "."], ["commit", "-qm", "Step"]):
        subprocess.run(GIT + step, cwd=root, check=True)


def write_project(root: Path, passages: int) -> None:
    subprocess.run([*GIT, "init", "-q"], cwd=root, check=True)
    text = "# Project\n"
    for part in range(passages // PER_SECTION):
        numbers = range(part * PER_SECTION, (part + 1) * PER_SECTION)
        (root / f"p{part}").mkdir()
        (root / f"p{part}/jobs.py").write_text("".join(f"def run_job_{n}():\n    return {n}\n\n" for n in numbers))
        text += f"\n## Part {part}\n\n" + "".join(f"- Call `run_job_{n}()` once queue {n} is empty.\n" for n in numbers)
    for name in ("AGENTS.md", "CLAUDE.md"):
        (root / name).write_text(text)
    commit(root)
    for n in range(20):
        text = text.replace(f"queue {n} is empty", f"queue {n} has drained")
        (root / "AGENTS.md").write_text(text)
        commit(root)


def confirmations(passages: int) -> str:
    def confirm(n: int) -> dict[str, object]:
        part = n // PER_SECTION
        line = FIRST_LINE + n + 3 * part
        return {"op": "confirm", "entry": f"AGENTS.md:{line}", "evidence": [f"p{part}/jobs.py#run_job_{n}"]}

    return json.dumps([confirm(n) for n in range(passages // PER_SECTION * PER_SECTION)])


def measure(memls: Path, root: Path, passages: int) -> dict[str, float | str]:
    def seconds(*arguments: str, stdin: str = "") -> float | str:
        started = time.perf_counter()
        done = subprocess.run([memls, *arguments], cwd=root, input=stdin, text=True, capture_output=True)
        return round(time.perf_counter() - started, 1) if done.returncode == 0 else done.stderr.strip()

    seconds("check")
    return {
        "audit": seconds("audit"),
        "unify": seconds("unify"),
        "split": seconds("split", "AGENTS.md#part-1", "--paths", "p1/**", "--dry-run"),
        "confirming every passage": seconds("apply", "-", stdin=confirmations(passages)),
        "check with that ledger": seconds("check"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--memls", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--passages", type=int, nargs="+", default=[300, 3000])
    args = parser.parse_args()
    for passages in args.passages:
        with tempfile.TemporaryDirectory() as scratch:
            write_project(Path(scratch), passages)
            print(passages, json.dumps(measure(args.memls, Path(scratch), passages)), flush=True)


if __name__ == "__main__":
    main()
