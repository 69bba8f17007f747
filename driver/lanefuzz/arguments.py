"""Hands NumPy's arrays and scalars to the command, and takes the arrays back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lanefuzz.results import LaunchError

Argument: TypeAlias = NDArray[Any] | np.generic | int | float | None


@dataclass(frozen=True)
class Scalar:
    """The text of its `--arg`."""

    text: str


def _save(index: int, value: NDArray[Any] | np.generic, folder: Path) -> Path:
    array = np.asarray(value)
    if array.dtype.hasobject:
        raise LaunchError(f"argument {index} holds Python objects; give it a numeric dtype")
    # NumPy cannot name the types of other packages, such as bfloat16, in a file.
    if array.dtype.isbuiltin == 2:
        array = array.view(f"V{array.itemsize}")
    path = folder / f"input{index}.npy"
    np.save(path, array)
    return path


def flag_for(index: int, value: Argument | Scalar, folder: Path) -> str:
    """Writes what it needs to the folder."""
    if value is None:
        return "--arg=null"
    if isinstance(value, Scalar):
        return f"--arg={value.text}"
    if isinstance(value, np.ndarray):
        return f"--arg={_save(index, value, folder)}"
    if isinstance(value, np.generic) and not isinstance(value, str):
        return f"--arg=value:{_save(index, value, folder)}"
    if isinstance(value, int):
        return f"--arg=int:{value:d}"
    if isinstance(value, float):
        return f"--arg=float:{value.hex()}"
    raise LaunchError(
        f"argument {index} is a {type(value).__name__}; pass a NumPy array, a number or None"
    )


def update_arrays(arguments: Sequence[Argument | Scalar], folder: Path) -> None:
    """Copies the buffers that the kernel has changed from the files of `--out`."""
    changed = []
    for index, array in enumerate(arguments):
        if not isinstance(array, np.ndarray):
            continue
        after = np.load(folder / f"arg{index}.npy").view(array.dtype)
        if after.tobytes() == np.asarray(array).tobytes():
            continue
        if not array.flags.writeable:
            raise LaunchError(f"the kernel changes argument {index}, which is a read-only array")
        changed.append((index, array, after))

    for (first, one, _), (second, other, _) in combinations(changed, 2):
        if np.shares_memory(one, other):
            raise LaunchError(
                f"the kernel changes arguments {first} and {second}, which share memory; "
                "each argument is a buffer of its own, so pass separate arrays"
            )
    for _, array, after in changed:
        array[...] = after
