"""The history in SQLite. It holds the findings' files too, so no other file needs keeping."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lanefuzz_nightly.folders import File, Files, FindingFolder
from lanefuzz_nightly.records import Baseline, Entry, Night, Run, Trend
from lanefuzz_nightly.status import NightlyError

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


class History:
    """Every change is made inside `transaction`, so a kill leaves all of it or none."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=60)
        self._folders: dict[str, FindingFolder] = {}
        [application] = self._column("PRAGMA application_id")
        [version] = self._column("PRAGMA user_version")
        if not self._column("SELECT name FROM sqlite_schema"):
            self._database.executescript(_SCHEMA)
        elif application != _APPLICATION_ID:
            raise NightlyError(f"'{path}' is not a history of lanefuzz-nightly")
        elif version != SCHEMA_VERSION:
            raise NightlyError(
                f"'{path}' has schema version {version}, "
                f"and this lanefuzz-nightly reads version {SCHEMA_VERSION}"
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
        return 1 + max(map(int, self._column("SELECT number FROM nights")), default=0)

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
            query = "SELECT name, data, executable FROM files WHERE folder = ? ORDER BY name"
            rows = self._database.execute(query, [digest])
            files = {name: File(data, bool(executable)) for name, data, executable in rows}
            self._folders[digest] = FindingFolder.of(files)
        return self._folders[digest]
