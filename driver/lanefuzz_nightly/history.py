"""The history in SQLite. It holds the findings' files too, so no other file needs keeping."""

import hashlib
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from lanefuzz_nightly.folders import File, Files, FindingFolder, case_name
from lanefuzz_nightly.formats import Finding, first_error
from lanefuzz_nightly.records import Baseline, Entry, Night, Run, Trend
from lanefuzz_nightly.status import NightlyError
from lanefuzz_nightly.text import one_line

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"lane")

# Each `record` is the JSON of the class of that name in records.py. Only an unfinished night
# has runs.
_SCHEMA = f"""
BEGIN;
CREATE TABLE nights (
    number INTEGER PRIMARY KEY, closed INTEGER NOT NULL, record TEXT NOT NULL);
CREATE TABLE runs (
    night INTEGER NOT NULL, toolchain TEXT NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (night, toolchain));
CREATE TABLE trends (
    toolchain TEXT NOT NULL, night INTEGER NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (toolchain, night));
CREATE TABLE baselines (toolchain TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE entries (
    toolchain TEXT NOT NULL, signature TEXT NOT NULL, status TEXT NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (toolchain, signature));
CREATE TABLE files (
    folder TEXT NOT NULL, name TEXT NOT NULL, executable INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (folder, name));
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""

_RECORDS: dict[str, type[BaseModel]] = {
    "nights": Night,
    "runs": Run,
    "trends": Trend,
    "baselines": Baseline,
    "entries": Entry,
}

# For each table, conditions under which a row that can be parsed still cannot be right.
_CONTRADICTIONS = [
    ("nights", "number IS NOT json_extract(record, '$.number')", "its two numbers differ"),
    (
        "nights",
        "NOT closed AND number NOT IN (SELECT night FROM runs)",
        "the night is unfinished, but has no row in 'runs'",
    ),
    (
        "runs",
        "night NOT IN (SELECT number FROM nights WHERE NOT closed)",
        "its night is finished, or missing from 'nights'",
    ),
    ("runs", "toolchain IS NOT json_extract(record, '$.toolchain')", "its two toolchains differ"),
    (
        "entries",
        "signature IS NOT json_extract(record, '$.signature')",
        "its two signatures differ",
    ),
]

# These errors come from the machine, and do not show that the file is damaged.
_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


def _create(path: Path) -> None:
    """The file appears by rename, so a kill or a full disk cannot leave an empty one."""
    staged = path.with_name(f"{path.name}.new")
    # SQLite would apply a journal that is left from an earlier file to the new one.
    for leftover in (staged, Path(f"{staged}-journal"), Path(f"{path}-journal")):
        leftover.unlink(missing_ok=True)
    with closing(sqlite3.connect(staged)) as database:
        database.executescript(_SCHEMA)
    staged.replace(path)


def _unusable(path: Path, what: str, repair: str = "") -> NightlyError:
    return NightlyError(
        f"the history '{path}' {what}. It was not changed. Restore it from a copy, or start a "
        f"new history with another --out folder.{repair}"
    )


def _checked_folder(files: Files) -> FindingFolder:
    for name in ("finding.json", case_name(files)):
        if name not in files:
            raise NightlyError(f"the table 'files' lacks its {name}")
    for name in files:
        if "\0" in name or not {"", ".", ".."}.isdisjoint(name.split("/")):
            raise NightlyError(f"it has a file with the invalid name {name!r}")
    try:
        return FindingFolder(Finding.model_validate_json(files["finding.json"].data), files)
    except ValidationError as invalid:
        raise NightlyError(f"its finding.json: {first_error(invalid)}") from None


class History:
    """Every change is made inside `transaction`, so a kill leaves all of it or none.

    The whole file is checked when it is opened, and a damaged one is never written to.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._folders: dict[str, FindingFolder] = {}
        in_memory = str(path) == ":memory:"
        if not in_memory and not path.exists():
            _create(path.resolve())
        self._database = sqlite3.connect(path, timeout=60)
        if in_memory:
            self._database.executescript(_SCHEMA)
        try:
            self._check()
        except BaseException:
            self.close()
            raise

    def _check(self) -> None:
        try:
            self._check_file()
            self._check_rows()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # The low byte of an extended code is its primary code.
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise
            raise self._damaged_file(str(error)) from None

    def _check_file(self) -> None:
        if not self._column("SELECT name FROM sqlite_schema"):
            raise _unusable(self._path, "is empty, so its nights and findings are missing")
        [application] = self._column("PRAGMA application_id")
        [version] = self._column("PRAGMA user_version")
        if application != _APPLICATION_ID:
            raise NightlyError(f"'{self._path}' is not a history of lanefuzz-nightly")
        if version != SCHEMA_VERSION:
            raise NightlyError(
                f"'{self._path}' has schema version {version}, "
                f"and this lanefuzz-nightly reads version {SCHEMA_VERSION}"
            )
        [integrity] = self._column("PRAGMA integrity_check(1)")
        if integrity != "ok":
            raise self._damaged_file(integrity)
        with closing(sqlite3.connect(":memory:")) as fresh:
            fresh.executescript(_SCHEMA)
            for table in [*_RECORDS, "files"]:
                query = f"SELECT name FROM pragma_table_info('{table}')"
                if self._column(query) != [name for [name] in fresh.execute(query)]:
                    raise self._damaged_file(f"the table '{table}' is missing or has other columns")

    def _check_rows(self) -> None:
        for table, model in _RECORDS.items():
            query = f"SELECT rowid, CAST(record AS BLOB) FROM {table}"
            for row, text in self._database.execute(query).fetchall():
                try:
                    self._check_folders(model.model_validate_json(text))
                except ValidationError as invalid:
                    raise self._damaged_row(table, row, first_error(invalid)) from None
                except NightlyError as error:
                    raise self._damaged_row(table, row, str(error)) from None
        for table, condition, why in _CONTRADICTIONS:
            for row in self._column(f"SELECT rowid FROM {table} WHERE {condition}"):
                raise self._damaged_row(table, row, why)

    def _check_folders(self, record: BaseModel) -> None:
        """Loads the findings that a record refers to."""
        if isinstance(record, Entry):
            if self.folder(record.folder).finding.signature != record.signature:
                raise NightlyError(f"the files of {record.signature} are another finding's")
        elif isinstance(record, Run):
            digests = [each.folder for each in record.sightings.values()]
            digests += [each.renewed for each in record.retrials.values() if each.renewed]
            for digest in digests:
                self.folder(digest)

    def _damaged_file(self, why: str) -> NightlyError:
        return _unusable(self._path, f"is damaged ({one_line(why)})")

    def _damaged_row(self, table: str, row: int, why: str) -> NightlyError:
        command = ["sqlite3", str(self._path), f"DELETE FROM {table} WHERE rowid = {row}"]
        return _unusable(
            self._path,
            f"is damaged in row {row} of the table '{table}' ({one_line(why)})",
            f" To go on without that row, keep a copy and run: {shlex.join(command)}",
        )

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._database:
            yield

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.execute(query, values)]

    def _put(self, table: str, *values: object) -> None:
        marks = ", ".join("?" * len(values))
        self._database.execute(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", values)

    def next_number(self) -> int:
        """No number is used twice, even if a damaged row of `nights` was deleted."""
        query = "SELECT number FROM nights UNION SELECT CAST(night AS INTEGER) FROM trends"
        return 1 + max(map(int, self._column(query)), default=0)

    def unfinished_night(self) -> tuple[Night, list[Run]] | None:
        for record in self._column("SELECT record FROM nights WHERE NOT closed"):
            night = Night.model_validate_json(record)
            runs = self._column(
                "SELECT record FROM runs WHERE night = ? ORDER BY toolchain", night.number
            )
            return night, [Run.model_validate_json(run) for run in runs]
        return None

    def save_run(self, night: Night, run: Run) -> None:
        self._put("nights", night.number, False, night.model_dump_json())
        self._put("runs", night.number, run.toolchain, run.model_dump_json())

    def save_runs(self, night: Night, runs: list[Run]) -> None:
        with self.transaction():
            for run in runs:
                self.save_run(night, run)

    def close_night(
        self, night: Night, results: list[tuple[Run, list[Entry]]], trends: dict[str, Trend]
    ) -> None:
        for toolchain, trend in trends.items():
            self._put("trends", toolchain, night.number, trend.model_dump_json())
        for run, entries in results:
            for entry in entries:
                record = entry.model_dump_json()
                self._put("entries", run.toolchain, entry.signature, entry.status.value, record)
        self._put("nights", night.number, True, night.model_dump_json())
        self._database.execute("DELETE FROM runs")
        self._database.execute(
            "DELETE FROM files WHERE folder NOT IN "
            "(SELECT json_extract(record, '$.folder') FROM entries)"
        )

    def entries(self, toolchain: str) -> list[Entry]:
        query = "SELECT record FROM entries WHERE toolchain = ? ORDER BY signature"
        return [Entry.model_validate_json(record) for record in self._column(query, toolchain)]

    def trends(self, toolchain: str) -> list[Trend]:
        query = "SELECT record FROM trends WHERE toolchain = ? ORDER BY night"
        return [Trend.model_validate_json(record) for record in self._column(query, toolchain)]

    def baseline(self, toolchain: str) -> Baseline:
        records = self._column("SELECT record FROM baselines WHERE toolchain = ?", toolchain)
        return Baseline.model_validate_json(records[0]) if records else Baseline()

    def save_baseline(self, toolchain: str, baseline: Baseline) -> None:
        self._put("baselines", toolchain, baseline.model_dump_json())

    def save_folder(self, files: Files) -> str:
        """Returns the digest under which `folder` finds it."""
        digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
        for name, file in files.items():
            self._put("files", digest, name, file.executable, file.data)
        return digest

    def folder(self, digest: str) -> FindingFolder:
        if digest not in self._folders:
            query = (
                "SELECT CAST(name AS TEXT), CAST(data AS BLOB), executable FROM files "
                "WHERE folder = ? ORDER BY name"
            )
            rows = self._database.execute(query, [digest])
            files = {name: File(data, bool(executable)) for name, data, executable in rows}
            self._folders[digest] = _checked_folder(files)
        return self._folders[digest]
