"""Decides whether each finding is new, still there, fixed or back."""

from collections.abc import Callable

from lanefuzz_nightly.folders import FindingFolder
from lanefuzz_nightly.records import Entry, Moment, Night, Retrial, Run, Sighting, Status

Load = Callable[[str], FindingFolder]


def still_fails(retrial: Retrial, verdict: str) -> bool:
    """A spec-gap is all that is wrong with a spec-gap, but does not bring back a miscompile."""
    harmless = ("agree",) if verdict == "spec-gap" else ("agree", "spec-gap")
    return retrial.ran and retrial.verdict not in harmless


def _seen(entry: Entry, now: Moment) -> None:
    if entry.status == Status.FIXED:
        entry.status = Status.BACK
    entry.last = now


def _retry(entry: Entry, retrial: Retrial, verdict: str, now: Moment) -> None:
    detail = f": {retrial.reason}" if retrial.reason else ""
    if still_fails(retrial, verdict):
        _seen(entry, now)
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
    heir = old.model_copy(update={"signature": signature, "folder": folder}, deep=True)
    if (other := entries.get(signature)) and other.status != Status.RENAMED:
        heir.first = min(heir.first, other.first, key=lambda moment: moment.night)
        heir.hits += other.hits
        if other.status == Status.STILL_THERE:
            heir.status = other.status
    entries[signature] = heir
    old.status, old.successor = Status.RENAMED, signature


def _sight(entry: Entry, sighting: Sighting, stale: bool, now: Moment, load: Load) -> None:
    _seen(entry, now)
    entry.hits += sighting.hits
    if stale or load(sighting.folder).rank() < load(entry.folder).rank():
        entry.folder, entry.note = sighting.folder, ""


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
    now = Moment(night=night.number, started=night.started, build=run.build)

    # The signatures whose saved case no longer shows the fault.
    stale = set()
    for entry in [each for each in entries.values() if each.status != Status.RENAMED]:
        retrial = run.retrials.get(entry.signature, Retrial())
        verdict = load(entry.folder).finding.verdict
        if retrial.verdict not in (None, verdict):
            stale.add(entry.signature)
        # Fresh programs that fail in the same way outweigh the old case.
        if entry.signature not in run.sightings or still_fails(retrial, verdict):
            _retry(entry, retrial, verdict, now)
    for signature, retrial in run.retrials.items():
        if retrial.renewed:
            renewed = load(retrial.renewed).finding.signature
            _rename(entries, entries[signature], retrial.renewed, renewed)

    for signature, sighting in run.sightings.items():
        if signature not in entries or entries[signature].status == Status.RENAMED:
            entries[signature] = Entry(
                signature=signature,
                status=Status.STILL_THERE if sighting.known else Status.NEW,
                note="It matches a case that was known." if sighting.known else "",
                folder=sighting.folder,
                first=now,
                last=now,
            )
        _sight(entries[signature], sighting, signature in stale, now, load)

    for entry in entries.values():
        entry.reported = finished or entry.status not in (Status.NEW, Status.BACK)
    return list(entries.values())
