"""A track, as its TOML file holds it. Any well-formed draft is valid, drivable or not."""

from collections.abc import Mapping
from itertools import pairwise
from math import hypot
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Migration, Spec, Table, quantity
from sandbox.core.surfaces import SurfaceName
from sandbox.track.challenge import Challenge
from sandbox.track.event import ClubEvent
from sandbox.track.height_grid import MAX_GRIDS, HeightGrid

MAX_COORDINATE = 100_000.0
MIN_LENGTH = 30.0
MAX_LENGTH = 100_000.0
MAX_POINTS = 10_000
MIN_HALF_WIDTH = 0.5
MIN_WIDTH = 3.0
MAX_WIDTH = 100.0
MAX_HEIGHT = 9_000.0
MAX_BANK_DEG = 45.0
MAX_SEED = 2**31 - 1
# The limits on lists hold a town of a few square kilometers.
MAX_SCENERY = 5_000
MAX_BUILDINGS, MAX_BUILDING_CORNERS = 10_000, 500
MAX_AREAS, MAX_AREA_CORNERS = 2_000, 5_000
MAX_CORNERS = 100_000
"""Of all buildings together, and of all areas."""
MAX_SIDE_ROADS, MAX_SIDE_ROAD_POINTS = 3_000, 2_000
MAX_ALL_SIDE_ROAD_POINTS = 50_000
MAX_ALL_SIDE_ROAD_LENGTH = 300_000.0
MAX_GATES = 100
MAX_LAYOUTS, MAX_VIA = 24, 100
MAX_CLIPS = MAX_ZONES = 100
MAIN_LAYOUT = "Main"

Sides = Literal["none", "left", "right", "both"]
PropKind = Literal["cone", "barrel", "tires"]
Theme = Literal["forest", "harbor", "city", "circuit", "desert", "snow"]
SceneryKind = Literal[
    "tree", "pine", "palm", "bush", "cactus", "rock", "lamp", "tank",
    "house", "warehouse", "tower", "container", "stand", "tent", "car", "boat",
    "butte", "crates", "crane", "ship", "pier", "yard", "lawn", "car park", "snowy pine",
]  # fmt: skip
PieceKind = Literal[SceneryKind, "guardrail", "lake", "sea"]
AreaKind = Literal["water", "woods", "park"]
SideRoadKind = Literal["pit", "fork", "shortcut", "street"]
GateKind = Literal["gate", "circle-left", "circle-right"]

WALL_THICKNESS = 0.6
"""A wall's line runs along its middle."""


class PropBody(NamedTuple):
    radius: float
    mass: float


PROPS: dict[PropKind, PropBody] = {
    "cone": PropBody(radius=0.25, mass=3.0),
    "barrel": PropBody(radius=0.4, mass=35.0),
    "tires": PropBody(radius=0.55, mass=120.0),
}


def check_length(length: float) -> None:
    if length > MAX_LENGTH:
        raise SandboxError(
            f"The road is {length / 1000:,.1f} km long; the limit is {MAX_LENGTH / 1000:.0f} km."
        )


def _to_millimeters(meters: float | None) -> float | None:
    """So that files stay readable. Adding zero turns -0.0 into 0.0."""
    return None if meters is None else round(meters, 3) + 0.0


class Place(Spec):
    x: float = quantity(..., -MAX_COORDINATE, MAX_COORDINATE, "m", "To the right.")
    y: float = quantity(..., -MAX_COORDINATE, MAX_COORDINATE, "m", "Up.")

    _round_place = field_validator("x", "y")(_to_millimeters)


class Marker(Place):
    """A place with a direction."""

    heading_deg: float = quantity(0.0, -360, 360, "°", "Counterclockwise from +x.")

    _round_heading = field_validator("heading_deg")(_to_millimeters)


