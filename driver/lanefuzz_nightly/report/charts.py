"""Lays out the heat map of coverage and the charts of trends."""

import math
from dataclasses import dataclass

from lanefuzz_nightly.records import Run, Status, Trend

SHADES = 5
NIGHTS_SHOWN = 60
STACKED = (Status.STILL_THERE, Status.BACK, Status.NEW, Status.FIXED)


@dataclass(frozen=True)
class Cell:
    # `absent` if the target has no such operation, `lacking` if the toolchain has not, `unused`,
    # or a shade from `heat1` up.
    kind: str
    programs: int = 0
    # The operation's types that no program has checked.
    missed: tuple[str, ...] = ()


def heat_map(run: Run) -> dict[str, list[Cell]]:
    """For each operation, a cell for each of `run.operations`. The scale is logarithmic."""
    most = max((n for tally in run.tallies.values() for n in tally.rows.values()), default=0)

    def cell(operation: str, target: str) -> Cell:
        tally = run.tally(target)
        if programs := tally.rows[operation]:
            shade = math.ceil(SHADES * math.log1p(programs) / math.log1p(most))
            missed = [name for name, n in tally.coverage.get(operation, {}).items() if not n]
            return Cell(f"heat{min(shade, SHADES)}", programs, tuple(missed))
        kinds = {None: "absent", False: "lacking", True: "unused"}
        return Cell(kinds[run.operations[target].get(operation)])

    operations = {name for each in run.operations.values() for name in each}
    # Those that are counted by type are the cross-lane ones, which come first.
    crossing = operations & {name for tally in run.tallies.values() for name in tally.coverage}
    ordered = sorted(crossing) + sorted(operations - crossing)
    return {name: [cell(name, target) for target in run.operations] for name in ordered}


@dataclass(frozen=True)
class Bar:
    trend: Trend
    # The kind and the size of each part, from the bottom up.
    parts: list[tuple[str, int]]

    @property
    def total(self) -> int:
        return sum(size for _, size in self.parts)


def finding_bars(trends: list[Trend]) -> list[Bar]:
    return [
        Bar(trend, [(status, trend.findings[status]) for status in STACKED])
        for trend in trends[-NIGHTS_SHOWN:]
    ]


def program_bars(trends: list[Trend]) -> list[Bar]:
    return [Bar(trend, [("programs", trend.programs)]) for trend in trends[-NIGHTS_SHOWN:]]
