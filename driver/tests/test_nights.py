"""Night after night, with real toolchains in which faults come and go."""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bench import CAMPAIGN, write_script

WRONG_SHUFFLE = "s/shfl.sync.bfly/shfl.sync.down/"


@pytest.fixture
def on_trunk(bench):
    """Settings with a seed whose programs stock LLVM gets right."""
    flags = ["--target=sm_90", "--opt=2", "--programs=16", "--no-devices", "--no-triage"]
    for seed in range(20):
        run = bench.start("lanefuzz", "fuzz", *flags, f"--seed={seed}", f"--out=clean{seed}")
        if run.wait() == 0 and "spec-gap" not in run.output:
            return f"""
            targets = ["sm_90"]
            opt = 2
            programs = 16
            seed = {seed}
            [toolchains]
            default = "llvm"
            """
    pytest.fail(run.output)


def build_llvm(bench, revision, fault=""):
    """Stock tools that claim this revision. `fault` is a script for sed, on what llc prints."""
    prefix = bench.folder / "llvm"
    write_script(prefix / "bin/opt", f'exec {shutil.which("opt-22")} "$@"')
    llc = f"""
    [[ $1 == --version ]] && exec echo "LLVM version 22.1.0 ({revision * 12})"
    set -o pipefail
    {shutil.which("llc-22")} "$@" | sed -E '{fault}'
    """
    write_script(prefix / "bin/llc", llc)


def test_a_planted_fault_is_new_then_fixed_then_back(bench, on_trunk):
    build_llvm(bench, "a")
    bench.nightly(on_trunk).expect(0)
    assert bench.statuses() == {}

    build_llvm(bench, "b", WRONG_SHUFFLE)
    bench.nightly(on_trunk).expect(1)
    planted = bench.statuses()
    assert set(planted.values()) == {"new"}
    for finding in bench.result()["findings"].values():
        assert finding["verdict"] == "miscompile"
        assert re.search("bfly|xor", bench.read(finding["folder"], "case.mlir"))

    build_llvm(bench, "c")
    bench.nightly(on_trunk).expect(0)
    assert bench.statuses() == dict.fromkeys(planted, "fixed")
    for finding in bench.result()["findings"].values():
        revisions = [finding[when]["build"]["revision"][0] for when in ("first", "last", "fixed")]
        assert revisions == ["b", "b", "c"]

    # One program is not enough to find it by luck.
    build_llvm(bench, "d", WRONG_SHUFFLE)
    bench.nightly(on_trunk, "--programs=1").expect(1)
    assert bench.statuses() == dict.fromkeys(planted, "back")
    assert bench.night()["night"] == 4


def test_what_is_still_there_does_not_fail_a_night(bench, undisturbed):
    shutil.copytree(undisturbed.out, bench.out)
    bench.before_lanefuzz('[[ $1 == fuzz ]] && ls known/findings > "$BENCH/known"')
    bench.nightly(CAMPAIGN, "--programs=1").expect(0)
    assert bench.statuses() == dict.fromkeys(undisturbed.statuses(), "still there")
    assert set((bench.folder / "known").read_text().split()) == set(undisturbed.statuses())


def test_a_case_that_cannot_be_run_is_not_fixed(bench, undisturbed):
    shutil.copytree(undisturbed.out, bench.out)
    bench.before_lanefuzz('[[ $1 == check ]] && echo "error: no luck" >&2 && exit 2')
    assert "error: no luck" in bench.nightly(CAMPAIGN, "--programs=1").expect(2)
    assert set(bench.statuses().values()) == {"still there"}


def test_findings_in_the_corpus_are_not_new(bench, undisturbed):
    (bench.folder / "corpus").mkdir()
    (bench.folder / "corpus/linked").symlink_to(undisturbed.out / "findings")
    (bench.folder / "corpus/circle").symlink_to(".")
    bench.before_lanefuzz('[[ $1 == fuzz ]] && find known -name finding.json > "$BENCH/known"')
    bench.nightly(CAMPAIGN, "--corpus=corpus", "--programs=1").expect(0)
    count = len(undisturbed.statuses())
    assert [line["status"] for line in bench.result()["corpus"]] == ["known"] * count
    assert len((bench.folder / "known").read_text().split()) == count


def test_a_case_of_the_corpus_that_starts_to_fail_is_a_regression_once(bench, undisturbed):
    # Without its finding.json the case is expected to agree.
    findings = undisturbed.result()["findings"].values()
    failing = next(each for each in findings if each["verdict"] == "miscompile")
    (bench.folder / "corpus").mkdir()
    shutil.copy(undisturbed.out / failing["folder"] / "case.mlir", bench.folder / "corpus")
    settings = CAMPAIGN + 'corpus = "corpus"'
    assert "the corpus expects agree" in bench.nightly(settings, "--programs=1").expect(1)
    assert "out of date" in bench.nightly(settings, "--programs=1").expect(0)

    (bench.folder / "corpus/broken.mlir").write_text("func.func @f(")
    assert "corpus/broken.mlir:1:" in bench.nightly(settings, "--programs=1").expect(2)


