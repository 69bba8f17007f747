"""Kernels in Triton. triton_answers.py has their launches and answers.

`triton_blocks.py FOLDER TARGET` compiles them to FOLDER/TARGET/NAME.*, without a GPU.
"""

# mypy: disable-error-code="untyped-decorator"

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

# Each kernel, with the types of its arguments and its number of waves.
KERNELS: dict[str, tuple[Any, list[str], int]] = {}


def kernel(types: str, waves: int = 4) -> Callable[[Any], None]:
    def add(function: Any) -> None:
        KERNELS[function.__name__] = (triton.jit(function), types.split(), waves)

    return add


@triton.jit
def own_items(count: tl.constexpr) -> tl.tensor:
    return tl.program_id(0) * count + tl.arange(0, count)


@triton.jit
def tile(rows: tl.constexpr, columns: tl.constexpr, stride: tl.tensor) -> tl.tensor:
    return tl.arange(0, rows)[:, None] * stride + tl.arange(0, columns)[None, :]


@kernel("*fp32 *fp32 *fp32 *fp32 i32 fp32")
def tt_layer_norm(
    x: tl.tensor, gain: tl.tensor, bias: tl.tensor, out: tl.tensor, n: tl.tensor, eps: tl.tensor
) -> None:
    column = tl.arange(0, 512)
    inside, at = column < n, tl.program_id(0) * n + column
    row = tl.load(x + at, inside, 0.0)
    centred = tl.where(inside, row - tl.sum(row) / n, 0.0)
    normal = centred / tl.sqrt(tl.sum(centred * centred) / n + eps)
    scaled = normal * tl.load(gain + column, inside) + tl.load(bias + column, inside)
    tl.store(out + at, scaled, inside)


@kernel("*i32 *i32")
def tt_cumsum(x: tl.tensor, out: tl.tensor) -> None:
    at = own_items(1024)
    tl.store(out + at, tl.cumsum(tl.load(x + at), 0))


@triton.jit
def compose(
    scale: tl.tensor, shift: tl.tensor, next_scale: tl.tensor, next_shift: tl.tensor
) -> tl.tensor:
    return scale * next_scale, shift * next_scale + next_shift


@kernel("*fp64 *fp64 *fp64", waves=2)
def tt_recurrence(decay: tl.tensor, x: tl.tensor, out: tl.tensor) -> None:
    at = own_items(256)
    _, state = tl.associative_scan((tl.load(decay + at), tl.load(x + at)), 0, compose)
    tl.store(out + at, state)


@kernel("*fp32 *fp32", waves=2)
def tt_sort(x: tl.tensor, out: tl.tensor) -> None:
    at = own_items(256)
    tl.store(out + at, tl.sort(tl.load(x + at)))


@kernel("*i32 *i32")
def tt_histogram(x: tl.tensor, out: tl.tensor) -> None:
    tl.atomic_add(out + tl.arange(0, 64), tl.histogram(tl.load(x + own_items(512)), 64))


@kernel("*fp16 *i32")
def tt_argmax(x: tl.tensor, out: tl.tensor) -> None:
    rows = tl.load(x + tl.program_id(0) * 1024 + tile(4, 256, 256))
    tl.store(out + own_items(4), tl.argmax(rows, 1))


@kernel("*i16 *i16")
def tt_transpose(x: tl.tensor, out: tl.tensor) -> None:
    top, left = tl.program_id(0) * 32, tl.program_id(1) * 64
    block = tl.load(x + top * 128 + left + tile(32, 64, 128))
    tl.store(out + left * 64 + top + tile(64, 32, 64), tl.trans(block))


@kernel("*bf16 *bf16 i32")
def tt_gelu(x: tl.tensor, out: tl.tensor, n: tl.tensor) -> None:
    at = own_items(512)
    value = tl.load(x + at, at < n).to(tl.float32)
    result = value * (1 + tl.erf(value * 0.7071067811865476)) / 2
    tl.store(out + at, result.to(tl.bfloat16), at < n)


@kernel("*fp32 *i64 *fp32")
def tt_cross_entropy(logits: tl.tensor, labels: tl.tensor, out: tl.tensor) -> None:
    row = tl.load(logits + own_items(512))
    top = tl.max(row)
    chosen = tl.load(logits + tl.program_id(0) * 512 + tl.load(labels + tl.program_id(0)))
    tl.store(out + tl.program_id(0), tl.log(tl.sum(tl.exp(row - top))) + top - chosen)


@kernel("*i32 *fp32 *fp32 *fp16 *fp32")
def tt_scatter(
    index: tl.tensor, x: tl.tensor, sums: tl.tensor, halves: tl.tensor, largest: tl.tensor
) -> None:
    at = own_items(256)
    to, value = tl.load(index + at), tl.load(x + at)
    tl.atomic_add(sums + to, value, sem="relaxed")
    tl.atomic_add(halves + to, value.to(tl.float16), sem="relaxed")
    tl.atomic_max(largest + to, value)


