"""The settings of a night, from a TOML file and from flags, all checked before work starts."""

import difflib
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
)
from pydantic_core import ErrorDetails

from lanefuzz_nightly.formats import Doctor, parse
from lanefuzz_nightly.process import run_lanefuzz
from lanefuzz_nightly.status import NightlyError

FORMAT = 1
DEFAULT_SECONDS = 600.0
_UNITS = {"ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
# As for `lanefuzz`, a last number without a unit has the next smaller one: 1h30 is 1h30m.
_NEXT_UNIT = {"h": "m", "d": "h"}
_AMOUNT = r"(\d+(?:\.\d+)?)(ms|min|[smhd]|$)"
_NAME = r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}"


def _seconds(value: object) -> float:
    text = str(value).replace(" ", "").lower()
    if re.fullmatch(f"(?:{_AMOUNT})+", text):
        seconds, unit = 0.0, ""
        for amount, written in re.findall(_AMOUNT, text):
            unit = written or _NEXT_UNIT.get(unit, "s")
            seconds += float(amount) * _UNITS[unit]
        if seconds:
            return seconds
    raise ValueError("it should be a duration such as 90s, 10m or 1h30m")


def _path(value: object, info: ValidationInfo) -> Path:
    """Relative to the context: the file's folder, or for a flag the working one."""
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError("it should be a path")
    # Unlike Path's method, this leaves an unknown user's name for the later message.
    return Path(info.context or ".", os.path.expanduser(value)).absolute()  # noqa: PTH111


def _prefix(value: object, info: ValidationInfo) -> Path | None:
    return None if value == "linked" else _path(value, info)


def _folder(path: Path) -> Path:
    if not path.is_dir():
        raise ValueError(f"there is no folder '{path}'")
    return path.resolve()


def _name(name: str) -> str:
    if not re.fullmatch(_NAME, name):
        raise ValueError("a name should have only letters, digits and _ . + -")
    return name


def _format(value: int) -> int:
    if value != FORMAT:
        raise ValueError(f"this lanefuzz-nightly reads format {FORMAT}")
    return value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _targets(names: list[str]) -> list[str]:
    """Only lanefuzz knows the targets. Like it, this takes commas and ignores case."""
    parts = (part.strip().lower() for name in names for part in name.split(","))
    targets = list(dict.fromkeys(parts))
    if targets:
        # `gen` is much faster than `doctor`, which is needed only to explain a mistake.
        tried = run_lanefuzz(["gen", *(f"--target={target}" for target in targets)])
        if tried.returncode:
            raise ValueError(_unknown_target(targets) or tried.stderr.strip())
    return targets


def _unknown_target(targets: list[str]) -> str | None:
    if answer := run_lanefuzz(["doctor", "--json", "--no-devices"]).stdout:
        names = [each.name for each in parse(Doctor, answer).targets]
        for target in targets:
            if target not in names:
                return f"unknown target '{target}'; the targets are {', '.join(names)}"
    return None


Duration = Annotated[float, BeforeValidator(_seconds)]
Location = Annotated[Path, BeforeValidator(_path)]
Prefix = Annotated[Path | None, BeforeValidator(_prefix)]
Strings = Annotated[list[Annotated[str, Field(pattern=r"^[^\x00]+$")]], BeforeValidator(_listed)]
Targets = Annotated[Strings, AfterValidator(_targets)]
Folders = Annotated[list[Annotated[Location, AfterValidator(_folder)]], BeforeValidator(_listed)]
Count = Annotated[int, Field(gt=0)]


