"""The rows of the properties panel, for the whole track and for what is selected."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import radians
from random import randrange
from typing import Any, get_args

from sandbox.core.schema import UNTITLED
from sandbox.core.surfaces import SURFACES
from sandbox.editor import commands, edits
from sandbox.editor.document import Document
from sandbox.editor.editor import Editor
from sandbox.editor.fields import Fields
from sandbox.editor.layout_rows import layout_choice, layout_rows
from sandbox.editor.nodes import (
    OUTLINE_LAYERS,
    ROAD,
    Node,
    center,
    items_of,
    limits,
    revised,
    with_fields,
)
from sandbox.editor.road_profile import HeightProfile, ProfileField
from sandbox.editor.rows import Button, Heading, Note, Number, Row, Toggle, named
from sandbox.editor.tools.gymkhana_tool import GATE_NAMES
from sandbox.editor.tools.layout_tool import LayoutTool
from sandbox.editor.tools.object_tools import PROP_NAMES
from sandbox.editor.tools.place_tools import AREA_NAMES, SCENERY_NAMES, SIDE_ROAD_NAMES
from sandbox.scenery.roadside import coast_of
from sandbox.scenery.themes import style_of
from sandbox.track.arrays import dot
from sandbox.track.resizing import with_length, with_width
from sandbox.track.spec import MAX_LENGTH, MIN_LENGTH, Place, Theme, TrackSpec

_SIDES = named(("none", "left", "right", "both"))
_OWN_SURFACES = {None: "As the track"} | named(SURFACES)
_THEMES = {None: "None"} | named(get_args(Theme)) | {"city": "City at night"}
_OFFERED_SEEDS = 10_000


def track_rows(editor: Editor) -> Iterator[Row]:
    document, spec = editor.document, editor.document.venue
    track = Fields(document, [spec], lambda **fields: revised(document.venue, **fields))
    is_picking_layouts = isinstance(editor.tool, LayoutTool)  # which has these rows itself
    if spec.layouts and not is_picking_layouts:
        yield Heading("Layouts")
        yield layout_choice(document)
        yield from () if document.layout is None else layout_rows(document, document.layout)
    yield Heading("Track")
    yield from (track.text("name", UNTITLED), track.text("author"), track.text("description"))
    yield from _theme_rows(document, track)
    if spec.gymkhana:
        yield from _gymkhana_rows(document)
    elif document.layout is None:
        yield from _course_rows(document, track)
    yield track.choice("Lot" if spec.gymkhana else "Road", "surface", named(SURFACES))
    yield track.choice("Runoff", "runoff", named(SURFACES))
    if document.track:
        yield commands.REVERSE.row(editor)
    if spec.credit:
        yield Note(spec.credit)


def _theme_rows(document: Document, track: Fields) -> Iterator[Row]:
    spec = document.venue
    rearrange = partial(track.set, coast=None, removed=())
    yield track.choice("Theme", "theme", _THEMES)._replace(set=partial(rearrange, "theme"))
    if spec.theme:
        yield track.number("Seed", "seed", "")._replace(set=lambda n: rearrange("seed", round(n)))
        yield Button("Shuffle the scenery", lambda: rearrange("seed", randrange(_OFFERED_SEEDS)))
    if style_of(spec).water == "sea" and document.track:
        yield track.number("Coast", "coast", unset=f"{coast_of(document.track.venue):zg}")


def _course_rows(document: Document, track: Fields) -> Iterator[Row]:
    spec = document.spec

    def close(closed: bool) -> None:
        label = "Close the loop" if closed else "Open the loop"
        document.apply(label, spec=edits.with_closed(document.spec, closed))

    def resize(length: float) -> None:
        document.apply("Change length", spec=with_length(document.spec, length))

    def widen_all(width: float) -> None:
        document.apply("Change width", spec=with_width(document.spec, width))

    if road := document.track:
        yield Number("Length", round(road.length, 1), "m", (MIN_LENGTH, MAX_LENGTH), resize)
    width = track.number("Width", "width")
    own = sum(bool(point.width or (point.left and point.right)) for point in spec.points)
    if own and own == len(spec.points):
        yield width._replace(value=None, placeholder="per point", set=widen_all)
        yield Note("Every point has its own width. One typed here replaces them all.")
    elif own:
        yield width
        yield Note(f"{own} of {len(spec.points)} points keep their own width.")
        yield Button("Use this width everywhere", partial(widen_all, spec.width))
    else:
        yield width
    yield Toggle("Closed loop", spec.closed, close)
    if road and not spec.closed:
        yield from (track.number("Run-up", "run_up"), track.number("Run-out", "run_out"))
    if spec.spread_profile:
        yield track.toggle("Spread the banking", "spread_profile")


def _gymkhana_rows(document: Document) -> Iterator[Row]:
    course = document.spec.gymkhana
    assert course

    def changed(**fields: Any) -> TrackSpec:
        return revised(document.spec, gymkhana=revised(course, **fields))

    rules = Fields(document, [course], changed)
    yield rules.number("Cone penalty", "cone_penalty", "s")
    yield rules.number("Miss penalty", "miss_penalty", "s")


_NOUNS = {
    ROAD: "road point",
    "props": "prop",
    "clips": "clipping point",
    "scenery": "scenery item",
    "start": "start",
    "gates": "gate",
    "stop": "stop box",
    "walls": "wall",
    "patches": "patch",
    "zones": "zone",
    "side_roads": "side road",
    "buildings": "building",
    "areas": "area",
}


def selection_rows(editor: Editor) -> Iterator[Row]:
    document = editor.document
    spec, selection = document.spec, document.selection
    present = document.state.selected
    yield Heading(_title(document))
    yield from _coordinates(editor)
    if len(selection) > 1:
        yield from _transforms(editor)
    for layer in (layer for layer in _NOUNS if layer in present):
        indices, items = present[layer].items, items_of(spec, layer)
        changed = partial(_with_fields_now, document, layer, indices)
        fields = Fields(document, [items[index] for index in indices], changed)
        rows = list(_layer_rows(document, layer, fields, indices))
        if rows and len(present) > 1:
            yield Heading(layer.replace("_", " ").capitalize())
        yield from rows
    yield commands.DELETE.row(editor)


def _with_fields_now(
    document: Document, layer: str, indices: list[int], **fields: Any
) -> TrackSpec:
    return with_fields(document.spec, layer, indices, **fields)


def _layer_rows(document: Document, layer: str, items: Fields, indices: list[int]) -> Iterator[Row]:
    if layer in ("zones", "side_roads") and len(indices) == 1:
        yield items.text("name")
    match layer:
        case "points":
            yield from _road_rows(document, items, indices)
        case "props":
            yield items.choice("Kind", "kind", PROP_NAMES)
        case "patches":
            yield items.choice("Patch", "surface", named(SURFACES))
            yield items.toggle("Counts as road", "road")
        case "zones":
            edges = {"left": "Left edge", "right": "Right edge", "none": "Its own line"}
            yield items.choice("Follows", "edge", edges)
            yield from (items.number("Depth", "depth"), items.number("Weight", "weight", "×"))
        case "side_roads":
            yield items.choice("Kind", "kind", SIDE_ROAD_NAMES)
            yield items.number("Width", "width")
            yield items.choice("Surface", "surface", _OWN_SURFACES)
            counts = items.value("counts_for_lap") is True
            yield Toggle("A lap may use it", counts, partial(items.set, "counts"))
            if len(indices) == 1 and document.track:
                yield _profile_row(
                    document, HeightProfile(document.track, indices[0]), "Height", "z"
                )
        case "scenery":
            yield items.choice("Kind", "kind", SCENERY_NAMES)
            yield items.number("Size", "size", "×")
        case "buildings":
            yield items.number("Height", "height")
        case "areas":
            yield items.choice("Kind", "kind", AREA_NAMES)
        case "gates":
            yield items.choice("Kind", "kind", GATE_NAMES)
            if items.value("kind") == "gate":
                yield items.number("Width", "width")
            if len(indices) == 1:
                yield _order_row(document, indices[0])
        case "stop":
            yield from (items.number("Length", "length"), items.number("Width", "width"))
    if layer in ("scenery", "start", "gates", "stop"):
        yield items.number("Heading", "heading_deg", "°")


def _order_row(document: Document, index: int) -> Row:
    def reorder(number: float) -> None:
        moved = Node("gates", round(number) - 1)
        spec = edits.with_gate_at(document.spec, index, moved.item)
        document.apply("Change order", spec=spec, selection=frozenset({moved}))

    return Number("Order", index + 1, "", (1, len(items_of(document.spec, "gates"))), reorder)


def _title(document: Document) -> str:
    first, *others = document.selection
    noun = _NOUNS[first.layer]
    if first.layer in ("start", "stop") and not others:
        return noun.capitalize()
    if all(node[:2] == first[:2] for node in others):
        is_corner = first.layer in OUTLINE_LAYERS and first.layer != "zones" and not others
        title = f"{noun.capitalize()} {first.item + 1}"
        return f"{title}, point {first.corner + 1}" if is_corner else title
    is_uniform = first.layer not in OUTLINE_LAYERS and all(n.layer == first.layer for n in others)
    return f"{len(others) + 1:,} {noun if is_uniform else 'point'}s"


def _coordinates(editor: Editor) -> Sequence[Row]:
    """Of the middle of the selection, so that typing one moves it all."""
    document, selection = editor.document, editor.document.selection

    def move(axis: complex, value: float) -> None:
        step = axis * (value - dot(center(document.spec, selection), axis))
        document.apply("Move", spec=edits.moved(document.spec, selection, step))

    middle = sum(document.state.selection_box) / 2
    return (
        Number("X", middle.real, "m", limits(Place, "x"), partial(move, 1)),
        Number("Y", middle.imag, "m", limits(Place, "y"), partial(move, 1j)),
    )


def _transforms(editor: Editor) -> Iterator[Row]:
    document, selection = editor.document, editor.document.selection

    def rotate(degrees: float) -> None:
        document.apply("Rotate", spec=edits.rotated(document.spec, selection, radians(degrees)))

    def scale(percent: float) -> None:
        document.apply("Scale", spec=edits.scaled(document.spec, selection, percent / 100))

    yield Number("Rotate by", 0, "°", (-360, 360), rotate)
    yield Number("Scale to", 100, "%", (1, 10_000), scale)
    yield commands.MIRROR.row(editor)


def _road_rows(document: Document, points: Fields, indices: list[int]) -> Iterator[Row]:
    spec, track, first = document.spec, document.track, indices[0]
    point, last = spec.points[first], len(spec.points) - 1
    left, right = point.half_widths(spec.width)
    if track:
        yield _profile_row(document, HeightProfile(track), "Height", "z")
        if document.state.notice:
            yield Note(document.state.notice, is_warning=True)
        yield _profile_row(document, HeightProfile(track), "Banking", "bank_deg")
    yield points.number("Width", "width", unset=f"{left + right:g}", left=None, right=None)
    yield points.number("Left of center", "left", unset=f"{left:g}")
    yield points.number("Right of center", "right", unset=f"{right:g}")
    if spec.closed or not {0, last}.issuperset(indices):
        yield points.number("Corner radius", "radius", unset="smooth")
    if track and point.radius and 0 < track.corner_radii[first] < point.radius - 0.05:
        yield Note(f"Only {track.corner_radii[first]:.1f} m fits here.", is_warning=True)
    if spec.closed or first < last:
        yield Heading("Road to the next point")
        yield points.toggle("Straight", "straight")
        yield points.choice("Surface", "surface", _OWN_SURFACES)
        yield points.choice("Curbs", "curbs", {"auto": "In corners"} | _SIDES)
        yield points.choice("Walls", "walls", _SIDES)


def _profile_row(
    document: Document, profile: HeightProfile, label: str, field: ProfileField
) -> Row:
    """Empty, it shows what the road has there."""
    indices = profile.selected(document.selection)

    def change(value: float | None) -> None:
        now, values = (
            HeightProfile(document.drivable(), profile.side),
            dict.fromkeys(indices, value),
        )
        notice = now.notice_for(values) if field == "z" else ""
        document.apply(f"Change {label.lower()}", spec=now.changed(field, values), notice=notice)

    points = Fields(document, [profile.points[index] for index in indices], lambda: document.spec)
    taken = round(profile.point_values(field).item(indices[0]), 1)
    row = points.number(label, field, "m" if field == "z" else "°", unset=f"{taken:zg}")
    return row._replace(set=change, clear=partial(change, None))
