"""Kills, Ctrl-C, full disks and second runs, for the driver and for `lanefuzz fuzz` itself."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from lanefuzz_nightly.history import History
from sandbox import CAMPAIGN, wait_for

STALL_LAST_SHARD = """
[[ $* == *--seed=4* && ! -e $SANDBOX/stalled ]] && touch "$SANDBOX/stalled" && exec sleep 1000
"""


def fuzz(sandbox, *flags):
    fixed = ["--target=gfx942", "--isel=dag", "--no-devices", "--jobs=2", "--no-triage"]
    return sandbox.start("lanefuzz", "fuzz", "--out", sandbox.out, *fixed, *flags)


def programs_done(out):
    summary = out / "summary.json"
    return json.loads(summary.read_text())["programs"] if summary.exists() else 0


def saved_findings(out, at_least=frozenset()):
    """Asserts that every file is whole, the driver's scratch folder and database aside."""
    for path in out.rglob("*"):
        top = path.relative_to(out).parts[0]
        if path.is_file() and not top.startswith((".scratch", ".lock", "history.sqlite")):
            text = path.read_text()
            assert text, path
            if ".json" in path.name:
                json.loads(text)
            if path.name.strip(".").startswith(("case.mlir", "original.mlir")):
                assert "return" in text and text.count("{") == text.count("}"), path
    folders = [*out.glob("findings/*"), *out.glob("spec-gaps/*")]
    if (out / "history.sqlite").exists():
        folders = list(out.glob("findings/*/*"))
    for folder in folders:
        assert {"case.mlir", "original.mlir", "finding.json"} <= {p.name for p in folder.iterdir()}
    names = {folder.name for folder in folders}
    assert names >= at_least
    return names


def night_is_closed(out):
    with closing(sqlite3.connect(out / "history.sqlite")) as history:
        assert history.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return bool(history.execute("SELECT 1 FROM nights WHERE closed").fetchall())


class SmallDisk:
    """A tmpfs in a mount namespace, which the sandbox's commands enter."""

    def __init__(self, sandbox):
        point = sandbox.folder / "disk"
        point.mkdir()
        script = 'mount -t tmpfs -o size=16m disk "$0" && echo mounted && exec cat'
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", script, point],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self._holder.stdout.readline():
            self.close()
            pytest.skip("this system does not let a user mount a tmpfs")
        pid = self._holder.pid
        sandbox.launcher = ["nsenter", f"--target={pid}", "-U", "-m", "--preserve-credentials"]
        sandbox.out = point / "out"
        # The same folder, as this process sees it.
        self.out = Path(f"/proc/{pid}/root{sandbox.out}")

    def leave(self, kilobytes):
        with (self.out.parent / "filler").open("wb") as filler, suppress(OSError):
            size = shutil.disk_usage(self.out.parent).free - 1024 * kilobytes
            os.posix_fallocate(filler.fileno(), 0, size)

    def close(self):
        self._holder.communicate()


@pytest.fixture
def disk(sandbox):
    with closing(SmallDisk(sandbox)) as disk:
        yield disk


def test_fuzz_survives_kills(sandbox):
    delays, saved, done = random.Random(0), set(), 0
    for _ in range(8):
        run = fuzz(sandbox, "--programs=100000")
        if delays.random() < 0.75:
            run.wait_for(lambda done=done: programs_done(sandbox.out) > done)
        time.sleep(delays.uniform(0, 0.4))
        run.kill()
        run.expect(-signal.SIGKILL)
        wait_for(lambda: not sandbox.processes())
        saved = saved_findings(sandbox.out, saved)
        assert programs_done(sandbox.out) >= done
        done = programs_done(sandbox.out)

    run = fuzz(sandbox, f"--programs={done + 96}")
    run.expect(1)
    saved_findings(sandbox.out, saved)
    assert programs_done(sandbox.out) >= done + 96
    assert not list(sandbox.out.glob(".summary*"))