def test_findings_keep_their_past_under_a_new_scheme_of_signatures(bench, undisturbed):
    shutil.copytree(undisturbed.out, bench.out)
    with closing(sqlite3.connect(bench.out / "history.sqlite")) as history, history:
        history.executescript("""
            UPDATE entries SET signature = 'old-' || signature,
                record = json_set(record, '$.signature', 'old-' || signature);
            UPDATE files SET data = CAST(json_set(CAST(data AS TEXT), '$.signature_version', 0,
                '$.signature', 'old-' || (CAST(data AS TEXT) ->> 'signature')) AS BLOB)
                WHERE name = 'finding.json';
        """)
    bench.nightly(CAMPAIGN, "--programs=1").expect(0)
    assert bench.statuses() == dict.fromkeys(undisturbed.statuses(), "still there")
    assert {each["first"]["night"] for each in bench.result()["findings"].values()} == {1}


def test_a_lost_operation_is_a_regression_once(bench, on_trunk):
    build_llvm(bench, "a")
    bench.nightly(on_trunk, "--programs=1").expect(0)

    build_llvm(bench, "b")
    declines = """
    input=$(cat)
    [[ $input == *llvm.bitreverse* ]] && echo "error: unsupported intrinsic" >&2 && exit 1
    exec opt-22 "$@" <<<"$input"
    """
    write_script(bench.folder / "llvm/bin/opt", declines)
    assert "no longer supported on sm_90" in bench.nightly(on_trunk, "--programs=1").expect(1)
    assert [each["what"] for each in bench.result()["regressions"]] == ["llvm.intr.bitreverse"]

    bench.nightly(on_trunk, "--programs=1").expect(0)
    assert bench.result()["regressions"] == []


def test_a_broken_toolchain_does_not_hide_the_other(bench):
    (bench.folder / "empty/bin").mkdir(parents=True)
    toolchains = ["--toolchain=trunk=empty", "--toolchain=stock=linked"]
    output = bench.nightly(CAMPAIGN, "--programs=2", *toolchains).expect(2)
    assert "the toolchain lacks opt" in output
    assert (bench.result("trunk")["programs"], bench.result("stock")["programs"]) == (0, 2)


def test_a_shard_that_dies_is_run_again(bench, undisturbed):
    once = '[[ $* == *--seed=1* ]] && mkdir "$BENCH/died" && { "$real" "$@"; kill -9 $$; }'
    bench.before_lanefuzz(once)
    assert "killed by signal 9" in bench.nightly(CAMPAIGN).expect(1)
    assert bench.outcome() == undisturbed.outcome()


def test_an_internal_error_of_lanefuzz_is_passed_on(bench):
    bench.before_lanefuzz('[[ $1 == fuzz ]] && echo "internal error: oops" >&2 && exit 3')
    output = bench.nightly(CAMPAIGN).expect(3)
    assert "internal error: oops" in output
    assert "no program could be checked" in output


def test_a_night_that_tests_nothing_is_not_green(bench):
    settings = CAMPAIGN + 'mlir_args = ["--symbol-privatize", "--symbol-dce"]'
    assert "unsupported" in bench.nightly(settings, "--programs=4").expect(2)


def test_a_night_ends_on_time_and_draws_fresh_seeds(bench):
    seeds = set()
    for _ in range(2):
        run = bench.nightly('time = "1s"\ntargets = ["spirv-w32"]\njobs = 1')
        assert run.wait() in (0, 1), run.output
        assert bench.night()["finished"] and bench.night()["programs"]
        seeds.add(bench.night()["seed"])
    assert len(seeds) == 2


def test_shards_grow_and_add_up_to_the_programs(bench):
    # Only the sizes matter here, so each shard checks one program.
    bench.before_lanefuzz("""
    if [[ $1 == fuzz ]]; then
      echo "$*" >> "$BENCH/shards"
      set -- "${@/--programs=*/--programs=1}" --no-triage
    fi
    """)
    settings = 'targets = "spirv-w32"\nprograms = 2000\nshard_programs = 600\nguided = true'
    bench.nightly(settings, "--seed=7", "--jobs=1").wait()
    shards = (bench.folder / "shards").read_text()
    sizes = re.findall(r"--seed=(\d+) --programs=(\d+) --guided", shards)
    assert sizes == [("7", "256"), ("8", "512"), ("9", "600"), ("10", "600"), ("11", "32")]


def test_coverage_of_all_shards_adds_up(undisturbed):
    def cells(tally):
        return Counter(
            {(row, t): n for row, ns in tally["coverage"].items() for t, n in ns.items()}
        )

    shards = [json.loads(path.read_text()) for path in undisturbed.folder.glob("summary.*")]
    assert len(shards) == 5
    merged = cells(undisturbed.result()["targets"]["gfx942"])
    assert +merged == sum(map(cells, shards), Counter())
    assert 0 < len(+merged) < len(merged)


def test_hits_of_all_shards_are_in_the_folder(undisturbed):
    failures = undisturbed.result()["verdicts"].copy()
    for verdict in ("agree", "undefined", "unsupported"):
        del failures[verdict]
    folders = [each["folder"] for each in undisturbed.result()["findings"].values()]
    hits = [json.loads(undisturbed.read(folder, "finding.json"))["hits"] for folder in folders]
    assert sum(hits) == sum(failures.values())


def test_a_history_of_another_version_is_refused(bench, undisturbed):
    shutil.copytree(undisturbed.out, bench.out)
    with closing(sqlite3.connect(bench.out / "history.sqlite")) as history:
        history.execute("PRAGMA user_version = 99")
    assert "has schema version 99" in bench.nightly(CAMPAIGN).expect(2)
