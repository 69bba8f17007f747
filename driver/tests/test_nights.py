"""Consecutive nights with real toolchains, in which bugs are planted and removed."""

import json
import re
import shlex
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing

import pytest

from sandbox import CAMPAIGN, ONE_RIGHT_PROGRAM, write_script

WRONG_SHUFFLE = "s/shfl.sync.bfly/shfl.sync.down/"


@pytest.fixture
def on_trunk(sandbox):
    """Settings with a seed whose programs have a butterfly shuffle, and are right on stock LLVM."""
    for seed in range(40):
        flags = ["--target=sm_90", "--opt=2", "--programs=16", f"--seed={seed}"]
        if sandbox.start("lanefuzz", "gen", *flags).expect(0).count("bfly") < 2:
            continue
        flags += ["--no-devices", "--no-triage", f"--out=clean{seed}"]
        run = sandbox.start("lanefuzz", "fuzz", *flags)
        if run.wait() == 0 and "spec-gap" not in run.output:
            return f"""
            targets = ["sm_90"]
            opt = 2
            programs = 16
            seed = {seed}
            [toolchains]
            default = "llvm"
            """
    pytest.fail("no seed has such programs")


def build_llvm(sandbox, revision, fault=""):
    """Stock tools that claim this revision. `fault` is a script for sed, on what llc prints."""
    prefix = sandbox.folder / "llvm"
    write_script(prefix / "bin/opt", f'exec {shutil.which("opt-22")} "$@"')
    llc = f"""
    [[ $1 == --version ]] && exec echo "LLVM version 22.1.0 ({revision * 12})"
    set -o pipefail
    {shutil.which("llc-22")} "$@" | sed -E '{fault}'
    """
    write_script(prefix / "bin/llc", llc)


def run_stock_night(sandbox, settings):
    """Returns the statuses on later nights of the real bugs that the probe finds in stock LLVM."""
    build_llvm(sandbox, "a")
    run = sandbox.nightly(settings, "--programs=1")
    assert run.wait() in (0, 1), run.output
    return dict.fromkeys(sandbox.statuses(), "still there")


def test_a_planted_fault_is_new_then_fixed_then_back(sandbox, on_trunk):
    stock = run_stock_night(sandbox, on_trunk)

    build_llvm(sandbox, "b", WRONG_SHUFFLE)
    sandbox.nightly(on_trunk).expect(1)
    planted = sandbox.statuses().keys() - stock
    assert planted and sandbox.statuses() == stock | dict.fromkeys(planted, "new")
    for finding in map(sandbox.result()["findings"].get, planted):
        assert finding["verdict"] == "miscompile"
        assert re.search("bfly|xor", sandbox.read(finding["folder"], "case.mlir"))

    build_llvm(sandbox, "c")
    sandbox.nightly(on_trunk).expect(0)
    assert sandbox.statuses() == stock | dict.fromkeys(planted, "fixed")
    for finding in map(sandbox.result()["findings"].get, planted):
        revisions = [finding[when]["build"]["revision"][0] for when in ("first", "last", "fixed")]
        assert revisions == ["b", "b", "c"]

    # One program is not enough to find it by fuzzing.
    build_llvm(sandbox, "d", WRONG_SHUFFLE)
    sandbox.nightly(on_trunk, "--programs=1").expect(1)
    assert sandbox.statuses() == stock | dict.fromkeys(planted, "back")
    assert sandbox.night()["night"] == 4


def test_what_is_still_there_does_not_fail_a_night(sandbox, first_night):
    shutil.copytree(first_night.out, sandbox.out)
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && ls known/findings > "$SANDBOX/known"')
    sandbox.nightly(CAMPAIGN, "--programs=1").expect(0)
    assert sandbox.statuses() == dict.fromkeys(first_night.statuses(), "still there")
    assert set((sandbox.folder / "known").read_text().split()) == set(first_night.statuses())


def test_a_case_that_cannot_be_run_is_not_fixed(sandbox, first_night):
    shutil.copytree(first_night.out, sandbox.out)
    sandbox.before_lanefuzz('[[ $1 == replay ]] && echo "error: planted" >&2 && exit 2')
    assert "error: planted" in sandbox.nightly(CAMPAIGN, "--programs=1").expect(2)
    assert set(sandbox.statuses().values()) == {"still there"}


