"""`prepare.py FOLDER COUNT` compiles the benchmark's kernels, and writes inputs of that size."""

import sys
from pathlib import Path

import build
import numpy as np
from kernel import AMD, NVIDIA, Kernel, Launch, Rng, Source, floats, output, softmax
from runs import Build


def prepare(folder: Path, count: int) -> None:
    def reduction(_: Rng) -> Launch:
        # Oclgrind can be given a range without a file of numbers.
        x = np.arange(count, dtype=np.uint32)
        return Launch([x, output(x.sum(dtype=np.uint32))], (count // 256,), (256,))

    def row_softmax(rng: Rng) -> Launch:
        x = floats(rng, (count // 1024, 1024))
        return Launch([x, output(softmax(x), np.float32)], (len(x),), rtol=1e-5)

    here = Path(__file__).resolve().parent
    for kernel in (
        Kernel("reduction", Source(here / "reduction.cu", (AMD[0], *NVIDIA)), reduction),
        Kernel("row_softmax", Source(here / "row_softmax.py", (AMD[0],)), row_softmax),
    ):
        for target in kernel.source.targets:
            build.compile_source(folder, kernel.source, target, "O3", {kernel.name})
            Build(kernel, target, "O3", folder).write_flags()


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), int(sys.argv[2]))
