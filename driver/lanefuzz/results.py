"""What a run returns and raises."""

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Access:
    """One side of a race."""

    kind: str
    instruction: str
    position: str
    source: str | None
    workgroup: tuple[int, ...]
    thread: tuple[int, ...]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        place = data["instruction"], data["position"], data["source"]
        return cls(data["kind"], *place, tuple(data["workgroup"]), tuple(data["thread"]))


@dataclass(frozen=True)
class Race:
    """Two accesses to the same bytes, with nothing to order them."""

    memory: str
    offset: int
    cause: str
    first: Access
    second: Access
    text: str

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        first, second = Access.from_json(data["first"]), Access.from_json(data["second"])
        return cls(data["memory"], data["offset"], data["cause"], first, second, data["text"])


@dataclass(frozen=True)
class DeviceRun:
    """How the same launch ended on a GPU."""

    name: str
    status: str
    reason: str


@dataclass(frozen=True)
class Result:
    """The object that `lanefuzz run --json` prints."""

    kernel: str
    target: str
    status: str
    reason: str
    races: tuple[Race, ...]
    unverified_rules: tuple[str, ...]
    devices: tuple[DeviceRun, ...]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["kernel"],
            data["target"],
            data["status"],
            data["reason"],
            tuple(map(Race.from_json, data["races"])),
            tuple(data["unverified_rules"]),
            tuple(
                DeviceRun(each["name"], each["status"], each["reason"]) for each in data["devices"]
            ),
        )

    def __str__(self) -> str:
        headline = f"{self.kernel} on {self.target}: {self.status}"
        if self.reason:
            headline += f": {self.reason}"
        return "\n".join([headline, *(race.text for race in self.races)])


class LaunchError(ValueError):
    """The kernel did not start, because the file, an argument or a size is wrong."""


class _ErrorWithResult(Exception):
    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result


class KernelError(_ErrorWithResult):
    """The kernel races, faults, hangs or lacks a wait. `result.status` says which."""


class UnsupportedError(_ErrorWithResult):
    """The emulator cannot run the kernel. That says nothing about the kernel."""