class RoadPoint(Place):
    """A point of a center line, and the stretch of road from it to the next."""

    width: float | None = quantity(
        None, MIN_WIDTH, MAX_WIDTH, "m", "The road's width here, if not the track's."
    )
    left: float | None = quantity(
        None,
        MIN_HALF_WIDTH,
        MAX_WIDTH,
        "m",
        "From the center line to the left edge, if not half the width.",
    )
    right: float | None = quantity(
        None,
        MIN_HALF_WIDTH,
        MAX_WIDTH,
        "m",
        "From the center line to the right edge, if not half the width.",
    )
    radius: float | None = quantity(
        None, 1, 10_000, "m", "Makes this the tip of a corner: two straights joined by this arc."
    )
    straight: bool = Field(False, description="Makes the stretch to the next point straight.")
    surface: SurfaceName | None = Field(
        None, description="The stretch's surface, if not the track's."
    )
    curbs: Literal["auto", Sides] = Field(
        "auto", description="The stretch's curbs; auto puts them in corners."
    )
    walls: Sides = Field("none", description="Walls that follow the stretch's edges.")
    z: float | None = quantity(
        None, -MAX_HEIGHT, MAX_HEIGHT, "m", "The height. Left out, it follows the points around it."
    )

    _round_sizes = field_validator("width", "left", "right", "radius", "z")(_to_millimeters)

    def half_widths(self, track_width: float) -> tuple[float, float]:
        """From the center line to the left edge, and to the right edge."""
        half = (self.width or track_width) / 2
        return self.left or half, self.right or half


class Point(RoadPoint):
    """A point of the main road, which can also be banked."""

    bank_deg: float | None = quantity(
        None,
        -MAX_BANK_DEG,
        MAX_BANK_DEG,
        "°",
        "The banking, positive where the right edge is higher. Without it the road is level here.",
    )

    _round_banking = field_validator("bank_deg")(_to_millimeters)


class SideRoad(Spec):
    """An open road. Put its end points on the roads that it joins."""

    kind: SideRoadKind = Field(
        "fork", description="A pit lane, fork or shortcut curves; a street runs straight."
    )
    name: str = Field("", max_length=80, description="Used in messages about it.")
    counts: bool | None = Field(
        None, description="Whether a lap may use it. Unless given, all but streets count."
    )
    width: float = quantity(8.0, MIN_WIDTH, MAX_WIDTH, "m", "Its width, where a point gives none.")
    surface: SurfaceName | None = Field(None, description="Its surface, if not the track's.")
    points: tuple[RoadPoint, ...] = Field(
        min_length=2, max_length=MAX_SIDE_ROAD_POINTS, description="Its center line."
    )

    _round_width = field_validator("width")(_to_millimeters)

    @property
    def counts_for_lap(self) -> bool:
        return self.kind != "street" if self.counts is None else self.counts

    @property
    def is_link(self) -> bool:
        """Whether it is meant to lead from one road to another, as most streets are not."""
        return self.kind != "street" or bool(self.counts)

    @property
    def has_heights(self) -> bool:
        return any(point.z is not None for point in self.points)

    @property
    def label(self) -> str:
        """For the middle of a sentence."""
        return self.name or {"pit": "the pit lane"}.get(self.kind, f"the {self.kind}")


def _limit_side_roads(roads: tuple[SideRoad, ...]) -> tuple[SideRoad, ...]:
    _limit_total(sum(len(road.points) for road in roads), MAX_ALL_SIDE_ROAD_POINTS, "points")
    steps = (hypot(b.x - a.x, b.y - a.y) for road in roads for a, b in pairwise(road.points))
    _limit_total(sum(steps), MAX_ALL_SIDE_ROAD_LENGTH, "m")
    return roads


SideRoads = Annotated[
    tuple[SideRoad, ...], Field(max_length=MAX_SIDE_ROADS), AfterValidator(_limit_side_roads)
]


class Wall(Spec):
    points: tuple[Place, ...] = Field(
        min_length=2, max_length=MAX_POINTS, description="Joined by straight pieces."
    )


class Patch(Spec):
    """An area painted over the road and the runoff. Later patches cover earlier ones."""

    surface: SurfaceName = Field(description="What the area is made of.")
    road: bool = Field(False, description="Whether the area counts as road, as a paved lot does.")
    points: tuple[Place, ...] = Field(min_length=3, max_length=1000, description="Its outline.")


class Prop(Place):
    kind: PropKind = Field("cone", description="A cone, a barrel or a stack of tires.")


