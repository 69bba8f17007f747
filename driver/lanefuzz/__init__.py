"""Runs GPU kernels on NumPy arrays without a GPU, and finds their races and missing waits."""

from lanefuzz.launch import run
from lanefuzz.results import (
    Access,
    DeviceRun,
    KernelError,
    LaunchError,
    Race,
    Result,
    UnsupportedError,
)

__all__ = [
    "Access",
    "DeviceRun",
    "KernelError",
    "LaunchError",
    "Race",
    "Result",
    "UnsupportedError",
    "run",
]
