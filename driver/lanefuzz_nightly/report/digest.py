"""A night's results, sorted and grouped once for all reports."""

from collections import Counter
from dataclasses import dataclass

from lanefuzz_nightly.folders import FindingFolder
from lanefuzz_nightly.formats import Finding, Replayed
from lanefuzz_nightly.history import History
from lanefuzz_nightly.lifecycle import advance
from lanefuzz_nightly.output import finding_path
from lanefuzz_nightly.records import Entry, Night, Run, Status, Trend
from lanefuzz_nightly.status import Exit
from lanefuzz_nightly.text import counted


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
        return self.folder.files["case.mlir"].data.decode(errors="replace")

    @property
    def commands(self) -> list[str]:
        return self.finding.commands or ["lanefuzz check case.mlir"]

    @property
    def is_news(self) -> bool:
        return self.counts and self.entry.status in (Status.NEW, Status.BACK)

    @property
    def title(self) -> str:
        blame = f" in {self.finding.blame}" if self.finding.blame else ""
        return f"{self.finding.verdict}{blame} on {self.finding.target}"


@dataclass(frozen=True)
class Notice:
    """One line of a report, such as a regression or a problem."""

    toolchain: str
    subject: str
    detail: str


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


def corpus_notice(run: Run, line: Replayed) -> Notice:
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
