"""Compiles kernels to FOLDER/LEVEL/TARGET/NAME.{ll,s,hsaco,ptx}, without a GPU."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from kernel import LEVELS, Source, Target

Word = str | Path

LLVM = Path("/usr/lib/llvm-22")
ROOT = Path(__file__).resolve().parents[2]


def output_of(*command: Word, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        words = " ".join(map(str, command))
        raise SystemExit(f"check-kernels: '{words}' failed:\n{done.stderr}")
    return done.stdout.strip()


def run_once(stamp: Path, inputs: Sequence[Path], *command: Word, folder: Path) -> None:
    """Skips a command that has already run with these words on inputs of this content."""
    digest = hashlib.sha256()
    for word in command:
        digest.update((word.name if isinstance(word, Path) else word).encode() + b"\0")
    for path in inputs:
        digest.update(path.read_bytes())
    stamp = stamp.with_name(f".{stamp.name}.sha256")
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    output_of(*command, folder=folder)
    stamp.write_text(digest.hexdigest())


def convert(source: Path, result: Path, *command: Word) -> Path:
    run_once(result, [source], *command, source, "-o", result, folder=source.parent)
    return result


@cache
def toolchain_for(source: Source) -> Path:
    """LLVM 22 cannot read what Triton writes, so that goes to Triton's own LLVM."""
    if not source.is_triton:
        return LLVM
    return Path(output_of(ROOT / "scripts/toolchain", "trunk").splitlines()[-1])


def hip_flags(target: Target) -> list[str]:
    """Debian's ROCm 5.2 predates the targets, so each takes the settings of an older chip."""
    wide = target.wave_size == 64
    files = output_of("dpkg", "-L", "rocm-device-libs").splitlines()
    bitcode = {Path(file).stem: file for file in files}
    resources = output_of(LLVM / "bin/clang", "-print-resource-dir")
    flags = ["-xhip", f"--offload-arch={target.name}", "-nogpulib", "-nogpuinc"]
    flags += [f"-isystem{resources}/include/cuda_wrappers"]
    flags += ["-include__clang_hip_runtime_wrapper.h", "-D__HIP_PLATFORM_AMD__"]
    flags += [f"-D__AMDGCN_WAVEFRONT_SIZE={target.wave_size}"]
    flags += [] if wide else ["-D__gfx1030__"]
    # The headers mention two functions that clang no longer declares. No kernel calls them.
    flags += ["-D__llvm_amdgcn_rcp_f16(x)=(x)", "-D__llvm_amdgcn_rcp_2f16(x)=(x)"]
    settings = ["daz_opt_off", "unsafe_math_off", "finite_only_off", "abi_version_500"]
    settings += ["correctly_rounded_sqrt_on", f"wavefrontsize64_{'on' if wide else 'off'}"]
    settings += [f"isa_version_{940 if wide else 1030}"]
    for library in ["hip", "ocml", "ockl", *(f"oclc_{setting}" for setting in settings)]:
        flags += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", bitcode[library]]
    return flags


def cuda_flags(target: Target) -> list[str]:
    nvcc = shutil.which("nvcc")
    if not nvcc:
        raise SystemExit(
            f"check-kernels: {target.name} needs the headers of CUDA 13. Put its nvcc on the "
            "PATH, or choose other targets with --target."
        )
    cuda = Path(nvcc).resolve().parents[1]
    flags = ["-xcuda", f"--cuda-gpu-arch={target.name}", f"--cuda-path={cuda}"]
    return [*flags, f"-I{cuda}/include/cccl"]


def assemble(tools: Path, assembly: Path, target: Target) -> Path:
    # The triple changed its spelling in LLVM 24.
    triple = assembly.read_text().split('.amdgcn_target "', 1)[1].split("-", 1)[0]
    flags = [f"-triple={triple}-amd-amdhsa", f"-mcpu={target.name}", "-filetype=obj"]
    code = convert(assembly, assembly.with_suffix(".o"), tools / "bin/llvm-mc", *flags)
    return convert(code, code.with_suffix(".hsaco"), LLVM / "bin/ld.lld", "-shared")


def generate_code(tools: Path, ir: Path, stem: Path, target: Target, level: str) -> None:
    llc: list[Word] = [tools / "bin/llc", f"-{level}", f"-mcpu={target.name}"]
    if target.is_amd:
        assemble(tools, convert(ir, stem.with_suffix(".s"), *llc), target)
    else:
        convert(ir, stem.with_suffix(".ptx"), *llc, "-mtriple=nvptx64-nvidia-cuda", "-mattr=+ptx88")


def build_cxx(folder: Path, source: Source, target: Target, level: str) -> None:
    front, back = LEVELS[level]
    ir = folder / front / target.name / f"{source.path.stem}.ll"
    flags = hip_flags(target) if target.is_amd else cuda_flags(target)
    flags += ["--cuda-device-only", "-std=c++17", f"-{front}", "-w", "-S", "-emit-llvm"]
    flags += ["-gline-tables-only", "-fdebug-compilation-dir=.", source.path.name]
    inputs = [source.path, *sorted(source.path.parent.glob("*.h"))]
    run_once(ir, inputs, LLVM / "bin/clang++", *flags, "-o", ir, folder=source.path.parent)
    generate_code(LLVM, ir, folder / level / target.name / ir.stem, target, back)


def build_triton(folder: Path, source: Source, target: Target, level: str, names: set[str]) -> None:
    """The source is a script that writes all of its kernels to FOLDER/TARGET."""
    front, back = LEVELS[level]
    os.environ["TRITON_CACHE_DIR"] = str(folder / "triton-cache")
    os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"
    own = folder / front / target.name
    command: list[Word] = [Path(sys.executable), "-B", source.path, own.parent, target.name]
    run_once(own / source.path.name, [source.path], *command, folder=source.path.parent)
    if front != back:
        # Triton uses wgmma, which only sm_90a has.
        chip = target if target.is_amd else replace(target, name=f"{target.name}a")
        for name in sorted(names):
            stem = folder / level / target.name / name
            generate_code(toolchain_for(source), own / f"{name}.ll", stem, chip, back)


def compile_source(
    folder: Path, source: Source, target: Target, level: str, kernels: set[str]
) -> None:
    if source.is_triton:
        build_triton(folder, source, target, level, kernels)
    else:
        build_cxx(folder, source, target, level)
