"""Folders in memory. Workers share no file system, so cases and findings are sent this way."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lanefuzz_nightly.formats import Finding, parse


@dataclass(frozen=True)
class File:
    data: bytes
    executable: bool = False


# By their relative paths.
Files = dict[str, File]

# A finding has one of the cases. Only one that does not always reproduce alone has the last two.
REPLAYED_FILES = ("finding.json", "case.mlir", "case.ll", "batch.mlir", "module.mlir")


def case_name(files: Files) -> str:
    """Of the files of a finding."""
    return "case.ll" if "case.ll" in files else "case.mlir"


def read_file(path: Path) -> File:
    return File(path.read_bytes(), os.access(path, os.X_OK))


def write_file(path: Path, file: File) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o777 if file.executable else 0o666)
    path.write_bytes(file.data)


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Follows links, visits each folder once, and skips hidden files."""
    visited.add(folder.resolve())
    for path in sorted(folder.glob("[!.]*")):
        if not path.is_dir():
            yield path
        elif path.resolve() not in visited:
            yield from _walk(path, visited)


def _matches(path: Path, patterns: Sequence[str]) -> bool:
    """Like lanefuzz, this takes `A.MLIR` for a case."""
    spellings = (path, path.with_suffix(path.suffix.lower()))
    return any(each.match(pattern) for each in spellings for pattern in patterns)


def read_folder(folder: Path, patterns: Sequence[str] = ("*",)) -> Files:
    paths = (path for path in _walk(folder, set()) if _matches(path, patterns))
    return {str(path.relative_to(folder)): read_file(path) for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for name, file in files.items():
        write_file(folder / name, file)


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": file for name, file in files.items()}


@dataclass(frozen=True)
class FindingFolder:
    finding: Finding
    files: Files

    @classmethod
    def of(cls, files: Files) -> "FindingFolder":
        return cls(parse(Finding, files["finding.json"].data), files)

    def rank(self) -> tuple[bool, bool, int]:
        """Lower is better. A known finding ranks last, as it has no explanation or commands."""
        return self.finding.known, not self.finding.reduced, self.finding.operations

    def order(self) -> tuple[object, ...]:
        """The rank with its ties broken, so that the order of shards does not matter."""
        name = case_name(self.files)
        original = self.files.get(name.replace("case", "original"), File(b""))
        return *self.rank(), self.files[name].data, original.data

    def for_replay(self) -> Files:
        """What `replay` and `--known` read of it."""
        return {name: self.files[name] for name in REPLAYED_FILES if name in self.files}

    def as_known(self) -> Files:
        """Its part of a shard's inputs."""
        files = self.for_replay()
        return inside(f"known/findings/{self.finding.signature}", files)
