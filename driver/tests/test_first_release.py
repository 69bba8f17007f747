"""What was written against the first release, or stored by it, keeps working."""

import importlib
from pathlib import Path

STORED = Path(__file__).with_name("first_release")


def test_its_names_can_be_imported():
    for line in (STORED / "names.txt").read_text().splitlines():
        module, names = line.split(": ")
        assert set(names.split()) <= set(dir(importlib.import_module(f"lanefuzz_nightly.{module}")))
