"""Guided against blind campaigns: the time until planted faults show, and coverage."""

import json
import math
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import geometric_mean, median
from typing import Any

from processes import print_table

TARGETS = ["gfx942", "sm_90", "spirv-w64"]
MODES = ["blind", "guided"]
# The CPU seconds after which a fault counts as missed, and at which features are counted.
LIMIT = 60
MOMENTS = [5, 20]

# For each fault, its seconds with each seed.
Times = dict[tuple[str, str], list[float]]


def show(seconds: float) -> str:
    return f"{seconds:.1f}" if seconds < math.inf else "missed"


def of_seed(times: Times, seed: int) -> list[float]:
    return [seconds[seed] for seconds in times.values()]


def capped_mean(seconds: list[float]) -> float:
    return geometric_mean(min(each, LIMIT) for each in seconds)


def run_both_modes(measurement: str, target: str, seed: int, seconds: int) -> list[Any]:
    """A result for each mode. They run side by side, since a machine's speed can drift."""

    def run(mode: str) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            words = ["lanefuzz-bench", measurement, target, mode, str(seed), folder, str(seconds)]
            return json.loads(subprocess.check_output(words))

    with ThreadPoolExecutor() as pool:
        return list(pool.map(run, MODES))


def run_faults(seeds: int) -> None:
    times: dict[str, Times] = {mode: defaultdict(list) for mode in MODES}
    for seed, target in product(range(1, seeds + 1), TARGETS):
        for mode, result in zip(MODES, run_both_modes("faults", target, seed, LIMIT), strict=True):
            for name, found in result["faults"].items():
                times[mode][target, name].append(found["seconds"] if found else math.inf)

    print_table(
        ["Target", "Fault", "Blind, median", "slowest", "Guided, median", "slowest"],
        [
            [*fault, *(show(pick(times[mode][fault])) for mode in MODES for pick in (median, max))]
            for fault in times["blind"]
        ],
    )
    picks = (median, capped_mean, max)
    rows = [
        [str(seed + 1), *(show(pick(of_seed(times[m], seed))) for m in MODES for pick in picks)]
        for seed in range(seeds)
    ]
    everything = [[each for row in times[mode].values() for each in row] for mode in MODES]
    rows.append(["All", *(show(pick(seconds)) for seconds in everything for pick in picks)])
    columns = ["median", "geometric mean", "slowest"]
    print_table(
        ["Seed", "Blind, median", *columns[1:], "Guided, median", *columns[1:]],
        rows,
    )


def count_cells(coverage: dict[str, dict[str, int]]) -> int:
    return sum(programs > 0 for types in coverage.values() for programs in types.values())


def run_features(seeds: int) -> None:
    rows = []
    vetted = undefined = 0
    for target, seed in product(TARGETS[:2], range(1, seeds + 1)):
        results = run_both_modes("features", target, seed, MOMENTS[-1])
        counts = [result["features"][moment - 1] for moment in MOMENTS for result in results]
        counts += [count_cells(result["tally"]["coverage"]) for result in results]
        rows.append([target, str(seed), *(f"{count:,}" for count in counts)])
        vetted += results[-1]["tally"]["guidance"]["mutants_vetted"]
        undefined += results[-1]["tally"]["guidance"]["mutants_undefined"]
    columns = [*(f"Features at {moment} s" for moment in MOMENTS), f"Cells at {MOMENTS[-1]} s"]
    head = [name for column in columns for name in (f"{column}, blind", "guided")]
    print_table(["Target", "Seed", *head], rows)
    print(f"Of {vetted:,} mutants, {1 - undefined / vetted:.1%} were defined.\n")
