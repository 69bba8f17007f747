"""lanefuzz against the stock tools, on the same programs."""

import tempfile
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

from campaigns import CONFIGURATION, Campaign, fuzz
from processes import measure, print_table

SEPARATOR = "\n// -----\n"
MACHINE = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-O2"]
CONVERSIONS = (
    "gpu.module(convert-gpu-to-rocdl{chipset=gfx942 use-bare-ptr-memref-call-conv=true}),"
    "convert-scf-to-cf,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts"
)
REDUCTIONS = "test-gpu-subgroup-reduce-lowering{expand-to-shuffles},"
# The script takes so long that it gets a sample.
PROGRAMS_PER_SCRIPTED = 32


def pipeline_of(case: str) -> list[str]:
    """The parts of a case's pipeline that the flags do not fix."""
    head = case.lstrip().partition("\n")[0]
    return [head.partition("passes = ")[2].partition("]")[0], str("reductions = true" in head)]


class StockTools:
    def __init__(self, prefix: Path, scratch: Path) -> None:
        self.bin, self.scratch = prefix / "bin", scratch

    def lower(self, cases: list[str], stage: str) -> str | None:
        source = self.scratch / "cases.mlir"
        source.write_text(SEPARATOR.join(cases))
        usage = measure("lanefuzz", "lower", source, "--emit", stage, allowed=(0, 1, 2))
        return usage.output if usage.status == 0 else None

    def compilable(self, cases: list[str]) -> list[str]:
        """The stock tools would die on the others, and take the batch with them."""
        if self.lower(cases, "asm"):
            return cases
        half = len(cases) // 2
        return self.compilable(cases[:half]) + self.compilable(cases[half:]) if half else []

    def run_llvm(self, module: Path) -> float:
        optimized, code = self.scratch / "optimized.bc", self.scratch / "code.o"
        opt = measure(self.bin / "opt", *MACHINE, module, "-o", optimized)
        llc = measure(self.bin / "llc", *MACHINE, optimized, "-filetype=obj", "-o", code)
        return opt.cpu_seconds + llc.cpu_seconds

    def batch(self, groups: list[list[str]]) -> float:
        """The seconds for opt and llc, given one module of bitcode."""
        parts = [self.scratch / f"{number}.ll" for number in range(len(groups))]
        for part, cases in zip(parts, groups, strict=True):
            part.write_text(self.lower(cases, "llvm") or "")
        measure(self.bin / "llvm-link", *parts, "-o", self.scratch / "all.bc")
        return self.run_llvm(self.scratch / "all.bc")

    def script(self, case: str) -> float:
        """The seconds for a process for each stage. Nothing is run or compared."""
        source, translated = self.scratch / "kernel.mlir", self.scratch / "kernel.ll"
        source.write_text(self.lower([case], "mlir") or "")
        passes = (REDUCTIONS if "subgroup_reduce" in case else "") + CONVERSIONS
        convert = measure(
            *(self.bin / "mlir-opt", source, f"--pass-pipeline=builtin.module({passes})"),
            *("--mlir-disable-threading", "--mlir-print-local-scope"),
        )
        # mlir-translate takes the gpu.module alone.
        source.write_text("\n".join(convert.output.strip().splitlines()[1:-1]))
        translate = measure(
            *(self.bin / "mlir-translate", source, "--no-implicit-module", "--mlir-to-llvmir"),
            *("-o", translated),
        )
        return convert.cpu_seconds + translate.cpu_seconds + self.run_llvm(translated)


def run(prefix: Path, programs: int, rounds: int) -> None:
    """Interleaves the measurements, so that drift in the machine's speed affects all alike."""
    seconds: dict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()
    campaigns: dict[str, list[Campaign]] = defaultdict(list)
    blind, guided, external = "`fuzz`", "`fuzz --guided`", "`fuzz --toolchain`"
    triaged, triaged_external = "`fuzz --known`", "`fuzz --known --toolchain`"
    batch, script = "`opt` and `llc` on one batch", "A process for each stage"

    def note(name: str, spent: float, count: int) -> None:
        seconds[name] += spent
        counts[name] += count

    def campaign(name: str, seed: int, *flags: str | Path, triage: bool = False) -> None:
        campaigns[name].append(fuzz(programs, "--seed", seed, *flags, triage=triage))
        note(name, campaigns[name][-1].usage.cpu_seconds, programs)

    # This probes the toolchain, whose result is then cached.
    fuzz(1, "--toolchain", prefix)
    for seed in range(1, rounds + 1):
        text = measure("lanefuzz", "gen", *CONFIGURATION, "--seed", seed, "--programs", programs)
        with tempfile.TemporaryDirectory() as scratch:
            tools = StockTools(prefix, Path(scratch))
            groups = [
                tools.compilable(list(group))
                for _, group in groupby(text.output.split(SEPARATOR), pipeline_of)
            ]
            cases = [case for group in groups for case in group]
            campaign(blind, seed)
            note(batch, tools.batch(groups), len(cases))
            campaign(guided, seed, "--guided")
            campaign(external, seed, "--toolchain", prefix)
            campaign(triaged, seed, triage=True)
            campaign(triaged_external, seed, "--toolchain", prefix, triage=True)
            for case in cases[::PROGRAMS_PER_SCRIPTED]:
                note(script, tools.script(case), 1)

    each = {name: seconds[name] / counts[name] for name in seconds}
    print_table(
        ["What", "Programs", "CPU ms for each", "CPU against the batch", "Rate against the script"],
        [
            [
                name,
                f"{counts[name]:,}",
                f"{each[name] * 1000:.1f}",
                f"{each[name] / each[batch]:.2f}",
                f"{each[script] / each[name]:.1f}",
            ]
            for name in (batch, blind, guided, external, triaged, triaged_external, script)
        ],
    )
    print_shares({name: campaigns[name] for name in campaigns})


def print_shares(campaigns: dict[str, list[Campaign]]) -> None:
    rows = []
    stages = ["mlir-parse", "execute", "reference", "wrap", "generate", "mutate", "triage"]
    for name, runs in campaigns.items():
        total = sum(run.usage.cpu_seconds for run in runs)
        parts = [sum(run.in_passes() for run in runs)]
        parts += [sum(run.stages.get(stage, 0) for run in runs) for stage in stages]
        rows.append([name, *(f"{part / total:.1%}" for part in [*parts, total - sum(parts)])])
    print_table(["Share of CPU", "Passes", *(f"`{stage}`" for stage in stages), "Rest"], rows)
