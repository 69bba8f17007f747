"""Takes the libraries of the `trunk` prefix out of their wheels, for the adapters.

usage: prepare.py WHEELS PREFIX

For each library it writes PREFIX/lib/NAME.so, NAME.symbols and NAME.version.
"""

import mmap
import re
import shutil
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

# The name in the prefix, the package, the file in its wheel, and what it serves.
LIBRARIES = [
    ("mlir", "flydsl", "libFlyPythonCAPI.so", "mlir-opt and mlir-translate"),
    ("amdgpu", "triton", "libtriton_amd_codegen.so", "llc for AMDGPU, and llvm-mc"),
    ("llvm", "triton", "libtriton.so", "opt, and llc for NVPTX"),
]

SECTION_HEADER = struct.Struct("<IIQQQQIIQQ")
SYMBOL = struct.Struct("<IBBHQQ")
SHT_DYNSYM = 11
STB_WEAK = 2
STV_HIDDEN = 2

# MlirTools.cpp replaces this function, so the loader must still search for it.
REPLACED = b"translateModuleToLLVMIR"


def extract(wheel: Path, name_start: str, folder: Path) -> Path:
    with zipfile.ZipFile(wheel) as archive:
        (member,) = (m for m in archive.namelist() if Path(m).name.startswith(name_start))
        destination = folder / Path(member).name
        with archive.open(member) as source, destination.open("wb") as target:
            shutil.copyfileobj(source, target)
    return destination


def wanted_symbols() -> list[str]:
    """The string literals of the adapters that may name a symbol."""
    sources = "".join(path.read_text() for path in Path(__file__).parent.glob("*.cpp"))
    joined = re.sub(r'"\n\s*"', "", sources)
    return sorted(set(re.findall(r'"((?:llvm::|mlir|LLVM|triton_|vtable for )[^"\n]*)"', joined)))


def write_index(library: Path, exported_only: bool) -> None:
    """Gives each wanted symbol the offset of the shortest name that starts with it."""
    # Demanglers differ in where they put spaces.
    wanted = {symbol.replace(" ", ""): symbol for symbol in wanted_symbols()}
    starts = tuple(wanted)
    command = ["nm", "--defined-only", "--demangle", "--no-sort", str(library)]
    listing = subprocess.check_output(command + ["--dynamic"] * exported_only, text=True)
    candidates = []
    for line in listing.splitlines():
        offset, _, name = line.split(" ", 2)
        name = name.replace(" ", "")
        if name.startswith(starts):
            candidates.append((len(name), name, offset))
    candidates.sort()
    with library.with_suffix(".symbols").open("w") as index:
        for start, symbol in wanted.items():
            if offset := next((at for _, name, at in candidates if name.startswith(start)), None):
                print(offset, symbol, file=index)


def edit_dynamic_symbols(image: mmap.mmap) -> None:
    """Lets the library load without Python, and without a search for its own symbols."""
    (table,) = struct.unpack_from("<Q", image, 0x28)
    (count,) = struct.unpack_from("<H", image, 0x3C)
    sections = list(SECTION_HEADER.iter_unpack(image[table : table + count * SECTION_HEADER.size]))
    _, _, _, _, start, size, link, *_ = next(s for s in sections if s[1] == SHT_DYNSYM)
    names = sections[link][4]
    for place in range(start, start + size, SYMBOL.size):
        name_offset, info, _, section, _, _ = SYMBOL.unpack_from(image, place)
        name = image[names + name_offset : image.find(b"\0", names + name_offset)]
        if section == 0 and name.startswith((b"Py", b"_Py")):
            image[place + 4] = STB_WEAK << 4 | info & 0xF
        elif section != 0 and (b"4llvm" in name or b"4mlir" in name) and REPLACED not in name:
            image[place + 5] = STV_HIDDEN


def describe(image: mmap.mmap) -> str:
    """The version and the revision that were compiled into the library."""
    version = re.search(rb"LLVM version [0-9.]+(git)? \([0-9a-f]{40}", image)
    if not version:
        sys.exit("lanefuzz: a library does not state its version")
    assertions = "with" if image.find(b"\0__assert_fail\0") >= 0 else "without"
    return f"{version[0].decode()}), {assertions} assertions"


def main(wheels: Path, prefix: Path) -> None:
    folder = prefix / "lib"
    folder.mkdir(parents=True, exist_ok=True)
    contents = ""
    for name, package, file, role in LIBRARIES:
        (wheel,) = wheels.glob(f"{package}-*.whl")
        library = extract(wheel, file, folder).rename(folder / f"{name}.so")
        if name == "mlir":
            extract(wheel, "libzstd", folder)
        if name == "llvm":
            subprocess.check_call(["strip", "--strip-debug", str(library)])
        write_index(library, exported_only=name == "mlir")
        with library.open("r+b") as opened, mmap.mmap(opened.fileno(), 0) as image:
            edit_dynamic_symbols(image)
            origin = " ".join(wheel.name.split("-")[:2])
            text = f"{describe(image)}\n  {file} of {origin}: {role}\n"
        library.with_suffix(".version").write_text(text)
        contents += text
    (prefix / "CONTENTS").write_text(contents)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