class Zone(Spec):
    """An outer zone of a judged run, which the rear bumper should sweep."""

    points: tuple[Place, ...] = Field(
        min_length=2, max_length=1000, description="The line to follow, usually along a road edge."
    )
    edge: Literal["none", "left", "right"] = Field(
        "none", description="Follow this edge of the road, from the first point to the last."
    )
    depth: float = quantity(1.0, 0.2, 10, "m", "A bumper this close to the line earns full marks.")
    weight: float = quantity(
        1.0, 0.1, 10, "", "Its share of the marks, where a clipping point has 1."
    )
    name: str = Field("", max_length=40, description="Shown as it is scored.")

    _round_sizes = field_validator("depth", "weight")(_to_millimeters)


class SceneryItem(Marker):
    kind: SceneryKind = Field("tree", description="What stands here.")
    size: float = quantity(1.0, 0.2, 5, "", "As a multiple of its usual size.")
    length: float | None = quantity(None, 0.2, 200, "m", "Along its heading, if not the usual.")
    width: float | None = quantity(None, 0.2, 200, "m", "Across its heading, if not the usual.")
    variant: float | None = quantity(None, 0, 1, "", "Picks its color and details.")

    _round_sizes = field_validator("size", "length", "width", "variant")(_to_millimeters)


class RemovedPiece(Place):
    """A piece of the theme's scenery that is left out."""

    kind: PieceKind = Field(description="What would stand here.")


class Building(Spec):
    points: tuple[Place, ...] = Field(
        min_length=3, max_length=MAX_BUILDING_CORNERS, description="Its outline, which is solid."
    )
    height: float = quantity(8.0, 1, 1000, "m", "Of its walls.")

    _round_height = field_validator("height")(_to_millimeters)


class Area(Spec):
    kind: AreaKind = Field(description="Water, woods or a park.")
    points: tuple[Place, ...] = Field(
        min_length=3, max_length=MAX_AREA_CORNERS, description="Its outline."
    )


class Gate(Marker):
    """A task of a gymkhana. Only a gate has a direction and a width."""

    kind: GateKind = Field("gate", description="Two cones to pass between, or one to circle.")
    width: float = quantity(7.0, 3, 30, "m", "Between a gate's cones.")

    _round_width = field_validator("width")(_to_millimeters)


class StopBox(Marker):
    length: float = quantity(10.0, 5, 50, "m", "Along its heading.")
    width: float = quantity(6.0, 3, 50, "m", "Across its heading.")

    _round_sizes = field_validator("length", "width")(_to_millimeters)


class Gymkhana(Spec):
    """A course of cones on an open lot."""

    start: Marker = Field(description="Where the car waits.")
    gates: tuple[Gate, ...] = Field(
        (), max_length=MAX_GATES, description="Gates and cones to circle, in order."
    )
    stop: StopBox | None = Field(None, description="The box to stop in, which ends the run.")
    cone_penalty: float = quantity(2.0, 0, 60, "s", "Added for each cone that is hit.")
    miss_penalty: float = quantity(10.0, 0, 600, "s", "Added for each task that is left out.")

    _round_penalties = field_validator("cone_penalty", "miss_penalty")(_to_millimeters)


class Layout(Spec):
    """Another way through a track's roads, with records and medals of its own."""

    name: str = Field(
        min_length=1, max_length=40, description="Shown in menus; `--layout` takes it."
    )
    via: tuple[Place, ...] = Field(
        max_length=MAX_VIA,
        description="Its start, then places on the roads to pass in order, by the shortest way.",
    )
    closed: bool = Field(True, description="Whether it returns to its start.")
    reverse: bool = Field(False, description="Whether it runs the other way.")
    barriers: bool = Field(
        True, description="Whether barriers close all other roads but pit lanes."
    )
    run_up: float = quantity(0.0, 0, 1000, "m", "The road before an open layout's start line.")
    run_out: float = quantity(0.0, 0, 1000, "m", "The road after an open layout's finish line.")
    clips: tuple[Place, ...] = Field((), max_length=MAX_CLIPS, description="Its clipping points.")
    zones: tuple[Zone, ...] = Field((), max_length=MAX_ZONES, description="Its outer zones.")

    _round_sizes = field_validator("run_up", "run_out")(_to_millimeters)


