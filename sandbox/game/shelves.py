"""The shelves of tracks and of setups. A name is inside its file, which renaming does not move."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from math import pi
from pathlib import Path
from typing import ClassVar, Generic

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.folders import catalog
from sandbox.formats.library import CARS, TRACKS, Library, Named
from sandbox.formats.shelf import BUNDLED, Order, Shelf, ShelfItem
from sandbox.formats.summaries import Summary
from sandbox.scenery.car_bodies import color_of
from sandbox.scenery.course import ground_color
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup

_OUTLINE_POINTS = 96
_WATTS_PER_HP = 745.7
_COMMON_ORDERS: dict[str, Order] = {
    "Yours first": lambda item: item.group == BUNDLED,
    "Name": lambda item: 0,
    "Newest": lambda item: (item.group == BUNDLED, -item.changed_at),
}


class DocumentShelf(Shelf, Generic[Named]):
    groups = "Yours", BUNDLED
    library: Library[Named]

    @property
    def folder(self) -> Path:
        return self.library.folder

    def files(self) -> Iterator[tuple[Path, str]]:
        for file in catalog(self.library.kind):
            yield file.path, BUNDLED if file.bundled else "Yours"

    def summarize(self, path: Path) -> Summary:
        return self.summary_of(self.library.read(path))

    @abstractmethod
    def summary_of(self, value: Named) -> Summary: ...

    def _rename(self, item: ShelfItem, name: str) -> Path:
        self.library.save(self._named(item, name), item.path)
        return item.path

    def _copy(self, item: ShelfItem, name: str) -> Path:
        path = self.library.unused_path(name)
        self.library.save(self._named(item, name), path, comments_from=item.path)
        return path

    def _named(self, item: ShelfItem, name: str) -> Named:
        return self.library.read(item.path).model_copy(update={"name": name})


class TrackShelf(DocumentShelf[TrackSpec]):
    noun, library = "track", TRACKS
    orders: ClassVar[Mapping[str, Order]] = _COMMON_ORDERS | {
        "Shortest": lambda item: item.about.figures[0],
        "Longest": lambda item: -item.about.figures[0],
    }

    def summary_of(self, value: TrackSpec) -> Summary:
        try:
            track = Track(value)
        except SandboxError as error:
            return Summary(value.name, "No road to drive yet", problem=str(error))
        facts = [length_text(track)]
        if value.event:
            facts.append(value.event.name or "Event")
        elif value.layouts:
            facts.append(f"{len(value.layout_names)} layouts")
        layouts = (layout.name for layout in value.layouts)
        words = " ".join((value.author, value.surface, kind_text(track), *layouts))
        return Summary(
            value.name, " · ".join(facts), words, (track.length, 0.0), shape_fingerprint(value),
            outline_of(track), ground_color(value),
        )  # fmt: skip


class SetupShelf(DocumentShelf[CarSetup]):
    noun, library = "setup", CARS
    orders: ClassVar[Mapping[str, Order]] = _COMMON_ORDERS | {
        "Most power": lambda item: -item.about.figures[0],
        "Lightest": lambda item: item.about.figures[1],
    }

    def summary_of(self, value: CarSetup) -> Summary:
        engine, mass = value.engine, value.body.mass
        peak = max(min(p.rpm, engine.redline_rpm) * p.torque for p in engine.torque_curve)
        power = peak * pi / 30 / _WATTS_PER_HP
        facts = f"{power:.0f} hp · {mass:,.0f} kg · {value.drivetrain.layout.upper()}"
        return Summary(
            value.name, facts, "", (power, mass), setup_fingerprint(value), color=color_of(value)
        )


def length_text(track: Track) -> str:
    return f"{track.length / 1000:.1f} km" if track.length >= 1000 else f"{track.length:.0f} m"


def kind_text(track: Track) -> str:
    return "gymkhana" if track.spec.gymkhana else "loop" if track.closed else "open road"


def outline_of(track: Track) -> str:
    """As `Summary.outline` holds it."""
    xy = track.line.xy[np.linspace(0, len(track.line.xy) - 1, _OUTLINE_POINTS, dtype=int)]
    xy = xy - xy.min(axis=0)
    return bytes(np.rint(255 * xy / max(xy.max(), 1e-6)).astype(np.uint8)).hex()
