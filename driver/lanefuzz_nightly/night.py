"""One night from start to end: probe, replay, fuzz, report."""

import logging
import secrets
import signal
from datetime import UTC, datetime

from lanefuzz_nightly.cluster import open_cluster
from lanefuzz_nightly.folders import Files
from lanefuzz_nightly.formats import Tally
from lanefuzz_nightly.history import History
from lanefuzz_nightly.output import Output, open_output
from lanefuzz_nightly.preparation import Preparation, read_corpus
from lanefuzz_nightly.records import Baseline, Night, Problem, Run
from lanefuzz_nightly.report.digest import make_digest
from lanefuzz_nightly.report.publish import publish
from lanefuzz_nightly.settings import Settings
from lanefuzz_nightly.shards import Campaign
from lanefuzz_nightly.status import Exit, NightlyError

log = logging.getLogger(__name__)

_MAX_UNCHECKED_PERCENT = 50


def _open_night(settings: Settings, history: History, runs: list[Run]) -> Night:
    """Resumes the unfinished night if it tested the same things in the same way.

    Otherwise that night is closed. Its findings stay new until a night has finished.
    """
    campaign = settings.describe_campaign()
    if unfinished := history.unfinished_night():
        night, saved = unfinished
        # A run is missing if its row was damaged and deleted. It then starts again.
        earlier = {run.toolchain: Run(toolchain=run.toolchain) for run in runs}
        earlier |= {run.toolchain: run for run in saved}
        # The night resumes even if a toolchain could not be probed, then or now.
        if night.campaign == campaign and all(
            (run.build, run.signature_version) == (old.build, old.signature_version)
            for run in runs
            if run.build and (old := earlier[run.toolchain]).build
        ):
            log.info("Resuming night %d", night.number)
            for run in runs:
                run.resume(earlier[run.toolchain])
            return night
        log.info("Night %d stays unfinished: settings or toolchains have changed", night.number)
        digest = make_digest(night, saved, history, settings.strict, "It was not resumed.")
        with history.transaction():
            history.close_night(night, digest.results, digest.tonight)
    return Night(
        number=history.next_number(),
        started=datetime.now(UTC),
        campaign=campaign,
        seed=secrets.randbits(40) if settings.seed is None else settings.seed,
    )


def _too_many_unchecked(target: str, tally: Tally, max_unsupported: float) -> str | None:
    """The limits of `lanefuzz fuzz`, which cannot apply them since it sees only one shard."""
    unsupported = tally.verdicts["unsupported"] - tally.declined_by_globalisel
    if unsupported * 100 > max_unsupported * tally.programs:
        return (
            f"{unsupported} of {tally.programs} programs for {target} are unsupported, which "
            f"is more than max_unsupported ({max_unsupported:g}%); most often: "
            + "".join(reason for reason, _ in tally.unsupported.most_common(1))
        )
    unchecked, limit = tally.programs - tally.checked, max(_MAX_UNCHECKED_PERCENT, max_unsupported)
    if unchecked * 100 > limit * tally.programs:
        return (
            f"{unchecked} of {tally.programs} programs for {target} are undefined or "
            f"unsupported, which is more than {limit:g}%"
        )
    return None


def _check_coverage(run: Run, settings: Settings) -> None:
    """Records a problem if too few programs were checked for the night to pass."""
    messages = [] if run.total.checked else ["no program could be checked"]
    for target, tally in run.tallies.items():
        if message := _too_many_unchecked(target, tally, settings.max_unsupported):
            messages.append(message)
        if target in settings.gpu_targets and tally.checked and set(tally.ran_on) <= {"emulator"}:
            messages.append(f"{target} is in gpu_targets, but no device ran its programs")
    run.problems += [Problem(message=message) for message in messages]


def _work(settings: Settings, output: Output, corpus: Files) -> dict[str, Baseline] | None:
    """Leaves an open night in the history. Returns the new baselines if it can be finished."""
    history = output.history
    preparations = [Preparation(name, settings, history, corpus) for name in settings.toolchains]
    runs = [each.run for each in preparations]
    with open_cluster(settings, output.scratch) as cluster:
        log.info("Probing %s", ", ".join(settings.toolchains))
        for each in preparations:
            each.probe(cluster)
        cluster.drain()
        night = _open_night(settings, history, runs)

        log.info("Night %d: replaying the corpus and earlier findings", night.number)
        for each in preparations:
            each.replay(cluster)
        cluster.drain()
        history.save_runs(night, runs)

        log.info("Fuzzing from seed %d", night.seed)
        finished = Campaign(settings, night, preparations, output).run(cluster)
        for run in runs:
            _check_coverage(run, settings)
        history.save_runs(night, runs)
    return {each.run.toolchain: each.baseline for each in preparations} if finished else None


def run_night(settings: Settings) -> Exit:
    corpus = read_corpus(settings.corpus)
    with open_output(settings.out) as output:
        history = output.history
        baselines, stop = None, "Some shards failed."
        try:
            baselines = _work(settings, output, corpus)
        except KeyboardInterrupt:
            stop = "Interrupted."
            if not history.unfinished_night():
                raise
        except NightlyError as error:
            stop = f"Stopped: {error}."
            if not history.unfinished_night():
                raise
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)

        # The reports are made from the saved state, so they never show part of a shard.
        saved = history.unfinished_night()
        assert saved
        night, runs = saved
        unfinished = None if baselines else f"{stop} The same command resumes."
        digest = make_digest(night, runs, history, settings.strict, unfinished)
        publish(digest, output)
        # The night is closed last, so that after a kill its new findings are reported again.
        if baselines:
            with history.transaction():
                history.close_night(night, digest.results, digest.tonight)
                for toolchain, baseline in baselines.items():
                    history.save_baseline(toolchain, baseline)
        return digest.status
