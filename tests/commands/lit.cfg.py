"""Configures lit. CMakeLists.txt passes the parameters."""

import os
import shutil
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = "lanefuzz"
config.suffixes = [".mlir", ".test"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_exec_root = params["scratch"]
config.environment["PATH"] = os.pathsep.join(
    [params["bin"], str(Path(__file__).parent / "Inputs"), params["llvm"], os.environ["PATH"]]
)

config.substitutions.append(("%shared", params["shared"]))
if Path(params["shared"], "cases").is_dir():
    config.available_features.add("shared")

if Path("/usr/lib/llvm-19/bin/mlir-opt").exists():
    config.available_features.add("llvm-19")

if Path(params["llvm"], "clang").exists():
    config.available_features.add("clang")

for feature, program in (("nvcc", "nvcc"), ("host-compiler", "c++")):
    if shutil.which(program):
        config.available_features.add(feature)

config.substitutions.append(("%lit", f"{sys.executable} {Path(sys.argv[0]).resolve()}"))

if Path(params["bin"], "lanefuzz-libfuzzer").exists():
    config.available_features.add("libfuzzer")

config.substitutions.append(("%bin", params["bin"]))
config.substitutions.append(("%stand-ins", f"env LD_LIBRARY_PATH={params['stand_ins']}"))

# The tests see lavapipe as the only Vulkan device, whatever else the machine has.
if lavapipe := sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")):
    config.environment["VK_ICD_FILENAMES"] = os.pathsep.join(map(str, lavapipe))
    config.available_features.add("lavapipe")
