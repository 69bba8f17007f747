"""A softmax in Triton, of rows of 1,024 numbers.

`row_softmax.py FOLDER TARGET` compiles it. With TRITON_INTERPRET=1, `row_softmax.py FOLDER` runs
it on the inputs that prepare.py left there, and prints the wall and CPU time of the launch alone.
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import triton
import triton.language as tl
from triton.runtime.interpreter import TensorHandle


def row_softmax(x: tl.tensor, out: tl.tensor) -> None:
    at = tl.program_id(0) * 1024 + tl.arange(0, 1024)
    row = tl.load(x + at)
    powers = tl.exp(row - tl.max(row, 0))
    tl.store(out + at, powers / tl.sum(powers, 0))


def pointer_to(array: Any) -> tl.tensor:
    """What the interpreter makes of a tensor of PyTorch, which this saves installing."""
    pointer = tl.pointer_type(tl.float32)
    return tl.tensor(TensorHandle(np.array([array.ctypes.data], np.uint64), pointer), pointer)


def interpret(folder: Path) -> None:
    x = np.load(folder / "inputs/row_softmax/arg0.npy")
    out = np.zeros_like(x)
    wall, cpu = time.monotonic(), time.process_time()
    triton.jit(row_softmax)[(len(x),)](pointer_to(x), pointer_to(out))
    print(time.monotonic() - wall, time.process_time() - cpu)
    if not np.allclose(out, np.load(folder / "answers/row_softmax/arg1.npy"), 1e-5, 0):
        raise SystemExit("the interpreter's result is wrong")


if __name__ == "__main__":
    if triton.knobs.runtime.interpret:
        interpret(Path(sys.argv[1]))
    else:
        from sources.triton_blocks import compile_kernel

        chip = sys.argv[2]
        compile_kernel(triton.jit(row_softmax), ["*fp32"] * 2, 4, chip, Path(sys.argv[1], chip))
