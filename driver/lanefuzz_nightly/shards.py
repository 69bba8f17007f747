"""Splits a campaign into shards by seed, submits them, and merges their results."""

import logging
import time
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from lanefuzz_nightly.cluster import Cluster, NoWorker
from lanefuzz_nightly.folders import Files, FindingFolder
from lanefuzz_nightly.formats import Summary, Tally
from lanefuzz_nightly.jobs import Shard, ShardResult
from lanefuzz_nightly.output import Output, finding_path
from lanefuzz_nightly.preparation import Preparation
from lanefuzz_nightly.records import FindingHits, Night, Problem, Run
from lanefuzz_nightly.settings import Settings
from lanefuzz_nightly.status import LanefuzzFault, NightlyError
from lanefuzz_nightly.text import printable

log = logging.getLogger(__name__)

# After so many failures in a row a stream stops, instead of failing all night.
_MAX_FAILURES = 3
_PROGRESS_SECONDS = 30
# Each shard has this many more programs than the last, up to `shard_programs`. Small ones give
# early results and share out a short campaign. Guidance needs large ones to build up cases.
_GROWTH = 256


@dataclass
class _Stream:
    """The shards of one toolchain that need a GPU, or those that do not.

    Shard n has the seed `night.seed + n`.
    """

    preparation: Preparation
    gpu: bool
    known: Files
    # None if only the time limits it.
    programs: int | None
    done: set[int]
    running: set[int] = field(default_factory=set)
    # Shards that failed. They are run again even if the time is up.
    to_retry: set[int] = field(default_factory=set)
    failures: int = 0

    @property
    def started(self) -> int:
        return len(self.done) + len(self.running)


