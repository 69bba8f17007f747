"""Nights on real Dask clusters, all on loopback."""

import json
import socket
import sys
from collections import Counter

import psutil
import pytest

from bench import CAMPAIGN, wait_for

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]

# Writes down which worker starts which shard.
NOTE_SHARDS = """
[[ $1 == fuzz ]] && echo "$WORKER $*" >> "$BENCH/shards"
"""


def start_scheduler(bench):
    """It has only Dask, and not the driver's package."""
    file = bench.folder / "scheduler.json"
    flags = ["--port=0", "--scheduler-file", file]
    scheduler = bench.start(*DASK, "scheduler", *LOOPBACK, *flags, PYTHONPATH="")
    scheduler.wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    return scheduler, json.loads(file.read_text())["address"]


def start_worker(bench, address, name, *flags, **environment):
    flags = ["--no-nanny", "--nthreads=1", "--local-directory", bench.folder / name, *flags]
    worker = bench.start(*DASK, "worker", address, *LOOPBACK, *flags, WORKER=name, **environment)
    worker.wait_for(lambda: "Registered to" in worker.output)
    return worker


def shards(bench):
    return [line.split() for line in (bench.folder / "shards").read_text().splitlines()]


def test_a_killed_worker_changes_nothing(bench, undisturbed):
    # The victim does the work of a shard, and dies before it can hand it in.
    stall = """
    if [[ $1 == fuzz && $WORKER == victim ]]; then
      "$real" "$@"
      touch "$BENCH/stalled"
      exec sleep 1000
    fi
    """
    bench.before_lanefuzz(NOTE_SHARDS + stall)
    _, address = start_scheduler(bench)
    victim = start_worker(bench, address, "victim")
    start_worker(bench, address, "survivor")

    driver = bench.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for((bench.folder / "stalled").exists)
    victim.kill()
    driver.expect(1)

    assert bench.outcome() == undisturbed.outcome()
    seeds = Counter(word for shard in shards(bench) for word in shard if "--seed=" in word)
    assert sorted(seeds.values()) == [1, 1, 1, 1, 2]
    assert not [each for each in bench.processes() if each.environ().get("WORKER") == "victim"]


def test_gpu_shards_go_to_the_worker_that_declares_one(bench):
    # There is no need for a device, so none is used.
    bench.before_lanefuzz(
        NOTE_SHARDS + "[[ $* == *--target=sm_90* && $* != *--no-devices* ]] &&"
        ' [[ $1 == fuzz ]] && set -- "$@" --no-devices'
    )
    _, address = start_scheduler(bench)
    start_worker(bench, address, "plain")
    settings = f"""
    scheduler = "{address}"
    targets = ["spirv-w32"]
    gpu_targets = ["sm_90"]
    programs = 16
    shard_programs = 2
    seed = 0
    """
    output = bench.nightly(settings + 'worker_timeout = "1s"').expect(2)
    assert "no worker with the resource GPU came" in output
    assert bench.result()["programs"] == 8

    start_worker(bench, address, "gpu", "--resources=GPU=1")
    output = bench.nightly(settings).expect(2)
    assert "Resuming night 1" in output
    assert "sm_90 is in gpu_targets, but no device ran its programs" in output
    assert bench.result()["programs"] == 16
    kinds = Counter(
        (shard[0], "--target=sm_90" in shard, "--no-devices" in shard) for shard in shards(bench)
    )
    assert kinds == {("gpu", True, False): 4, ("plain", False, True): 4}


def test_a_lost_scheduler_ends_the_night_and_its_shards(bench):
    bench.before_lanefuzz('[[ $1 == fuzz ]] && touch "$BENCH/stalled" && exec sleep 1000')
    scheduler, address = start_scheduler(bench)
    start_worker(bench, address, "worker")
    driver = bench.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for((bench.folder / "stalled").exists)
    scheduler.kill()
    assert "the connection to the scheduler was lost" in driver.expect(2)
    assert not bench.night()["finished"]
    wait_for(lambda: not bench.processes())


def test_a_killed_driver_leaves_no_shard_on_the_cluster(bench):
    bench.before_lanefuzz("[[ $1 == fuzz ]] && exec sleep 1000")
    _, address = start_scheduler(bench)
    worker = psutil.Process(start_worker(bench, address, "worker").pid)

    def stalled():
        return any(each.name() == "sleep" for each in worker.children())

    driver = bench.nightly(CAMPAIGN, "--scheduler", address)
    driver.wait_for(lambda: "Fuzzing" in driver.output and stalled())
    driver.kill()
    wait_for(lambda: not worker.children())


def test_a_worker_without_the_package_is_explained(bench):
    _, address = start_scheduler(bench)
    start_worker(bench, address, "worker", PYTHONPATH="")
    output = bench.nightly(CAMPAIGN, "--scheduler", address).expect(2)
    assert "lanefuzz must be installed on each worker" in output


@pytest.mark.parametrize("scheme", ["tcp", "tls", "http"])
def test_a_scheduler_that_cannot_be_used_is_named(bench, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        bench.launcher = ["env", "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT=1s"]
        output = bench.nightly(CAMPAIGN, "--scheduler", address).expect(2)
    assert f"cannot use the scheduler '{address}'" in output


def test_the_default_cluster_is_on_loopback_only(bench):
    bench.before_lanefuzz('[[ $1 == fuzz ]] && touch "$BENCH/stalled" && exec sleep 1000')
    driver = bench.nightly(CAMPAIGN)
    driver.wait_for((bench.folder / "stalled").exists)
    sockets = [each for process in bench.processes() for each in process.net_connections()]
    assert any(each.status == psutil.CONN_LISTEN for each in sockets)
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
