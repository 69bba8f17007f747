"""Lays out the picture of a wave: its lanes in a row, and lines from where the wrong ones read."""

from dataclasses import dataclass

from lanefuzz_nightly.formats import Lane, Wave

WIDTH = 1024
_WIDEST_LANE = 32


@dataclass(frozen=True)
class Picture:
    wave: Wave

    @property
    def pitch(self) -> float:
        return min(_WIDEST_LANE, WIDTH / len(self.wave.lanes))

    @property
    def labels(self) -> range:
        """The lanes that have room for their number."""
        return range(0, len(self.wave.lanes), 1 if self.pitch >= 16 else 4)

    @property
    def wrong(self) -> list[tuple[int, Lane]]:
        return [(number, lane) for number, lane in enumerate(self.wave.lanes) if lane.wrong]

    def reads(self, key: str) -> list[tuple[int, int]]:
        """Source and reader, for each wrong lane whose `should_read` or `did_read` is known."""
        pairs = [(getattr(lane, key), number) for number, lane in self.wrong]
        return [(source, reader) for source, reader in pairs if source is not None]

    def middle(self, lane: int) -> float:
        return (lane + 0.5) * self.pitch
