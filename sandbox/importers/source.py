"""What a reader is asked for and what it hands back, and the limits that all readers share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE
from sandbox.track.arrays import Vectors
from sandbox.track.spec import TrackSpec
from sandbox.track.trace import Trace

MAX_SOURCE_POINTS = 250_000
MAX_SOURCE_LINES = 2000
MAX_SOURCE_BYTES = 64 * MEGABYTE

ONLINE = "online"
"""Given in place of a file of heights, to fetch them."""
HEIGHT_SUFFIXES = ".hgt", ".zip", ".hgt.gz", ".tif", ".tiff"

Progress = Callable[[float], object]
"""Takes the share that is done."""


def check_count(count: int, limit: int = MAX_SOURCE_POINTS, things: str = "points") -> None:
    if count > limit:
        raise SandboxError(f"it has more than the limit of {limit:,} {things}")


@dataclass(frozen=True)
class ImportOptions:
    """Each overrules what the source says or suggests."""

    width: float | None = None
    length: float | None = None
    closed: bool | None = None
    flat: bool = False
    heights: str | None = None
    """A file of terrain to lay the road on, or `ONLINE`."""
    layout: str | None = None
    """The name of one of a map's layouts, or a part of it."""
    via: tuple[str, ...] = ()
    """Streets for the course to follow, in driving order."""
    via_points: tuple[complex, ...] = ()
    """Places for it to pass after those, in the track's coordinates divided by `Imported.scale`."""
    rate: float | None = None
    """Rows a second, for a log with no time column."""
    mirror: bool = False
    """Swaps left and right in a table, since games differ in which way their axes run."""
    default_name: str = ""
    """For the track, if the file is only called something like `map.osm`."""

    @property
    def fetches_heights(self) -> bool:
        return (self.heights or "").lower() == ONLINE


class TrackLayout(NamedTuple):
    name: str
    length: float


@dataclass
class Report:
    """What an import understood. Each step adds what it did."""

    took: str
    length: float = 0.0
    direction: str = ""
    left_out: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        size = [f"Length: {self.length:,.0f} m, {self.direction}."] if self.length else []
        return [
            f"Took: {self.took}.",
            *size,
            *(f"Left out: {what}." for what in self.left_out),
            *(f"Changed: {what}." for what in self.changed),
            *(f"warning: {what}." for what in self.warnings),
        ]


@dataclass
class Source:
    """The road that a reader found in a file, in meters, before it is cleaned and fitted."""

    trace: Trace
    report: Report
    lines: list[Vectors] = field(default_factory=list)
    """All the file's lines, to draw under the result, if there is more than `trace`."""
    closed: bool | None = None
    """Set if the reader knows. The line is then not searched for noise or laps."""
    from_gps: bool = False
    """Its heights are noisy, and its sharp corners stand for road that was really driven."""
    timed: bool = False
    """A recording, in which a long step means lost satellites and not a straight."""
    from_logger: bool = False
    """A session, whose drive from the paddock is no part of the road."""
    unscaled: bool = False
    """A drawing, whose widths are in the same arbitrary unit as its line."""
    start: complex | None = None
    """The start line that the file states, in the trace's coordinates."""
    origin: tuple[float, float] | None = None
    """The longitude and latitude of x = 0, y = 0. None if the file gives only meters."""
    layouts: list[TrackLayout] = field(default_factory=list)
    streets: list[str] | None = None
    """The names of a map's roads. None if it is no map."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Other fields of the track, such as its buildings and credit."""


@dataclass(frozen=True)
class Imported:
    """A track, and all that is needed to show how it came from its source."""

    track: TrackSpec
    report: Report
    source_lines: list[Vectors] = field(default_factory=list)
    """In the track's coordinates."""
    layouts: list[TrackLayout] = field(default_factory=list)
    """The one that was taken comes first. Empty if there was no choice."""
    streets: list[str] | None = None
    """The names that `via` accepts. None if the source is no map, and so takes no clicks."""
    scale: float = 1.0
    """The track's size over the source's."""
    origin: tuple[float, float] | None = None
    """The longitude and latitude of the source's x = 0, y = 0. A track never stores it."""
