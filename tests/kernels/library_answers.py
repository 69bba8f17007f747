"""Launches and answers of sources/rocprim_blocks.hip and sources/cub_blocks.cu."""

import numpy as np
from kernel import (
    AMD,
    NVIDIA,
    SOURCES,
    Answers,
    Argument,
    Array,
    Buffer,
    Launch,
    Rng,
    Source,
    floats,
    integers,
    output,
    packed_left,
)

# As in sources/Tiles.h.
THREADS, ITEMS, BINS = 128, 4, 64
BLOCKS = 2
ONE_EACH, TILES = (BLOCKS, THREADS), (BLOCKS, THREADS * ITEMS)

answers = Answers()


def launch(*arguments: Argument, atol: float = 0) -> Launch:
    return Launch(list(arguments), (BLOCKS,), (THREADS,), atol=atol)


def by_warp(x: Array, size: int = 32) -> Array:
    return x.reshape(-1, size)


@answers.add
def reduce_sum(rng: Rng) -> Launch:
    x = floats(rng, TILES)
    return launch(x, output(x.sum(1, np.float64), np.float32), atol=1e-4)


@answers.add
def reduce_raking(rng: Rng) -> Launch:
    x = integers(rng, -(2**31), 2**31, ONE_EACH)
    return launch(x, output(x.max(1)))


@answers.add
def warp_reduce(rng: Rng) -> Launch:
    x = by_warp(floats(rng, ONE_EACH, np.float64))
    return launch(x, output(x.sum(1)), atol=1e-13)


@answers.add
def warp_segments(rng: Rng) -> Launch:
    x = integers(rng, -1000, 1000, BLOCKS * THREADS)
    heads = (rng.random(x.size) < 0.15) | (np.arange(x.size) % 32 == 0)
    sums = np.zeros_like(x)
    sums[heads] = np.add.reduceat(x, np.flatnonzero(heads))
    return launch(x, heads.astype(np.int32), output(sums))


@answers.add
def warp_scan(rng: Rng) -> Launch:
    x = by_warp(integers(rng, -30000, 30000, ONE_EACH, np.int16), 16)
    return launch(x, output(np.maximum.accumulate(x, 1)))


@answers.add
def scan_tiles(rng: Rng) -> Launch:
    x = integers(rng, -(2**50), 2**50, 3 * THREADS, np.int64)
    # In rocPRIM's exclusive scan every wave reads the total, while the first replaces it.
    arguments = [x, output(x.cumsum() - x), np.int32(x.size)]
    return Launch(arguments, (1,), (THREADS,), races_at_o0=True)


@answers.add
def scan_raking(rng: Rng) -> Launch:
    x = floats(rng, TILES)
    return launch(x, output(x.cumsum(1, np.float64), np.float32), atol=1e-4)


@answers.add
def radix_sort(rng: Rng) -> Launch:
    x = integers(rng, 0, 2**32, TILES, np.uint32)
    order = np.argsort(x % 1024, 1, kind="stable")
    return launch(x, output(np.take_along_axis(x, order, 1)))


@answers.add
def radix_pairs(rng: Rng) -> Launch:
    keys, values = integers(rng, -128, 128, TILES, np.int8), floats(rng, TILES)
    order = np.argsort(-keys.astype(int), 1, kind="stable")
    return launch(*(Buffer(x, np.take_along_axis(x, order, 1)) for x in (keys, values)))


@answers.add
def compare_sort(rng: Rng) -> Launch:
    x = floats(rng, ONE_EACH)
    return launch(x, output(np.sort(x)))


@answers.add
def warp_sort(rng: Rng) -> Launch:
    x = by_warp(integers(rng, -100, 100, ONE_EACH))
    return launch(x, output(np.sort(x)))


@answers.add
def histogram_atomic(rng: Rng) -> Launch:
    x = integers(rng, 0, BINS, TILES, np.uint8)
    return launch(x, output(np.bincount(x.ravel(), minlength=BINS), np.uint32))


@answers.add
def histogram_sort(rng: Rng) -> Launch:
    return histogram_atomic(rng)


@answers.add
def exchange(rng: Rng) -> Launch:
    x = floats(rng, (BLOCKS, ITEMS, THREADS), np.float64)
    return launch(x, output(x.swapaxes(1, 2)))


@answers.add
def unique(rng: Rng) -> Launch:
    x = integers(rng, 1, 4, TILES)
    return launch(x, output(packed_left(x, np.diff(x, prepend=0) != 0)))


@answers.add
def differences(rng: Rng) -> Launch:
    x, valid = integers(rng, -9999, 9999, TILES, np.int16), 437
    steps = np.diff(x, prepend=0)
    steps[:, valid:] = 0
    return launch(x, output(steps, np.int16), np.int32(valid))


KERNELS = [
    *answers.kernels("rp_", Source(SOURCES / "rocprim_blocks.hip", AMD)),
    *answers.kernels("cub_", Source(SOURCES / "cub_blocks.cu", NVIDIA)),
]
