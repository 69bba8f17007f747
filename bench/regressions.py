"""Plants regressions next to known bugs, and checks that `--known corpus` hides none."""

import json
import os
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CORPUS = Path(__file__).parent.parent / "corpus"
PROGRAMS = 400


@dataclass(frozen=True)
class Regression:
    beside: str
    target: str
    tool: str
    # A sed script for the assembly, or for what mlir-opt prints.
    edit: str
    # It applies only if the tool's arguments match this pattern.
    when: str = "*"
    isel: str = "dag"


REGRESSIONS = [
    Regression("dpp-reversed", "gfx942", "llc", r"s/v_xor_b32_dpp/v_or_b32_dpp/"),
    Regression("dpp-commuted", "gfx1201", "llc", r"/v_add.*_dpp/s/row_shr:/row_shl:/"),
    Regression("bpermute-to-readlane", "gfx1030-w64", "llc", r"s/(v_readlane.*), 1.$/\1, 0/"),
    Regression("dpp8-not-convergent", "gfx1100", "llc", r"s/dpp8:\[1,/dpp8:[0,/"),
    Regression(
        "writelane-inactive", "gfx90a", "llc", r"s/(v_writelane.*), 2.$/\1, 0/", "*-O[1-3]*"
    ),
    Regression("gisel-divergent-phi", "gfx950", "llc", r"s/v_min_u32/v_min_i32/", isel="global"),
    Regression(
        "dpp-src1-constant", "gfx1100", "llc", r"s/(v_and_b32_dpp v.+, v.+), v[0-9]+ /\1, 7 /"
    ),
    Regression("nvvm-shuffle-up-clamp", "sm_90", "mlir-opt", r"s/shfl_kind down/shfl_kind up/"),
    Regression("spirv-remsi", "spirv-w32", "mlir-opt", r"s/spirv.SDiv/spirv.UDiv/"),
    Regression(
        "pure-cross-lane",
        "gfx942",
        "mlir-opt",
        r"/rocdl.update.dpp/s/bankMask = 15 :/bankMask = 7 :/;",
        "*control-flow-sink*",
    ),
]


def wrapper(regression: Regression, stock: Path) -> str:
    real, edit = stock / regression.tool, f"sed -E {shlex.quote(regression.edit)}"
    script = f"""#!/usr/bin/env bash
set -o pipefail
[[ $* == {regression.when} ]] || exec {real} "$@"
"""
    if regression.tool == "llc":
        script += f"""if [[ $* == *-filetype=obj* ]]; then
  for word; do
    [[ $word == -m[ca]* ]] && machine+=("$word")
    [[ $word == -filetype=obj ]] || rest+=("$word")
  done
  {real} "${{rest[@]}}" | {edit} |
    {stock}/llvm-mc -triple=amdgcn-amd-amdhsa -filetype=obj "${{machine[@]}}"
  exit
fi
"""
    return script + f'{real} "$@" | {edit}\n'


def make_prefix(prefix: Path, regression: Regression, stock: Path) -> None:
    tools = prefix / "bin"
    tools.mkdir()
    for tool in {"mlir-opt", "mlir-translate", "opt", "llc", "llvm-mc"} - {regression.tool}:
        (tools / tool).symlink_to(stock / "bin" / tool)
    (tools / regression.tool).write_text(wrapper(regression, stock / "bin"))
    (tools / regression.tool).chmod(0o755)


def fails_on_stock(path: Path) -> bool:
    command = ["lanefuzz", "check", "--no-devices", "--strict", path]
    return subprocess.run(command, capture_output=True, check=False).returncode == 1


def try_regression(regression: Regression, stock: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        make_prefix(Path(scratch), regression, stock)
        command = ["lanefuzz", "fuzz", "--no-devices", "--jobs=1", f"--toolchain={scratch}"]
        command += [f"--known={CORPUS}", f"--out={out}", f"--target={regression.target}"]
        command.append(f"--isel={regression.isel}")
        planted: list[bool] = []
        programs = 0
        # The campaign resumes batch by batch, up to the first that shows the regression.
        while programs < PROGRAMS and not planted:
            programs = min(programs + 64, PROGRAMS)
            subprocess.run([*command, f"--programs={programs}"], capture_output=True, check=False)
            planted = [
                json.loads((folder / "finding.json").read_text())["known"]
                for folder in out.glob("findings/*")
                if not all(fails_on_stock(folder / name) for name in ("case.mlir", "original.mlir"))
            ]
    verdict = "HIDDEN" if any(planted) else "new" if planted else "NOT FOUND"
    return f"| {regression.beside} | {regression.tool} | {programs} | {len(planted)} | {verdict} |"


def run(toolchain: Path) -> None:
    print("| Beside | Wrapper of | Programs | Findings | Reported as |\n|---|---|---|---|---|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for line in pool.map(lambda each: try_regression(each, toolchain.resolve()), REGRESSIONS):
            print(line, flush=True)
