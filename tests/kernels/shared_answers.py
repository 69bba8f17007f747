"""Launches and answers of the sample kernels that LANEFUZZ_SHARED has in kernels/."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from kernel import AMD, NVIDIA, Kernel, Launch, Rng, Source, floats, integers, output, softmax


def block_scan(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, (2, 1024))
    return Launch([x, output(x.cumsum(1), np.int32)], (2,), (256,))


def grid_sum(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, 2900)
    return Launch([x, output(x.sum(), np.int32), np.int32(x.size)], (3,), (256,), 1024)


def row_softmax(rng: Rng) -> Launch:
    x = floats(rng, (2, 700))
    result = output(softmax(x), np.float32)
    return Launch([x, result, np.int32(700)], (2,), (128,), rtol=1e-5, atol=1e-6)


def matmul(rng: Rng) -> Launch:
    a, b = floats(rng, (2, 64, 64), np.float16)
    return Launch([a, b, output(a.astype(np.float32) @ b), np.int32(64)], (2, 2), atol=1e-4)


def kernels(folder: Path) -> list[Kernel]:
    plain, triton = Source(folder / "plain.cu"), Source(folder / "triton_kernels.py")
    return [
        Kernel("rp_block_scan", Source(folder / "rocprim.hip", AMD), block_scan),
        Kernel("cub_block_scan", Source(folder / "cub.cu", NVIDIA), block_scan),
        Kernel("pl_sum", plain, grid_sum),
        Kernel("pl_sum_racy", plain, lambda rng: replace(grid_sum(rng), races_with=32)),
        Kernel("pl_softmax", plain, row_softmax),
        Kernel("tt_sum", triton, grid_sum),
        Kernel("tt_softmax", triton, row_softmax),
        Kernel("tt_matmul", triton, matmul),
    ]
