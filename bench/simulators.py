"""Times `lanefuzz run` against Oclgrind and Triton's interpreter. See docs/real-kernels.md."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from processes import Usage, measure, print_table

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "bench/kernels"
FOLDER = ROOT / "build/bench-kernels"


def python(*words: str | Path, interpret: bool = False) -> Usage:
    program = os.environ.get("PYTHON", ROOT / "build/venv/bin/python")
    variables = [f"PYTHONPATH={ROOT}/tests/kernels", f"TRITON_INTERPRET={interpret:d}"]
    return measure("env", *variables, "TRITON_DEFAULT_FP_FUSION=1", program, "-B", *words)


def lanefuzz(kernel: str, target: str) -> Usage:
    """It checks for races, and compares with the answer."""
    flags = (FOLDER / "O3" / target / f"{kernel}.run").read_text().splitlines()
    return measure("lanefuzz", "run", "--no-devices", *flags)


def oclgrind(count: int, *flags: str) -> Usage:
    simulation = FOLDER / "reduction.sim"
    # Oclgrind's reader of these files takes no spaces in a path.
    (FOLDER / "reduction.cl").write_text((SOURCES / "reduction.cu").read_text())
    arguments = f"<size={4 * count} range=0:1:{count - 1}>\n<size=4 fill=0 dump>\n"
    simulation.write_text(f"reduction.cl\nreduction\n{count} 1 1\n256 1 1\n{arguments}")
    usage = measure("env", "-C", FOLDER, "oclgrind-kernel", *flags, simulation.name)
    if not re.search(rf"= {sum(range(count)) % 2**32}\b", usage.output):
        raise SystemExit(f"bench: Oclgrind's sum is wrong:\n{usage.output}")
    return usage


def interpreter() -> Usage:
    """Starting Python and importing Triton do not count."""
    usage = python(SOURCES / "row_softmax.py", FOLDER, interpret=True)
    wall, cpu = map(float, usage.output.split())
    return replace(usage, wall_seconds=wall, cpu_seconds=cpu)


def fastest(contenders: dict[str, Callable[[], Usage]], rounds: int) -> dict[str, Usage]:
    """They take turns."""
    runs = [{name: run() for name, run in contenders.items()} for _ in range(rounds)]
    return {
        name: min((each[name] for each in runs), key=lambda usage: usage.wall_seconds)
        for name in contenders
    }


def run(count: int, rounds: int) -> None:
    measure(ROOT / "scripts/setup", "--kernels")
    if "PYTHON" not in os.environ:
        measure(ROOT / "scripts/venv", "kernels")
    # The first of each group is what the others are compared with.
    groups: dict[str, dict[str, Callable[[], Usage]]] = {
        "Reduction": {
            "Oclgrind, `--data-races`": lambda: oclgrind(count, "--data-races"),
            "Oclgrind": lambda: oclgrind(count),
            "lanefuzz, gfx942": lambda: lanefuzz("reduction", "gfx942"),
            "lanefuzz, sm_90": lambda: lanefuzz("reduction", "sm_90"),
        },
        "Softmax": {
            "Triton's interpreter": interpreter,
            "lanefuzz, gfx942": lambda: lanefuzz("row_softmax", "gfx942"),
        },
    }
    python(SOURCES / "prepare.py", FOLDER, str(count))
    small = {kernel: fastest(contenders, rounds) for kernel, contenders in groups.items()}
    rows = []
    for kernel, usages in small.items():
        first = next(iter(usages.values()))
        for name, usage in usages.items():
            times = [f"{usage.wall_seconds:.3f}", f"{usage.cpu_seconds:.3f}"]
            speed = [first.wall_seconds / usage.wall_seconds, first.cpu_seconds / usage.cpu_seconds]
            rows.append([kernel, name, *times, *(f"{ratio:.1f}" for ratio in speed)])
    print(f"{count:,} elements:\n")
    print_table(["Kernel", "What", "Wall s", "CPU s", "Speed, wall", "Speed, CPU"], rows)

    python(SOURCES / "prepare.py", FOLDER, str(10 * count))
    rows = []
    for kernel, contenders in groups.items():
        own = {name: run for name, run in contenders.items() if name.startswith("lanefuzz")}
        for name, large in fastest(own, rounds).items():
            before = small[kernel][name]
            pairs = [
                (before.wall_seconds, large.wall_seconds),
                (before.cpu_seconds, large.cpu_seconds),
                (before.peak_mib, large.peak_mib),
            ]
            rows.append([kernel, name, *(f"{new:.4g} ({new / old:.1f}x)" for old, new in pairs)])
    print(f"{10 * count:,} elements:\n")
    print_table(["Kernel", "What", "Wall s", "CPU s", "Peak MiB"], rows)
