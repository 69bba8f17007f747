"""The function `lanefuzz.run`."""

import math
import operator
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import SupportsIndex, TypeAlias

import numpy as np

from lanefuzz import command, triton_kernels
from lanefuzz.arguments import Argument, Scalar, flag_for, update_arrays
from lanefuzz.results import KernelError, LaunchError, Result, UnsupportedError
from lanefuzz.triton_kernels import CompiledKernel

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]


def _extents(what: str, size: Size) -> list[int]:
    try:
        extents = [
            operator.index(each) for each in (size if isinstance(size, Sequence) else [size])
        ]
    except TypeError:
        extents = []
    if not 1 <= len(extents) <= 3 or min(extents) < 1:
        shown = "an array" if isinstance(size, np.ndarray) else repr(size)
        raise LaunchError(f"{what} is {shown}, not a positive integer or a tuple of up to three")
    return extents


def _flags(options: dict[str, object]) -> list[str]:
    return [
        f"--{flag}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for flag, value in options.items()
        if value is not None
    ]


def run(
    kernel: str | os.PathLike[str] | CompiledKernel,
    grid: Size,
    *arguments: Argument,
    threads: Size | None = None,
    shared: int | None = None,
    name: str | None = None,
    target: str | None = None,
    toolchain: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    max_instructions: int | None = None,
    races: bool = True,
    devices: bool = True,
    check: bool = True,
) -> Result:
    """Runs a kernel on an emulator, and updates its arrays in place.

    `kernel` is a file that `lanefuzz run` reads, or what `triton.compile` returns. The kernel sees
    each array as a row-major buffer of its own, whatever its strides are. A NumPy scalar is passed
    by value, an `int` or a `float` takes the size of its parameter, and `None` is a null pointer.
    The other parameters are the flags of `lanefuzz run`; `name` is `--kernel`.

    Raises `LaunchError` if the kernel cannot start. With `check`, it raises `KernelError` on a
    race, a fault, a hang or a missing wait, and `UnsupportedError` if the emulator lacks something.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    workgroups = _extents("grid", grid)
    values: Sequence[Argument | Scalar] = arguments
    with TemporaryDirectory(prefix="lanefuzz-") as temporary:
        folder = Path(temporary)
        if isinstance(kernel, str | os.PathLike):
            file = Path(kernel)
        elif hasattr(kernel, "asm") and hasattr(kernel, "metadata"):
            file = triton_kernels.write_code(kernel, folder)
            name = name or kernel.metadata.name
            threads = triton_kernels.threads_of(kernel) if threads is None else threads
            shared = kernel.metadata.shared if shared is None else shared
            values = triton_kernels.convert_arguments(kernel, arguments)
            # How many pointers follow depends on Triton's version and backend.
            listed = command.call(file, ["--list", *_flags({"target": target})])["kernels"]
            count = sum(len(each["arguments"]) for each in listed if each["name"] == name)
            count -= len(values)
            values += triton_kernels.scratch_pointers(kernel, max(count, 0), math.prod(workgroups))
        else:
            raise LaunchError(
                f"the kernel is a {type(kernel).__name__}; pass the path of a file, "
                "or what triton.compile returns"
            )

        options: dict[str, object] = {
            "kernel": name,
            "target": target,
            "grid": workgroups,
            "threads": None if threads is None else _extents("threads", threads),
            "shared": shared,
            "toolchain": None if toolchain is None else os.fspath(toolchain),
            "seed": seed,
            "jobs": jobs,
            "max-instructions": max_instructions,
            "out": folder,
        }
        flags = _flags(options) + [flag_for(*each, folder) for each in enumerate(values)]
        flags += [flag for flag, on in (("--no-races", races), ("--no-devices", devices)) if not on]
        result = Result.from_json(command.call(file, flags))
        if result.status != "unsupported":
            update_arrays(values, folder)

    if check and result.status != "finished":
        raise (UnsupportedError if result.status == "unsupported" else KernelError)(result)
    for device in result.devices:
        if device.status != "finished":
            warnings.warn(f"on {device.name}: {device.status}: {device.reason}", stacklevel=2)
    return result