class Origin(Spec):
    """Which layout a course is, and the keys of its track that it replaced."""

    layout: str = Field(max_length=40, description="The layout's name.")
    reverse: bool = Field(False, description="Whether the layout was turned around.")
    name: str = Field(min_length=1, max_length=80, description="As in the track.")
    closed: bool = Field(True, description="As in the track.")
    barriers: bool = Field(False, description="As in the track.")
    spread_profile: bool = Field(False, description="As in the track.")
    run_up: float = quantity(0.0, 0, 1000, "m", "As in the track.")
    run_out: float = quantity(0.0, 0, 1000, "m", "As in the track.")
    points: tuple[Point, ...] = Field((), max_length=MAX_POINTS, description="As in the track.")
    side_roads: SideRoads = Field((), description="As in the track.")
    clips: tuple[Place, ...] = Field((), max_length=MAX_CLIPS, description="As in the track.")
    zones: tuple[Zone, ...] = Field((), max_length=MAX_ZONES, description="As in the track.")
    gymkhana: Gymkhana | None = Field(None, description="As in the track.")


def _keep_new_profile(table: Table) -> Table:
    """Format 1 had no heights, so a file that gives them and no format is written for today."""
    return {"spread_profile": False} | table


def keep_profile(table: Table) -> Table:
    """In format 2, one height or banking held for the whole road. Such a track keeps its shape."""

    def value(row: object, name: str) -> Any:
        keys = row.items() if isinstance(row, dict) else ()
        return next((each for key, each in keys if key.lower() == name), None)

    points = value(table, "points")
    if not isinstance(points, list):
        return table
    heights, banks = ([value(point, name) for point in points] for name in ("z", "bank_deg"))
    return {"spread_profile": True} | table if is_spread_felt(heights, banks) else table


def is_spread_felt(heights: list[float | None], banks: list[float | None]) -> bool:
    """Whether `spread_profile` changes a road whose points give these values."""
    has_lone_height = any(heights) and heights.count(None) == len(heights) - 1
    return has_lone_height or (any(banks) and None in banks)


