"""The picker's cars and tracks: those on the shelves, and the one in use if it is on none."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic

from sandbox.app.hud.readout import result_text
from sandbox.core.errors import SandboxError
from sandbox.game.challenge import result_to_beat
from sandbox.rules.modes import modes_for
from sandbox.storage.library import Entry, Named, Shelf
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec


@dataclass(eq=False)
class Offer(Generic[Named]):
    """A file is read when its row first comes into view."""

    source: Entry[Named] | Named
    path: Path | None
    tag: str

    @property
    def value(self) -> Named | None:
        return self.source.value if isinstance(self.source, Entry) else self.source

    @property
    def title(self) -> str:
        return self.value.name if self.value else self.path.name if self.path else ""

    @cached_property
    def _road(self) -> Track | str | None:
        try:
            return Track(self.value) if isinstance(self.value, TrackSpec) else None
        except SandboxError as error:
            return str(error)

    @property
    def track(self) -> Track | None:
        return self._road if isinstance(self._road, Track) else None

    @cached_property
    def goal(self) -> str:
        """The result that a track's author has set, if any."""
        if isinstance(spec := self.value, TrackSpec):
            for mode in modes_for(spec):
                if (result := result_to_beat(spec, mode)) is not None:
                    return f"To beat: {result_text(result, mode)}"
        return ""

    @property
    def problem(self) -> str | None:
        """Why it cannot be driven."""
        if isinstance(self.source, Entry) and self.source.problem:
            return self.source.problem
        return self._road if isinstance(self._road, str) else None


def offers(
    shelf: Shelf[Named], in_use: Named, path: Path | None
) -> tuple[list[Offer[Named]], Offer[Named]]:
    """All of them, and which is the one in use."""
    found: list[Offer[Named]] = [
        Offer(entry, entry.path, "" if entry.bundled else "Yours") for entry in shelf.entries()
    ]
    shelved = next((offer for offer in found if offer.path == path), None)
    if shelved and shelved.value == in_use:
        return found, shelved
    loose: Offer[Named] = Offer(in_use, path, "Changed" if shelved else "In use")
    found.insert(0, loose)
    return found, loose
