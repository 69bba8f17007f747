"""When a finding is new, still there, fixed or back, and when an operation counts as lost."""

from contextlib import closing

import pytest

from fake_nights import finding, run_fake_night
from lanefuzz_nightly.formats import SupportedOps, TargetSupport
from lanefuzz_nightly.history import History
from lanefuzz_nightly.records import CaseReplay
from lanefuzz_nightly.support import find_regressions


@pytest.fixture
def history(tmp_path):
    with closing(History(tmp_path / "history.sqlite")) as history:
        yield history


def outcome(digest):
    return {item.entry.signature: item.entry.status for item in digest.items}, digest.status


def test_a_finding_is_new_then_fixed_then_back(history):
    assert outcome(run_fake_night(history, [finding("a")])) == ({"a": "new"}, 1)
    nights = [
        ("miscompile", "still there", 0),
        ("agree", "fixed", 0),
        ("agree", "fixed", 0),
        ("miscompile", "back", 1),
        ("miscompile", "still there", 0),
    ]
    for verdict, status, exit_status in nights:
        digest = run_fake_night(history, replayed={"a": verdict})
        assert outcome(digest) == ({"a": status}, exit_status)
    [entry] = history.entries("trunk")
    versions = [when.build.version for when in (entry.first, entry.fixed, entry.last)]
    assert versions == ["23.1", "23.3", "23.6"]
    assert [trend.findings["fixed"] for trend in history.trends("trunk")] == [0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("verdict", ["unsupported", "spec-gap", "crash", CaseReplay()])
def test_only_agreement_fixes(history, verdict):
    run_fake_night(history, [finding("a")])
    digest = run_fake_night(history, replayed={"a": verdict})
    assert outcome(digest) == ({"a": "still there"}, 0)
    assert digest.items[0].entry.note


def test_a_case_that_has_become_undefined_is_fixed(history):
    run_fake_night(history, [finding("a", verdict="crash")])
    digest = run_fake_night(history, replayed={"a": "undefined"})
    assert outcome(digest) == ({"a": "fixed"}, 0)
    assert "undefined" in digest.items[0].entry.note


def test_a_fresh_case_replaces_an_old_one_that_agrees(history):
    run_fake_night(history, [finding("a", "old")])
    digest = run_fake_night(history, [finding("a", "fresh", operations=9)], {"a": "agree"})
    assert outcome(digest) == ({"a": "still there"}, 0)
    assert digest.items[0].case == "fresh"


def test_a_smaller_case_replaces_a_larger_but_a_known_one_does_not(history):
    run_fake_night(history, [finding("a", "large", operations=5)])
    run_fake_night(history, [finding("a", "small", operations=3)], {"a": "miscompile"})
    known = finding("a", "known", operations=1, known=True)
    [item] = run_fake_night(history, [known], {"a": "miscompile"}).items
    assert (item.case, item.entry.hits.total()) == ("small", 3)


def test_what_the_corpus_knows_is_not_new(history):
    assert outcome(run_fake_night(history, [finding("a", known=True)])) == ({"a": "still there"}, 0)


def test_new_findings_of_an_unfinished_night_are_reported_by_the_next(history):
    run_fake_night(history, [finding("a")], unfinished="It was not resumed.")
    assert outcome(run_fake_night(history, replayed={"a": "miscompile"})) == ({"a": "new"}, 1)


@pytest.mark.parametrize("strict", [False, True])
def test_a_spec_gap_fails_only_a_strict_night(history, strict):
    assert (
        run_fake_night(history, [finding("a", verdict="spec-gap")], strict=strict).status == strict
    )


def test_a_new_version_of_signatures_makes_nothing_new(history):
    run_fake_night(history, [finding("a"), finding("b")])
    renewed = history.save_folder(finding("c", signature_version=2))
    replay = CaseReplay(verdict="miscompile", renewed=renewed)
    digest = run_fake_night(history, [finding("c")], {"a": replay, "b": replay})
    assert outcome(digest) == ({"c": "still there"}, 0)
    assert (digest.items[0].entry.first.night, digest.items[0].entry.hits.total()) == (1, 3)


def target(name, supported=("add", "dpp"), lacking=(), fuzzable=True):
    selectors = {"dag": SupportedOps(supported=supported, lacking=lacking, crashes={})}
    return TargetSupport(name=name, reason="", fuzzable=fuzzable, selectors=selectors)


@pytest.mark.parametrize(
    ("before", "now", "lost"),
    [
        (target("t"), target("t", ["add"], ["dpp", "dpp : i8"]), ["dpp"]),
        (target("t"), target("t", lacking=["dpp : i8"]), ["dpp : i8"]),
        (target("t"), target("t", fuzzable=False), ["the target t"]),
        (target("t", ["add"], ["dpp"]), target("t", lacking=["dpp : i8"]), []),
        (target("t"), target("t", lacking=["row that lanefuzz has gained"]), []),
        (target("t"), target("other", ["add"], ["dpp"]), []),
    ],
)
def test_regressions_of_support(before, now, lost):
    assert [each.what for each in find_regressions({before.name: before}, [now])] == lost
