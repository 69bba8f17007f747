"""Findings and nights built without a compiler, for tests of the history and the reports."""

import json
from datetime import UTC, datetime, timedelta

from lanefuzz_nightly.folders import File
from lanefuzz_nightly.formats import Build
from lanefuzz_nightly.records import CaseReplay, FindingHits, Night, Run
from lanefuzz_nightly.report.digest import make_digest

# What `lanefuzz replay` says of the case of a miscompile.
STILL_FAILS = CaseReplay(verdict="miscompile", status="known")
AGREES = CaseReplay(verdict="agree", status="fixed")
CRASHES = CaseReplay(verdict="crash", status="new")


def finding(signature, case="func.func @f() {}", **keys):
    """The files of its folder."""
    fields = {
        "format": 1,
        "signature": signature,
        "signature_version": 1,
        "verdict": "miscompile",
        "reason": "result 0 differs",
        "target": "gfx942",
        "operations": 2,
        "reduced": True,
        "hits_by_target": {"gfx942": 1},
    }
    texts = {"finding.json": json.dumps(fields | keys), "case.mlir": case, "original.mlir": case}
    return {name: File(text.encode()) for name, text in texts.items()}


def run_fake_night(history, found=(), replayed=None, unfinished=None, strict=False, **fields):
    """Closes a night that `found` these folders. `replayed` has the results of the old cases."""
    number = history.next_number()
    started = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=number)
    night = Night(number=number, started=started, campaign="", seed=0)
    run = Run(toolchain="trunk", **{"build": Build(version=f"23.{number}")} | fields)
    for signature, replay in (replayed or {}).items():
        run.retrials[signature] = replay
    with history.transaction():
        for files in found:
            key = history.save_folder(files)
            each = history.folder(key).finding
            hits = FindingHits(folder=key, hits=each.hits_by_target, known=each.known)
            run.sightings[each.signature] = hits
        digest = make_digest(night, [run], history, strict, unfinished)
        history.close_night(night, digest.results, digest.tonight)
    return digest
