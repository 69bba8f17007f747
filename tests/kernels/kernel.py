"""What describes a kernel: its source, targets, launch and known answer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator

SOURCES = Path(__file__).resolve().parent / "sources"

# The optimization of the front end, and that of llc.
LEVELS = {"O3": ("O3", "O3"), "llc-O0": ("O3", "O0"), "O0": ("O0", "O0")}


@dataclass(frozen=True)
class Target:
    name: str
    wave_size: int
    is_amd: bool


AMD = (Target("gfx942", 64, True), Target("gfx1100", 32, True), Target("gfx1201", 32, True))
NVIDIA = (Target("sm_90", 32, False),)
TARGETS = AMD + NVIDIA


@dataclass(frozen=True)
class Source:
    path: Path
    targets: tuple[Target, ...] = TARGETS

    @property
    def is_triton(self) -> bool:
        return self.path.suffix == ".py"


@dataclass
class Buffer:
    """An argument that the kernel writes. Any other array must stay as it is."""

    before: Array
    after: Array


def output(answer: Any, dtype: Any = None) -> Buffer:
    """A buffer that starts as zeros."""
    after = np.array(answer, dtype, order="C", ndmin=1)
    return Buffer(np.zeros_like(after), after)


Argument = Array | Buffer | np.int32 | np.float32


@dataclass
class Launch:
    arguments: list[Argument]
    grid: tuple[int, ...]
    # Triton chooses these two itself.
    threads: tuple[int, ...] = ()
    shared_bytes: int = 0
    rtol: float = 0
    atol: float = 0
    # The wave size with which the kernel has a race.
    races_with: int | None = None
    # Whether AMD's build has a racing load whose value is unused, which only O0 keeps.
    races_at_o0: bool = False


Answer = Callable[[Rng], Launch]


@dataclass(frozen=True)
class Kernel:
    name: str
    source: Source
    answer: Answer


class Answers(list[Answer]):
    """The functions that give the launches of one source's kernels, named after them."""

    def add(self, answer: Answer) -> Answer:
        self.append(answer)
        return answer

    def kernels(self, prefix: str, source: Source) -> list[Kernel]:
        return [Kernel(prefix + answer.__name__, source, answer) for answer in self]


def integers(rng: Rng, low: int, high: int, shape: Any, dtype: Any = np.int32) -> Array:
    return np.asarray(rng.integers(low, high, shape)).astype(dtype)


def floats(rng: Rng, shape: Any, dtype: Any = np.float32) -> Array:
    return np.asarray(rng.standard_normal(shape)).astype(dtype)


def softmax(x: Array) -> Array:
    powers = np.exp(x.astype(np.float64) - x.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def packed_left(x: Array, kept: Array) -> Array:
    """The kept values of each row, followed by zeros."""
    order = np.argsort(~kept, axis=1, kind="stable")
    return np.take_along_axis(np.where(kept, x, 0), order, 1)
