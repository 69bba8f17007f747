"""Launches a kernel that Triton has compiled, as Triton's launcher does. It imports no Triton."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from lanefuzz.arguments import Argument, Scalar
from lanefuzz.results import LaunchError

# Triton's names for the types that `--arg` has.
_SCALARS = {f"{sign}{bits}": f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)} | {
    "i1": "u8",
    "u1": "u8",
    "fp16": "f16",
    "bf16": "bf16",
    "fp32": "f32",
    "fp64": "f64",
}


class CompiledKernel(Protocol):
    """What `triton.compile` returns."""

    @property
    def asm(self) -> Mapping[str, Any]: ...
    @property
    def metadata(self) -> Any: ...
    @property
    def src(self) -> Any: ...


def write_code(kernel: CompiledKernel, folder: Path) -> Path:
    if getattr(kernel.metadata, "num_ctas", 1) != 1:
        raise LaunchError("clusters are not emulated; compile the kernel with num_ctas=1")
    for stage in ("hsaco", "ptx"):
        if stage in kernel.asm:
            code = kernel.asm[stage]
            path = folder / f"kernel.{stage}"
            path.write_bytes(code.encode() if isinstance(code, str) else code)
            return path
    raise LaunchError("the kernel is compiled neither for AMD nor for NVIDIA")


def threads_of(kernel: CompiledKernel) -> int:
    return int(kernel.metadata.num_warps * kernel.metadata.target.warp_size)


def _check_elements(label: str, dtype: np.dtype[Any], element: str) -> None:
    """NumPy has no bf16 and no fp8, so any type of their size but f16 stands for them."""
    wanted = _SCALARS.get(element, "fp8" if element.startswith("fp8") else None)
    if wanted is None:
        return
    is_float = wanted in ("f16", "f32", "f64")
    bits = int(wanted.lstrip("iubfp"))
    if dtype.itemsize * 8 != bits or is_float != issubclass(dtype.type, np.floating):
        raise LaunchError(f"{label} is an array of {dtype}, but the kernel takes *{element} there")


def _convert(label: str, value: Argument, kind: object, facts: Sequence[Any]) -> Argument | Scalar:
    if isinstance(kind, str) and kind.startswith("*"):
        if isinstance(value, np.ndarray):
            _check_elements(label, value.dtype, kind.removeprefix("*").removeprefix("k"))
        elif value is not None:
            raise LaunchError(f"{label} is a pointer, {kind}; pass a NumPy array or None")
        return value
    if not isinstance(kind, str) or kind not in _SCALARS:
        raise LaunchError(f"{label} has the type {kind}; only pointers and numbers can be passed")

    name = _SCALARS[kind]
    is_integer = isinstance(value, int | np.integer | np.bool_)
    if "f" in name and (is_integer or isinstance(value, float | np.floating)):
        return Scalar(f"{name}:{float(np.float64(value)).hex()}")
    if not isinstance(value, int | np.integer | np.bool_):
        raise LaunchError(f"{label} is a {type(value).__name__}, but the kernel takes {kind} there")
    divisor = dict(facts).get("tt.divisibility", 1)
    if int(value) % divisor:
        raise LaunchError(f"{label} is {value}, but was compiled as a multiple of {divisor}")
    return Scalar(f"{name}:{int(value)}")


def convert_arguments(kernel: CompiledKernel, given: Sequence[Argument]) -> list[Argument | Scalar]:
    """Gives each number its type. The constants may all be given, or all be left out."""
    source = kernel.src
    # A kernel that was compiled from a file of IR has no Python signature.
    if not hasattr(source, "fn"):
        return list(given)
    names = source.fn.arg_names
    constants = getattr(source, "constants", {})
    passed = [
        place
        for place, name in enumerate(names)
        if source.signature.get(name, "constexpr") != "constexpr" and (place,) not in constants
    ]
    if len(given) not in (len(passed), len(names)):
        raise LaunchError(
            f"{kernel.metadata.name} takes {len(passed)} arguments "
            f"({', '.join(names[place] for place in passed)}), and got {len(given)}"
        )

    converted = []
    places = passed if len(given) == len(passed) else range(len(names))
    for index, (place, value) in enumerate(zip(places, given, strict=True)):
        label = f"argument {index} ({names[place]})"
        if place in passed:
            facts = getattr(source, "attrs", {}).get((place,), [])
            converted.append(_convert(label, value, source.signature[names[place]], facts))
        elif isinstance(value, np.ndarray) or constants.get((place,), value) != value:
            raise LaunchError(f"{label} was compiled as the constant {constants.get((place,))}")
    return converted


def scratch_pointers(kernel: CompiledKernel, count: int, workgroups: int) -> list[Argument]:
    """Triton appends up to two pointers, which are null unless the kernel asks for memory."""
    sizes = [getattr(kernel.metadata, f"{use}_scratch_size", 0) for use in ("global", "profile")]
    return [np.zeros(size * workgroups, np.uint8) if size else None for size in sizes[:count]]
