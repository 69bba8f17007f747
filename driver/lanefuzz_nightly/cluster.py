"""Runs jobs on Dask: on a cluster of this process, or on the user's."""

import gc
import logging
import pickle
import queue
import socket
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, Future, KilledWorker, LocalCluster, Reschedule, Worker, get_worker
from distributed.core import Status

from lanefuzz_nightly.jobs import Job, Result
from lanefuzz_nightly.settings import Settings
from lanefuzz_nightly.status import NightlyError

log = logging.getLogger(__name__)

# The Dask resource that a worker declares, with `--resources GPU=1`.
GPU = "GPU"


def _work(job: Job[Result]) -> Result | NightlyError:
    """Runs on a worker. Errors are returned, since Dask logs the whole job if one is raised."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def wanted() -> bool:
        # Dask cannot stop a thread. It only marks the task, as it does when the driver has gone.
        return task.state != "cancelled" and worker.status not in (Status.closing, Status.closed)

    try:
        with tempfile.TemporaryDirectory(dir=worker.local_directory) as folder:
            return job.run(Path(folder), wanted)
    except (NightlyError, OSError) as error:
        if not wanted():
            # If this error were returned, the driver might get it and not run the job again.
            raise Reschedule from None
        kind = type(error) if isinstance(error, NightlyError) else NightlyError
        return kind(f"on {socket.gethostname()}: {error}")


@dataclass
class _Pending:
    gpu: bool
    on_end: Callable[[Any], None]
    # The last time that there was a worker for it.
    had_worker: float = field(default_factory=time.monotonic)


class NoWorker(NightlyError):
    pass


class Cluster:
    """Calls each job's `on_end` exactly once, however often Dask had to start the job."""

    def __init__(self, client: Client, worker_timeout: float) -> None:
        self._client = client
        self._worker_timeout = worker_timeout
        self._pending: dict[Future[Any], _Pending] = {}
        self._ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._slots = {False: 0, True: 0}
        self._workers_counted = float("-inf")
        self._wait_logged: set[bool] = set()

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def has_room(self, gpu: bool) -> bool:
        """Without workers there is room for one job, which makes an adaptive cluster grow."""
        kinds = [each.gpu for each in self._pending.values()]
        on_gpus = 0 if gpu else min(kinds.count(True), self._slots[True])
        return kinds.count(gpu) + on_gpus < max(self._slots[gpu], 1)

    def submit(self, job: Job[Result], on_end: Callable[[Result | NightlyError], None]) -> None:
        # A lambda is pickled by value. So the scheduler need not have this package, and a worker
        # that lacks it answers with an error instead of dying.
        future = self._client.submit(
            lambda work: pickle.loads(work)(),
            pickle.dumps(partial(_work, job)),
            key=f"lanefuzz-{type(job).__name__.lower()}-{uuid.uuid4().hex}",
            resources={GPU: 1} if job.gpu else None,
            priority=int(job.gpu),
        )
        self._pending[future] = _Pending(job.gpu, on_end)
        future.add_done_callback(self._ended.put)

    def step(self) -> None:
        """Waits briefly for a job to end, and passes its result to its `on_end`."""
        if time.monotonic() - self._workers_counted > 1:
            self._count_workers()
        try:
            future = self._ended.get(timeout=0.2)
        except queue.Empty:
            return
        if future not in self._pending:
            return
        try:
            result = future.result(timeout=5)
        except TimeoutError:
            # The worker died before the result was fetched, and the job is being run again.
            future.add_done_callback(self._ended.put)
            return
        except KilledWorker as error:
            result = NightlyError(str(error))
        except ImportError as error:
            result = NightlyError(f"{error}; lanefuzz must be installed on each worker")
        except CancelledError:
            raise NightlyError("the connection to the scheduler was lost") from None
        self._end(future, result)

    def drain(self) -> None:
        while self.busy:
            self.step()

    def _end(self, future: Future[Any], result: object) -> None:
        future.release()
        self._pending.pop(future).on_end(result)

    def _count_workers(self) -> None:
        if self._client.status != "running":
            raise NightlyError("the connection to the scheduler was lost")
        workers = self._client.scheduler_info(n_workers=-1)["workers"].values()
        self._slots = {
            False: sum(each["nthreads"] for each in workers),
            True: sum(
                min(int(each["resources"].get(GPU, 0)), each["nthreads"]) for each in workers
            ),
        }
        self._workers_counted = now = time.monotonic()
        for future, pending in list(self._pending.items()):
            wanted = f"worker with the resource {GPU}" if pending.gpu else "worker"
            if self._slots[pending.gpu]:
                pending.had_worker = now
            elif now - pending.had_worker > self._worker_timeout:
                self._end(future, NoWorker(f"no {wanted} came within worker_timeout"))
            elif pending.gpu not in self._wait_logged:
                self._wait_logged.add(pending.gpu)
                log.info("Waiting for a %s", wanted)


class _LocalWorker(Worker):
    async def heartbeat(self) -> None:
        """Sends none, since a worker in the scheduler's process cannot die alone.

        `Worker.close` closes its connections without waiting for a heartbeat that is in flight,
        which then logs a traceback.
        """


def _local_cluster(settings: Settings) -> LocalCluster:
    """The work is done by `lanefuzz` processes, so the worker can run in threads of the driver.

    Whoever can talk to a scheduler can run code. So it listens on loopback, and keeps other users
    of the machine out with a key that is made for the night.
    """
    return LocalCluster(
        n_workers=1,
        threads_per_worker=settings.jobs or CPU_COUNT,
        processes=False,
        worker_class=_LocalWorker,
        resources={GPU: 1} if settings.gpu_targets else None,
        host="127.0.0.1",
        protocol="tls",
        security=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,
        silence_logs=logging.ERROR,
    )


def _connect(address: str) -> Client:
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        message = f"cannot use the scheduler '{address}': {error}"
    # If it were collected only at exit, the failed client would wait a minute for its thread.
    gc.collect()
    raise NightlyError(message)


@contextmanager
def open_cluster(settings: Settings, scratch: Path) -> Iterator[Cluster]:
    # The driver reports these failures itself, without a stack trace.
    for name in ("distributed.client", "distributed.diskutils"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        if settings.scheduler:
            client = _connect(settings.scheduler)
        else:
            config = {
                "temporary-directory": str(scratch),
                "distributed.scheduler.http.routes": [],
                "distributed.worker.http.routes": [],
                "distributed.worker.profile.enabled": False,
                # The worker sends no heartbeats.
                "distributed.scheduler.worker-ttl": None,
            }
            stack.enter_context(dask.config.set(config))
            client = Client(stack.enter_context(_local_cluster(settings)), set_as_default=False)
        stack.callback(client.close)
        yield Cluster(client, settings.worker_timeout)
