"""Configures lit. CMakeLists.txt passes the parameters."""

import os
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
