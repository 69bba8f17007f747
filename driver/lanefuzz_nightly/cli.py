"""The command line of `lanefuzz-nightly`."""

import argparse
import logging
import signal
import sqlite3
import sys
import traceback
from pathlib import Path

from lanefuzz_nightly.status import Exit, NightlyError
from lanefuzz_nightly.text import printable


def _parser() -> argparse.ArgumentParser:
    """Each flag is stored under the key of the TOML file that it overrides."""
    parser = argparse.ArgumentParser(
        prog="lanefuzz-nightly",
        description="Runs one night of a lanefuzz campaign, and reports what is new, what is "
        "still there and what was fixed. An unfinished night resumes.",
        epilog="Exit status: 0 nothing new; 1 something is new or back; 2 bad input, a broken "
        "environment or an unfinished night; 3 an internal error.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, default=None, help="settings in TOML; flags override them")
    add("--out", metavar="DIR", help="the folder of history and reports (default: nightly)")
    add("--time", help="how long to fuzz (default: 10m, unless --programs is given)")
    add("--programs", type=int, metavar="N", help="how many programs, for each toolchain")
    add("--seed", type=int, metavar="N", help="the first shard's seed (default: a fresh one)")
    add("--target", dest="targets", action="append", metavar="T", help="repeatable (default: all)")
    add(
        "--gpu-target",
        dest="gpu_targets",
        action="append",
        metavar="T",
        help="a target to run on workers with a GPU; repeatable",
    )
    add(
        "--toolchain",
        dest="toolchains",
        action="append",
        metavar="[NAME=]PREFIX",
        help="a build of LLVM to test; repeatable (default: the linked one)",
    )
    add("--corpus", action="append", metavar="DIR", help="regression cases; repeatable")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: a local cluster)")
    add("--jobs", type=int, metavar="N", help="shards at a time on the local cluster")
    add("--strict", action="store_true", help="count a spec-gap as a finding")
    add("--version", action="store_true", help="show the version and the linked LLVM")
    return parser


def _run(flags: dict[str, object], file: Path | None) -> Exit:
    # These take a second to load. Importing them here keeps --help fast and Ctrl-C clean.
    from lanefuzz_nightly.process import run_lanefuzz
    from lanefuzz_nightly.settings import load_settings

    if "version" in flags:
        print(f"lanefuzz-nightly, of {run_lanefuzz(['--version']).stdout.strip()}")
        return Exit.NOTHING_NEW
    settings = load_settings(file, flags)

    from lanefuzz_nightly.night import run_night

    return run_night(settings)


def main() -> int:
    flags = vars(_parser().parse_args())
    file = flags.pop("file")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    log = logging.getLogger("lanefuzz_nightly")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        return _run(flags, file)
    except KeyboardInterrupt:
        print("Interrupted before any work was done.")
    except (NightlyError, OSError) as error:
        print(printable(f"lanefuzz-nightly: error: {error}"), file=sys.stderr)
    except sqlite3.Error as error:
        print(f"lanefuzz-nightly: error: history.sqlite: {error}", file=sys.stderr)
    except Exception:
        print(f"lanefuzz-nightly: internal error\n{traceback.format_exc()}", file=sys.stderr)
        return Exit.INTERNAL_ERROR
    return Exit.CANNOT_CHECK
