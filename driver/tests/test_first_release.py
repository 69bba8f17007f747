"""What was written against the first release, or stored by it, keeps working.

The release made the files in first_release/ from nightly.toml, on LLVM 22. `night.json` is that of
night 1. The history also has a night 2, which is unfinished after one shard. Its signatures are
of version 3.
"""

import importlib
import json
import lzma
from collections import Counter
from contextlib import closing
from pathlib import Path

from lanefuzz_nightly.history import History
from sandbox import ONE_RIGHT_PROGRAM

STORED = Path(__file__).with_name("first_release")
SETTINGS = (STORED / "nightly.toml").read_text()


def stored(name):
    return lzma.decompress((STORED / f"{name}.xz").read_bytes())


def test_its_names_can_be_imported():
    for line in (STORED / "names.txt").read_text().splitlines():
        module, names = line.split(": ")
        assert set(names.split()) <= set(dir(importlib.import_module(f"lanefuzz_nightly.{module}")))


def restore_history(sandbox):
    path = sandbox.out / "history.sqlite"
    path.parent.mkdir()
    path.write_bytes(stored("history.sqlite"))
    return path


def test_its_history_is_migrated_and_nothing_becomes_new(sandbox):
    with closing(History(restore_history(sandbox))) as history:
        old = history.entries("default")
        _, [unfinished] = history.unfinished_night()
    hits = sum((each.hits for each in [*old, *unfinished.sightings.values()]), Counter())

    sandbox.nightly(SETTINGS, *ONE_RIGHT_PROGRAM).expect(0)
    assert sandbox.night()["night"] == 3
    findings = sandbox.result()["findings"]
    assert len(findings) == len(old) == 5
    assert sum((Counter(each["hits"]) for each in findings.values()), Counter()) == hits
    for each in findings.values():
        assert (each["status"], each["first"]["night"]) == ("still there", 1)
        assert json.loads(sandbox.read(each["folder"], "finding.json"))["signature_version"] > 3

    before = json.loads(stored("night.json"))
    result = before["toolchains"]["default"]
    assert before.keys() <= sandbox.night().keys()
    assert result.keys() <= sandbox.result().keys()
    assert result["targets"]["gfx942"].keys() <= sandbox.result()["targets"]["gfx942"].keys()
    assert next(iter(result["findings"].values())).keys() <= next(iter(findings.values())).keys()


def test_a_migrated_finding_takes_the_name_of_its_bug_in_the_corpus(sandbox):
    with closing(History(restore_history(sandbox))) as history:
        crash = next(each for each in history.entries("default") if "crash" in each.signature)
        case = history.folder(crash.folder).files["case.mlir"].data.decode()
    expect = '{format = 1, crash = ["22+"], title = "A title", link = "https://x"}'
    case = case.replace("attributes {", f"attributes {{lanefuzz.expect = {expect}, ", 1)
    (sandbox.folder / "corpus").mkdir()
    (sandbox.folder / "corpus/the-bug.mlir").write_text(case)

    output = sandbox.nightly(SETTINGS, "--corpus=corpus", *ONE_RIGHT_PROGRAM).expect(0)
    assert "Known bug: A title https://x" in output
    [known] = [each for each in sandbox.result()["findings"].values() if each["known_as"]]
    assert (known["known_as"], known["first"]["night"]) == ("the-bug", 1)
