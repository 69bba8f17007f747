"""The campaign that the benchmark measures."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from processes import Usage, Word, measure

CONFIGURATION = ["--target", "gfx942", "--opt", "2", "--isel", "dag"]
PASSES = ["mlir-opt", "mlir-translate", "opt", "llc"]


@dataclass
class Campaign:
    usage: Usage
    # The summary's `cpu_seconds`.
    stages: dict[str, float]

    def in_passes(self) -> float:
        return sum(self.stages[stage] for stage in PASSES)


def fuzz(
    programs: int, *flags: Word, jobs: int = 1, memory: bool = False, triage: bool = False
) -> Campaign:
    corpus = Path(__file__).parent.parent / "corpus"
    flags += (f"--known={corpus}" if triage else "--no-triage",)
    with tempfile.TemporaryDirectory() as folder:
        usage = measure(
            *("lanefuzz", "fuzz", "--no-devices", *CONFIGURATION, *flags),
            *("--programs", programs, "--jobs", jobs, "--out", folder),
            allowed=(0, 1),
            memory=memory,
        )
        return Campaign(usage, json.loads(Path(folder, "summary.json").read_text())["cpu_seconds"])
