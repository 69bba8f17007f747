"""The command line of the benchmark. It prints the tables of docs/benchmark.md."""

import argparse
import shutil
from pathlib import Path

import detection
import growth
import regressions
import review
import simulators
import speed


def main() -> None:
    parts = {
        "speed": lambda: speed.run(options.toolchain, programs=1536, rounds=2),
        "jobs": lambda: growth.run_jobs(programs=4096),
        "memory": lambda: growth.run_memory(programs=10240),
        "length": lambda: growth.run_length(programs=640),
        "faults": lambda: detection.run_faults(seeds=5),
        "regressions": lambda: regressions.run(options.toolchain),
        "review": lambda: review.run(options.toolchain),
        "features": lambda: detection.run_features(seeds=5),
        "kernels": lambda: simulators.run(count=256 * 1024, rounds=3),
    }
    parser = argparse.ArgumentParser(prog="bench/run", description="Measures lanefuzz.")
    parser.add_argument("parts", nargs="*", help=f"of: {', '.join(parts)} (default: all)")
    parser.add_argument(
        "--toolchain",
        type=Path,
        default=Path("/usr/lib/llvm-22"),
        metavar="PREFIX",
        help="the tools of the LLVM that lanefuzz is linked with (default: %(default)s)",
    )
    options = parser.parse_args()
    chosen = options.parts or list(parts)
    for name in chosen:
        if name not in parts:
            parser.error(f"'{name}' is not one of: {', '.join(parts)}")
    for tool in ("mlir-opt", "mlir-translate", "llvm-link", "opt", "llc"):
        if "speed" in chosen and not shutil.which(options.toolchain / "bin" / tool):
            parser.error(f"there is no {options.toolchain}/bin/{tool}; see --toolchain")
    for name in chosen:
        print(f"## {name}\n", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
