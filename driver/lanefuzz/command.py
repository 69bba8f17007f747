"""Calls `lanefuzz run`, and reads its JSON."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lanefuzz.results import LaunchError

_FORMAT = 1
_CANNOT_CHECK = 2


def _find_program() -> str:
    """The one that was installed with this package comes first."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    if program := shutil.which("lanefuzz", path=os.pathsep.join(folders)):
        return program
    raise FileNotFoundError("the program lanefuzz is not on the PATH")


def call(file: Path, flags: Sequence[str]) -> dict[str, Any]:
    """Passes on progress and warnings as they come, and raises errors."""
    command = [_find_program(), "run", "--json", *flags, "--", str(file)]
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout
        lines = []
        try:
            for line in process.stdout:
                if line.startswith("lanefuzz: ") and " error: " not in line:
                    sys.stderr.write(line)
                else:
                    lines.append(line)
        except BaseException:
            process.kill()
            raise

    if lines and lines[-1].startswith("{") and 0 <= process.returncode <= _CANNOT_CHECK:
        data: dict[str, Any] = json.loads(lines[-1])
        if data["format"] != _FORMAT:
            raise RuntimeError(f"{command[0]} is from another version of lanefuzz")
        return data
    message = "".join(lines).strip().removeprefix("lanefuzz: error: ")
    if process.returncode == _CANNOT_CHECK:
        raise LaunchError(message)
    raise RuntimeError(f"{command[0]} ended with status {process.returncode}: {message}")