class Settings(BaseModel):
    """docs/nightly.md describes each key."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    format: Annotated[int, AfterValidator(_format)] = FORMAT
    out: Location = Field("nightly", validate_default=True)
    time: Duration | None = None
    programs: Count | None = None
    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    toolchains: dict[Annotated[str, AfterValidator(_name)], Prefix] = Field(
        {"default": None}, min_length=1
    )
    targets: Annotated[Targets, Field(min_length=1)] = []
    gpu_targets: Targets = []
    corpus: Folders = []
    guided: bool | None = None
    ir: Literal["mlir", "both"] | None = None
    strict: bool = False
    max_unsupported: Annotated[float, Field(ge=0, le=100)] = 5

    opt: Annotated[int, Field(ge=0, le=3)] | None = None
    isel: Literal["dag", "global"] | None = None
    mlir_args: Strings = []
    opt_args: Strings = []
    llc_args: Strings = []

    scheduler: Annotated[str, Field(min_length=1)] | None = None
    jobs: Annotated[int, Field(gt=0, le=4096)] | None = None
    shard_programs: Count = 4000
    worker_timeout: Duration = 600

    @property
    def seconds(self) -> float | None:
        return self.time or (None if self.programs else DEFAULT_SECONDS)

    @property
    def named_targets(self) -> list[str]:
        """Empty for all that the toolchain has."""
        return list(dict.fromkeys(self.targets + self.gpu_targets)) if self.targets else []

    @property
    def pipeline_flags(self) -> list[str]:
        flags: dict[str, Sequence[object]] = {
            "opt": [self.opt],
            "isel": [self.isel],
            "mlir-arg": self.mlir_args,
            "opt-arg": self.opt_args,
            "llc-arg": self.llc_args,
        }
        return [
            f"--{name}={value}"
            for name, values in flags.items()
            for value in values
            if value is not None
        ]

    def describe_campaign(self) -> str:
        """What decides which programs a night runs. A night resumes only under the same."""
        left_out = {"out", "scheduler", "jobs", "worker_timeout"}
        # A night that the first release began has no such key.
        return self.model_dump_json(exclude=left_out if self.ir else left_out | {"ir"})


def _misplaced(toolchain: str) -> str:
    """In TOML every key below a table's heading belongs to the table."""
    if toolchain not in Settings.model_fields:
        return ""
    return f"; if you mean the key '{toolchain}', move it above [toolchains]"


def _explain(error: ErrorDetails) -> str:
    key, *rest = error["loc"]
    if error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(key), Settings.model_fields, n=1)
        keys = ", ".join(Settings.model_fields)
        hint = f"did you mean '{close[0]}'?" if close else f"the keys are {keys}"
        return f"unknown key '{key}'; {hint}"
    why = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if key == "toolchains" and not rest:
        why = 'it should be a table [toolchains] with lines such as trunk = "PREFIX"'
    elif key == "toolchains":
        key = f"toolchains.{rest[0]}"
        why += _misplaced(str(rest[0]))
    return f"wrong value {error['input']!r} for '{key}': {why}"


def _validate(values: dict[str, Any], source: object, folder: Path) -> Settings:
    try:
        return Settings.model_validate(values, context=folder)
    except ValidationError as invalid:
        lines = (f"{source}: {_explain(error)}" for error in invalid.errors())
        raise NightlyError("\n".join(lines)) from None


def _read_file(file: Path) -> Settings:
    try:
        text = file.read_text(encoding="utf-8-sig")
        return _validate(tomllib.loads(text), file, file.parent)
    except UnicodeDecodeError:
        raise NightlyError(f"{file}: the file is not in UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = ": " + text.split("\n")[int(place[1]) - 1].strip() if place else ""
        raise NightlyError(f"{file}: {error}{line}") from None


def _name_toolchains(flags: list[str]) -> dict[str, str]:
    toolchains = {}
    for flag in flags:
        named = re.fullmatch(f"({_NAME})=(.*)", flag, re.DOTALL)
        name, prefix = named.groups() if named else ("default", flag)
        if name in toolchains:
            raise NightlyError(f"two toolchains are called '{name}'; use --toolchain NAME=PREFIX")
        toolchains[name] = prefix
    return toolchains


def load_settings(file: Path | None, flags: dict[str, Any]) -> Settings:
    if "toolchains" in flags:
        flags = flags | {"toolchains": _name_toolchains(flags["toolchains"])}
    settings = _validate(flags, "the command line", Path.cwd())
    if file:
        given = {key: getattr(settings, key) for key in flags}
        settings = _read_file(file).model_copy(update=given)
    # With a scheduler, a prefix is a path on the workers, and their probe checks it.
    for name, prefix in settings.toolchains.items():
        if prefix and not settings.scheduler and not (prefix / "bin").is_dir():
            raise NightlyError(
                f"wrong value for 'toolchains.{name}': there is no folder '{prefix / 'bin'}'"
                + _misplaced(name)
            )
    return settings
