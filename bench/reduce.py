#!/usr/bin/env python3
"""Reduces the same failures with `lanefuzz reduce` and with `mlir-reduce`."""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from processes import measure, print_table

ROOT = Path(__file__).resolve().parent.parent
LANEFUZZ = str(ROOT / "build/bin/lanefuzz")
FAILURES = ("miscompile", "crash", "invalid-output", "hang")

# Each turns a part of the compiler off. A case keeps its passes in its text.
SWITCHES = (
    ["--isel=dag"],
    ["--isel=global"],
    ["--opt-arg=-opt-bisect-limit=0"],
    ["--llc-arg=-opt-bisect-limit=0"],
    [],
)


@dataclass(frozen=True)
class Result:
    operations: int
    cpu_seconds: float
    finished: bool = True


def count_operations(text: str) -> int:
    """Constants and terminators aside, as in finding.json."""
    names = re.findall(r"^ {4,}(?:%[^=]*= )?\"?(\w+\.[\w.]+)", text, re.MULTILINE)
    return sum(not name.endswith((".constant", ".yield", ".condition")) for name in names)


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def check(text: str, *flags: str) -> list[dict[str, object]]:
    ended = run([LANEFUZZ, "check", "--json", "--no-devices", *flags, "-"], text)
    return [json.loads(line) for line in ended.stdout.splitlines()]


def failures(arguments: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Generated programs that fail and that mlir-opt reads, with their verdicts."""
    generated = run([LANEFUZZ, "gen", f"--seed={arguments.seed}", "--programs=5000"])
    for text in generated.stdout.split("// -----\n"):
        if count_operations(text) < arguments.operations:
            continue
        verdict = str(check(text)[0]["verdict"])
        if verdict in FAILURES and run([str(arguments.llvm / "mlir-opt")], text).returncode == 0:
            yield text, verdict


def outcome_with(text: str, switch: list[str]) -> object:
    if not switch:
        text = re.sub(r"passes = \[[^]]*\]", "passes = []", text)
    line = check(text, *switch)[0]
    return line["verdict"], line["reason"], line.get("mismatch")


def is_same_bug(original: str, reduced: str, verdict: str) -> bool:
    """If any switch fixes the reduced case, one such switch changes the original too."""
    before, after = check(original)[0], check(reduced)[0]
    if after["verdict"] != verdict:
        return False
    if verdict != "miscompile":
        return after["reason"] == before["reason"]
    fixes = [each for each in SWITCHES if outcome_with(reduced, each) == ("agree", "", None)]
    unchanged = before["verdict"], before["reason"], before.get("mismatch")
    return not fixes or any(outcome_with(original, each) != unchanged for each in fixes)


def with_lanefuzz(case: Path) -> tuple[Result, str]:
    out = case.parent / "out"
    usage = measure(LANEFUZZ, "reduce", "--no-devices", case, f"--out={out}", allowed=(1,))
    text = next(out.glob("findings/*/case.mlir")).read_text()
    return Result(count_operations(text), usage.cpu_seconds), text


def with_mlir_reduce(case: Path, verdict: str, arguments: argparse.Namespace) -> Result:
    """The test keeps each case that fails, so a run that dies or is stopped has a result too."""
    kept, test = case.parent / "kept", case.parent / "test.sh"
    kept.mkdir()
    test.write_text(
        f"""#!/bin/sh
{shlex.quote(LANEFUZZ)} check --json --no-devices "$1" | grep -q '"verdict":"{verdict}"' || exit 0
cp "$1" {shlex.quote(str(kept))}/$$
exit 1
"""
    )
    test.chmod(0o755)
    usage = measure(
        *("timeout", arguments.limit, arguments.llvm / "mlir-reduce", case),
        f"--reduction-tree=traversal-mode=0 test={test}",
        f"--opt-reduction-pass=opt-pass=canonicalize test={test}",
        allowed=tuple(range(-64, 256)),
    )
    smallest = min(count_operations(path.read_text()) for path in [case, *kept.iterdir()])
    return Result(smallest, usage.cpu_seconds, usage.status == 0)


def row(name: str, results: list[Result]) -> list[str]:
    sizes = [each.operations for each in results]
    times = [each.cpu_seconds for each in results]
    figures = statistics.median(sizes), max(sizes), statistics.median(times), max(times)
    finished = sum(each.finished for each in results)
    return [name, *(f"{round(figure, 2):g}" for figure in figures), str(finished)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failures", type=int, default=30)
    parser.add_argument("--operations", type=int, default=40, help="minimum size of a program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limit", type=int, default=60, help="seconds for each mlir-reduce")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22/bin"))
    arguments = parser.parse_args()

    originals, ours, theirs, same = [], [], [], 0
    for _, (text, verdict) in zip(range(arguments.failures), failures(arguments), strict=False):
        with tempfile.TemporaryDirectory() as folder:
            case = Path(folder, "case.mlir")
            case.write_text(text)
            result, reduced = with_lanefuzz(case)
            originals.append(count_operations(text))
            ours.append(result)
            theirs.append(with_mlir_reduce(case, verdict, arguments))
            faithful = is_same_bug(text, reduced, verdict)
            same += faithful
            print(verdict, originals[-1], ours[-1], theirs[-1], f"{faithful=}", flush=True)

    print(f"\n{len(ours)} failures, of {statistics.median(originals):g} operations at the median")
    print(f"{same} of lanefuzz's results show the bug of their original\n")
    print_table(
        ["Reducer", "Median operations", "Most", "Median CPU seconds", "Most", "Finished"],
        [row("`lanefuzz reduce`", ours), row("`mlir-reduce`", theirs)],
    )


if __name__ == "__main__":
    main()