def test_the_driver_survives_kills(sandbox, first_night):
    delays, saved = random.Random(0), set()
    for stage in ["Probing", "Fuzzing", "Fuzzing", "findings/", "Night 1: [0-9]"]:
        run = sandbox.nightly(CAMPAIGN, "--jobs=2")
        wait_for(lambda run=run, stage=stage: run.poll() is not None or run.has_printed(stage))
        time.sleep(delays.uniform(0, 0.05 if stage.startswith("Night") else 0.8))
        run.kill()
        run.wait()
        wait_for(lambda: not sandbox.processes())
        saved = saved_findings(sandbox.out, saved)
        if night_is_closed(sandbox.out):
            break
    else:
        assert "Resuming night 1" in sandbox.nightly(CAMPAIGN).expect(1)
        assert not (sandbox.out / ".scratch").exists()
    saved_findings(sandbox.out, saved)
    assert sandbox.outcome() == first_night.outcome()


def test_fuzz_survives_a_full_disk(sandbox, disk):
    fuzz(sandbox, "--programs=160").expect(1)
    saved = saved_findings(disk.out)
    summary = (disk.out / "summary.json").read_text()

    disk.leave(0)
    assert "No space left on device" in fuzz(sandbox, "--programs=320").expect(2)
    assert saved_findings(disk.out) == saved
    assert (disk.out / "summary.json").read_text() == summary
    disk.leave(16)
    assert "No space left on device" in fuzz(sandbox, "--programs=100000").expect(2)
    saved = saved_findings(disk.out, saved)
    wait_for(lambda: not sandbox.processes())

    disk.leave(10000)
    done = programs_done(disk.out)
    fuzz(sandbox, f"--programs={done + 64}").expect(1)
    saved_findings(disk.out, saved)
    assert programs_done(disk.out) > done


def test_the_driver_survives_a_full_disk(sandbox, disk, first_night):
    disk.leave(0)
    assert "disk is full" in sandbox.nightly(CAMPAIGN).expect(2)

    disk.leave(10000)
    sandbox.before_lanefuzz(STALL_LAST_SHARD)
    run = sandbox.nightly(CAMPAIGN, "--jobs=1")
    run.wait_for((sandbox.folder / "stalled").exists)
    run.kill()
    wait_for(lambda: not sandbox.processes())
    saved = saved_findings(disk.out)
    assert saved
    for kilobytes in (0, 100):
        disk.leave(kilobytes)
        output = sandbox.nightly(CAMPAIGN, "--jobs=1").expect(2)
        assert "No space left on device" in output or "disk is full" in output
        saved = saved_findings(disk.out, saved)
        wait_for(lambda: not sandbox.processes())

    disk.leave(10000)
    sandbox.nightly(CAMPAIGN).expect(1)
    sandbox.out = disk.out
    saved_findings(disk.out, saved)
    assert sandbox.outcome() == first_night.outcome()


def test_hits_count_once_whichever_write_fails(sandbox, first_night):
    """The disk is full for a shard, then for its transaction, a report and the last transaction."""
    sandbox.before_lanefuzz("""
    if [[ $1 == fuzz && $* == *--seed=0* ]] && mkdir "$SANDBOX/failed" 2> /dev/null; then
      "$real" "$@"
      rm .status.json
      echo "No space left on device" >&2
      exit 2
    fi
    """)
    sandbox.out.mkdir()
    History(sandbox.out / "history.sqlite").close()

    def fail_on(event):
        with closing(sqlite3.connect(sandbox.out / "history.sqlite")) as history:
            history.execute("DROP TRIGGER IF EXISTS disk")
            if event:
                action = "SELECT RAISE(ABORT, 'database or disk is full')"
                history.execute(f"CREATE TRIGGER disk BEFORE {event} BEGIN {action}; END")

    fail_on("INSERT ON runs WHEN json_extract(new.record, '$.tallies.gfx942.programs') = 100")
    output = sandbox.nightly(CAMPAIGN, "--jobs=1").expect(2)
    assert "No space left on device" in output and "disk is full" in output

    fail_on("INSERT ON baselines")
    (sandbox.out / "summary.md").mkdir()
    assert "cannot write" in sandbox.nightly(CAMPAIGN).expect(2)
    (sandbox.out / "summary.md").rmdir()
    assert "disk is full" in sandbox.nightly(CAMPAIGN).expect(2)

    fail_on(None)
    sandbox.nightly(CAMPAIGN).expect(1)
    assert sandbox.outcome() == first_night.outcome()
    for each in sandbox.result()["findings"].values():
        saved = json.loads(sandbox.read(each["folder"], "finding.json"))
        assert saved["hits_by_target"] == each["hits"]


