"""Fixtures that several files use."""

from contextlib import closing

import pytest

pytest.register_assert_rewrite("bench")

from bench import CAMPAIGN, Bench  # noqa: E402


@pytest.fixture
def bench(tmp_path):
    with closing(Bench(tmp_path)) as bench:
        yield bench


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """A bench on which CAMPAIGN has run in peace. It keeps the summary of each shard."""
    with closing(Bench(tmp_path_factory.mktemp("undisturbed"))) as bench:
        keep_summary = 'cp out/summary.json "$BENCH/summary.$$"'
        bench.before_lanefuzz(f'[[ $1 == fuzz ]] && {{ "$real" "$@"; {keep_summary}; exit; }}')
        bench.nightly(CAMPAIGN, "--jobs=1").expect(1)
        assert bench.result()["programs"] == 100
        assert "new" in bench.statuses().values()
        yield bench
