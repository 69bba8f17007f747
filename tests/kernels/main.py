"""The command line of scripts/check-kernels. See docs/real-kernels.md."""

import argparse
import os
from collections import Counter, defaultdict
from concurrent.futures import Executor, ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

import build
import deletions
import handwritten_answers
import library_answers
import shared_answers
import triton_answers
from kernel import LEVELS, TARGETS, Source, Target
from runs import Build


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/check-kernels",
        description="Runs kernels of rocPRIM, CUB and Triton, and compares with NumPy.",
    )
    add = parser.add_argument
    add("kernels", nargs="*", metavar="KERNEL", help="a name, or a pattern such as 'tt_*'")
    add("--target", action="append", choices=[target.name for target in TARGETS])
    add("--level", action="append", choices=list(LEVELS))
    add("--folder", type=Path, default=build.ROOT / "build/kernels", help="of the compiled kernels")
    add("--lanefuzz", type=Path, default=build.ROOT / "build/bin/lanefuzz", metavar="PROGRAM")
    add("--no-build", action="store_true", help="run what the folder has, and install nothing")
    add("--no-run", action="store_true", help="only compile, and write the inputs and flags")
    add("--check", action="store_true", help="give the LLVM IR to `lanefuzz check` instead")
    add("--delete", action="store_true", help="delete each wait, s_nop and barrier in turn")
    add("--kind", action="append", choices=list(deletions.KINDS), help="delete only these")
    add("--sample", type=int, metavar="N", help="try only N of the deletions")
    add("--seed", type=int, default=0, help="of the sample")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N")
    options = parser.parse_args()
    if options.jobs < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--jobs and --sample take a positive number")
    if not options.delete and (options.kind or options.sample):
        parser.error("--kind and --sample need --delete")
    if not options.no_run and not os.access(options.lanefuzz, os.X_OK):
        parser.error(f"there is no program {options.lanefuzz}; see --lanefuzz")
    return options


def choose_builds(options: argparse.Namespace) -> list[Build]:
    kernels = library_answers.KERNELS + handwritten_answers.KERNELS + triton_answers.KERNELS
    shared = Path(os.environ.get("LANEFUZZ_SHARED", build.ROOT.parent / "shared"), "kernels")
    if shared.is_dir():
        kernels += shared_answers.kernels(shared.resolve())
    builds = [
        Build(kernel, target, level, options.folder.resolve())
        for level in options.level or LEVELS
        for kernel in kernels
        if any(fnmatch(kernel.name, pattern) for pattern in options.kernels or ["*"])
        # Triton always optimizes.
        if not kernel.source.is_triton or LEVELS[level][0] != "O0"
        for target in kernel.source.targets
        if not options.target or target.name in options.target
    ]
    if not builds:
        raise SystemExit("check-kernels: no kernel has that name, target and level")
    return builds


def compile_all(builds: list[Build], pool: Executor) -> None:
    # The levels of one source and target share files, so one job makes them all.
    groups: dict[tuple[Source, Target], list[Build]] = defaultdict(list)
    for each in builds:
        groups[each.kernel.source, each.target].append(each)

    def compile_group(source: Source, target: Target) -> None:
        group = groups[source, target]
        names = {each.kernel.name for each in group}
        for level in dict.fromkeys(each.level for each in group):
            build.compile_source(group[0].folder, source, target, level, names)

    list(pool.map(lambda key: compile_group(*key), groups))


def check_answers(builds: list[Build], lanefuzz: Path, pool: Executor) -> list[Build]:
    """Prints what goes wrong, and returns the other builds."""
    right = []
    for each, outcome in zip(builds, pool.map(lambda b: b.run(lanefuzz), builds), strict=True):
        if outcome.status == each.expected_status:
            right.append(each)
        else:
            reason = outcome.reason or f"expected {each.expected_status}"
            print(f"{each}: {outcome.status}: {reason}", flush=True)
    passed = Counter(each.target.name for each in right)
    for target, count in Counter(each.target.name for each in builds).items():
        print(f"{target}: {passed[target]} of {count} builds give their known answer")
    return right


def check_verdicts(builds: list[Build], lanefuzz: Path, pool: Executor) -> bool:
    """Prints each verdict that has a reason, and returns whether none is a failure."""
    counts: Counter[str] = Counter()
    for each, outcome in zip(builds, pool.map(lambda b: b.check(lanefuzz), builds), strict=True):
        counts[outcome.status] += 1
        if outcome.reason:
            print(f"{each}: {outcome.status}: {outcome.reason}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    return "agree" in counts and counts.keys() <= {"agree", "undefined", "unsupported"}


def main() -> int:
    options = parse_options()
    builds = choose_builds(options)
    with ThreadPoolExecutor(options.jobs) as pool:
        if not options.no_build:
            compile_all(builds, pool)
        for each in builds:
            if not each.binary.exists():
                raise SystemExit(f"check-kernels: {each.binary} is missing; leave out --no-build")
            each.write_flags()
        if options.no_run:
            return 0
        lanefuzz = options.lanefuzz.resolve()
        if options.check:
            return 0 if check_verdicts(builds, lanefuzz, pool) else 1
        right = check_answers(builds, lanefuzz, pool)
        if options.delete:
            kinds = options.kind or deletions.DEFAULT_KINDS
            sites = deletions.choose(right, kinds, options.sample, options.seed)
            deletions.report(sites, pool.map(lambda site: site.run(lanefuzz), sites))
    return 0 if len(right) == len(builds) else 1


if __name__ == "__main__":
    raise SystemExit(main())