def test_an_interrupted_shard_is_not_counted_as_done(sandbox):
    sandbox.before_lanefuzz("""
    if [[ $1 == fuzz ]] && mkdir "$SANDBOX/interrupted" 2> /dev/null; then
      (until [[ -e out/summary.json ]]; do sleep 0.02; done; kill -TERM $$) > /dev/null 2>&1 &
      set -- "${@/--programs=*/--programs=100000}" --no-triage
    fi
    """)
    run = sandbox.nightly(CAMPAIGN, "--programs=1")
    assert run.wait() in (0, 1), run.output
    assert "lanefuzz fuzz ended with status 2" in run.output
    assert sandbox.result()["programs"] == 1


def test_fuzz_refuses_a_second_run_and_stops_on_ctrl_c(sandbox):
    run = fuzz(sandbox, "--time=1h")
    run.wait_for(lambda: programs_done(sandbox.out))
    assert "another lanefuzz is writing" in fuzz(sandbox, "--time=1h").expect(2)

    os.killpg(run.pid, signal.SIGINT)
    assert "The same command resumes." in run.expect(2)
    assert f"gfx942: {programs_done(sandbox.out):,} programs" in run.output
    saved_findings(sandbox.out)
    wait_for(lambda: not sandbox.processes())


def test_sigterm_stops_the_driver_like_ctrl_c(sandbox):
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && touch "$SANDBOX/stalled" && exec sleep 1000')
    run = sandbox.nightly(CAMPAIGN)
    run.wait_for((sandbox.folder / "stalled").exists)
    run.terminate()
    assert "Interrupted. The same command resumes." in run.expect(2)
    assert (sandbox.night()["finished"], sandbox.night()["exit_status"]) == (False, 2)
    assert '<error message="Interrupted.' in sandbox.read("junit.xml")
    wait_for(lambda: not sandbox.processes())


def test_the_driver_refuses_a_second_run_and_stops_on_ctrl_c(sandbox, first_night):
    sandbox.before_lanefuzz(STALL_LAST_SHARD)
    run = sandbox.nightly(CAMPAIGN, "--jobs=1")
    run.wait_for((sandbox.folder / "stalled").exists)
    assert "another run is writing" in sandbox.nightly(CAMPAIGN).expect(2)

    # The shard would never end by itself.
    os.killpg(run.pid, signal.SIGINT)
    output = run.expect(2)
    assert "Interrupted. The same command resumes." in output
    assert "in 80 programs." in output
    assert not sandbox.night()["finished"]
    wait_for(lambda: not sandbox.processes())

    assert "Resuming night 1" in sandbox.nightly(CAMPAIGN).expect(1)
    assert sandbox.outcome() == first_night.outcome()


def test_a_link_is_written_through_and_not_replaced(sandbox):
    (sandbox.folder / "case.mlir").write_text("func.func @f(%x: i32) -> i32 { return %x : i32 }")
    (sandbox.folder / "link.xml").symlink_to("real.xml")
    flags = ["--target=spirv-w32", "--no-devices", "--junit=link.xml"]
    sandbox.start("lanefuzz", "replay", "case.mlir", *flags).expect(0)
    assert "<testcase" in (sandbox.folder / "real.xml").read_text()


def test_a_folder_that_is_not_the_drivers_is_left_alone(sandbox):
    sandbox.out.mkdir()
    (sandbox.out / "index.html").write_text("mine")
    assert "has a 'index.html' but no history" in sandbox.nightly(CAMPAIGN).expect(2)
    assert sandbox.read("index.html") == "mine"
