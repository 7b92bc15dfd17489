#!/usr/bin/env python3
"""Times a warm server's requests on the project that latency.py generates, and how it grows.

    warm.py --memls ./memls [--entries 10000] [--meaning] [--warm-cache] [--files 100000 --commits 5000]

--meaning also times a hybrid query, after waiting for every entry to be embedded.
--warm-cache measures a second server, after a first has filled the cache.
--files and --commits put the memory in a large repository, with an ignored folder of as many
files again that holds a symlink loop.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from latency import BAD, GOOD, write_project
from lsp_client import Client, Json

ROUNDS = 100


def enlarge(root: Path, files: int, commits: int) -> None:
    """Adds files, and commits that each change one of them, through git fast-import."""
    branch = subprocess.run(["git", "symbolic-ref", "HEAD"], cwd=root, capture_output=True, text=True).stdout.strip()

    def commit(number: int, changed: range) -> str:
        head = f"commit {branch}\ncommitter b <b@example.com> {int(time.time()) + number} +0000\ndata 1\nc\n"
        parent = f"from {branch}^0\n" if number == 0 else ""
        blobs = (f"M 644 inline pkg/p{n // 100}/f{n}.py\ndata <<E\nvalue_{n} = {number}\nE\n" for n in changed)
        return head + parent + "".join(blobs)

    later = (commit(n, range(n * 7 % files, n * 7 % files + 1)) for n in range(1, commits))
    subprocess.run(
        ["git", "fast-import", "--quiet"],
        cwd=root,
        input=commit(0, range(files)) + "".join(later),
        text=True,
        check=True,
    )
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=root, check=True)
    (root / ".gitignore").write_text("ignored/\n")
    (root / "ignored").mkdir()
    (root / "ignored/loop").symlink_to(".")
    for n in range(files):
        (root / f"ignored/{n}.md").touch()


def p95(action: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS + 20):
        started = time.perf_counter()
        action()
        times.append((time.perf_counter() - started) * 1000)
    return round(statistics.quantiles(times[20:], n=20)[-1], 1)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(memls: Path, root: Path, last: int, meaning: bool) -> Json:
    file = root / "MEMORY.md"
    document = {"textDocument": {"uri": file.as_uri()}}
    citation = document | {"position": {"line": 2, "character": 55}}
    tag = document | {"position": {"line": 3, "character": 19}}
    span = {"start": {"line": last, "character": 0}, "end": {"line": last + 1, "character": 0}}
    started = time.perf_counter()
    with Client([str(memls), "lsp"], root) as client:

        def edit(text: str) -> None:
            client.change(file, {"range": span, "text": text + "\n"})
            client.diagnostics(
                file, lambda found: any(d["range"]["start"]["line"] == last for d in found) == (text == BAD)
            )

        client.open(file)
        client.diagnostics(file, bool)
        report: Json = {"first_diagnostic_ms": round((time.perf_counter() - started) * 1000)}
        time.sleep(0.2)
        lines = iter([GOOD, BAD] * ROUNDS)
        report["edit_during_first_survey_p95_ms"] = p95(lambda: edit(next(lines)))
        assert client.request("textDocument/codeLens", document)
        report["evidence_ready_ms"] = round((time.perf_counter() - started) * 1000)
        assert client.request("textDocument/hover", citation)
        time.sleep(5)
        report["completion_p95_ms"] = p95(lambda: client.request("textDocument/completion", tag))
        report["hover_p95_ms"] = p95(lambda: client.request("textDocument/hover", citation))
        report["lens_p95_ms"] = p95(lambda: client.request("textDocument/codeLens", document))
        report["tag_query_p95_ms"] = p95(lambda: client.execute("memls.query", tags=["area:a1", "area:a10"]))
        time.sleep(2)
        before = cpu_seconds(client.process.pid)
        time.sleep(5)
        report["idle_cpu_ms_in_5_s"] = round((cpu_seconds(client.process.pid) - before) * 1000)
        status = Path(f"/proc/{client.process.pid}/status").read_text()
        report["peak_mb"] = round(int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024)
        if meaning:
            while not client.execute("memls.query", text="slow task")["complete"]:
                time.sleep(1)
            report["hybrid_query_p95_ms"] = p95(
                lambda: client.execute("memls.query", text="which job waits 42 seconds")
            )
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--memls", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--entries", type=int, default=10_000)
    parser.add_argument("--meaning", action="store_true")
    parser.add_argument("--warm-cache", action="store_true")
    parser.add_argument("--files", type=int, default=0)
    parser.add_argument("--commits", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        lines = write_project(Path(scratch), args.entries)
        if args.files:
            enlarge(Path(scratch), args.files, args.commits)
        if args.warm_cache:
            measure(args.memls, Path(scratch), len(lines), False)
        print(json.dumps(measure(args.memls, Path(scratch), len(lines), args.meaning)))


if __name__ == "__main__":
    main()
