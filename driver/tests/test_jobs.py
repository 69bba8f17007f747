"""The inputs and results of jobs, with a script in place of `lanefuzz`."""

import json
import os
import shlex

import pytest

from fake_nights import finding
from lanefuzz_nightly.folders import File, FindingFolder
from lanefuzz_nightly.formats import Summary
from lanefuzz_nightly.jobs import Shard
from lanefuzz_nightly.status import LanefuzzFault, NightlyError
from sandbox import write_script


@pytest.fixture
def run_shard(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")

    def run_shard(exit_status, cause=None, status_file=True, printed=""):
        error = cause and {"cause": cause, "message": "the message"}
        status = json.dumps({"format": 1, "exit_status": exit_status, "error": error})
        summary = json.dumps({"format": 1, "toolchain": {"version": "22"}, "targets": {}})
        script = f"""
        mkdir out && echo '{summary}' > out/summary.json
        for word; do [[ $word == --status-file=* ]] && file=${{word#*=}}; done
        {json.dumps(status_file)} && echo '{status}' > "$file"
        echo {shlex.quote(printed)} >&2
        echo {shlex.quote(printed)}
        exit {exit_status}
        """
        write_script(tmp_path / "bin/lanefuzz", script)
        shard = Shard(prefix=None, seed=0, programs=1, seconds=None, guided=None)
        return shard.run(tmp_path, lambda: True).outcome

    return run_shard


@pytest.mark.parametrize(("status", "cause"), [(0, None), (1, None), (2, "nothing-checked")])
def test_a_shard_succeeds_by_its_status_file(run_shard, status, cause):
    assert isinstance(run_shard(status, cause, printed="Interrupted."), Summary)


@pytest.mark.parametrize("cause", ["interrupted", "too-many-unchecked", "other"])
def test_a_shard_fails_by_its_status_file(run_shard, cause):
    error = run_shard(2, cause, printed="error: nothing could be checked\nerror: the message")
    assert str(error).splitlines() == [
        "lanefuzz fuzz ended with status 2: the message",
        "error: nothing could be checked",
    ]


@pytest.mark.parametrize("status", [0, 1, 2, 3])
def test_a_shard_without_a_status_file_fails(run_shard, status):
    error = run_shard(status, status_file=False, printed="the log")
    assert type(error) is (LanefuzzFault if status == 3 else NightlyError)
    assert "the log" in str(error)


def test_a_finding_is_replayed_with_its_batch():
    files = finding("a", reproduces="in-batch") | {"batch.mlir": File(b"")}
    assert set(FindingFolder.of(files).for_replay()) == {"finding.json", "case.mlir", "batch.mlir"}