def test_findings_in_the_corpus_are_not_new(sandbox, first_night):
    (sandbox.folder / "corpus").mkdir()
    (sandbox.folder / "corpus/linked").symlink_to(first_night.out / "findings")
    (sandbox.folder / "corpus/circle").symlink_to(".")
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && find known -name finding.json > "$SANDBOX/known"')
    sandbox.nightly(CAMPAIGN, "--corpus=corpus", "--programs=1").expect(0)
    count = len(first_night.statuses())
    assert [line["status"] for line in sandbox.result()["corpus"]] == ["known"] * count
    assert len((sandbox.folder / "known").read_text().split()) == count


def test_a_case_of_the_corpus_that_starts_to_fail_is_a_regression_once(sandbox, first_night):
    # Without its finding.json the case is expected to agree.
    findings = first_night.result()["findings"].values()
    failing = next(each for each in findings if each["verdict"] == "miscompile")
    (sandbox.folder / "corpus").mkdir()
    shutil.copy(first_night.out / failing["folder"] / "case.mlir", sandbox.folder / "corpus")
    settings = CAMPAIGN + 'corpus = "corpus"'
    assert "the corpus expects agree" in sandbox.nightly(settings, "--programs=1").expect(1)
    assert "out of date" in sandbox.nightly(settings, "--programs=1").expect(0)

    (sandbox.folder / "corpus/broken.mlir").write_text("func.func @f(")
    assert "corpus/broken.mlir:1:" in sandbox.nightly(settings, "--programs=1").expect(2)


def test_findings_keep_their_past_under_a_new_scheme_of_signatures(sandbox, first_night):
    shutil.copytree(first_night.out, sandbox.out)
    with closing(sqlite3.connect(sandbox.out / "history.sqlite")) as history, history:
        history.executescript("""
            UPDATE entries SET signature = 'old-' || signature,
                record = json_set(record, '$.signature', 'old-' || signature);
            UPDATE files SET data = CAST(json_set(CAST(data AS TEXT), '$.signature_version', 0,
                '$.signature', 'old-' || (CAST(data AS TEXT) ->> 'signature')) AS BLOB)
                WHERE name = 'finding.json';
        """)
    sandbox.nightly(CAMPAIGN, "--programs=1").expect(0)
    assert sandbox.statuses() == dict.fromkeys(first_night.statuses(), "still there")
    assert {each["first"]["night"] for each in sandbox.result()["findings"].values()} == {1}


def test_a_lost_operation_is_a_regression_once(sandbox, on_trunk):
    run_stock_night(sandbox, on_trunk)

    build_llvm(sandbox, "b")
    declines = """
    input=$(cat)
    [[ $input == *llvm.bitreverse* ]] && echo "error: unsupported intrinsic" >&2 && exit 1
    exec opt-22 "$@" <<<"$input"
    """
    write_script(sandbox.folder / "llvm/bin/opt", declines)
    assert "no longer supported on sm_90" in sandbox.nightly(on_trunk, "--programs=1").expect(1)
    assert [each["what"] for each in sandbox.result()["regressions"]] == ["llvm.intr.bitreverse"]

    sandbox.nightly(on_trunk, "--programs=1").expect(0)
    assert sandbox.result()["regressions"] == []


def test_a_broken_toolchain_does_not_hide_the_other(sandbox):
    (sandbox.folder / "empty/bin").mkdir(parents=True)
    toolchains = ["--toolchain=trunk=empty", "--toolchain=stock=linked"]
    output = sandbox.nightly(CAMPAIGN, "--programs=2", *toolchains).expect(2)
    assert "the toolchain lacks opt" in output
    assert (sandbox.result("trunk")["programs"], sandbox.result("stock")["programs"]) == (0, 2)


