"""Runs the real programs in a folder of their own, and reads their output."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
LANEFUZZ = Path(os.environ.get("LANEFUZZ_BIN", ROOT / "build/bin"), "lanefuzz")
NIGHTLY = [sys.executable, "-m", "lanefuzz_nightly"]
# Only a test that is broken waits this long.
TIMEOUT = 300

# Five shards, in which stock LLVM gets some programs wrong.
CAMPAIGN = """
targets = ["gfx942"]
isel = "dag"
programs = 100
shard_programs = 20
seed = 0
"""
# For those settings, a night without a finding.
ONE_RIGHT_PROGRAM = ["--programs=1", "--seed=1"]


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/usr/bin/env bash\n{body}\n")
    path.chmod(0o755)


class Process(subprocess.Popen):
    """The leader of a process group, as in a terminal. All that it prints goes to `log`."""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("w") as file:
            super().__init__(command, stdout=file, stderr=file, start_new_session=True, **options)

    @property
    def output(self):
        return self.log.read_text()

    def has_printed(self, pattern):
        return re.search(pattern, self.output)

    def wait_for(self, condition):
        wait_for(lambda: self.poll() is not None or condition())
        assert condition(), self.output

    def expect(self, status):
        assert self.wait(TIMEOUT) == status, self.output
        assert "Traceback" not in self.output, self.output
        return self.output


class Sandbox:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"
        # A prefix for each command.
        self.launcher = []
        self._started = []
        self._environment = os.environ | {
            "PATH": f"{folder / 'bin'}:{LANEFUZZ.parent}:{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT / "driver"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "TMPDIR": str(folder),
            # Every descendant inherits it, whatever becomes of its parent.
            "SANDBOX": str(folder),
        }

    def start(self, *command, **environment):
        log = self.folder / f"{len(self._started)}.log"
        words = [str(word) for word in [*self.launcher, *command]]
        process = Process(words, log, cwd=self.folder, env=self._environment | environment)
        self._started.append(process)
        return process

    def nightly(self, settings, *flags):
        file = self.folder / "nightly.toml"
        file.write_text(settings)
        return self.start(*NIGHTLY, file, "--out", self.out, *flags)

    def before_lanefuzz(self, commands):
        """Has the driver run these shell commands ahead of each `lanefuzz`, which is `$real`."""
        body = f'real={shlex.quote(str(LANEFUZZ))}\n{commands}\nexec "$real" "$@"'
        write_script(self.folder / "bin/lanefuzz", body)

    def night(self):
        return json.loads((self.out / "night.json").read_text())

    def result(self, toolchain="default"):
        return self.night()["toolchains"][toolchain]

    def statuses(self):
        findings = self.result()["findings"]
        return {signature: finding["status"] for signature, finding in findings.items()}

    def outcome(self):
        """The results that must not depend on interruptions or on the cluster."""
        result = self.result()
        findings = {
            signature: (each["status"], each["hits"], self.read(each["folder"], "case.mlir"))
            for signature, each in result["findings"].items()
        }
        return result["programs"], result["targets"], findings

    def read(self, *names):
        return self.out.joinpath(*names).read_text()

    def processes(self):
        """What was started from here and still runs."""
        return [
            each
            for each in psutil.process_iter(["environ"])
            if (each.info["environ"] or {}).get("SANDBOX") == str(self.folder)
        ]

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
