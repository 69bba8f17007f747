"""The steps before fuzzing: probe a toolchain, and replay the corpus and earlier findings."""

import os
from functools import partial
from pathlib import Path

from lanefuzz_nightly.cluster import Cluster
from lanefuzz_nightly.folders import (
    REPLAYED_FILES,
    Files,
    FindingFolder,
    case_name,
    inside,
    read_folder,
)
from lanefuzz_nightly.formats import Doctor, Replayed
from lanefuzz_nightly.history import History
from lanefuzz_nightly.jobs import Probe, Rename, Replay
from lanefuzz_nightly.lifecycle import still_fails
from lanefuzz_nightly.records import CaseReplay, Problem, Run, Status
from lanefuzz_nightly.settings import Settings
from lanefuzz_nightly.status import NightlyError
from lanefuzz_nightly.support import find_regressions, operations_of


def read_corpus(folders: list[Path]) -> Files:
    """The corpus's files, by their paths from the common parent of the folders."""
    corpus: Files = {}
    for folder in folders:
        common = os.path.commonpath([each.parent for each in folders])
        cases = read_folder(folder, ["*.mlir", "*.mlirbc", "*.ll", "finding.json"])
        if not cases:
            raise NightlyError(
                f"wrong value for 'corpus': '{folder}' holds no .mlir file and no .ll file"
            )
        corpus |= inside(str(folder.relative_to(common)).lstrip("."), cases)
    return corpus


def _driver_of(device: str) -> str:
    """`cuda:0 NAME` may be `cuda:1 NAME` on the next worker."""
    return device.partition(":")[0]


