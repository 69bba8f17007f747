#!/usr/bin/env python3
"""Lists the passes and statistics that given LLVM IR sets off, and generated kernels never do."""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

STATISTIC = re.compile(r"^ *\d+ (\S+) +- (.+)$", re.MULTILINE)
Statistic = tuple[str, str]


def statistics_of(file: Path, prefix: Path, chip: str) -> set[Statistic]:
    """Of `opt -O3`, and of `llc` with and without it. A tool that fails adds nothing."""
    triple = "nvptx64-nvidia-cuda" if chip.startswith("sm_") else "amdgcn-amd-amdhsa"
    found: set[Statistic] = set()

    def run(tool: str, source: bytes) -> bytes:
        flags = ["-O3", "-stats", f"-mtriple={triple}", f"-mcpu={chip}"]
        done = subprocess.run([prefix / "bin" / tool, *flags], input=source, capture_output=True)
        found.update(STATISTIC.findall(done.stderr.decode(errors="replace")))
        return done.stdout

    source = file.read_bytes()
    run("llc", source)
    run("llc", run("opt", source))
    return found


def count_files(files: Iterable[Path], prefix: Path, chip: str) -> Counter[Statistic]:
    return Counter(each for file in files for each in statistics_of(file, prefix, chip))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="of LLVM IR")
    parser.add_argument("--toolchain", type=Path, required=True, help="a build with assertions")
    parser.add_argument("--target", default="gfx942", help="a chip")
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--lanefuzz", default=str(Path(__file__).parents[1] / "build/bin/lanefuzz"))
    arguments = parser.parse_args()

    given = count_files(arguments.files, arguments.toolchain, arguments.target)
    if not given:
        parser.error("the tools printed no statistics; does the toolchain have assertions?")
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--target={arguments.target}", f"--programs={arguments.programs}"]
        command = [arguments.lanefuzz, "gen", "--ir=llvm", *flags, f"--out={folder}"]
        subprocess.run(command, check=True)
        reached = count_files(Path(folder).iterdir(), arguments.toolchain, arguments.target)

    missed = Counter({each: count for each, count in given.items() if each not in reached})
    passes = {name for name, _ in given}
    print(
        f"{len(passes & {name for name, _ in reached})} of {len(passes)} passes and "
        f"{len(given) - len(missed)} of {len(given)} statistics are reached. "
        "The others, with the files that set each off:"
    )
    for (name, description), count in missed.most_common():
        print(f"{count:7} {name}: {description}")


if __name__ == "__main__":
    main()
