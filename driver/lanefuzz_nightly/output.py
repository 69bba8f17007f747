"""The output folder. Each file appears by rename, whole or not at all."""

import fcntl
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lanefuzz_nightly.folders import File, FindingFolder, read_folder, write_file, write_folder
from lanefuzz_nightly.history import History
from lanefuzz_nightly.status import NightlyError

_HISTORY = "history.sqlite"
_SCRATCH = ".scratch"
_OVERWRITTEN = (_SCRATCH, "findings", "index.html", "junit.xml", "summary.md", "night.json")


def finding_path(toolchain: str, signature: str) -> str:
    return f"findings/{toolchain}/{signature}"


class Output:
    def __init__(self, root: Path, history: History) -> None:
        self.root = root
        self.history = history
        # It holds files while they are written, and is emptied before and after each run.
        self.scratch = root / _SCRATCH

    def write(self, name: str, file: File) -> None:
        with self._staging(name) as staged:
            write_file(staged, file)

    def export(self, toolchain: str, folder: FindingFolder, hits: Counter[str]) -> None:
        """Writes a finding's folder, with the hits of all shards and nights."""
        merged = json.loads(folder.files["finding.json"].data)
        merged |= {"hits": hits.total(), "hits_by_target": dict(sorted(hits.items()))}
        files = folder.files | {"finding.json": File(f"{json.dumps(merged, indent=2)}\n".encode())}
        name = finding_path(toolchain, folder.finding.signature)
        path = self.root / name
        if path.exists():
            present = read_folder(path)
            for each, file in files.items():
                if present.get(each) != file:
                    self.write(f"{name}/{each}", file)
            for each in present.keys() - files.keys():
                (path / each).unlink()
            return
        with self._staging(name) as staged:
            write_folder(staged, files)

    @contextmanager
    def _staging(self, name: str) -> Iterator[Path]:
        """Yields a path to write to, which then becomes `name`."""
        path = self.root / name
        try:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                staged = Path(folder, "staged")
                yield staged
                path.parent.mkdir(parents=True, exist_ok=True)
                staged.replace(path)
        except OSError as error:
            raise NightlyError(f"cannot write '{path}': {error.strerror}") from None


@contextmanager
def open_output(root: Path) -> Iterator[Output]:
    root.mkdir(parents=True, exist_ok=True)
    # The same lock as lanefuzz's own. The kernel releases it when the process ends.
    with (root / ".lock").open("a") as lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise NightlyError(f"another run is writing to '{root}'") from None
        if not (root / _HISTORY).exists():
            for name in _OVERWRITTEN:
                if (root / name).exists():
                    raise NightlyError(
                        f"'{root}' has a '{name}' but no history; restore its {_HISTORY}, "
                        "or choose a new folder with --out"
                    )
        with closing(History(root / _HISTORY)) as history:
            output = Output(root, history)
            shutil.rmtree(output.scratch, ignore_errors=True)
            output.scratch.mkdir(exist_ok=True)
            try:
                yield output
            finally:
                shutil.rmtree(output.scratch, ignore_errors=True)