def test_a_shard_that_dies_is_run_again(sandbox, first_night):
    once = '[[ $* == *--seed=1* ]] && mkdir "$SANDBOX/died" && { "$real" "$@"; kill -9 $$; }'
    sandbox.before_lanefuzz(once)
    assert "killed by signal 9" in sandbox.nightly(CAMPAIGN).expect(1)
    assert sandbox.outcome() == first_night.outcome()


def test_an_internal_error_of_lanefuzz_is_passed_on(sandbox):
    sandbox.before_lanefuzz('[[ $1 == fuzz ]] && echo "internal error: oops" >&2 && exit 3')
    output = sandbox.nightly(CAMPAIGN).expect(3)
    assert "internal error: oops" in output
    assert "no program could be checked" in output


def test_a_night_that_tests_nothing_fails(sandbox):
    settings = CAMPAIGN + 'mlir_args = ["--symbol-privatize", "--symbol-dce"]'
    assert "unsupported" in sandbox.nightly(settings, "--programs=4").expect(2)


def test_a_night_ends_on_time_and_draws_fresh_seeds(sandbox):
    seeds = set()
    for _ in range(2):
        run = sandbox.nightly('time = "1s"\ntargets = ["spirv-w32"]\njobs = 1')
        assert run.wait() in (0, 1), run.output
        assert sandbox.night()["finished"] and sandbox.night()["programs"]
        seeds.add(sandbox.night()["seed"])
    assert len(seeds) == 2


def test_shards_grow_and_add_up_to_the_programs(sandbox):
    # Only the sizes matter here, so each shard checks one program.
    sandbox.before_lanefuzz("""
    if [[ $1 == fuzz ]]; then
      echo "$*" >> "$SANDBOX/shards"
      set -- "${@/--programs=*/--programs=1}" --no-triage
    fi
    """)
    settings = 'targets = "spirv-w32"\nprograms = 2000\nshard_programs = 600\nguided = true'
    sandbox.nightly(settings, "--seed=7", "--jobs=1").wait()
    shards = (sandbox.folder / "shards").read_text()
    sizes = re.findall(r"--seed=(\d+) --programs=(\d+) --guided", shards)
    assert sizes == [("7", "256"), ("8", "512"), ("9", "600"), ("10", "600"), ("11", "32")]


def test_a_finding_in_llvm_ir_is_kept_and_replayed(sandbox):
    settings = 'targets = "gfx1030"\nisel = "dag"\nir = "both"\nprograms = '
    sandbox.nightly(settings + "120", "--seed=1", "--jobs=1").expect(1)
    signatures = {case.parent.name for case in sandbox.out.glob("**/case.ll")}
    assert signatures
    # This night has time for nothing but the replay.
    sandbox.nightly(settings + "1", "--seed=1", "--jobs=1").expect(0)
    assert signatures <= sandbox.statuses().keys()
    assert "fixed" not in sandbox.statuses().values()


def test_coverage_of_all_shards_adds_up(first_night):
    def cells(tally):
        return Counter(
            {(row, t): n for row, ns in tally["coverage"].items() for t, n in ns.items()}
        )

    shards = [json.loads(path.read_text()) for path in first_night.folder.glob("summary.*")]
    assert len(shards) == 5
    merged = cells(first_night.result()["targets"]["gfx942"])
    assert +merged == sum(map(cells, shards), Counter())
    assert 0 < len(+merged) < len(merged)


def test_hits_of_all_shards_are_in_the_folder(first_night):
    failures = first_night.result()["verdicts"].copy()
    for verdict in ("agree", "undefined", "unsupported"):
        del failures[verdict]
    folders = [each["folder"] for each in first_night.result()["findings"].values()]
    hits = [json.loads(first_night.read(folder, "finding.json"))["hits"] for folder in folders]
    assert sum(hits) == sum(failures.values())


def test_a_history_of_another_version_is_refused(sandbox, first_night):
    shutil.copytree(first_night.out, sandbox.out)
    with closing(sqlite3.connect(sandbox.out / "history.sqlite")) as history:
        history.execute("PRAGMA user_version = 99")
    assert "has schema version 99" in sandbox.nightly(CAMPAIGN).expect(2)


