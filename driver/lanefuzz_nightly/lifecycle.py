"""Decides whether each finding is new, still there, fixed or back."""

from collections.abc import Callable

from lanefuzz_nightly.folders import FindingFolder
from lanefuzz_nightly.records import (
    CaseReplay,
    Entry,
    FindingHits,
    Night,
    NightAndBuild,
    Run,
    Status,
)

Load = Callable[[str], FindingFolder]


def still_fails(retrial: CaseReplay, verdict: str) -> bool:
    """A spec-gap is all that is wrong with a spec-gap, but does not bring back a miscompile."""
    harmless = ("agree",) if verdict == "spec-gap" else ("agree", "spec-gap")
    return retrial.ran and retrial.verdict not in harmless


def _mark_failing(entry: Entry, now: NightAndBuild) -> None:
    if entry.status == Status.FIXED:
        entry.status = Status.BACK
    entry.last = now


def _apply_replay(entry: Entry, retrial: CaseReplay, verdict: str, now: NightAndBuild) -> None:
    detail = f": {retrial.reason}" if retrial.reason else ""
    if still_fails(retrial, verdict):
        _mark_failing(entry, now)
    if retrial.verdict in ("agree", "undefined"):
        if entry.is_open:
            entry.status, entry.fixed = Status.FIXED, now
            if retrial.verdict == "undefined":
                entry.note = f"Its case compiles, and is undefined{detail}"
    elif retrial.verdict is None:
        entry.note = f"Its case was not run tonight{detail}"
    elif retrial.verdict != verdict:
        entry.note = f"Tonight the verdict of its case is {retrial.verdict}{detail}"


def _rename(entries: dict[str, Entry], old: Entry, folder: str, signature: str) -> None:
    """Several findings may become one, which then has the past of them all."""
    if signature == old.signature:
        old.folder = folder
        return
    successor = old.model_copy(update={"signature": signature, "folder": folder}, deep=True)
    if (other := entries.get(signature)) and other.status != Status.RENAMED:
        successor.first = min(successor.first, other.first, key=lambda moment: moment.night)
        successor.hits += other.hits
        if other.status == Status.STILL_THERE:
            successor.status = other.status
    entries[signature] = successor
    old.status, old.successor = Status.RENAMED, signature


def _add_hits(
    entry: Entry, found: FindingHits, stale: bool, now: NightAndBuild, load: Load
) -> None:
    _mark_failing(entry, now)
    entry.hits += found.hits
    if stale or load(found.folder).rank() < load(entry.folder).rank():
        entry.folder, entry.note = found.folder, ""


def advance(
    before: list[Entry], run: Run, night: Night, load: Load, *, finished: bool
) -> list[Entry]:
    """A toolchain's findings after `run`. One is fixed once its case agrees or is undefined."""
    entries = {entry.signature: entry.model_copy(deep=True) for entry in before}
    for entry in entries.values():
        entry.note = ""
        if entry.is_open and entry.reported:
            entry.status = Status.STILL_THERE
    if run.build is None:
        return list(entries.values())
    now = NightAndBuild(night=night.number, started=night.started, build=run.build)

    # The signatures whose saved case no longer shows the fault.
    stale = set()
    for entry in [each for each in entries.values() if each.status != Status.RENAMED]:
        retrial = run.retrials.get(entry.signature, CaseReplay())
        verdict = load(entry.folder).finding.verdict
        if retrial.verdict not in (None, verdict):
            stale.add(entry.signature)
        # Fresh programs that fail in the same way outweigh the old case.
        if entry.signature not in run.sightings or still_fails(retrial, verdict):
            _apply_replay(entry, retrial, verdict, now)
    for signature, retrial in run.retrials.items():
        if retrial.renewed and signature in entries:
            renewed = load(retrial.renewed).finding.signature
            _rename(entries, entries[signature], retrial.renewed, renewed)

    for signature, found in run.sightings.items():
        if signature not in entries or entries[signature].status == Status.RENAMED:
            entries[signature] = Entry(
                signature=signature,
                status=Status.STILL_THERE if found.known else Status.NEW,
                note="It matches a case that was known." if found.known else "",
                folder=found.folder,
                first=now,
                last=now,
            )
        _add_hits(entries[signature], found, signature in stale, now, load)

    for entry in entries.values():
        entry.reported = finished or entry.status not in (Status.NEW, Status.BACK)
    return list(entries.values())
