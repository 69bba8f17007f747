"""Runs commands, and measures the whole tree of processes that each starts."""

import ctypes
import os
import resource
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Word = str | int | Path

PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Usage:
    cpu_seconds: float
    wall_seconds: float
    status: int
    output: str
    # The resident MiB of all processes together, five times a second.
    memory: list[float]
    # The most resident MiB that any one process had.
    peak_mib: float


def resident_mib(pid: int) -> float:
    """Of the descendants of a process. Pages that they share count for each."""
    total = 0.0
    # A process may end at any moment.
    with suppress(OSError):
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            pages = int(Path(f"/proc/{child}/statm").read_text().split()[1])
            total += pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + resident_mib(int(child))
    return total


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*command: Word, allowed: tuple[int, ...] = (0,), memory: bool = False) -> Usage:
    """Ends the benchmark unless the exit status is an allowed one."""
    # A compile server outlives its worker by a moment. As an orphan its time would be lost.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        before, start = cpu_of_children(), time.monotonic()
        process = subprocess.Popen(words, stdout=output, stderr=errors)
        samples = []
        while not (ended := os.wait4(process.pid, os.WNOHANG if memory else 0))[0]:
            samples.append(resident_mib(os.getpid()))
            time.sleep(0.2)
        status = process.returncode = os.waitstatus_to_exitcode(ended[1])
        wall = time.monotonic() - start
        with suppress(ChildProcessError):
            while True:
                os.wait()
        cpu = cpu_of_children() - before
        output.seek(0)
        errors.seek(0)
        if status not in allowed:
            raise SystemExit(f"bench: '{' '.join(words)}' ended with {status}:\n{errors.read()}")
        return Usage(cpu, wall, status, output.read(), samples, ended[2].ru_maxrss / 1024)


def print_table(head: list[str], rows: list[list[str]]) -> None:
    """In Markdown, as the manual has it."""
    for cells in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(cells) + " |")
    print(flush=True)