class Campaign:
    def __init__(
        self, settings: Settings, night: Night, preparations: list[Preparation], output: Output
    ) -> None:
        self._settings = settings
        self._night = night
        self._output = output
        self._runs = [each.run for each in preparations]
        self._streams = [stream for each in preparations for stream in self._streams_of(each)]
        # For each toolchain, the hash of the compiler that ran its first shard.
        self._binaries: dict[str, str | None] = {}
        self._start = time.monotonic() - night.seconds

    def _streams_of(self, preparation: Preparation) -> list[_Stream]:
        """They share the programs as they share the targets."""
        streams = []
        known = preparation.known()
        programs, targets_left = self._settings.programs, len(preparation.run.operations)
        for gpu, targets in sorted(preparation.targets.items(), reverse=True):
            share = None
            if programs is not None:
                share = programs * len(targets) // targets_left
                programs, targets_left = programs - share, targets_left - len(targets)
            done = preparation.run.shards.setdefault("gpu" if gpu else "cpu", set())
            streams.append(_Stream(preparation, gpu, known, share, done))
        return streams

    def run(self, cluster: Cluster) -> bool:
        """Returns whether it is finished. If not, a later run can do the missing shards."""
        shown = time.monotonic()
        while True:
            while self._submit_next(cluster):
                pass
            if not cluster.busy:
                return not any(stream.to_retry for stream in self._streams)
            cluster.step()
            if time.monotonic() - shown > _PROGRESS_SECONDS:
                shown = time.monotonic()
                programs = sum(run.total.programs for run in self._runs)
                hit = sum(len(run.sightings) for run in self._runs)
                self._log(f"{programs:,} programs in finished shards, findings hit: {hit}")

    def _elapsed(self) -> float:
        return time.monotonic() - self._start

    def _log(self, message: str) -> None:
        log.info("[%d:%02d] %s", *divmod(int(self._elapsed()), 60), message)

    def _submit_next(self, cluster: Cluster) -> bool:
        """Submits one shard, of the stream that is furthest behind."""
        for stream in sorted(self._streams, key=lambda each: each.started):
            if stream.failures < _MAX_FAILURES and cluster.has_room(stream.gpu):
                taken = stream.done | stream.running
                number = min(
                    stream.to_retry - taken or [next(each for each in count() if each not in taken)]
                )
                if shard := self._make_shard(stream, number):
                    stream.running.add(number)
                    cluster.submit(shard, partial(self._on_end, stream, number))
                    return True
        return False

    def _make_shard(self, stream: _Stream, number: int) -> Shard | None:
        """None if the stream has no programs or no time left for it."""
        most = self._settings.shard_programs
        *earlier, programs = (min(most, _GROWTH * (each + 1)) for each in range(number + 1))
        if stream.programs is not None:
            programs = min(programs, stream.programs - sum(earlier))
        if seconds := self._settings.seconds:
            # A small cluster must have time for every stream, and each gets at least one shard.
            left = seconds - self._elapsed()
            seconds /= len(self._streams)
            if stream.started and number not in stream.to_retry:
                if left < 1:
                    return None
                seconds = min(seconds, left)
            seconds = max(seconds, 1)
        if programs <= 0:
            return None
        # Rotate the targets, since a short shard gives the most programs to the first.
        targets = stream.preparation.targets[stream.gpu]
        turn = number % len(targets)
        return Shard(
            prefix=stream.preparation.prefix,
            gpu=stream.gpu,
            targets=targets[turn:] + targets[:turn],
            flags=self._settings.pipeline_flags,
            inputs=stream.known | self._found_tonight(stream),
            seed=self._night.seed + number,
            programs=programs,
            seconds=seconds,
            guided=self._settings.guided,
            ir=self._settings.ir,
        )

    def _found_tonight(self, stream: _Stream) -> Files:
        """Later shards steer away from these, instead of reducing the same bugs all night.

        With `programs` there are none, so that no shard depends on the cluster or on another shard.
        """
        known: Files = {}
        if stream.programs is None:
            for found in stream.preparation.run.sightings.values():
                known |= self._output.history.folder(found.folder).as_known()
        return known

    def _on_end(self, stream: _Stream, number: int, result: ShardResult | NightlyError) -> None:
        """The shard's counts, its findings and the mark that it is done are saved as one."""
        if isinstance(result, NightlyError):
            result = ShardResult([], result)
        run, outcome, history = stream.preparation.run, result.outcome, self._output.history
        if isinstance(outcome, Summary) and (error := self._other_build(run, outcome)):
            result = ShardResult([], outcome := error)
        stream.running.remove(number)
        stream.to_retry.discard(number)
        if isinstance(outcome, Summary):
            stream.failures = 0
            stream.done.add(number)
            for target, tally in outcome.targets.items():
                run.tallies.setdefault(target, Tally()).add(tally)
        else:
            self._on_failure(stream, number, outcome)

        self._night.seconds = self._elapsed()
        with history.transaction():
            for folder in result.findings:
                self._merge(run, folder, counts=number in stream.done)
            history.save_run(self._night, run)
        for folder in result.findings:
            path = self._output.root / finding_path(run.toolchain, folder.finding.signature)
            if not path.exists():
                self._output.export(run.toolchain, folder, folder.finding.hits_by_target)
                self._log(f"{folder.finding.verdict} on {folder.finding.target}: {path}")

    def _on_failure(self, stream: _Stream, number: int, error: NightlyError) -> None:
        stream.failures += _MAX_FAILURES if isinstance(error, NoWorker) else 1
        problem = Problem.of(f"the shard with seed {self._night.seed + number}", error)
        self._log(printable(problem.message))
        # An internal error of lanefuzz would recur. Other failures may be temporary.
        problem.lasting = isinstance(error, LanefuzzFault)
        (stream.done if problem.lasting else stream.to_retry).add(number)
        if problem.lasting or stream.failures >= _MAX_FAILURES:
            stream.preparation.run.problems.append(problem)

    def _merge(self, run: Run, folder: FindingFolder, counts: bool) -> None:
        """A shard that will be run again has its findings saved, but its hits do not count yet."""
        history, finding = self._output.history, folder.finding
        found = run.sightings.get(finding.signature)
        if found is None:
            found = FindingHits(folder=history.save_folder(folder.files), known=finding.known)
            run.sightings[finding.signature] = found
        elif folder.order() < history.folder(found.folder).order():
            found.folder = history.save_folder(folder.files)
        if counts:
            found.hits += finding.hits_by_target

    def _other_build(self, run: Run, summary: Summary) -> NightlyError | None:
        used, probed = summary.toolchain, run.build
        if probed and (used.version, used.revision) != (probed.version, probed.revision):
            has = " ".join(filter(None, [used.version, used.revision]))
            return NightlyError(f"its worker has LLVM {has}, but the night tests {probed}")
        first = self._binaries.setdefault(run.toolchain, used.binaries)
        # With a scheduler, each worker may have its own build of the revision.
        if used.binaries != first and not self._settings.scheduler:
            return NightlyError("the compiler's files have changed during the night")
        return None