class Preparation:
    """For one toolchain. Its methods submit jobs, whose results go into `run`."""

    def __init__(self, name: str, settings: Settings, history: History, corpus: Files) -> None:
        self.run = Run(toolchain=name)
        self.prefix = settings.toolchains[name]
        # It is brought up to date here, and saved if the night finishes.
        self.baseline = history.baseline(name)
        # The targets to fuzz, by whether they need a GPU.
        self.targets: dict[bool, list[str]] = {}
        self._settings = settings
        self._history = history
        self._corpus = corpus
        self._replay_flags = ["--strict"] if settings.strict else []

    def probe(self, cluster: Cluster) -> None:
        settings = self._settings
        job = Probe(
            prefix=self.prefix, targets=settings.named_targets, flags=settings.pipeline_flags
        )
        cluster.submit(job, self._on_probe)

    def _on_probe(self, doctor: Doctor | NightlyError) -> None:
        run, settings = self.run, self._settings
        if isinstance(doctor, NightlyError):
            run.problems.append(Problem.of("probing the toolchain", doctor))
            return
        run.build, run.signature_version = doctor.toolchain, doctor.signature_version
        if settings.scheduler:
            # Each worker may have its own build of the revision.
            run.build.identity = run.build.binaries = None
        run.regressions = find_regressions(self.baseline.targets, doctor.targets)
        for target in doctor.targets:
            self.baseline.targets[target.name] = target
            if target.fuzzable:
                run.operations[target.name] = operations_of(target)
                self.targets.setdefault(target.name in settings.gpu_targets, []).append(target.name)
            elif crashes := [
                why for ops in target.selectors.values() for why in ops.crashes.values()
            ]:
                # No shard runs for this target, so none can save the crash as a finding.
                message = f"cannot fuzz {target.name}, as the compiler crashes: {crashes[0]}"
                run.problems.append(Problem(message=message))
            elif target.name in settings.targets + settings.gpu_targets:
                why = target.reason or "the toolchain supports too few of its operations"
                run.problems.append(Problem(message=f"cannot fuzz {target.name}: {why}"))

    def replay(self, cluster: Cluster) -> None:
        if not self.run.build:
            return
        self.run.old_corpus_failures = set(self.baseline.corpus_failures)
        for gpu, targets in self.targets.items():
            if self._corpus:
                job = Replay(
                    prefix=self.prefix,
                    gpu=gpu,
                    targets=targets,
                    flags=self._replay_flags,
                    inputs=self._corpus,
                )
                cluster.submit(job, self._on_replay)
        # Fixed findings are run too. A bug that comes back is then seen without fuzzing.
        for entry in self._history.entries(self.run.toolchain):
            if entry.status != Status.RENAMED:
                self._replay_finding(cluster, self._history.folder(entry.folder))

    def _on_replay(self, lines: list[Replayed] | NightlyError) -> None:
        if isinstance(lines, NightlyError):
            self.run.problems.append(Problem.of("replaying the corpus", lines))
            return
        self.run.corpus += lines
        for line in lines:
            if line.status == "new":
                self.baseline.corpus_failures.add(line.name)
            elif line.status != "skipped":
                self.baseline.corpus_failures.discard(line.name)

    def _replay_finding(self, cluster: Cluster, folder: FindingFolder) -> None:
        finding = folder.finding
        replay = self.run.retrials[finding.signature] = CaseReplay()
        if finding.device and finding.target not in self._settings.gpu_targets:
            replay.reason = f"it needs a device, and {finding.target} is not in gpu_targets"
            return
        job = Replay(
            prefix=self.prefix,
            gpu=bool(finding.device),
            flags=self._replay_flags,
            inputs=inside("finding", folder.for_replay()),
        )

        def on_replay(lines: list[Replayed] | NightlyError) -> None:
            if not lines:
                lines = NightlyError(f"its {case_name(folder.files)} holds no case")
            if isinstance(lines, NightlyError):
                self.run.problems.append(Problem.of(f"replaying {finding.signature}", lines))
                return
            line = next((each for each in lines if each.status != "fixed"), lines[0])
            drivers = map(_driver_of, line.ran_on)
            if finding.device and line.ran_on and _driver_of(finding.device) not in drivers:
                replay.reason = f"no device like {finding.device} ran it"
                return
            replay.verdict, replay.reason = line.verdict, line.reason
            replay.status, replay.lost_coverage = line.status, line.lost_coverage
            outdated = finding.signature_version != self.run.signature_version
            if outdated and still_fails(replay, finding.verdict):
                self._rename(cluster, folder)

        cluster.submit(job, on_replay)

    def _rename(self, cluster: Cluster, folder: FindingFolder) -> None:
        """With the corpus, one of its bugs gets the signature that the shards will give it."""
        name = case_name(folder.files)
        job = Rename(
            prefix=self.prefix,
            gpu=bool(folder.finding.device),
            flags=["--known=known"] if self._corpus else [],
            inputs={name: folder.files[name]} | inside("known", self._corpus),
        )
        cluster.submit(job, partial(self._on_rename, folder.finding.signature))

    def _on_rename(self, signature: str, folders: list[FindingFolder] | NightlyError) -> None:
        if isinstance(folders, NightlyError):
            self.run.problems.append(Problem.of(f"renaming {signature}", folders))
        elif folders:
            with self._history.transaction():
                self.run.retrials[signature].renewed = self._history.save_folder(folders[0].files)

    def known(self) -> Files:
        """The files for `fuzz --known`: the cases that failed tonight as they did before.

        A case that now agrees is left out, so that a failure like it is reported as new.
        """
        names = {line.file for line in self.run.corpus if line.status == "known"}
        for folder_name in {Path(name).parent for name in names}:
            if str(folder_name / "finding.json") in self._corpus:
                names |= {str(folder_name / name) for name in REPLAYED_FILES}
        known = inside("known/corpus", {n: file for n, file in self._corpus.items() if n in names})
        for entry in self._history.entries(self.run.toolchain):
            replay = self.run.retrials.get(entry.signature, CaseReplay())
            if replay.renewed or replay.status == "known":
                known |= self._history.folder(replay.renewed or entry.folder).as_known()
        return known
