"""Launches and answers of sources/triton_blocks.py."""

import math
from itertools import accumulate

import numpy as np
from kernel import SOURCES, Answers, Array, Launch, Rng, Source, floats, integers, output, softmax

answers = Answers()


def to_bfloat16(x: Array) -> Array:
    """Its bits, since NumPy lacks the type."""
    bits = x.astype(np.float32).view(np.uint32)
    return np.asarray((bits + 0x7FFF + (bits >> 16 & 1)) >> 16, np.uint16)


def from_bfloat16(bits: Array) -> Array:
    return (bits.astype(np.uint32) << 16).view(np.float32)


@answers.add
def layer_norm(rng: Rng) -> Launch:
    x, (gain, bias) = floats(rng, (3, 391)), floats(rng, (2, 391))
    normal = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
    result = output(normal * gain + bias, np.float32)
    return Launch([x, gain, bias, result, np.int32(391), np.float32(1e-5)], (3,), atol=1e-5)


@answers.add
def cumsum(rng: Rng) -> Launch:
    x = integers(rng, -9999, 9999, (2, 1024))
    return Launch([x, output(x.cumsum(1), np.int32)], (2,))


@answers.add
def recurrence(rng: Rng) -> Launch:
    decay, x = rng.uniform(0.9, 1, (2, 256)), floats(rng, (2, 256), np.float64)
    steps = zip(decay.T, x.T, strict=True)
    states = accumulate(steps, lambda state, step: state * step[0] + step[1], initial=np.zeros(2))
    return Launch([decay, x, output(np.array(list(states))[1:].T)], (2,), atol=1e-12)


@answers.add
def sort(rng: Rng) -> Launch:
    x = floats(rng, (2, 256))
    return Launch([x, output(np.sort(x))], (2,))


@answers.add
def histogram(rng: Rng) -> Launch:
    x = integers(rng, 0, 64, 1024)
    return Launch([x, output(np.bincount(x, minlength=64), np.int32)], (2,))


@answers.add
def argmax(rng: Rng) -> Launch:
    x = floats(rng, (8, 256), np.float16)
    return Launch([x, output(x.argmax(1), np.int32)], (2,))


@answers.add
def transpose(rng: Rng) -> Launch:
    x = integers(rng, -30000, 30000, (64, 128), np.int16)
    return Launch([x, output(x.T)], (2, 2))


@answers.add
def gelu(rng: Rng) -> Launch:
    bits = to_bfloat16(rng.uniform(-2.5, 4, 900))
    exact = [x * (1 + math.erf(x / math.sqrt(2))) / 2 for x in from_bfloat16(bits).tolist()]
    return Launch([bits, output(to_bfloat16(np.array(exact))), np.int32(900)], (2,))


@answers.add
def cross_entropy(rng: Rng) -> Launch:
    logits, labels = floats(rng, (3, 512)), integers(rng, 0, 512, 3, np.int64)
    loss = -np.log(softmax(logits)[np.arange(3), labels])
    return Launch([logits, labels, output(loss, np.float32)], (3,), rtol=1e-5)


@answers.add
def scatter(rng: Rng) -> Launch:
    # Sums of small integers are exact in any order.
    index, x = integers(rng, 0, 128, 512), integers(rng, -20, 20, 512, np.float32)
    sums, largest = np.bincount(index, x, 128), np.zeros(128, np.float32)
    np.maximum.at(largest, index, x)
    results = [output(sums, np.float32), output(sums, np.float16), output(largest)]
    return Launch([index, x, *results], (2,))


@answers.add
def locked_sum(rng: Rng) -> Launch:
    x = floats(rng, (4, 128))
    return Launch([x, output(0, np.int32), output(x.sum(0))], (4,), atol=1e-5)


def product(a: Array, b: Array, exact: Array, atol: float = 1e-4) -> Launch:
    depth, block = b.shape
    return Launch([a, b, output(exact), np.int32(depth)], (len(a) // block,), atol=atol)


@answers.add
def matmul_f16(rng: Rng) -> Launch:
    a, b = floats(rng, (128, 128), np.float16), floats(rng, (128, 64), np.float16)
    return product(a, b, a.astype(np.float32) @ b)


@answers.add
def matmul_bf16(rng: Rng) -> Launch:
    a, b = to_bfloat16(floats(rng, (128, 128))), to_bfloat16(floats(rng, (128, 64)))
    return product(a, b, from_bfloat16(a) @ from_bfloat16(b))


@answers.add
def matmul_i8(rng: Rng) -> Launch:
    a, b = (integers(rng, -128, 128, (128, columns), np.int8) for columns in (128, 64))
    return product(a, b, a.astype(np.int32) @ b, atol=0)


@answers.add
def matmul_f32(rng: Rng) -> Launch:
    a, b = floats(rng, (64, 96)), floats(rng, (96, 32))
    return product(a, b, a @ b)


@answers.add
def attention(rng: Rng) -> Launch:
    q, (k, v) = floats(rng, (128, 32), np.float16), floats(rng, (2, 96, 32), np.float16)
    result = softmax(q.astype(np.float64) @ k.T / 4) @ v
    return Launch([q, k, v, output(result, np.float16), np.int32(96)], (2,), atol=3e-3)


KERNELS = answers.kernels("tt_", Source(SOURCES / "triton_blocks.py"))