@kernel("*fp32 *i32 *fp32", waves=2)
def tt_locked_sum(x: tl.tensor, lock: tl.tensor, out: tl.tensor) -> None:
    row = tl.load(x + own_items(128))
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    at = out + tl.arange(0, 128)
    tl.store(at, tl.load(at) + row)
    tl.debug_barrier()
    tl.atomic_xchg(lock, 0)


@triton.jit
def multiply(
    a: tl.tensor, b: tl.tensor, out: tl.tensor, depth: tl.tensor, size: tl.constexpr
) -> None:
    """One block of rows of the product of a[:, depth] and b[depth, size]."""
    # This tells Triton that rows are aligned, so that it loads vectors.
    depth = depth // 32 * 32
    top = tl.program_id(0) * size
    total = tl.zeros((size, size), out.dtype.element_ty)
    for start in range(0, depth, 32):
        left = tl.load(a + top * depth + start + tile(size, 32, depth))
        right = tl.load(b + start * size + tile(32, size, size))
        total = tl.dot(left, right, total, input_precision="ieee", out_dtype=total.dtype)
    tl.store(out + top * size + tile(size, size, size), total)


@kernel("*fp16 *fp16 *fp32 i32")
def tt_matmul_f16(a: tl.tensor, b: tl.tensor, out: tl.tensor, depth: tl.tensor) -> None:
    multiply(a, b, out, depth, 64)


@kernel("*bf16 *bf16 *fp32 i32")
def tt_matmul_bf16(a: tl.tensor, b: tl.tensor, out: tl.tensor, depth: tl.tensor) -> None:
    multiply(a, b, out, depth, 64)


@kernel("*i8 *i8 *i32 i32")
def tt_matmul_i8(a: tl.tensor, b: tl.tensor, out: tl.tensor, depth: tl.tensor) -> None:
    multiply(a, b, out, depth, 64)


@kernel("*fp32 *fp32 *fp32 i32")
def tt_matmul_f32(a: tl.tensor, b: tl.tensor, out: tl.tensor, depth: tl.tensor) -> None:
    multiply(a, b, out, depth, 32)


@kernel("*fp16 *fp16 *fp16 *fp16 i32")
def tt_attention(q: tl.tensor, k: tl.tensor, v: tl.tensor, out: tl.tensor, keys: tl.tensor) -> None:
    own = tl.program_id(0) * 64 * 32 + tile(64, 32, 32)
    queries = tl.load(q + own)
    top = tl.full((64,), float("-inf"), tl.float32)
    weight = tl.zeros((64,), tl.float32)
    total = tl.zeros((64, 32), tl.float32)
    for start in range(0, keys, 32):
        at = start * 32 + tile(32, 32, 32)
        scores = tl.dot(queries, tl.trans(tl.load(k + at))) * 0.25
        new_top = tl.maximum(top, tl.max(scores, 1))
        powers, fade = tl.exp(scores - new_top[:, None]), tl.exp(top - new_top)
        weight = weight * fade + tl.sum(powers, 1)
        total = tl.dot(powers.to(tl.float16), tl.load(v + at), total * fade[:, None])
        top = new_top
    tl.store(out + own, (total / weight[:, None]).to(tl.float16))


def compile_kernel(function: Any, types: list[str], waves: int, chip: str, folder: Path) -> None:
    # What the JIT would note of small, aligned tensors.
    hints = [["tt.divisibility", 16]]
    if chip.startswith("sm_"):
        target = GPUTarget("cuda", int(chip.removeprefix("sm_")), 32)
    else:
        target = GPUTarget("hip", chip, 64 if chip.startswith("gfx9") else 32)
        hints += [["tt.pointer_range", 32]]
    signature = dict(zip(function.arg_names, types, strict=True))
    pointers = {(index,): hints for index, name in enumerate(types) if name.startswith("*")}
    source = triton.compiler.ASTSource(function, signature, attrs=pointers)
    compiled = triton.compile(source, target, {"num_warps": waves})

    files = {"llir": "ll", "amdgcn": "s", "hsaco": "hsaco", "ptx": "ptx"}
    for stage in files.keys() & compiled.asm.keys():
        content = compiled.asm[stage]
        path = folder / f"{compiled.name}.{files[stage]}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    launch = {"threads": waves * target.warp_size, "shared": compiled.metadata.shared}
    (folder / f"{compiled.name}.json").write_text(json.dumps(launch))


if __name__ == "__main__":
    for entry in KERNELS.values():
        compile_kernel(*entry, sys.argv[2], Path(sys.argv[1], sys.argv[2]))
