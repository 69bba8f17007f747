"""Nights on real Dask clusters, all on loopback."""

import json
import socket
import sys
from collections import Counter

import psutil
import pytest

from sandbox import CAMPAIGN, wait_for

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]

# Writes down which worker starts which shard.
NOTE_SHARDS = """
[[ $1 == fuzz ]] && echo "$WORKER $*" >> "$SANDBOX/shards"
"""


def start_scheduler(sandbox):
    """It has only Dask, and not the driver's package."""
    file = sandbox.folder / "scheduler.json"
    flags = ["--port=0", "--scheduler-file", file]
    scheduler = sandbox.start(*DASK, "scheduler", *LOOPBACK, *flags, PYTHONPATH="")
    scheduler.wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    return scheduler, json.loads(file.read_text())["address"]


def start_worker(sandbox, address, name, *flags, **environment):
    flags = ["--no-nanny", "--nthreads=1", "--local-directory", sandbox.folder / name, *flags]
    worker = sandbox.start(*DASK, "worker", address, *LOOPBACK, *flags, WORKER=name, **environment)
    worker.wait_for(lambda: "Registered to" in worker.output)
    return worker


def shards(sandbox):
    return [line.split() for line in (sandbox.folder / "shards").read_text().splitlines()]


def test_a_killed_worker_changes_nothing(sandbox, first_night):
    # The victim does the work of a shard, and dies before it can return the result.
    stall = """
    if [[ $1 == fuzz && $WORKER == victim ]]; then
      "$real" "$@"
      touch "$SANDBOX/stalled"
      exec sleep 1000
    fi
    """
    sandbox.before_lanefuzz(NOTE_SHARDS + stall)
    _, address = start_scheduler(sandbox)
    victim = start_worker(sandbox, address, "victim")
    start_worker(sandbox, address, "survivor")

    driver = sandbox.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for((sandbox.folder / "stalled").exists)
    victim.kill()
    driver.expect(1)

    assert sandbox.outcome() == first_night.outcome()
    seeds = Counter(word for shard in shards(sandbox) for word in shard if "--seed=" in word)
    assert sorted(seeds.values()) == [1, 1, 1, 1, 2]
    assert not [each for each in sandbox.processes() if each.environ().get("WORKER") == "victim"]


def test_gpu_shards_go_to_the_worker_that_declares_one(sandbox):
    # There is no need for a device, so none is used.
    sandbox.before_lanefuzz(
        NOTE_SHARDS + "[[ $* == *--target=sm_90* && $* != *--no-devices* ]] &&"
        ' [[ $1 == fuzz ]] && set -- "$@" --no-devices'
    )
    _, address = start_scheduler(sandbox)
    start_worker(sandbox, address, "plain")
    settings = f"""
    scheduler = "{address}"
    targets = ["spirv-w32"]
    gpu_targets = ["sm_90"]
    programs = 16
    shard_programs = 2
    seed = 0
    """
    output = sandbox.nightly(settings + 'worker_timeout = "1s"').expect(2)
    assert "no worker with the resource GPU came" in output
    assert sandbox.result()["programs"] == 8

    start_worker(sandbox, address, "gpu", "--resources=GPU=1")
    output = sandbox.nightly(settings).expect(2)
    assert "Resuming night 1" in output
    assert "sm_90 is in gpu_targets, but no device ran its programs" in output
    assert sandbox.result()["programs"] == 16
    kinds = Counter(
        (shard[0], "--target=sm_90" in shard, "--no-devices" in shard) for shard in shards(sandbox)
    )
    assert kinds == {("gpu", True, False): 4, ("plain", False, True): 4}


def test_a_lost_scheduler_ends_the_night_and_its_shards(sandbox):
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && touch "$SANDBOX/stalled" && exec sleep 1000')
    scheduler, address = start_scheduler(sandbox)
    start_worker(sandbox, address, "worker")
    driver = sandbox.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for((sandbox.folder / "stalled").exists)
    scheduler.kill()
    assert "the connection to the scheduler was lost" in driver.expect(2)
    assert not sandbox.night()["finished"]
    wait_for(lambda: not sandbox.processes())


def test_a_killed_driver_leaves_no_shard_on_the_cluster(sandbox):
    sandbox.before_lanefuzz("[[ $1 == fuzz ]] && exec sleep 1000")
    _, address = start_scheduler(sandbox)
    worker = psutil.Process(start_worker(sandbox, address, "worker").pid)

    def stalled():
        return any(each.name() == "sleep" for each in worker.children())

    driver = sandbox.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for(lambda: "Fuzzing" in driver.output and stalled())
    driver.kill()
    wait_for(lambda: not worker.children())


def test_a_worker_without_the_package_is_explained(sandbox):
    _, address = start_scheduler(sandbox)
    start_worker(sandbox, address, "worker", PYTHONPATH="")
    output = sandbox.nightly(CAMPAIGN, "--scheduler", address).expect(2)
    assert "lanefuzz must be installed on each worker" in output


@pytest.mark.parametrize("scheme", ["tcp", "tls", "http"])
def test_a_scheduler_that_cannot_be_used_is_named(sandbox, scheme):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{not_listening.getsockname()[1]}"
        sandbox.launcher = ["env", "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT=1s"]
        output = sandbox.nightly(CAMPAIGN, "--scheduler", address).expect(2)
    assert f"cannot use the scheduler '{address}'" in output


def test_the_default_cluster_is_on_loopback_only(sandbox):
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && touch "$SANDBOX/stalled" && exec sleep 1000')
    driver = sandbox.nightly(CAMPAIGN)
    driver.wait_for((sandbox.folder / "stalled").exists)
    sockets = [each for process in sandbox.processes() for each in process.net_connections()]
    assert any(each.status == psutil.CONN_LISTEN for each in sockets)
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


SLOW_HEARTBEAT = """
import asyncio, pathlib, time
import distributed
from lanefuzz_nightly.cluster import open_cluster
from lanefuzz_nightly.settings import Settings

async def never_answer(**arguments):
    await asyncio.Event().wait()

with open_cluster(Settings(jobs=1), pathlib.Path.cwd()):
    [scheduler], [worker] = distributed.Scheduler._instances, distributed.Worker._instances
    scheduler.handlers["heartbeat_worker"] = never_answer
    worker.loop.add_callback(worker.periodic_callbacks["heartbeat"].callback)
    time.sleep(0.5)
"""


def test_the_default_cluster_closes_silently_with_a_heartbeat_in_flight(sandbox):
    assert sandbox.start(sys.executable, "-c", SLOW_HEARTBEAT).expect(0) == ""
