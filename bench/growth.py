#!/usr/bin/env python3
"""Times how `memls check` grows with a project, and the stop hook in a large one.

    growth.py --memls ./memls [--files 5000 --commits 3000]

Each file has a function and a constant, and one file in five is named in memory, by its path and its
function. The commits change the constants. Times are the least of several runs.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

RUNS = 5


def source(number: int, value: int) -> str:
    return f"SIZE_{number} = {value}\n\n\ndef load_part_{number}(row):\n    return row[SIZE_{number}]\n"


def path_of(number: int) -> str:
    return f"pkg/p{number // 100}/f{number}.py"


def build(root: Path, files: int, commits: int) -> None:
    def commit(number: int, changed: dict[str, str]) -> str:
        head = f"commit refs/heads/main\ncommitter b <b@example.com> {1_700_000_000 + number} +0000\ndata 1\nc\n"
        return head + "".join(f"M 644 inline {path}\ndata <<END\n{text}END\n" for path, text in changed.items())

    first = {path_of(n): source(n, 0) for n in range(files)}
    for n in range(0, files, 5):
        notes = f"pkg/p{n // 100}/AGENTS.md"
        first[notes] = first.get(notes, "") + f"- Read part {n} with `load_part_{n}()`, in `{path_of(n)}`.\n"
    later = (commit(n, {path_of(n * 7 % files): source(n * 7 % files, n)}) for n in range(1, commits))
    subprocess.run(["git", "init", "-q", "-b", "main", root], check=True)
    stream = commit(0, first) + "".join(later)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=stream, text=True, check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=root, check=True)
    # Git trusts its index only for files that are older than it.
    time.sleep(2)
    subprocess.run(["git", "update-index", "--refresh"], cwd=root, check=True)


def rename(root: Path) -> None:
    file = root / path_of(5)
    file.write_text(file.read_text().replace("load_part_5", "read_part_5"))


def timed(command: list[str], root: Path, stdin: str = "") -> tuple[float, float, str]:
    """The seconds that passed, those of the processor, and the output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    started = time.perf_counter()
    run = subprocess.run(command, cwd=root, input=stdin, capture_output=True, text=True)
    passed = time.perf_counter() - started
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return passed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, run.stdout


def cold_check(memls: str, root: Path, cache: Path) -> float:
    shutil.rmtree(cache / "memls/git", ignore_errors=True)
    _, processor, out = timed([memls, "check"], root)
    assert "load_part_5" in out, out
    return processor


def stop_hook(memls: str, root: Path, session: int) -> float:
    def event(name: str) -> str:
        return json.dumps({"hook_event_name": name, "session_id": f"s{session}", "cwd": str(root)})

    subprocess.run(["git", "checkout", "-q", "."], cwd=root, check=True)
    timed([memls, "hook", "claude"], root, event("SessionStart"))
    rename(root)
    passed, _, out = timed([memls, "hook", "claude"], root, event("Stop"))
    assert "load_part_5" in out, out
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--memls", type=Path, default=Path("memls"))
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--commits", type=int, default=3000)
    args = parser.parse_args()
    memls = str(args.memls.resolve())
    with tempfile.TemporaryDirectory() as folder:
        small, large, cache = (Path(folder) / name for name in ("small", "large", "cache"))
        os.environ["XDG_CACHE_HOME"] = str(cache)
        seconds = []
        for root, share in ((small, 4), (large, 1)):
            build(root, args.files // share, args.commits // share)
            rename(root)
            seconds.append(min(cold_check(memls, root, cache) for _ in range(RUNS)))
        print(f"check, empty cache: {seconds[0]:.2f} s and {seconds[1]:.2f} s, {seconds[1] / seconds[0]:.1f} times")
        hook = min(stop_hook(memls, large, session) for session in range(RUNS))
        version = min(timed([memls, "--version"], large)[0] for _ in range(RUNS))
        print(f"stop hook: {hook:.2f} s, {hook / version:.1f} times --version ({version:.2f} s)")


if __name__ == "__main__":
    main()
