"""Reviews five wrong patches and five right ones, for one minute each."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from processes import measure, print_table
from regressions import Regression, make_prefix
from speed import SEPARATOR, StockTools

BLIND_PROGRAMS = 256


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
    Patch("wave_rol rotates right", True, "gfx942", "llc", "s/wave_rol:1/wave_ror:1/"),
    Patch("row_ror:15 is off by one", True, "gfx942", "llc", "s/row_ror:15 /row_ror:14 /"),
    Patch("A 16-bit maximum loses its sign", True, "gfx942", "llc", "s/v_max_i16/v_max_u16/"),
    Patch(
        "redux.min loses its sign", True, "sm_90", "llc", "s/redux.sync.min.s32/redux.sync.min.u32/"
    ),
    Patch("A 64-bit maximum loses its sign", True, "sm_90", "llc", r"s/max\.s64/max.u64/"),
    Patch("v_ffbl takes the long form", False, "gfx942", "llc", r"s/(v_ffbl_b32)_e32/\1_e64/"),
    Patch("An s_nop before wave_ror", False, "gfx942", "llc", r"s/.*wave_ror:1/ s_nop 0\n&/"),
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


def blind_share(patch: Patch, prefix: Path, stock: Path) -> float:
    flags = ["--target", patch.target, "--opt", "2", "--isel", "dag"]
    text = measure("lanefuzz", "gen", *flags, "--programs", BLIND_PROGRAMS).output
    cases = StockTools(stock, prefix).compilable(text.split(SEPARATOR))
    source = prefix / "blind.mlir"
    source.write_text(SEPARATOR.join(cases))
    before, after = (
        re.split("-- Begin function", measure("lanefuzz", "lower", source, "--toolchain", p).output)
        for p in (stock, prefix)
    )
    return sum(one != other for one, other in zip(before, after, strict=True)) / len(cases)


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
            f"{blind_share(patch, prefix, baseline):.1%}",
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
