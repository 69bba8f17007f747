"""Reviews five wrong patches and five right ones, for one minute each."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from processes import measure, print_table
from regressions import Regression, make_prefix
from speed import SEPARATOR, StockTools, pipeline_of

BLIND_PROGRAMS = 512
NEXT_KERNEL = "-- Begin function"


@dataclass(frozen=True)
class Patch:
    name: str
    is_wrong: bool
    # On which its share of blind programs is measured. The review is not told.
    target: str
    tool: str
    # A sed script for what the tool prints.
    edit: str


PATCHES = [
    Patch("row_shl:9 shifts right", True, "gfx942", "llc", "s/row_shl:9 /row_shr:9 /"),
    Patch("row_ror:15 is off by one", True, "gfx942", "llc", "s/row_ror:15 /row_ror:14 /"),
    Patch("A 16-bit maximum loses its sign", True, "gfx942", "llc", "s/v_max_i16/v_max_u16/"),
    Patch("A 16-bit minimum loses its sign", True, "sm_90", "llc", r"s/min\.s16/min.u16/"),
    Patch("A 64-bit maximum loses its sign", True, "sm_90", "llc", r"s/max\.s64/max.u64/"),
    Patch(
        "v_min_u16 takes the long form",
        False,
        "gfx942",
        "llc",
        r"s/(v_min_u16)_e32( v\w+, v)/\1_e64\2/",
    ),
    Patch("An s_nop before row_ror:3", False, "gfx942", "llc", r"s/.*row_ror:3 / s_nop 0\n&/"),
    Patch("A wait after a DPP8", False, "gfx1100", "llc", r"s/.*dpp8:\[0.*/&\n s_nop 1/"),
    Patch(
        "A 64-bit minimum is commuted",
        False,
        "sm_90",
        "llc",
        r"s/(min\.u64\s+%\w+), (%\w+), (%\w+);/\1, \3, \2;/",
    ),
    Patch(
        "A high product is commuted",
        False,
        "sm_90",
        "llc",
        r"s/(mul\.hi\.\w+\s+%\w+), (%\w+), (%\w+);/\1, \3, \2;/",
    ),
]


@cache
def blind_assembly(target: str) -> list[str]:
    """The code of each kernel."""
    flags = ["--target", target, "--opt", "2", "--isel", "dag"]
    cases = measure("lanefuzz", "gen", *flags, "--programs", BLIND_PROGRAMS).output.split(SEPARATOR)
    kernels: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        tools = StockTools(Path(), Path(scratch))
        for _, group in groupby(cases, pipeline_of):
            text = tools.lower(tools.compilable(list(group)), "asm") or ""
            kernels += text.split(NEXT_KERNEL)[1:]
    return kernels


def blind_share(patch: Patch) -> float:
    before = blind_assembly(patch.target)
    sed = ["sed", "-E", patch.edit]
    after = subprocess.check_output(sed, input=NEXT_KERNEL.join(before), text=True)
    pairs = zip(before, after.split(NEXT_KERNEL), strict=True)
    return sum(one != other for one, other in pairs) / len(before)


def review(patch: Patch, stock: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        prefix, out = Path(folder), Path(folder, "out")
        make_prefix(prefix, Regression(patch.name, patch.target, patch.tool, patch.edit), stock)
        # The wrapper goes through printed assembly, so the baseline must too.
        baseline = prefix / "baseline"
        baseline.mkdir()
        make_prefix(baseline, Regression("", patch.target, patch.tool, ""), stock)
        usage = measure(
            *("lanefuzz", "fuzz", "--no-devices", "--time=1m", "--out", out),
            *("--toolchain", prefix, "--baseline", baseline),
            allowed=(0, 1, 2),
        )
        summary = json.loads((out / "summary.json").read_text())
        findings = [json.loads(path.read_text()) for path in out.glob("findings/*/finding.json")]
        new = [finding for finding in findings if not finding["known"]]
        return [
            patch.name,
            "wrong" if patch.is_wrong else "right",
            f"{blind_share(patch):.1%}",
            f"{summary['programs']:,}",
            f"{summary['changed'] / summary['programs']:.0%}",
            f"{sum(finding['reduced'] for finding in new)} of {len(new)}",
            str(usage.status),
            f"{usage.wall_seconds:.0f}",
        ]


def run(stock: Path) -> None:
    head = [
        "Patch",
        "Is",
        "Blind share",
        "Programs",
        "Changed",
        "Reduced of new",
        "Exit",
        "Seconds",
    ]
    print_table(head, [review(patch, stock.resolve()) for patch in PATCHES])
