"""`lanefuzz.run`, and the command's reading of the files that NumPy writes."""

import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import lanefuzz
from sandbox import LANEFUZZ, ROOT


@pytest.fixture(autouse=True)
def program_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(LANEFUZZ.parent), prepend=os.pathsep)


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    path = tmp_path_factory.mktemp("kernels") / "kernels.o"
    subprocess.run([ROOT / "tests/commands/Inputs/compile-kernels", "gfx942", path], check=True)
    return path


def test_import_leaves_out_dask_and_triton():
    code = "import sys, lanefuzz; sys.exit(bool({'dask', 'triton'} & sys.modules.keys()))"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "driver", check=True)


def test_arrays_are_updated_in_place(kernels):
    x, total = np.arange(384, dtype=np.int32), np.array(5, np.int32)
    x.flags.writeable = False
    result = lanefuzz.run(kernels, 3, x, total, name="sum", threads=128)
    assert total == 5 + x.sum()
    assert str(result) == "sum on gfx942: finished"


def test_a_view_is_a_row_major_buffer(kernels):
    whole = np.zeros((8, 4), ">i4")
    lanefuzz.run(str(kernels), (2, 2), whole[::-2].T, name="places", threads=[2, 2])
    assert (np.add.outer(10 * np.arange(4), np.arange(4)) == whole[::-2].T).all()
    assert not whole[::2].any()


def test_scalars(kernels):
    bits = np.zeros(4, np.uint64)
    lanefuzz.run(kernels, 1, bits, True, np.float16(-1.5), 0.5, -2, name="scalars", threads=1)
    assert bits.tolist() == [1, 0xBE00, 0x3F000000, 2**64 - 2]
    lanefuzz.run(kernels, 1, bits, np.int8(-1), 65535, -np.inf, 0.1, name="scalars", threads=1)
    assert bits.tolist() == [255, 65535, 0xFF800000, np.float64(0.1).view(np.uint64)]


def test_a_struct_is_passed_by_value(kernels):
    struct = np.array((1, -7, 3), np.dtype("i1,i8,i2", align=True))[()]
    member = np.zeros(1, np.int64)
    lanefuzz.run(kernels, 1, member, struct, name="member", threads=1)
    assert member == -7


def test_a_race_is_raised_after_the_update(kernels):
    y = np.zeros(128, np.int32)
    with pytest.raises(lanefuzz.KernelError, match=r"(?s)racy on gfx942: race.*ds_read") as raised:
        lanefuzz.run(kernels, 1, y, name="racy", threads=128)
    assert (y == 7).all()
    (race,) = pickle.loads(pickle.dumps(raised.value)).result.races
    assert {race.first.kind, race.second.kind} == {"read", "write"}
    assert race.first.thread[0] + race.second.thread[0] == 127
    assert lanefuzz.run(kernels, 1, y, name="racy", threads=128, check=False).status == "race"
    assert lanefuzz.run(kernels, 1, y, name="racy", threads=128, races=False).races == ()


def test_other_failures(kernels):
    y = np.zeros(128, np.int32)
    with pytest.raises(lanefuzz.KernelError, match="fault: .*null pointer"):
        lanefuzz.run(kernels, 1, None, 2, name="count", threads=1)
    with pytest.raises(lanefuzz.KernelError, match="hang: .*after 999 instructions"):
        lanefuzz.run(kernels, 1, y, 1, name="count", threads=1, max_instructions=999)
    with pytest.raises(lanefuzz.UnsupportedError, match="shared memory"):
        lanefuzz.run(kernels, 1, y, name="reverse", threads=128, shared=1 << 20)


@pytest.mark.parametrize(
    ("grid", "arguments", "message"),
    [
        (1, [None], "argument 1 is missing"),
        (1, [None, np.int64(2)], "argument 1 is a scalar of 8 bytes"),
        (1, [None, 1 << 32], "argument 1: .*outside the range"),
        (1, [[1, 2], 2], "argument 0 is a list"),
        (1, [np.array([None]), 2], "argument 0 holds Python objects"),
        (1, [np.broadcast_to(np.int32(0), 4), 2], "argument 0, which is a read-only array"),
        (0, [None, 2], "grid is 0"),
        (np.zeros(4), [2], "grid is an array"),
    ],
)
def test_bad_launch(kernels, grid, arguments, message):
    with pytest.raises(lanefuzz.LaunchError, match=message):
        lanefuzz.run(kernels, grid, *arguments, name="count", threads=1)


def test_one_array_may_be_read_and_written(kernels):
    x = np.ones(128, np.int32)
    lanefuzz.run(kernels, 1, x, x, name="sum", threads=128)
    assert x.tolist() == [129] + [1] * 127


@pytest.fixture
def scale(kernels):
    """What `triton.compile` gives for `scale(x, factor, BLOCK: tl.constexpr, n)`."""
    return SimpleNamespace(
        asm={"hsaco": kernels.read_bytes()},
        metadata=SimpleNamespace(
            name="scale", num_warps=2, shared=0, target=SimpleNamespace(warp_size=64)
        ),
        src=SimpleNamespace(
            fn=SimpleNamespace(arg_names=["x", "factor", "BLOCK", "n"]),
            signature={"n": "i32", "x": "*fp32", "factor": "fp32", "BLOCK": "constexpr"},
            constants={(2,): 128},
            attrs={(3,): [["tt.divisibility", 16]]},
        ),
    )


