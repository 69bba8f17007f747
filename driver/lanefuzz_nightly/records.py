"""What the history keeps: nights, what each toolchain did in them, and each finding's status."""

from collections import Counter
from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel

from lanefuzz_nightly.formats import UNCHECKED, Build, Replayed, ReplayStatus, Tally, TargetSupport
from lanefuzz_nightly.status import Exit, LanefuzzFault, NightlyError
from lanefuzz_nightly.text import counted


class Status(StrEnum):
    """In the order of the reports."""

    NEW = "new"
    BACK = "back"
    STILL_THERE = "still there"
    FIXED = "fixed"
    # A later version of signatures has renamed it to `Entry.successor`.
    RENAMED = "renamed"


class Night(BaseModel):
    number: int
    started: datetime
    campaign: str
    seed: int
    # How long it has fuzzed.
    seconds: float = 0


class NightAndBuild(BaseModel):
    """When something happened to a finding, and with which build."""

    night: int
    started: datetime
    build: Build


class Entry(BaseModel):
    """One finding on one toolchain, over all nights."""

    signature: str
    status: Status
    # The digest under which the history has its files.
    folder: str
    first: NightAndBuild
    last: NightAndBuild
    fixed: NightAndBuild | None = None
    hits: Counter[str] = Counter()
    note: str = ""
    successor: str | None = None
    # The verdict of its case while that fails in another way than it was saved with.
    other_verdict: str | None = None
    # Whether a finished night has reported its status. Until then it stays new, or back.
    reported: bool = True

    @property
    def is_open(self) -> bool:
        return self.status not in (Status.FIXED, Status.RENAMED)

    def was_fixed_in(self, night: Night) -> bool:
        return self.status == Status.FIXED and bool(self.fixed and self.fixed.night == night.number)


class FindingHits(BaseModel):
    """The best case and the hits of one signature, over the shards of one night."""

    folder: str
    hits: Counter[str] = Counter()
    # Whether lanefuzz called it known in the first shard that hit it.
    known: bool = False


class CaseReplay(BaseModel):
    """The result of replaying an earlier finding's case tonight."""

    # None if it could not be run.
    verdict: str | None = None
    reason: str = ""
    # Its folder with a signature of the current version, if it had an older one.
    renewed: str | None = None
    # As `lanefuzz replay` gives them. Records of the first release have only a verdict.
    status: ReplayStatus | None = None
    lost_coverage: str | None = None

    @property
    def ran(self) -> bool:
        return self.verdict is not None and self.verdict not in UNCHECKED


class Regression(BaseModel):
    """An operation, a form of one or a whole target that the toolchain no longer compiles."""

    what: str
    where: list[str]
    reason: str = ""

    @property
    def detail(self) -> str:
        reason = f": {self.reason}" if self.reason else ""
        return f"no longer supported on {', '.join(self.where)}{reason}"


class Baseline(BaseModel):
    """What a toolchain could do on the last finished night that tried it."""

    targets: dict[str, TargetSupport] = {}
    corpus_failures: set[str] = set()


class Problem(BaseModel):
    """Something that kept the night from testing all that it should have."""

    message: str
    status: Exit = Exit.CANNOT_CHECK
    # Whether it is about work that a resumed night does not do again.
    lasting: bool = False

    @classmethod
    def of(cls, what: str, error: NightlyError) -> "Problem":
        status = Exit.INTERNAL_ERROR if isinstance(error, LanefuzzFault) else Exit.CANNOT_CHECK
        return cls(message=f"{what}: {error}", status=status)


class Run(BaseModel):
    """One toolchain in one night. It is saved after each shard, and is all that resuming needs."""

    toolchain: str
    build: Build | None = None
    signature_version: int | None = None
    problems: list[Problem] = []

    regressions: list[Regression] = []
    # For each target, whether the toolchain has each of its operations.
    operations: dict[str, dict[str, bool]] = {}
    corpus: list[Replayed] = []
    # The cases of the corpus that did not meet their expectations before tonight, either.
    old_corpus_failures: set[str] = set()
    # By signature, as are `sightings`.
    retrials: dict[str, CaseReplay] = {}

    # For each stream, the numbers of the shards that are done.
    shards: dict[str, set[int]] = {}
    tallies: dict[str, Tally] = {}
    sightings: dict[str, FindingHits] = {}

    def resume(self, earlier: "Run") -> None:
        """Takes over the shards that are done. Probe and replay are cheap, and are done again."""
        self.shards, self.tallies = earlier.shards, earlier.tallies
        self.sightings = earlier.sightings
        self.build = self.build or earlier.build
        self.signature_version = self.signature_version or earlier.signature_version
        self.problems += [each for each in earlier.problems if each.lasting]

    def is_regression(self, line: Replayed) -> bool:
        return line.status == "new" and line.name not in self.old_corpus_failures

    def describe(self) -> str:
        if not self.build:
            return "it could not be probed"
        text = f"{self.build}; {counted(self.total.programs, 'program')}"
        if removed := self.total.steering.removed:
            text += f", and {removed:,} skipped to avoid known bugs"
        if not self.corpus:
            return text
        statuses = Counter(line.status for line in self.corpus)
        return f"{text}; corpus: " + ", ".join(f"{n} {name}" for name, n in statuses.most_common())

    def tally(self, target: str) -> Tally:
        return self.tallies.get(target) or Tally()

    @property
    def total(self) -> Tally:
        total = Tally()
        for tally in self.tallies.values():
            total.add(tally)
        return total


class Trend(BaseModel):
    """The counts of one run, for the charts."""

    night: int
    started: datetime
    build: str
    programs: int
    findings: Counter[Status]

    @classmethod
    def of(cls, night: Night, run: Run, statuses: Counter[Status]) -> "Trend":
        return cls(
            night=night.number,
            started=night.started,
            build=str(run.build or "no build"),
            programs=run.total.programs,
            findings=statuses,
        )


# The names in the first release.
Moment = NightAndBuild
Retrial = CaseReplay
Sighting = FindingHits
