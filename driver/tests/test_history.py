"""Histories that are empty or damaged."""

import random
import shlex
import sqlite3
import sys
from contextlib import closing

import pytest

from fake_nights import finding, run_fake_night
from lanefuzz_nightly.history import History
from lanefuzz_nightly.records import Baseline, FindingHits, Night, Run
from lanefuzz_nightly.report.digest import make_digest
from lanefuzz_nightly.report.summary import render_text
from lanefuzz_nightly.status import NightlyError


@pytest.fixture
def path(tmp_path):
    """A history with rows in every table: two finished nights and an unfinished one."""
    path = tmp_path / "out/history.sqlite"
    path.parent.mkdir()
    with closing(History(path)) as history:
        run_fake_night(history, [finding("a"), finding("b")])
        started = run_fake_night(history).night.started
        with history.transaction():
            history.save_baseline("trunk", Baseline())
            hits = FindingHits(folder=history.save_folder(finding("c")))
            night = Night(number=3, started=started, campaign="", seed=0)
            history.save_run(night, Run(toolchain="trunk", sightings={"c": hits}))
    return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(NightlyError) as error:
        History(path)
    assert path.read_bytes() == before
    assert "Restore it from a copy" in str(error.value)
    return str(error.value)


def read_everything(path):
    with closing(History(path)) as history:
        history.baseline("trunk")
        if unfinished := history.unfinished_night():
            render_text(make_digest(*unfinished, history, False, "Interrupted."))
        return run_fake_night(history)


def test_an_empty_history_is_an_error(sandbox, path):
    path.write_bytes(b"")
    output = sandbox.nightly("programs = 1").expect(2)
    assert "history.sqlite' is empty" in output
    assert "Restore it from a copy, or start a new history with another --out folder" in output
    assert path.read_bytes() == b""


def test_a_database_without_tables_is_an_error(tmp_path):
    execute(tmp_path / "history.sqlite", "CREATE TABLE t (a); DROP TABLE t")
    assert "is empty" in refusal(tmp_path / "history.sqlite")


KILL_DURING_CREATION = """
import os, pathlib, sqlite3
from lanefuzz_nightly.history import History

def connect(*arguments, real=sqlite3.connect, **options):
    database = real(*arguments, **options)
    database.set_trace_callback(lambda sql: "COMMIT" in sql and os.kill(os.getpid(), 9))
    return database

sqlite3.connect = connect
History(pathlib.Path("history.sqlite"))
"""


def test_a_kill_during_creation_leaves_no_history(sandbox):
    sandbox.start(sys.executable, "-c", KILL_DURING_CREATION).expect(-9)
    path = sandbox.folder / "history.sqlite"
    assert not path.exists()
    assert read_everything(path).night.number == 1
    assert list(sandbox.folder.glob("history*")) == [path]


@pytest.mark.parametrize("size", [1, 50, 4096, 20000, -4096])
def test_a_truncated_history_is_an_error(path, size):
    path.write_bytes(path.read_bytes()[:size])
    refusal(path)


@pytest.mark.parametrize("script", ["DROP TABLE trends", "ALTER TABLE files ADD COLUMN extra"])
def test_a_changed_table_is_an_error(path, script):
    execute(path, script)
    assert "is missing or has other columns" in refusal(path)


@pytest.mark.parametrize(
    ("script", "table"),
    [
        *(
            (
                f"UPDATE {table} SET record = {record} "
                f"WHERE rowid = (SELECT max(rowid) FROM {table})",
                table,
            )
            for table in ("nights", "runs", "trends", "baselines", "entries")
            for record in ("'{'", "'[]'", "CAST(x'ff00' AS TEXT)")
        ),
        ("UPDATE entries SET record = json_set(record, '$.status', 'lost')", "entries"),
        ("UPDATE entries SET signature = 'x' WHERE signature = 'a'", "entries"),
        ("UPDATE nights SET closed = 0 WHERE number = 1", "nights"),
        ("DELETE FROM nights", "runs"),
        ("DELETE FROM files WHERE name = 'case.mlir'", "runs"),
        ("UPDATE files SET data = 7 WHERE name = 'finding.json'", "runs"),
        ("UPDATE files SET name = '../x' WHERE name = 'original.mlir'", "runs"),
    ],
)
def test_a_damaged_row_is_named_and_the_suggested_repair_works(path, script, table):
    execute(path, script)
    assert f"of the table '{table}'" in refusal(path)
    for _ in range(5):
        try:
            assert read_everything(path).night.number >= 3
            return
        except NightlyError as error:
            execute(path, shlex.split(str(error).partition("and run: ")[2])[-1])
    pytest.fail(refusal(path))


def test_changed_bytes_give_no_other_exception(path):
    whole, draw = path.read_bytes(), random.Random(0)
    used = [index for index, byte in enumerate(whole) if byte]
    refused = 0
    for _ in range(100):
        damaged = bytearray(whole)
        damaged[draw.choice(used)] = draw.randrange(256)
        path.write_bytes(damaged)
        try:
            read_everything(path)
        except NightlyError:
            refused += 1
            assert path.read_bytes() == damaged
    assert refused
