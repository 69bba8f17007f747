"""Fixtures that several files use."""

from contextlib import closing

import pytest

pytest.register_assert_rewrite("sandbox")

from sandbox import CAMPAIGN, Sandbox  # noqa: E402


@pytest.fixture
def sandbox(tmp_path):
    with closing(Sandbox(tmp_path)) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def first_night(tmp_path_factory):
    """A sandbox in which CAMPAIGN has run once, uninterrupted. It keeps each shard's summary."""
    with closing(Sandbox(tmp_path_factory.mktemp("first_night"))) as sandbox:
        keep_summary = 'cp out/summary.json "$SANDBOX/summary.$$"'
        sandbox.before_lanefuzz(f'[[ $1 == fuzz ]] && {{ "$real" "$@"; {keep_summary}; exit; }}')
        sandbox.nightly(CAMPAIGN, "--jobs=1").expect(1)
        assert sandbox.result()["programs"] == 100
        assert "new" in sandbox.statuses().values()
        yield sandbox
