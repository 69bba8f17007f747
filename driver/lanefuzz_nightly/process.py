"""Runs `lanefuzz`, and kills it when the caller dies or cancels the job."""

import ctypes
import os
import shutil
import signal
import subprocess
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lanefuzz_nightly.status import NightlyError

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def _find_lanefuzz() -> Path:
    """The one that was installed with this package comes first."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    if program := shutil.which("lanefuzz", path=os.pathsep.join(folders)):
        return Path(program).absolute()
    raise NightlyError("lanefuzz is not on the PATH")


def _die_with(parent: int) -> None:
    """Runs in the child, between fork and exec, so it must take no lock."""
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)


def run_lanefuzz(
    arguments: list[str], folder: Path | None = None, wanted: Callable[[], bool] = lambda: True
) -> subprocess.CompletedProcess[str]:
    """Runs it in `folder`, for as long as it is `wanted`.

    It gets its own session, so that Ctrl-C reaches only the driver, which then cancels the jobs.
    """
    with subprocess.Popen(
        [_find_lanefuzz(), *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        preexec_fn=partial(_die_with, os.getpid()),
    ) as child:
        try:
            while wanted():
                try:
                    output = child.communicate(timeout=0.1)
                except subprocess.TimeoutExpired:
                    continue
                return subprocess.CompletedProcess(arguments, child.returncode, *output)
        finally:
            child.kill()
    raise NightlyError(f"lanefuzz {arguments[0]} was cancelled")