def edit_summaries(sandbox, statement):
    """Each shard checks one program, and then this Python changes its `summary`."""
    program = f"""
import json, pathlib
path = pathlib.Path("out/summary.json")
summary = json.loads(path.read_text())
{statement}
path.write_text(json.dumps(summary))
"""
    sandbox.before_lanefuzz(f"""
    if [[ $1 == fuzz ]]; then
      "$real" "${{@/--programs=*/--programs=1}}" --no-triage
      status=$?
      {sys.executable} -c {shlex.quote(program)}
      exit $status
    fi
    """)


@pytest.mark.parametrize(
    ("undefined", "max_unsupported", "fails"), [(46, 5, False), (47, 5, True), (76, 80, False)]
)
def test_a_night_of_mostly_undefined_programs_fails(sandbox, undefined, max_unsupported, fails):
    verdicts = {"undefined": undefined, "unsupported": 4, "agree": 96 - undefined}
    edit_summaries(
        sandbox, f"summary['targets']['gfx942'].update(programs=100, verdicts={verdicts})"
    )
    settings = f"{CAMPAIGN}max_unsupported = {max_unsupported}"
    output = sandbox.nightly(settings, *ONE_RIGHT_PROGRAM).expect(2 if fails else 0)
    assert ("51 of 100 programs for gfx942 are undefined or unsupported" in output) == fails


def test_a_compiler_that_is_rebuilt_during_the_night_fails_it(sandbox):
    edit_summaries(sandbox, "summary['toolchain']['binaries'] += str(path.absolute())")
    output = sandbox.nightly(CAMPAIGN, "--programs=21", "--jobs=1").expect(2)
    assert "the compiler's files have changed during the night" in output
    assert sandbox.result()["programs"] == 1


def crash_llc_on(sandbox, intrinsic):
    llc = f"""
    [[ $1 == --version ]] && exec echo "LLVM version 22.1.0"
    input=$(mktemp)
    cat > "$input"
    grep -q {intrinsic} "$input" && kill -SEGV $$
    exec {shutil.which("llc-22")} "$@" < "$input"
    """
    build_llvm(sandbox, "a")
    write_script(sandbox.folder / "llvm/bin/llc", llc)


def test_a_crash_on_every_use_of_an_operation_is_a_finding(sandbox):
    crash_llc_on(sandbox, "llvm.bitreverse")
    flags = ["--toolchain=llvm", "--target=sm_90", "--programs=1", "--seed=0"]
    sandbox.nightly("opt = 2", *flags).expect(1)
    [crash] = [each for each in sandbox.result()["findings"].values() if each["verdict"] == "crash"]
    assert crash["status"] == "new"
    assert "bitreverse" in sandbox.read(crash["folder"], "case.mlir")


def test_a_target_is_not_left_out_silently_because_of_crashes(sandbox):
    crashes = {"supported": [], "lacking": ["arith.addi"], "crashes": {"arith.addi": "signal 11"}}
    target = {"name": "sm_90", "reason": "", "fuzzable": False, "selectors": {"dag": crashes}}
    added = shlex.quote(f's/"targets":\\[/&{json.dumps(target)},/')
    sandbox.before_lanefuzz(
        f'[[ $1 == doctor ]] && {{ "$real" "$@" --target=spirv-w32 | sed {added}; exit; }}'
    )
    output = sandbox.nightly("programs = 1").expect(2)
    assert "cannot fuzz sm_90, as the compiler crashes: signal 11" in output


def test_a_case_that_is_no_longer_checked_is_lost_coverage(sandbox):
    (sandbox.folder / "corpus").mkdir()
    (sandbox.folder / "corpus/sine.mlir").write_text("""
    module attributes {lanefuzz.expect = {format = 1, miscompile = ["22+"]}} {
      func.func @f(%x: f32) -> f32 {
        %y = llvm.intr.sin(%x) : (f32) -> f32
        return %y : f32
      }
    }
    """)
    output = sandbox.nightly(CAMPAIGN, "--corpus=corpus", *ONE_RIGHT_PROGRAM).expect(0)
    assert "Lost coverage:\n  corpus/sine.mlir: @f on gfx942\n" in output
    assert sandbox.result()["corpus"][0]["lost_coverage"]
