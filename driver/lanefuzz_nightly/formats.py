"""The parts of `lanefuzz`'s JSON that the driver reads. docs/commands.md has the keys."""

import re
from collections import Counter
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from lanefuzz_nightly.status import NightlyError

# The verdicts of a program that did not get as far as a comparison.
UNCHECKED = ("undefined", "unsupported")


def _web_link(link: str | None) -> str | None:
    """Links come from users' corpora. All but http(s) URLs without markup are dropped."""
    pattern = r"https?://[\w.~:/?#\[\]@!$&'()*+,;=%-]+"
    return link if link and re.fullmatch(pattern, link, re.ASCII | re.IGNORECASE) else None


WebLink = Annotated[str | None, AfterValidator(_web_link)]


class Versioned(BaseModel):
    format: Literal[1]


class CommandError(BaseModel):
    cause: str
    message: str


class CommandStatus(Versioned):
    """What `--status-file` writes."""

    exit_status: int
    error: CommandError | None


class Build(BaseModel):
    """A toolchain as it was on one night."""

    version: str
    revision: str | None = None
    description: str = ""
    identity: str | None = None
    # A hash of the compiler's files.
    binaries: str | None = None

    def __str__(self) -> str:
        return self.description + (f", revision {self.revision}" if self.revision else "")


class SupportedOps(BaseModel):
    supported: list[str]
    lacking: list[str]
    crashes: dict[str, str]


class TargetSupport(BaseModel):
    name: str
    reason: str
    fuzzable: bool
    selectors: dict[str, SupportedOps]


class Doctor(Versioned):
    signature_version: int
    toolchain: Build
    targets: list[TargetSupport]


class Steering(BaseModel):
    """How many programs were drawn again because they matched a known finding."""

    removed: int = 0
    rows: Counter[str] = Counter()


class Tally(BaseModel):
    """The counts of one target."""

    programs: int = 0
    verdicts: Counter[str] = Counter()
    unsupported: Counter[str] = Counter()
    declined_by_globalisel: int = 0
    ran_on: Counter[str] = Counter()
    rows: Counter[str] = Counter()
    # By operation and type. A type that no program has checked counts 0.
    coverage: dict[str, Counter[str]] = {}
    steering: Steering = Field(default_factory=Steering)

    def add(self, other: Self) -> None:
        self.programs += other.programs
        self.verdicts.update(other.verdicts)
        self.unsupported.update(other.unsupported)
        self.declined_by_globalisel += other.declined_by_globalisel
        self.ran_on.update(other.ran_on)
        self.rows.update(other.rows)
        self.steering.removed += other.steering.removed
        self.steering.rows.update(other.steering.rows)
        for operation, types in other.coverage.items():
            self.coverage.setdefault(operation, Counter()).update(types)

    @property
    def cells(self) -> list[int]:
        return [count for types in self.coverage.values() for count in types.values()]

    @property
    def checked(self) -> int:
        return self.programs - sum(self.verdicts[verdict] for verdict in UNCHECKED)


class Summary(Versioned):
    toolchain: Build
    targets: dict[str, Tally]


class Lane(BaseModel):
    expected: str | None
    actual: str
    state: str
    wrong: bool
    should_read: int | None = None
    did_read: int | None = None


class Wave(BaseModel):
    output: str
    first_thread: int
    lanes: list[Lane]


class SimilarBug(BaseModel):
    """A known bug that a finding resembles, without the evidence to be called known."""

    name: str
    title: str | None = None
    link: WebLink = None
    difference: str | None = None


class Finding(Versioned):
    # It becomes the name of a folder.
    signature: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
    signature_version: int
    verdict: str
    reason: str
    target: str
    operations: int
    reduced: bool
    hits_by_target: Counter[str]
    device: str | None = None
    blame: str | None = None
    blame_kind: str | None = None
    blame_confirmed: bool | None = None
    known: bool = False
    known_as: str | None = None
    known_title: str | None = None
    known_link: WebLink = None
    resembles: SimilarBug | None = None
    reproduces: Literal["always", "in-batch", "sometimes"] = "always"
    explanation: str | None = None
    commands: list[str] = []
    lanes: Wave | None = None


class Checked(BaseModel):
    """A line of `check --json`."""

    file: str
    function: str
    target: str
    verdict: str
    reason: str
    ran_on: list[str] = []


ReplayStatus = Literal["pass", "known", "fixed", "new", "skipped"]


class Replayed(Checked):
    """A line of `replay --json`."""

    expected: str
    status: ReplayStatus
    # Why a case that should be checked no longer is.
    lost_coverage: str | None = None

    @property
    def name(self) -> str:
        return f"{self.file}: @{self.function} on {self.target}"


Model = TypeVar("Model", bound=BaseModel)


def first_error(invalid: ValidationError) -> str:
    error = invalid.errors()[0]
    key = ".".join(map(str, error["loc"]))
    return f"'{key}': {error['msg']}" if key else error["msg"]


def parse(model: type[Model], text: str | bytes) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as invalid:
        raise NightlyError(
            f"cannot read lanefuzz's {model.__name__.lower()} ({first_error(invalid)}); "
            "are lanefuzz and lanefuzz-nightly of the same version?"
        ) from None


# The name in the first release.
Repertoire = SupportedOps
