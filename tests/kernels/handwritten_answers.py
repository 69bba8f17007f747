"""Launches and answers of sources/handwritten.cu."""

import numpy as np
from kernel import (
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

BLOCKS, THREADS = 2, 128
COUNT = BLOCKS * THREADS

answers = Answers()


def launch(*arguments: Argument, rtol: float = 0, atol: float = 0) -> Launch:
    return Launch(list(arguments), (BLOCKS,), (THREADS,), rtol=rtol, atol=atol)


@answers.add
def transpose(rng: Rng) -> Launch:
    x = floats(rng, (45, 70))
    return Launch([x, output(x.T), np.int32(45), np.int32(70)], (3, 2), (32, 8))


@answers.add
def stencil(rng: Rng) -> Launch:
    x = floats(rng, (6, 10, 14))
    around = sum(np.roll(x, step, axis) for step in (-1, 1) for axis in range(3))
    return Launch([x, output(x + around / 4), np.float32(0.25)], (2, 2, 2), (7, 5, 3), atol=1e-5)


@answers.add
def matmul(rng: Rng) -> Launch:
    a, b = floats(rng, (2, 32, 32))
    return Launch([a, b, output(a @ b), np.int32(32)], (2, 2), (16, 16), atol=1e-4)


@answers.add
def rms_norm(rng: Rng) -> Launch:
    x = floats(rng, (BLOCKS, 4 * THREADS))
    normal = x / np.sqrt((x * x).mean(1, np.float64, keepdims=True) + 1e-3)
    return launch(x, output(normal, np.float32), np.float32(1e-3), rtol=1e-5)


@answers.add
def bitonic_sort(rng: Rng) -> Launch:
    x = integers(rng, 0, 2**63, (BLOCKS, THREADS), np.uint64)
    return Launch([Buffer(x, np.sort(x))], (BLOCKS,), (THREADS,), shared_bytes=8 * THREADS)


@answers.add
def float_math(rng: Rng) -> Launch:
    given = rng.uniform(0.1, 9, COUNT).astype(np.float32)
    x = given.astype(np.float64)
    results = [np.sin(x), np.log(x), x**1.5, np.tanh(x - 4), np.arctan2(x, 3), np.fmod(x, 0.75)]
    results += [np.sqrt(x) / (x + 1), np.rint(x) + np.trunc(given * 3)]
    return launch(given, output(np.stack(results, 1), np.float32), rtol=2e-6, atol=1e-6)


@answers.add
def double_math(rng: Rng) -> Launch:
    x = rng.uniform(0.1, 9, COUNT)
    results = [np.sqrt(x) / (x + 1), np.exp(-x), np.log(x), np.cos(x)]
    results += [np.floor(x) + x.astype(np.float32), np.trunc(x * 1e12)]
    return launch(x, output(np.stack(results, 1)), rtol=2e-15)


@answers.add
def half_math(rng: Rng) -> Launch:
    a, b = floats(rng, (2, COUNT, 2), np.float16)
    packed = a.astype(np.float64) * b + (a - b)
    low, high = a[:, 0], b[:, 1]
    widened = np.where(low > high, low * high, high)
    return launch(a, b, output(packed, np.float16), output(widened, np.float32), atol=4e-3)


@answers.add
def divide(rng: Rng) -> Launch:
    def quotient(dtype: type) -> Array:
        x, y = a.astype(dtype), b.astype(dtype)
        return np.asarray((x - np.fmod(x, y)) // y, np.int64)

    def remainder(dtype: type) -> Array:
        return np.asarray(a.astype(dtype) % b.astype(dtype)).astype(np.int64)

    a, b = integers(rng, -(2**63), 2**63, (2, COUNT), np.int64) >> rng.integers(0, 56, (2, COUNT))
    # No divisor is 0 or -1, at any width.
    b = b & ~3 | 1
    results = [quotient(np.int64), remainder(np.uint64), quotient(np.int32), remainder(np.uint32)]
    results += [quotient(np.int16), (a - np.fmod(a, 1000003)) // 1000003]
    return launch(a, b, output(np.array(results).T))


@answers.add
def bits(rng: Rng) -> Launch:
    def results(x: int, y: int, z: int, w: int) -> list[int]:
        word = int.from_bytes([x, y, z, w], "big")
        return [
            word.bit_count() + 64 * (32 - word.bit_length()),
            int(f"{word:032b}"[::-1], 2),
            word * 0x9E3779B9 >> 32,
            (word << w % 32 | word >> 32 - w % 32) % 2**32,
            min(x * y + z * w, 30000) + abs(x - w),
        ]

    x = integers(rng, 0, 256, (COUNT, 4), np.uint8)
    return launch(x, output([results(*row) for row in x.tolist()], np.uint32))


@answers.add
def compact(rng: Rng) -> Launch:
    x = integers(rng, -50, 50, (BLOCKS, THREADS))
    return launch(x, output(packed_left(x, x > 0)))


@answers.add
def sparse_rows(rng: Rng) -> Launch:
    rows, x = 201, floats(rng, 90)
    matrix = floats(rng, (rows, x.size)) * (rng.random((rows, x.size)) < 0.05)
    row, column = np.nonzero(matrix)
    starts = np.searchsorted(row, np.arange(rows + 1)).astype(np.int32)
    sparse: list[Argument] = [starts, column.astype(np.uint16), matrix[row, column]]
    return launch(*sparse, x, output(matrix @ x), np.int32(rows), atol=1e-5)


@answers.add
def atomics(rng: Rng) -> Launch:
    x = integers(rng, 0, 4096, COUNT)
    bins = [x[x % 8 == index].tolist() for index in range(8)]
    sums = [sum(values) for values in bins]
    seen = [sum({1 << value // 8 % 64 for value in values}) for values in bins]
    largest = output([max(values) for values in bins], np.int32)
    totals = [output(sums, np.float32), output(sums, np.float64)]
    return launch(x, *totals, largest, output(seen, np.uint64))


@answers.add
def compare_and_swap(rng: Rng) -> Launch:
    x = integers(rng, 0, 2**32, COUNT, np.uint32) | 1
    products = np.ones(16, np.uint32)
    np.multiply.at(products, x // 2 % 16, x)
    return launch(x, Buffer(np.ones_like(products), products))


@answers.add
def last_block(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, (6, THREADS))
    results = [output(answer, np.int32) for answer in (x.sum(1), len(x), x.sum())]
    return Launch([x, *results], (len(x),), (THREADS,))


@answers.add
def look_back(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, (6, THREADS))
    ends = (len(x), [2] * len(x), x.sum(1), x.sum(1).cumsum())
    return Launch([x, *(output(answer, np.int32) for answer in ends)], (len(x),), (THREADS,))


@answers.add
def calls(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, COUNT + 8)
    return launch(x, output(np.sort(np.lib.stride_tricks.sliding_window_view(x, 9))[:, 4]))


@answers.add
def indirect_calls(rng: Rng) -> Launch:
    x = integers(rng, 0, 12, COUNT)
    return launch(x, output(np.array([0, 1, 1, 2, 3, 5, 8, 49, 64, 81, 100, 121])[x], np.int32))


@answers.add
def tables(rng: Rng) -> Launch:
    x = integers(rng, 0, 2**32, (BLOCKS, THREADS), np.uint32)
    primes = np.array([2, 3, 5, 7, 11, 13, 17, 19])
    days = np.array([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
    return launch(x, output(primes[x % 8] * days[x % 12] + primes[:BLOCKS, None], np.int32))


KERNELS = answers.kernels("pl_", Source(SOURCES / "handwritten.cu"))
