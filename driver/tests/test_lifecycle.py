"""When a finding is new, still there, fixed or back, and when an operation counts as lost."""

from contextlib import closing

import pytest

from fake_nights import AGREES, CRASHES, STILL_FAILS, finding, run_fake_night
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
        (STILL_FAILS, "still there", 0),
        (AGREES, "fixed", 0),
        (AGREES, "fixed", 0),
        (STILL_FAILS, "back", 1),
        (STILL_FAILS, "still there", 0),
    ]
    for replay, status, exit_status in nights:
        digest = run_fake_night(history, replayed={"a": replay})
        assert outcome(digest) == ({"a": status}, exit_status)
    [entry] = history.entries("trunk")
    versions = [when.build.version for when in (entry.first, entry.fixed, entry.last)]
    assert versions == ["23.1", "23.3", "23.6"]
    assert [trend.findings["fixed"] for trend in history.trends("trunk")] == [0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("replay", "status"),
    [
        (CaseReplay(), "still there"),
        (CaseReplay(verdict="unsupported", status="skipped"), "still there"),
        (CaseReplay(verdict="undefined", status="skipped"), "still there"),
        (CaseReplay(verdict="undefined", status="fixed"), "fixed"),
        (CaseReplay(verdict="spec-gap", status="fixed"), "fixed"),
    ],
)
def test_the_status_of_replay_decides_and_not_its_verdict(history, replay, status):
    run_fake_night(history, [finding("a")])
    digest = run_fake_night(history, replayed={"a": replay})
    assert outcome(digest) == ({"a": status}, 0)
    assert digest.items[0].entry.note


@pytest.mark.parametrize("verdict", ["agree", "crash", "spec-gap", "undefined", "unsupported"])
def test_a_record_of_the_first_release_is_fixed_only_by_agreement(history, verdict):
    run_fake_night(history, [finding("a")])
    digest = run_fake_night(history, replayed={"a": CaseReplay(verdict=verdict)})
    assert outcome(digest) == ({"a": "fixed" if verdict == "agree" else "still there"}, 0)


def test_a_case_that_fails_in_another_way_is_new_once(history):
    run_fake_night(history, [finding("a")])
    digest = run_fake_night(history, replayed={"a": CRASHES})
    assert outcome(digest) == ({"a": "new"}, 1)
    assert "fails in another way, as crash" in digest.items[0].entry.note
    for replay in (CRASHES, CaseReplay(), CRASHES, STILL_FAILS):
        assert outcome(run_fake_night(history, replayed={"a": replay})) == ({"a": "still there"}, 0)


@pytest.mark.parametrize(("known", "status"), [(False, "back"), (True, "still there")])
def test_a_fresh_failure_with_the_signature_of_a_case_that_agrees(history, known, status):
    run_fake_night(history, [finding("a", "old")])
    fresh = finding("a", "fresh", operations=9, known=known)
    digest = run_fake_night(history, [fresh], {"a": AGREES})
    assert outcome(digest) == ({"a": status}, int(not known))
    assert digest.items[0].case == "fresh"


def test_a_smaller_case_replaces_a_larger_but_a_known_one_does_not(history):
    run_fake_night(history, [finding("a", "large", operations=5)])
    run_fake_night(history, [finding("a", "small", operations=3)], {"a": STILL_FAILS})
    known = finding("a", "known", operations=1, known=True)
    [item] = run_fake_night(history, [known], {"a": STILL_FAILS}).items
    assert (item.case, item.entry.hits.total()) == ("small", 3)


def test_what_the_corpus_knows_is_not_new(history):
    assert outcome(run_fake_night(history, [finding("a", known=True)])) == ({"a": "still there"}, 0)


def test_new_findings_of_an_unfinished_night_are_reported_by_the_next(history):
    run_fake_night(history, [finding("a")], unfinished="It was not resumed.")
    assert outcome(run_fake_night(history, replayed={"a": STILL_FAILS})) == ({"a": "new"}, 1)


@pytest.mark.parametrize("strict", [False, True])
def test_a_spec_gap_fails_only_a_strict_night(history, strict):
    assert (
        run_fake_night(history, [finding("a", verdict="spec-gap")], strict=strict).status == strict
    )


def test_a_new_version_of_signatures_makes_nothing_new(history):
    run_fake_night(history, [finding("a"), finding("b")])
    renewed = history.save_folder(finding("c", signature_version=2))
    replay = CaseReplay(verdict="miscompile", status="known", renewed=renewed)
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
