#!/usr/bin/env python3
"""Lists the opcodes that real kernels have and generated kernels never reach."""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

INSTRUCTION = re.compile(r"^\t(?:@!?%\w+\s+)?([a-z][\w.:]*)(?=[\s;]|$)", re.MULTILINE)
ENCODING = re.compile(r"_e(32|64)$")


def opcodes_in(assembly: str) -> Counter[str]:
    return Counter(ENCODING.sub("", name) for name in INSTRUCTION.findall(assembly))


def generated_opcodes(lanefuzz: str, target: str, programs: int) -> Counter[str]:
    """A kernel that does not compile adds nothing."""
    reached: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--ir=llvm", f"--target={target}", f"--programs={programs}", f"--out={folder}"]
        subprocess.run([lanefuzz, "gen", *flags], check=True)
        for kernel in Path(folder).iterdir():
            lowered = subprocess.run([lanefuzz, "lower", kernel], capture_output=True, text=True)
            reached += opcodes_in(lowered.stdout)
    return reached


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with .s or .ptx files, and named for a target")
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--lanefuzz", default=str(Path(__file__).parents[1] / "build/bin/lanefuzz"))
    arguments = parser.parse_args()

    files = [*arguments.folder.glob("*.s"), *arguments.folder.glob("*.ptx")]
    real = sum((opcodes_in(file.read_text()) for file in files), Counter[str]())
    if not real:
        parser.error(f"'{arguments.folder}' holds no assembly")
    reached = generated_opcodes(arguments.lanefuzz, arguments.folder.name, arguments.programs)
    missed = Counter({name: count for name, count in real.items() if name not in reached})
    print(
        f"{len(real) - len(missed)} of {len(real)} opcodes are reached, "
        f"which are {1 - missed.total() / real.total():.1%} of the instructions. The others:"
    )
    for name, count in missed.most_common():
        print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
