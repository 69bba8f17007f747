"""Decides whether each finding is new, still there, fixed or back."""

from collections.abc import Callable

from lanefuzz_nightly.folders import FindingFolder
from lanefuzz_nightly.formats import ReplayStatus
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


def _status(retrial: CaseReplay, verdict: str) -> ReplayStatus:
    """`lanefuzz replay` decides it, except in records that the first release made."""
    if retrial.status:
        return retrial.status
    if retrial.verdict == "agree":
        return "fixed"
    still_failed = retrial.ran and (retrial.verdict == verdict or retrial.verdict != "spec-gap")
    return "known" if still_failed else "skipped"


def still_fails(retrial: CaseReplay, verdict: str) -> bool:
    """Whether the case of a finding with this verdict failed tonight, in any way."""
    return _status(retrial, verdict) in ("known", "new")


def _mark_failing(entry: Entry, now: NightAndBuild) -> None:
    if entry.status == Status.FIXED:
        entry.status = Status.BACK
    entry.last = now


def _apply_replay(entry: Entry, replay: CaseReplay, verdict: str, now: NightAndBuild) -> None:
    status = _status(replay, verdict)
    if still_fails(replay, verdict):
        _mark_failing(entry, now)
    elif status != "skipped" and entry.is_open:
        entry.status, entry.fixed = Status.FIXED, now

    if status != "skipped":
        reported, entry.other_verdict = entry.other_verdict, None
        if status == "new":
            entry.other_verdict = replay.verdict
            if replay.verdict != reported and entry.status == Status.STILL_THERE:
                entry.status = Status.NEW

    detail = f": {replay.reason}" if replay.reason else ""
    if replay.verdict is None:
        entry.note = f"Its case was not run tonight{detail}"
    elif status == "new":
        entry.note = f"Its case now fails in another way, as {replay.verdict}{detail}"
    elif replay.verdict not in (verdict, "agree"):
        entry.note = f"Tonight the verdict of its case is {replay.verdict}{detail}"


def _rename(entries: dict[str, Entry], old: Entry, folder: str, signature: str) -> None:
    """Several findings may become one, which then has the past of them all."""
    if signature == old.signature:
        old.folder = folder
        return
    successor = old.model_copy(update={"signature": signature, "folder": folder}, deep=True)
    if (other := entries.get(signature)) and other.status != Status.RENAMED:
        successor.first = min(successor.first, other.first, key=lambda each: each.night)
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
    """A toolchain's findings after `run`."""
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
        replay = run.retrials.get(entry.signature, CaseReplay())
        verdict = load(entry.folder).finding.verdict
        if replay.verdict not in (None, verdict):
            stale.add(entry.signature)
        found = run.sightings.get(entry.signature)
        if not found or still_fails(replay, verdict):
            _apply_replay(entry, replay, verdict, now)
        elif replay.status == "fixed" and not found.known and entry.status == Status.STILL_THERE:
            # The signature alone is no evidence that the new failure is the old bug.
            entry.status, entry.fixed = Status.BACK, now
    for signature, replay in run.retrials.items():
        if replay.renewed and signature in entries:
            renewed = load(replay.renewed).finding.signature
            _rename(entries, entries[signature], replay.renewed, renewed)

    for signature, found in run.sightings.items():
        if signature not in entries or entries[signature].status == Status.RENAMED:
            entries[signature] = Entry(
                signature=signature,
                status=Status.STILL_THERE if found.known else Status.NEW,
                note="It was already known when it was first hit." if found.known else "",
                folder=found.folder,
                first=now,
                last=now,
            )
        _add_hits(entries[signature], found, signature in stale, now, load)

    for entry in entries.values():
        entry.reported = finished or entry.status not in (Status.NEW, Status.BACK)
    return list(entries.values())
