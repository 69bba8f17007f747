"""A night's results, sorted and grouped once for all reports."""

from collections import Counter
from dataclasses import dataclass

from lanefuzz_nightly.folders import FindingFolder, case_name
from lanefuzz_nightly.formats import Finding, Replayed
from lanefuzz_nightly.history import History
from lanefuzz_nightly.lifecycle import advance
from lanefuzz_nightly.output import finding_path
from lanefuzz_nightly.records import Entry, Night, Run, Status, Trend
from lanefuzz_nightly.status import Exit
from lanefuzz_nightly.text import counted

_REPRODUCES = {
    "in-batch": "Its case passes alone, and fails when it is compiled with those in batch.mlir.",
    "sometimes": "It fails only sometimes, so one run that agrees does not show that it is fixed.",
}
_TITLE_SUFFIXES = {"in-batch": ", only in a batch", "sometimes": ", only sometimes"}


@dataclass(frozen=True)
class Remark:
    """A sentence about a finding. The text may be a user's, and the link is an http(s) URL."""

    text: str
    link: str | None = None

    def __str__(self) -> str:
        return f"{self.text} {self.link}" if self.link else self.text


@dataclass(frozen=True)
class Item:
    """A finding on one toolchain."""

    toolchain: str
    entry: Entry
    folder: FindingFolder
    # A spec-gap is listed apart, and fails a night only with `strict`.
    counts: bool
    fixed_earlier: bool

    @property
    def finding(self) -> Finding:
        return self.folder.finding

    @property
    def path(self) -> str:
        return finding_path(self.toolchain, self.entry.signature)

    @property
    def case(self) -> str:
        return self.folder.files[case_name(self.folder.files)].data.decode(errors="replace")

    @property
    def commands(self) -> list[str]:
        alone = self.finding.reproduces == "always"
        return self.finding.commands or [
            f"lanefuzz check {case_name(self.folder.files)}" if alone else "lanefuzz replay ."
        ]

    @property
    def remarks(self) -> list[Remark]:
        finding, remarks = self.finding, []
        if name := finding.known_title or finding.known_as:
            remarks.append(Remark(f"Known bug: {name}", finding.known_link))
        if bug := finding.resembles:
            why = f" ({bug.difference})" if bug.difference else ""
            text = f"Resembles a known bug, but is not shown to be it: {bug.title or bug.name}{why}"
            remarks.append(Remark(text, bug.link))
        if finding.reproduces in _REPRODUCES:
            remarks.append(Remark(_REPRODUCES[finding.reproduces]))
        return remarks

    @property
    def is_news(self) -> bool:
        return self.counts and self.entry.status in (Status.NEW, Status.BACK)

    @property
    def title(self) -> str:
        finding = self.finding
        named = finding.blame and finding.blame_confirmed is not False
        blame = f" in {finding.blame}" if named else ""
        suffix = _TITLE_SUFFIXES.get(finding.reproduces, "")
        return f"{finding.verdict}{blame} on {finding.target}{suffix}"


