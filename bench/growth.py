"""How a campaign scales with more jobs, more time and longer programs."""

import json
import os
import tempfile

from campaigns import PASSES, fuzz
from processes import measure, print_table


def run_jobs(programs: int) -> None:
    """This is the only wall-clock measurement. It needs two idle cores."""
    load = os.getloadavg()[0]
    one, two = (fuzz(programs, jobs=jobs).usage for jobs in (1, 2))
    print_table(
        ["Jobs", "Programs a second", "Against one job", "Cores kept busy"],
        [
            [
                str(jobs),
                f"{programs / usage.wall_seconds:.0f}",
                f"{one.wall_seconds / usage.wall_seconds:.2f}",
                f"{usage.cpu_seconds / usage.wall_seconds:.2f}",
            ]
            for jobs, usage in ((1, one), (2, two))
        ],
    )
    print(f"The load average at the start was {load:.1f}.\n")


def run_memory(programs: int) -> None:
    """Of a guided campaign, which has more to remember. Its first tenth is the short run."""
    samples = fuzz(programs, "--guided", memory=True).usage.memory
    tenths = [samples[len(samples) * n // 10 : len(samples) * (n + 1) // 10] for n in range(10)]
    print_table(
        [f"Tenth of {programs:,} programs", *(str(n + 1) for n in range(10))],
        [["Peak MiB", *(f"{max(tenth):.0f}" for tenth in tenths)]],
    )


def run_length(programs: int) -> None:
    rows = []
    for scale in (1, 2, 5, 10):
        with tempfile.TemporaryDirectory() as folder:
            setting = ("gfx942", "blind", 1, folder)
            usage = measure("lanefuzz-bench", "scale", *setting, programs // scale, scale)
        result = json.loads(usage.output)
        tally, operations = result["tally"], result["operations"]
        compiler = sum(tally["cpu_seconds"][stage] for stage in [*PASSES, "mlir-parse"])
        rows.append(
            [
                f"{operations / tally['programs']:.0f}",
                f"{(result['seconds'] - compiler) / operations * 1e6:.0f}",
                f"{compiler / operations * 1e6:.0f}",
            ]
        )
    print_table(["Operations in a program", "lanefuzz's µs for each", "The compiler's"], rows)
