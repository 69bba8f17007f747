"""The TOML file and the flags."""

import pytest

from lanefuzz_nightly.preparation import read_corpus
from lanefuzz_nightly.settings import load_settings
from lanefuzz_nightly.status import NightlyError
from sandbox import LANEFUZZ


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(LANEFUZZ.parent))

    def load(text, encoding="utf-8", **flags):
        file = tmp_path / "nightly.toml"
        file.write_bytes(text.encode(encoding))
        return load_settings(file, flags)

    return load


def test_no_file_is_needed():
    settings = load_settings(None, {})
    assert (settings.seconds, settings.toolchains) == (600, {"default": None})


def test_paths_are_relative_to_the_file(load, tmp_path):
    (tmp_path / "llvm/bin").mkdir(parents=True)
    (tmp_path / "cases").mkdir()
    settings = load("""
        out = "nights"
        time = "1h 30m"
        corpus = "cases"
        targets = ["gfx942, sm_90", "GFX942"]
        [toolchains]
        trunk = "llvm"
        stock = "linked"
    """)
    assert settings.out == tmp_path / "nights"
    assert settings.seconds == 5400
    assert settings.corpus == [tmp_path / "cases"]
    assert settings.targets == ["gfx942", "sm_90"]
    assert settings.toolchains == {"trunk": tmp_path / "llvm", "stock": None}


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("1h30", 5400), ("1m30", 90), ("1d2", 93600), ("2MIN", 120)]
)
def test_durations_are_read_as_by_lanefuzz(load, text, seconds):
    assert load(f'time = "{text}"').seconds == seconds


def test_a_corpus_may_have_suffixes_in_capitals(tmp_path):
    (tmp_path / "corpus").mkdir()
    for name in ("A.MLIR", "b.mlir", "notes.txt"):
        (tmp_path / "corpus" / name).touch()
    assert list(read_corpus([tmp_path / "corpus"])) == ["corpus/A.MLIR", "corpus/b.mlir"]


def test_flags_override_the_file(load):
    settings = load('time = "1h"\nseed = 3', time="5s")
    assert (settings.seconds, settings.seed) == (5, 3)


def test_a_file_from_windows_reads_the_same(load):
    text = 'time = "1h"\nseed = 3\n'
    assert load(text.replace("\n", "\r\n"), "utf-8-sig") == load(text)
    with pytest.raises(NightlyError, match="not in UTF-8"):
        load(text, "utf-16")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('tagrets = ["sm_90"]', "unknown key 'tagrets'; did you mean 'targets'?"),
        ("[campaign]\ntime = 5", "unknown key 'campaign'; the keys are format, out"),
        ('time = "soon"', "wrong value 'soon' for 'time': it should be a duration"),
        ('time = "0s"', "wrong value '0s' for 'time'"),
        ("time = -5", "wrong value -5 for 'time'"),
        ("time = 10m", "time = 10m"),
        ("programs = 0", "wrong value 0 for 'programs': it should be greater than 0"),
        ('programs = "9"', "wrong value '9' for 'programs': it should be a valid integer"),
        ("jobs = true", "wrong value True for 'jobs'"),
        ('strict = "yes"', "wrong value 'yes' for 'strict'"),
        ('isel = "fast"', "wrong value 'fast' for 'isel': it should be 'dag' or 'global'"),
        ("max_unsupported = nan", "for 'max_unsupported'"),
        ("format = 2", "wrong value 2 for 'format': this lanefuzz-nightly reads format 1"),
        ('targets = ["gfx999"]', "for 'targets': unknown target 'gfx999'; the targets are gfx90a"),
        ('gpu_targets = ["sm_90", "h100"]', "for 'gpu_targets': unknown target 'h100'"),
        ("targets = []", "wrong value [] for 'targets'"),
        ('corpus = ["nowhere"]', "wrong value 'nowhere' for 'corpus': there is no folder"),
        ('toolchains = ["a"]', "it should be a table [toolchains]"),
        ('[toolchains]\ntrunk = "nowhere"', "'toolchains.trunk': there is no folder"),
        ('[toolchains]\n"../up" = "linked"', "a name should have only letters"),
        ("[toolchains]\nprograms = 5", "move it above [toolchains]"),
        ('[toolchains]\ntime = "1h"', "move it above [toolchains]"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(NightlyError) as error:
        load(text)
    assert message in str(error.value)


def test_all_mistakes_are_named_before_any_work(sandbox):
    output = sandbox.nightly('tiem = "1h"\njobs = 0').expect(2)
    assert "nightly.toml: unknown key 'tiem'; did you mean 'time'?" in output
    assert "nightly.toml: wrong value 0 for 'jobs'" in output
    assert not sandbox.out.exists()


def test_the_version_names_the_linked_llvm(sandbox):
    assert "LLVM 22." in sandbox.nightly("", "--version").expect(0)
