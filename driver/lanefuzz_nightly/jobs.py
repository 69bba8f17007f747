"""The work that is sent to workers. Each job is one call of `lanefuzz` in a scratch folder."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from lanefuzz_nightly.folders import Files, FindingFolder, case_name, read_folder, write_folder
from lanefuzz_nightly.formats import Checked, CommandStatus, Doctor, Model, Replayed, Summary, parse
from lanefuzz_nightly.process import run_lanefuzz
from lanefuzz_nightly.status import Exit, LanefuzzFault, NightlyError

Result = TypeVar("Result")
Ended = subprocess.CompletedProcess[str]

# It is hidden, so that it cannot clash with a job's inputs.
_STATUS_FILE = ".status.json"
_MAX_ERROR_LINES = 80


def _read_status(folder: Path) -> CommandStatus | None:
    """There is none after a kill, an internal error or a bad command line."""
    path = folder / _STATUS_FILE
    return parse(CommandStatus, path.read_bytes()) if path.exists() else None


def _failure(ended: Ended, folder: Path) -> NightlyError:
    code = ended.returncode
    how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
    lines = ended.stderr.strip().splitlines()
    if (status := _read_status(folder)) and status.error:
        how += f": {status.error.message}"
        repeated = status.error.message.splitlines()
        lines = [line for line in lines if not line.endswith(tuple(filter(None, repeated)))]
    kind = LanefuzzFault if code == Exit.INTERNAL_ERROR else NightlyError
    return kind("\n".join([f"lanefuzz {ended.args[0]} {how}", *lines[-_MAX_ERROR_LINES:]]))


def _succeeded(ended: Ended, folder: Path) -> bool:
    """One job may have nothing that can be checked. That is an error only for a whole night."""
    status = _read_status(folder)
    if not status:
        return False
    if status.error:
        return status.error.cause == "nothing-checked"
    return ended.returncode in (Exit.NOTHING_NEW, Exit.SOMETHING_NEW)


def _json_lines(model: type[Model], ended: Ended, folder: Path) -> list[Model]:
    if not _succeeded(ended, folder):
        raise _failure(ended, folder)
    return [parse(model, line) for line in ended.stdout.split("\n") if line]


def _read_findings(out: Path) -> list[FindingFolder]:
    folders = sorted([*out.glob("findings/*"), *out.glob("spec-gaps/*")])
    return [FindingFolder.of(read_folder(folder)) for folder in folders]


@dataclass(frozen=True, kw_only=True)
class Job(ABC, Generic[Result]):
    prefix: Path | None
    gpu: bool = False
    targets: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    inputs: Files = field(default_factory=dict)

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def read(self, ended: Ended, folder: Path) -> Result: ...

    def run(self, folder: Path, wanted: Callable[[], bool]) -> Result:
        write_folder(folder, self.inputs)
        arguments = [*self.command(), *self.flags, *(f"--target={name}" for name in self.targets)]
        arguments.append(f"--status-file={_STATUS_FILE}")
        if self.prefix:
            arguments.append(f"--toolchain={self.prefix}")
        # A job may use only a GPU that Dask has reserved for it.
        if not self.gpu:
            arguments.append("--no-devices")
        return self.read(run_lanefuzz(arguments, folder, wanted), folder)


class Probe(Job[Doctor]):
    def command(self) -> list[str]:
        return ["doctor", "--json"]

    def read(self, ended: Ended, folder: Path) -> Doctor:
        # A target that is broken or missing gives status 2, and an answer that says so.
        if not ended.stdout:
            raise _failure(ended, folder)
        return parse(Doctor, ended.stdout)


class Replay(Job[list[Replayed]]):
    """Its inputs are a corpus, or the folder of one finding."""

    def command(self) -> list[str]:
        return ["replay", "--json", "."]

    def read(self, ended: Ended, folder: Path) -> list[Replayed]:
        lines = _json_lines(Replayed, ended, folder)
        return [line.model_copy(update={"file": str(Path(line.file))}) for line in lines]


class Recheck(Job[list[Checked]]):
    """Checks the input `case.mlir`, without an expectation. A night uses `Replay` instead."""

    def command(self) -> list[str]:
        return ["check", "--json", "case.mlir"]

    def read(self, ended: Ended, folder: Path) -> list[Checked]:
        return _json_lines(Checked, ended, folder)


class Rename(Job[list[FindingFolder]]):
    """Reduces a finding's case again, which gives it a signature of the current version."""

    def command(self) -> list[str]:
        return ["reduce", case_name(self.inputs), "--out=out"]

    def read(self, ended: Ended, folder: Path) -> list[FindingFolder]:
        if not _succeeded(ended, folder):
            raise _failure(ended, folder)
        return _read_findings(folder / "out")


@dataclass(frozen=True)
class ShardResult:
    """A shard that fails still returns the findings that it had saved."""

    findings: list[FindingFolder]
    outcome: Summary | NightlyError


@dataclass(frozen=True, kw_only=True)
class Shard(Job[ShardResult]):
    """Its inputs are the known findings and cases."""

    seed: int
    programs: int
    seconds: float | None
    guided: bool | None
    ir: str | None = None

    def command(self) -> list[str]:
        # One process makes the shard deterministic. The share of unsupported programs is
        # checked for the whole night, since one shard is too small a sample.
        command = ["fuzz", "--out=out", "--jobs=1", "--max-unsupported=100"]
        command += [f"--seed={self.seed}", f"--programs={self.programs}"]
        if self.seconds:
            command.append(f"--time={self.seconds:.3f}s")
        if self.guided is not None:
            command.append("--guided" if self.guided else "--blind")
        if self.ir:
            command.append(f"--ir={self.ir}")
        if self.inputs:
            command.append("--known=known")
        return command

    def read(self, ended: Ended, folder: Path) -> ShardResult:
        findings = _read_findings(folder / "out")
        if not _succeeded(ended, folder):
            return ShardResult(findings, _failure(ended, folder))
        return ShardResult(findings, parse(Summary, (folder / "out/summary.json").read_bytes()))


# The name in the first release.
Harvest = ShardResult
