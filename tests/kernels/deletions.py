"""Deletes waits, s_nop and barriers from right kernels, and counts what lanefuzz reports."""

import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import build
from runs import Build, Outcome

KINDS = {
    "wait": re.compile(r"s_waitcnt(_\w+cnt)? |s_wait_\w+cnt "),
    "nop": re.compile(r"s_nop "),
    "barrier": re.compile(r"s_barrier$|s_barrier_signal |(bar|barrier)(\.cta|\.warp)?\.sync"),
    "alu-wait": re.compile(r"s_waitcnt_depctr |s_wait_alu "),
}
DEFAULT_KINDS = ["wait", "nop", "barrier"]
REPORTED = {"fault", "invalid", "hang", "race", "differs"}

FUNCTION_START = re.compile(
    r"\.type\s+([\w.$]+),@function|(?:\.\w+\s+)?\.(?:entry|func)\s+(?:\(.*?\)\s*)?([\w$]+)"
)


@dataclass(frozen=True)
class Listing:
    """A file of assembly or PTX, less its comments and, on AMDGPU, its debug information."""

    lines: list[str]
    # Of each function, the indices of its instructions.
    functions: dict[str, list[int]]

    def reachable_from(self, kernel: str) -> list[str]:
        found = [kernel]
        for function in found:
            text = " ".join(self.lines[index] for index in self.functions[function])
            words = dict.fromkeys(re.findall(r"[\w.$]+", text))
            found += [word for word in words if word in self.functions and word not in found]
        return found


@cache
def read_listing(path: Path) -> Listing:
    is_ptx = path.suffix == ".ptx"
    lines: list[str] = []
    functions: dict[str, list[int]] = {}
    body, in_debug_section = None, False
    for raw in path.read_text().splitlines():
        line = raw if '"' in raw else raw.partition("//" if is_ptx else ";")[0]
        text = line.strip()
        if not is_ptx and text.startswith((".section", ".text", ".amdgpu_metadata")):
            in_debug_section = ".debug_" in text
        is_debug = in_debug_section or text.startswith((".loc\t", ".file", ".cfi_"))
        if text and (is_ptx or not is_debug):
            lines.append(line)
        if start := FUNCTION_START.match(text):
            body = functions[start[1] or start[2]] = []
        elif text.startswith(".Lfunc_end") or "-- End function" in raw:
            body = None
        elif body is not None and text and text[0] not in ".{}()" and not text.endswith(":"):
            body.append(len(lines) - 1)
    return Listing(lines, functions)


def listing_of(each: Build) -> Listing:
    return read_listing(each.file("s" if each.target.is_amd else "ptx"))


def run_edited(each: Build, lanefuzz: Path, edits: dict[int, str]) -> Outcome:
    """Runs the kernel with some of its lines replaced."""
    listing = listing_of(each)
    if each.target.is_amd:
        # Leaving out the other kernels' code saves most of the assembler's time.
        unused = listing.functions.keys() - listing.reachable_from(each.kernel.name)
        edits = edits | {index: "" for name in unused for index in listing.functions[name]}
    text = "".join(edits.get(index, line) + "\n" for index, line in enumerate(listing.lines))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.s" if each.target.is_amd else "edited.ptx")
        path.write_text(text)
        if each.target.is_amd:
            path = build.assemble(build.toolchain_for(each.kernel.source), path, each.target)
        return each.run(lanefuzz, path)


@cache
def check_unedited(each: Build, lanefuzz: Path) -> None:
    """Otherwise a fault of the editing itself would count as a report."""
    outcome = run_edited(each, lanefuzz, {})
    if outcome.status != "finished":
        raise SystemExit(f"check-kernels: {each} fails with nothing deleted: {outcome.reason}")


@dataclass(frozen=True)
class Deletion:
    build: Build
    kind: str
    function: str
    # Among the function's instructions.
    position: int

    def run(self, lanefuzz: Path) -> Outcome:
        listing = listing_of(self.build)
        first, *later = listing.functions[self.function][self.position :]
        edits = {first: ""}
        if "s_barrier_signal" in listing.lines[first]:
            edits[next(index for index in later if "s_barrier_wait" in listing.lines[index])] = ""
        outcome = run_edited(self.build, lanefuzz, edits)
        if outcome.status != "finished":
            check_unedited(self.build, lanefuzz)
            return outcome
        trap = "s_trap 2" if self.build.target.is_amd else "trap;"
        if run_edited(self.build, lanefuzz, {first: trap}).status == "finished":
            return Outcome("finished", "not executed")
        before = listing.functions[self.function][: self.position]
        if all(KINDS["wait"].match(listing.lines[index].strip()) for index in before):
            return Outcome("finished", "function entry")
        return Outcome("finished", "executed")

    def context(self, count: int = 4) -> str:
        listing = listing_of(self.build)
        body = listing.functions[self.function]
        near = body[max(0, self.position - count) : self.position + count + 1]
        return "\n".join(
            ("  > " if index == body[self.position] else "    ") + listing.lines[index].strip()
            for index in near
        )


def choose(builds: list[Build], kinds: list[str], sample: int | None, seed: int) -> list[Deletion]:
    """A function that several kernels call is tried with each of them."""
    deletions = [
        Deletion(each, kind, function, position)
        for each in builds
        if each.expected_status == "finished"
        for listing in [listing_of(each)]
        for function in listing.reachable_from(each.kernel.name)
        for position, index in enumerate(listing.functions[function])
        for kind in kinds
        if KINDS[kind].match(listing.lines[index].strip())
    ]
    count = min(sample or len(deletions), len(deletions))
    print(f"trying {count} of {len(deletions)} deletions", flush=True)
    chosen = random.Random(seed).sample(range(len(deletions)), count)
    return [deletions[index] for index in sorted(chosen)]


def report(deletions: list[Deletion], outcomes: Iterable[Outcome]) -> None:
    rows: dict[tuple[int, str], Counter[str]] = {}
    statuses: Counter[str] = Counter()
    for deletion, outcome in zip(deletions, outcomes, strict=True):
        each = deletion.build
        statuses[outcome.status] += 1
        column = outcome.reason if outcome.status == "finished" else "no verdict"
        if outcome.status in REPORTED:
            column = "reported"
        else:
            place = f"instruction {deletion.position} of {deletion.function}"
            print(f"{each}: {outcome.status}: {outcome.reason}: {place}")
            print(deletion.context(), flush=True)
        for row in enumerate([deletion.kind, each.target.name, each.level, "all"]):
            rows.setdefault(row, Counter())[column] += 1

    rest = ["not executed", "function entry", "executed", "no verdict"]
    table = [["Deletions", "Tried", "Reported", *map(str.capitalize, rest)], ["---"] * 7]
    for (_, name), counts in sorted(rows.items()):
        share = f"{counts['reported']} ({counts['reported'] / counts.total():.0%})"
        table.append([name, str(counts.total()), share, *(str(counts[why]) for why in rest)])
    print("", *("| " + " | ".join(cells) + " |" for cells in table), "", sep="\n")
    print(", ".join(f"{count} {status}" for status, count in statuses.most_common()))
