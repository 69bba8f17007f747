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

from bench import CAMPAIGN, wait_for

STALL_LAST_SHARD = """
[[ $* == *--seed=4* && ! -e $BENCH/stalled ]] && touch "$BENCH/stalled" && exec sleep 1000
"""


def fuzz(bench, *flags):
    fixed = ["--target=gfx942", "--isel=dag", "--no-devices", "--jobs=2", "--no-triage"]
    return bench.start("lanefuzz", "fuzz", "--out", bench.out, *fixed, *flags)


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
    """A tmpfs in a mount namespace, which the bench's commands enter."""

    def __init__(self, bench):
        point = bench.folder / "disk"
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
        bench.launcher = ["nsenter", f"--target={pid}", "-U", "-m", "--preserve-credentials"]
        bench.out = point / "out"
        # The same folder, as this process sees it.
        self.out = Path(f"/proc/{pid}/root{bench.out}")

    def leave(self, kilobytes):
        with (self.out.parent / "filler").open("wb") as filler, suppress(OSError):
            size = shutil.disk_usage(self.out.parent).free - 1024 * kilobytes
            os.posix_fallocate(filler.fileno(), 0, size)

    def close(self):
        self._holder.communicate()


@pytest.fixture
def disk(bench):
    with closing(SmallDisk(bench)) as disk:
        yield disk


def test_fuzz_survives_kills(bench):
    moments, saved, done = random.Random(0), set(), 0
    for _ in range(8):
        run = fuzz(bench, "--programs=100000")
        if moments.random() < 0.75:
            run.wait_for(lambda done=done: programs_done(bench.out) > done)
        time.sleep(moments.uniform(0, 0.4))
        run.kill()
        run.expect(-signal.SIGKILL)
        wait_for(lambda: not bench.processes())
        saved = saved_findings(bench.out, saved)
        assert programs_done(bench.out) >= done
        done = programs_done(bench.out)

    run = fuzz(bench, f"--programs={done + 96}")
    run.expect(1)
    saved_findings(bench.out, saved)
    assert programs_done(bench.out) >= done + 96
    assert not list(bench.out.glob(".summary*"))


def test_the_driver_survives_kills(bench, undisturbed):
    moments, saved = random.Random(0), set()
    for stage in ["Probing", "Fuzzing", "Fuzzing", "findings/", "Night 1: [0-9]"]:
        run = bench.nightly(CAMPAIGN, "--jobs=2")
        wait_for(lambda run=run, stage=stage: run.poll() is not None or run.has_printed(stage))
        time.sleep(moments.uniform(0, 0.05 if stage.startswith("Night") else 0.8))
        run.kill()
        run.wait()
        wait_for(lambda: not bench.processes())
        saved = saved_findings(bench.out, saved)
        if night_is_closed(bench.out):
            break
    else:
        assert "Resuming night 1" in bench.nightly(CAMPAIGN).expect(1)
        assert not (bench.out / ".scratch").exists()
    saved_findings(bench.out, saved)
    assert bench.outcome() == undisturbed.outcome()


def test_fuzz_survives_a_full_disk(bench, disk):
    fuzz(bench, "--programs=160").expect(1)
    saved = saved_findings(disk.out)
    summary = (disk.out / "summary.json").read_text()

    disk.leave(0)
    assert "No space left on device" in fuzz(bench, "--programs=320").expect(2)
    assert saved_findings(disk.out) == saved
    assert (disk.out / "summary.json").read_text() == summary
    disk.leave(16)
    assert "No space left on device" in fuzz(bench, "--programs=100000").expect(2)
    saved = saved_findings(disk.out, saved)
    wait_for(lambda: not bench.processes())

    disk.leave(10000)
    done = programs_done(disk.out)
    fuzz(bench, f"--programs={done + 64}").expect(1)
    saved_findings(disk.out, saved)
    assert programs_done(disk.out) > done


def test_the_driver_survives_a_full_disk(bench, disk, undisturbed):
    disk.leave(0)
    assert "disk is full" in bench.nightly(CAMPAIGN).expect(2)

    disk.leave(10000)
    bench.before_lanefuzz(STALL_LAST_SHARD)
    run = bench.nightly(CAMPAIGN, "--jobs=1")
    run.wait_for((bench.folder / "stalled").exists)
    run.kill()
    wait_for(lambda: not bench.processes())
    saved = saved_findings(disk.out)
    assert saved
    for kilobytes in (0, 100):
        disk.leave(kilobytes)
        output = bench.nightly(CAMPAIGN, "--jobs=1").expect(2)
        assert "No space left on device" in output or "disk is full" in output
        saved = saved_findings(disk.out, saved)
        wait_for(lambda: not bench.processes())

    disk.leave(10000)
    bench.nightly(CAMPAIGN).expect(1)
    bench.out = disk.out
    saved_findings(disk.out, saved)
    assert bench.outcome() == undisturbed.outcome()


def test_fuzz_refuses_a_second_run_and_answers_ctrl_c(bench):
    run = fuzz(bench, "--time=1h")
    run.wait_for(lambda: programs_done(bench.out))
    assert "another lanefuzz is writing" in fuzz(bench, "--time=1h").expect(2)

    os.killpg(run.pid, signal.SIGINT)
    wait_for(lambda: run.poll() is not None)
    assert "Interrupted. The same command resumes." in run.output
    assert f"gfx942: {programs_done(bench.out):,} programs" in run.output
    saved_findings(bench.out)
    wait_for(lambda: not bench.processes())


def test_sigterm_stops_the_driver_like_ctrl_c(bench):
    bench.before_lanefuzz('[[ $1 == fuzz ]] && touch "$BENCH/stalled" && exec sleep 1000')
    run = bench.nightly(CAMPAIGN)
    run.wait_for((bench.folder / "stalled").exists)
    run.terminate()
    assert "Interrupted. The same command resumes." in run.expect(2)
    wait_for(lambda: not bench.processes())


def test_the_driver_refuses_a_second_run_and_answers_ctrl_c(bench, undisturbed):
    bench.before_lanefuzz(STALL_LAST_SHARD)
    run = bench.nightly(CAMPAIGN, "--jobs=1")
    run.wait_for((bench.folder / "stalled").exists)
    assert "another run is writing" in bench.nightly(CAMPAIGN).expect(2)

    # The shard would never end by itself.
    os.killpg(run.pid, signal.SIGINT)
    output = run.expect(2)
    assert "Interrupted. The same command resumes." in output
    assert "in 80 programs." in output
    assert not bench.night()["finished"]
    wait_for(lambda: not bench.processes())

    assert "Resuming night 1" in bench.nightly(CAMPAIGN).expect(1)
    assert bench.outcome() == undisturbed.outcome()


def test_a_link_is_written_through_and_not_replaced(bench):
    (bench.folder / "case.mlir").write_text("func.func @f(%x: i32) -> i32 { return %x : i32 }")
    (bench.folder / "link.xml").symlink_to("real.xml")
    flags = ["--target=spirv-w32", "--no-devices", "--junit=link.xml"]
    bench.start("lanefuzz", "replay", "case.mlir", *flags).expect(0)
    assert "<testcase" in (bench.folder / "real.xml").read_text()


def test_a_folder_that_is_not_the_drivers_is_left_alone(bench):
    bench.out.mkdir()
    (bench.out / "index.html").write_text("mine")
    assert "has a 'index.html' but no history" in bench.nightly(CAMPAIGN).expect(2)
    assert bench.read("index.html") == "mine"