def test_triton_kernel(scale):
    x = np.ones(128, np.float32)
    lanefuzz.run(scale, (1,), x, 3, 112)
    lanefuzz.run(scale, (1,), x, np.float64(0.5), 128, np.int64(16))
    assert x.tolist() == [1.5] * 16 + [3] * 96 + [1] * 16


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([None, 2], r"takes 3 arguments \(x, factor, n\), and got 2"),
        ([np.ones(16), 2, 16], r"argument 0 \(x\) is an array of float64, .* \*fp32"),
        ([np.ones(16, np.int32), 2, 16], "array of int32"),
        ([5, 2, 16], r"argument 0 \(x\) is a pointer"),
        ([None, 2, 1.5], r"argument 2 \(n\) is a float"),
        ([None, 2, 100], "compiled as a multiple of 16"),
        ([None, 2, 64, 16], r"argument 2 \(BLOCK\) was compiled as the constant 128"),
    ],
)
def test_bad_triton_launch(scale, arguments, message):
    with pytest.raises(lanefuzz.LaunchError, match=message):
        lanefuzz.run(scale, 1, *arguments)


def run_command(kernels, folder, *flags):
    command = [LANEFUZZ, "run", kernels, "--no-devices", *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


GRID = np.arange(24).reshape(2, 3, 4)
PAIR = [("key", ">i2"), ("värde", "<f4", (2,))]


@pytest.mark.parametrize(
    ("array", "version"),
    [
        (GRID.astype("<i4"), (2, 0)),
        (GRID.astype(">f8"), (3, 0)),
        (np.asfortranarray(GRID.astype(">u2")), (1, 0)),
        (np.asfortranarray(GRID.astype("<f2")), (1, 0)),
        (GRID % 3 == 0, (1, 0)),
        ((GRID + 0.5j).astype(">c8"), (1, 0)),
        (np.array(7, ">i8"), (1, 0)),
        (np.array([(1, (2, 3)), (4, (5, 6))], PAIR), (1, 0)),
        (np.array([(1, 2)], [("键", ">i4"), ("it's", "u1")]), (3, 0)),
    ],
)
def test_npy_file(kernels, tmp_path, array, version):
    with (tmp_path / "x.npy").open("wb") as file:
        np.lib.format.write_array(file, array, version)
    plain = array.astype(array.dtype.newbyteorder("<"), order="C")
    (tmp_path / "want").mkdir()
    with (tmp_path / "want/arg0.npy").open("wb") as file:
        np.lib.format.write_array(file, plain, version)

    size = array.nbytes
    flags = f"--kernel=copy --threads={size} --arg=x.npy --arg=zeros:u8:{size}".split()
    ended = run_command(kernels, tmp_path, *flags, "--out=out", "--expect=want")
    assert ended.returncode == 0, ended
    assert np.load(tmp_path / "out/arg1.npy").tobytes() == plain.tobytes()
    np.testing.assert_array_equal(np.load(tmp_path / "out/arg0.npy"), array, strict=True)


def test_empty_array(kernels):
    empty = np.zeros((3, 0), np.float32)
    assert lanefuzz.run(kernels, 1, empty, name="idle", threads=1).status == "finished"
    with pytest.raises(lanefuzz.KernelError, match="argument 0, which has 0 bytes"):
        lanefuzz.run(kernels, 1, empty, 2, name="count", threads=1)


def test_padding_is_not_compared(kernels, tmp_path):
    dtype = np.dtype("u1,f4", align=True)
    (tmp_path / "want").mkdir()
    np.save(tmp_path / "x.npy", np.frombuffer(b"\1abc\0\0\0\x40" * 2, dtype))
    np.save(tmp_path / "want/arg0.npy", np.array([(1, 2), (1, 3)], dtype))
    flags = ["--kernel=idle", "--threads=1", "--arg=x.npy", "--expect=want"]
    assert (
        "1 of 2 elements: [1] at byte 4 is 2, not 3"
        in run_command(kernels, tmp_path, *flags).stdout
    )


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda file: np.savez(file, x=GRID), "an .npz archive"),
        (lambda file: np.save(file, np.array([None])), "holds Python objects"),
        (lambda file: np.save(file, np.array(["text"])), "no GPU has its element type, '<U4'"),
        (lambda file: [np.save(file, GRID), np.save(file, GRID)], "more than one array"),
        (lambda file: file.write(GRID.tobytes()), "not an .npy file"),
        (lambda file: [np.save(file, GRID), file.truncate(40)], "ends inside its header"),
        (lambda file: file.write(b"\x93NUMPY\1\0\4\0{'a'"), "header is malformed"),
        (lambda file: file.write(b"\x93NUMPY\4\0\0\0\0\0"), "has version 4"),
        (lambda file: None, "it is empty"),
    ],
)
def test_bad_npy_file(kernels, tmp_path, write, message):
    with (tmp_path / "x.npy").open("wb") as file:
        write(file)
    ended = run_command(
        kernels, tmp_path, "--kernel=sum", "--threads=1", "--arg=null", "--arg=x.npy"
    )
    assert ended.returncode == 2
    assert "argument 1: 'x.npy': " in ended.stderr
    assert message in ended.stderr
