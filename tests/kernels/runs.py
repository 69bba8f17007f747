"""One kernel, built for one target at one level, and how to run it."""

import io
import json
import os
import subprocess
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from kernel import LEVELS, Array, Buffer, Kernel, Launch, Target


def write_if_changed(path: Path, content: bytes) -> None:
    """Another process may be reading the file."""
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def save(path: Path, array: Array) -> str:
    content = io.BytesIO()
    np.save(content, array)
    write_if_changed(path, content.getvalue())
    return str(path)


@cache
def prepare(kernel: Kernel, folder: Path) -> tuple[Launch, list[str]]:
    """Writes the inputs and the answer. Returns the launch, and each argument as a flag has it."""
    launch = kernel.answer(np.random.default_rng(zlib.crc32(kernel.name.encode())))
    words = []
    for index, value in enumerate(launch.arguments):
        if isinstance(value, np.generic):
            words.append(f"{value.dtype.kind}32:{value!s}")
            continue
        buffer = value if isinstance(value, Buffer) else Buffer(value, value)
        words.append(save(folder / "inputs" / kernel.name / f"arg{index}.npy", buffer.before))
        save(folder / "answers" / kernel.name / f"arg{index}.npy", buffer.after)
    return launch, words


@dataclass(frozen=True)
class Outcome:
    status: str
    reason: str


@dataclass(frozen=True)
class Build:
    kernel: Kernel
    target: Target
    level: str
    folder: Path

    def __str__(self) -> str:
        return f"{self.kernel.name} {self.target.name} {self.level}"

    def file(self, suffix: str, level: str | None = None) -> Path:
        source = self.kernel.source
        stem = self.kernel.name if source.is_triton else source.path.stem
        return self.folder / (level or self.level) / self.target.name / f"{stem}.{suffix}"

    def front_end_file(self, suffix: str) -> Path:
        return self.file(suffix, LEVELS[self.level][0])

    @property
    def binary(self) -> Path:
        return self.file("hsaco" if self.target.is_amd else "ptx")

    @property
    def launch(self) -> Launch:
        return prepare(self.kernel, self.folder)[0]

    @property
    def expected_status(self) -> str:
        if self.launch.races_at_o0 and self.level == "O0" and self.target.is_amd:
            return "race"
        return "race" if self.launch.races_with == self.target.wave_size else "finished"

    def launch_flags(self) -> list[str]:
        launch, arguments = prepare(self.kernel, self.folder)
        threads, shared_bytes = launch.threads, launch.shared_bytes
        if self.kernel.source.is_triton:
            chosen = json.loads(self.front_end_file("json").read_text())
            threads, shared_bytes = (chosen["threads"],), chosen["shared"]
            # Triton appends two pointers to scratch memory, which these kernels do not use.
            arguments = [*arguments, "null", "null"]
        flags = ["--kernel", self.kernel.name, "--target", self.target.name]
        flags += ["--grid", ",".join(map(str, launch.grid))]
        flags += ["--threads", ",".join(map(str, threads)), "--shared", str(shared_bytes)]
        return flags + [word for argument in arguments for word in ("--arg", argument)]

    def expect_flags(self) -> list[str]:
        answer = self.folder / "answers" / self.kernel.name
        tolerance = ["--rtol", str(self.launch.rtol), "--atol", str(self.launch.atol)]
        return ["--expect", str(answer), *tolerance]

    def write_flags(self) -> None:
        """Leaves the arguments of `lanefuzz run` and `lanefuzz check`, a word on each line."""
        commands = {
            "run": [str(self.binary), *self.launch_flags(), *self.expect_flags()],
            "check": [str(self.front_end_file("ll")), *self.launch_flags()],
        }
        for command, words in commands.items():
            path = self.binary.with_name(f"{self.kernel.name}.{command}")
            write_if_changed(path, "".join(f"{word}\n" for word in words).encode())

    def check(self, lanefuzz: Path) -> Outcome:
        """The verdict on its LLVM IR, with the same launch."""
        command = [str(lanefuzz), "check", str(self.front_end_file("ll")), "--json"]
        command += ["--no-devices", "--opt=3", "--isel=dag", "--no-opt", *self.launch_flags()]
        done = subprocess.run(command, capture_output=True, text=True)
        try:
            result = json.loads(done.stdout)
        except json.JSONDecodeError:
            return Outcome("error", f"exit status {done.returncode}: {done.stderr.strip()}")
        return Outcome(result["verdict"], result["reason"])

    def run(self, lanefuzz: Path, binary: Path | None = None) -> Outcome:
        command = [str(lanefuzz), "run", str(binary or self.binary), "--json", "--no-devices"]
        command += self.launch_flags() + self.expect_flags()
        done = subprocess.run(command, capture_output=True, text=True)
        try:
            result = json.loads(done.stdout)
        except json.JSONDecodeError:
            return Outcome("error", f"exit status {done.returncode}: {done.stderr.strip()}")
        return Outcome(result["status"], result["reason"] or "")
