"""`night.json`, for scripts."""

import json

from lanefuzz_nightly.records import Run
from lanefuzz_nightly.report.digest import Digest

FORMAT = 1
_FINDING_KEYS = {"known_as", "known_title", "known_link", "resembles", "reproduces"}


def _describe(run: Run, digest: Digest) -> dict[str, object]:
    findings = {
        item.entry.signature: {"verdict": item.finding.verdict, "folder": item.path}
        | item.finding.model_dump(mode="json", include=_FINDING_KEYS)
        | item.entry.model_dump(mode="json", include={"status", "first", "last", "fixed", "hits"})
        for item in digest.items
        if item.toolchain == run.toolchain
    }
    return {
        **run.model_dump(mode="json", include={"build", "regressions", "corpus"}),
        **run.total.model_dump(mode="json", include={"programs", "verdicts", "steering"}),
        "targets": {target: tally.model_dump(mode="json") for target, tally in run.tallies.items()},
        "findings": findings,
        "problems": [problem.message for problem in run.problems],
    }


def render_json(digest: Digest) -> str:
    night = {
        "format": FORMAT,
        "night": digest.night.number,
        "started": digest.night.started.isoformat(timespec="seconds"),
        "seed": digest.night.seed,
        "finished": not digest.unfinished,
        "exit_status": digest.status,
        "programs": digest.programs,
        "toolchains": {run.toolchain: _describe(run, digest) for run in digest.runs},
    }
    return json.dumps(night, indent=2, sort_keys=True) + "\n"