class TrackSpec(Spec):
    """A road through points, and what stands around it."""

    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {2: _keep_new_profile, 3: keep_profile}

    name: str = Field(min_length=1, max_length=80, description="Shown in menus and on cards.")
    author: str = Field("", max_length=80, description="Who made it.")
    description: str = Field("", max_length=500, description="A line on how it drives.")
    closed: bool = Field(True, description="Whether the last point joins the first.")
    width: float = quantity(
        12.0, MIN_WIDTH, MAX_WIDTH, "m", "The road's width, where a point gives none."
    )
    surface: SurfaceName = Field(
        "asphalt", description="The road's surface, where a point gives none."
    )
    runoff: SurfaceName = Field("grass", description="The ground beside the road.")
    points: tuple[Point, ...] = Field(
        max_length=MAX_POINTS, description="The center line in driving order, from the start line."
    )
    walls: tuple[Wall, ...] = Field((), max_length=1000, description="Freely drawn walls.")
    patches: tuple[Patch, ...] = Field((), max_length=200, description="Painted surfaces.")
    props: tuple[Prop, ...] = Field((), max_length=1000, description="Things that can be hit.")
    clips: tuple[Place, ...] = Field(
        (), max_length=MAX_CLIPS, description="Inner clipping points, for the front bumper."
    )
    zones: tuple[Zone, ...] = Field(
        (), max_length=MAX_ZONES, description="Outer zones, for the rear bumper."
    )
    challenge: Challenge | None = Field(None, description="The author's run.")
    theme: Theme | None = Field(
        None, description="The scenery that fills the land. Without one the land is bare."
    )
    seed: int = quantity(0, 0, MAX_SEED, "", "Arranges the theme's scenery.")
    credit: str = Field(
        "", max_length=200, description="The source of the map, shown on the track's card."
    )
    run_up: float = quantity(0.0, 0, 1000, "m", "The road before an open course's start line.")
    run_out: float = quantity(0.0, 0, 1000, "m", "The road after an open course's finish line.")
    side_roads: SideRoads = Field((), description="Pit lanes, forks, shortcuts and streets.")
    scenery: tuple[SceneryItem, ...] = Field(
        (), max_length=MAX_SCENERY, description="Scenery placed by hand."
    )
    buildings: tuple[Building, ...] = Field(
        (), max_length=MAX_BUILDINGS, description="Solid buildings."
    )
    areas: tuple[Area, ...] = Field((), max_length=MAX_AREAS, description="Water, woods and parks.")
    gymkhana: Gymkhana | None = Field(None, description="A course of cones, in place of a road.")
    barriers: bool = Field(
        False, description="Whether barriers close all side roads but pit lanes."
    )
    layout_name: str = Field(
        MAIN_LAYOUT,
        min_length=1,
        max_length=40,
        description="The name of the main road as a layout.",
    )
    layouts: tuple[Layout, ...] = Field(
        (), max_length=MAX_LAYOUTS, description="Other ways through its roads."
    )
    removed: tuple[RemovedPiece, ...] = Field(
        (), max_length=MAX_SCENERY, description="Pieces of the theme's scenery to leave out."
    )
    coast: float | None = quantity(
        None, -MAX_COORDINATE, MAX_COORDINATE, "m",
        "How far from the origin the theme's sea begins. Left out, it is beside the road.",
    )  # fmt: skip
    spread_profile: bool = Field(
        False,
        description="Keeps format 2's shape: banking spreads, and a lone height lifts the road.",
    )
    real_place: bool = Field(
        False,
        description="Whether it is from a map or a GPS trace. If so, street names are not sent.",
    )
    terrain: tuple[HeightGrid, ...] = Field(
        (), max_length=MAX_GRIDS, description="The real land around the road, coarsest first."
    )
    event: ClubEvent | None = Field(None, description="The car and the rules that all drive by.")
    imported_as: str = Field(
        "",
        max_length=80,
        description="The name that a real place took from its file. It is not sent.",
    )
    origin: Origin | None = Field(
        None, description="Written by the game, in a replay of a layout or a reversed track."
    )

    _round_sizes = field_validator("width", "run_up", "run_out", "coast")(_to_millimeters)

    @property
    def layout_names(self) -> list[str]:
        return [self.layout_name, *(layout.name for layout in self.layouts)]

    @property
    def has_road(self) -> bool:
        """A gymkhana has only a route through its cones."""
        return self.gymkhana is None

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been laid out to drive yet."""
        return not self.points and not self.gymkhana

    @property
    def has_scenery(self) -> bool:
        return bool(self.theme or self.scenery or self.buildings or self.areas)

    @model_validator(mode="before")
    @classmethod
    def _gymkhana_needs_no_points(cls, table: Any) -> Any:
        is_gymkhana = isinstance(table, dict) and table.get("gymkhana")
        return {"points": ()} | table if is_gymkhana else table

    @model_validator(mode="after")
    def _road_or_gymkhana(self) -> Self:
        if self.gymkhana and self.points:
            raise ValueError("a gymkhana has no road; remove either points or gymkhana")
        return self

    @model_validator(mode="after")
    def _layouts_differ(self) -> Self:
        keys = [layout_key(name) for name in self.layout_names]
        for name, key in zip(self.layout_names, keys, strict=True):
            if keys.count(key) > 1:
                raise ValueError(f'two layouts are called "{name}"')
        return self

    @field_validator("buildings", "areas")
    @classmethod
    def _limit_corners(cls, shapes: tuple[Building | Area, ...]) -> tuple[Building | Area, ...]:
        _limit_total(sum(len(shape.points) for shape in shapes), MAX_CORNERS, "corners")
        return shapes


def venue_of(spec: TrackSpec) -> TrackSpec:
    """The track as its file holds it, given one of its layouts or itself."""
    if spec.origin is None:
        return spec
    return spec.model_copy(
        update={key: getattr(spec.origin, key) for key in REPLACED} | {"origin": None}
    )


REPLACED = tuple(key for key in Origin.model_fields if key not in ("layout", "reverse"))
"""The keys of a track in which its layouts differ."""


def layout_key(name: str) -> str:
    """Letter case, spaces and hyphens do not tell two layouts apart."""
    return "".join(name.casefold().replace("-", " ").replace("_", " ").split())


def _limit_total(total: float, limit: float, unit: str) -> None:
    if total > limit:
        raise ValueError(f"has {total:,.0f} {unit} in all; the limit is {limit:,.0f}")