@dataclass(frozen=True)
class Notice:
    """One line of a report, such as a regression or a problem."""

    toolchain: str
    subject: str
    detail: str
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Digest:
    night: Night
    # Each run, with its toolchain's findings after it.
    results: list[tuple[Run, list[Entry]]]
    # All that the history has for these toolchains, new ones first.
    items: list[Item]
    past: dict[str, list[Trend]]
    # Why the night is not finished, if so.
    unfinished: str | None

    @property
    def runs(self) -> list[Run]:
        return [run for run, _ in self.results]

    @property
    def tonight(self) -> dict[str, Trend]:
        def statuses(run: Run) -> Counter[Status]:
            return Counter(i.entry.status for i in self.findings if i.toolchain == run.toolchain)

        return {run.toolchain: Trend.of(self.night, run, statuses(run)) for run in self.runs}

    @property
    def findings(self) -> list[Item]:
        return [item for item in self.items if item.counts and not item.fixed_earlier]

    @property
    def spec_gaps(self) -> list[Item]:
        return [item for item in self.items if not item.counts and not item.fixed_earlier]

    @property
    def fixed_earlier(self) -> list[Item]:
        return [item for item in self.items if item.fixed_earlier]

    @property
    def counts(self) -> dict[Status, int]:
        counts = Counter(item.entry.status for item in self.findings)
        return {status: counts[status] for status in Status if status != Status.RENAMED}

    @property
    def programs(self) -> int:
        return sum(run.total.programs for run in self.runs)

    @property
    def regressions(self) -> list[Notice]:
        """The operations and cases of the corpus that worked last night and fail tonight."""
        lost = [
            Notice(run.toolchain, each.what, each.detail)
            for run in self.runs
            for each in run.regressions
        ]
        return lost + [
            corpus_notice(run, line)
            for run in self.runs
            for line in run.corpus
            if run.is_regression(line)
        ]

    @property
    def corpus_changes(self) -> list[Notice]:
        """Cases whose expectation is out of date, regressions aside."""
        return [
            corpus_notice(run, line)
            for run in self.runs
            for line in run.corpus
            if line.status in ("new", "fixed") and not run.is_regression(line)
            if not line.lost_coverage
        ]

    @property
    def lost_coverage(self) -> list[Notice]:
        """Cases of the corpus and of findings that are no longer checked, regressions aside."""
        return [
            corpus_notice(run, line)
            for run in self.runs
            for line in run.corpus
            if line.lost_coverage and not run.is_regression(line)
        ] + [
            Notice(run.toolchain, signature, _lost(replay.lost_coverage))
            for run in self.runs
            for signature, replay in run.retrials.items()
            if replay.lost_coverage
        ]

    @property
    def problems(self) -> list[Notice]:
        stop = [Notice("", "The night is not finished", self.unfinished)] if self.unfinished else []
        return stop + [
            Notice(run.toolchain, "Testing is incomplete", problem.message)
            for run in self.runs
            for problem in run.problems
        ]

    @property
    def status(self) -> Exit:
        news = self.regressions or any(item.is_news for item in self.items)
        return max(
            Exit.SOMETHING_NEW if news else Exit.NOTHING_NEW,
            Exit.CANNOT_CHECK if self.unfinished else Exit.NOTHING_NEW,
            *(problem.status for run in self.runs for problem in run.problems),
        )

    @property
    def headline(self) -> str:
        parts = [f"{count} {status}" for status, count in self.counts.items()]
        parts.append(counted(len(self.regressions), "regression"))
        return f"{', '.join(parts)}, in {counted(self.programs, 'program')}"


def _lost(reason: str) -> str:
    return f"the case is no longer checked: {reason}"


def corpus_notice(run: Run, line: Replayed) -> Notice:
    if line.lost_coverage:
        return Notice(run.toolchain, line.name, _lost(line.lost_coverage))
    reason = f": {line.reason}" if line.reason else ""
    detail = f"the corpus expects {line.expected}, but the verdict is {line.verdict}{reason}"
    return Notice(run.toolchain, line.name, detail)


def make_digest(
    night: Night, runs: list[Run], history: History, strict: bool, unfinished: str | None
) -> Digest:
    results = []
    for run in runs:
        before = history.entries(run.toolchain)
        results.append((run, advance(before, run, night, history.folder, finished=not unfinished)))
    items = [
        Item(
            run.toolchain,
            entry,
            folder := history.folder(entry.folder),
            counts=strict or folder.finding.verdict != "spec-gap",
            fixed_earlier=not entry.is_open and not entry.was_fixed_in(night),
        )
        for run, entries in results
        for entry in entries
        if entry.status != Status.RENAMED
    ]
    items.sort(
        key=lambda item: (
            list(Status).index(item.entry.status),
            -item.entry.first.night,
            item.finding.verdict != "miscompile",
            -item.entry.hits.total(),
            item.path,
        )
    )
    past = {run.toolchain: history.trends(run.toolchain) for run, _ in results}
    return Digest(night, results, items, past, unfinished)
