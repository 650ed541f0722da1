"""The tools that lay the road: point by point, with exact corners, and its start line."""

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.editor.edits import FEWEST_IN_A_LOOP, started_at, with_closed, with_point
from sandbox.editor.nodes import NOTHING, ROAD, Node, limits, position, revised, with_fields
from sandbox.editor.picking import (
    RoadSpot,
    edges_at,
    index_for,
    node_under,
    road_under,
    stretch_outline,
)
from sandbox.editor.pointer import MapPointer
from sandbox.editor.tools.handles import round_corner
from sandbox.editor.tools.layout_tool import preview_via, rank_on_route, via_of
from sandbox.editor.tools.tool import (
    Caption,
    Drag,
    Guide,
    GuideLine,
    Handle,
    Tool,
    add_road_point,
    move_selection,
    split_road,
)
from sandbox.track.compiled import Track, center_line
from sandbox.track.spec import MAX_POINTS, TrackSpec

_FIRST = Node(ROAD, 0)
_PIECES_PER_STRETCH = 50
FIRST_RADIUS = 20.0


class RoadTool(Tool):
    name = "Road"
    key = "R"
    icon = "M5 17 C5 6 19 18 19 7 M5 17 a2 2 0 1 0 0.01 0 M19 3 a2 2 0 1 0 0.01 0"
    hints = (
        ("Click", "add a point"),
        ("Drag", "move it"),
        ("Right-click", "delete it"),
        ("Enter", "close the loop"),
    )
    layer = ROAD

    def current_hints(self) -> tuple[tuple[str, str], ...]:
        return self.hints[:-1] if self.document.spec.closed else self.hints

    def press(self, pointer: MapPointer) -> Drag | None:
        document = self.document
        if node := node_under(document, pointer, {ROAD}):
            return self._grab(node, pointer)
        if spot := self._spot_to_split(pointer):
            return move_selection(document, split_road(document, spot), pointer, "Insert point")
        index = index_for(document.spec, document.track, pointer.at)
        anchor = self._point_before(index)
        node = add_road_point(document, index, pointer.snapped(anchor=anchor))
        return move_selection(document, node, pointer, "Add point", anchor)

    def finish(self) -> None:
        spec = with_closed(self.document.spec, True)
        self.document.apply("Close the loop", spec=spec, selection=NOTHING)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        spec = self.document.spec
        node = node_under(self.document, pointer, {ROAD})
        guides: list[Guide] = []
        if self._can_close:
            first = position(spec.points[0])
            guides += [Handle(first, "active"), Caption(first, "Click to close the loop")]
            if node == _FIRST:
                guides.append(GuideLine(_course(with_closed(spec, True), range(-2, 1))))
        if node:
            return guides
        if spot := self._spot_to_split(pointer):
            return [*guides, Handle(spot.middle, "active")]
        return guides + self._next_stretch(pointer)

    @property
    def _can_close(self) -> bool:
        spec = self.document.spec
        return not spec.closed and len(spec.points) >= FEWEST_IN_A_LOOP

    def _grab(self, node: Node, pointer: MapPointer) -> Drag:
        spec = self.document.spec
        self.document.preview(selection=frozenset({node}))
        drag = move_selection(self.document, node, pointer)

        def close_if_only_clicked() -> None:
            if node == _FIRST and self._can_close and self.document.spec is spec:
                self.finish()

        return drag._replace(release=close_if_only_clicked)

    def _spot_to_split(self, pointer: MapPointer) -> RoadSpot | None:
        """Only the center line splits an open road, so that drawing can go on across it."""
        spot = road_under(self.document.track, pointer)
        if spot is None or pointer.touches(spot.middle):
            return spot
        return spot if self.document.spec.closed and spot.beyond_edge < 0 else None

    def _point_before(self, index: int) -> complex | None:
        return position(self.document.spec.points[index - 1]) if index else None

    def _next_stretch(self, pointer: MapPointer) -> list[Guide]:
        spec = self.document.spec
        index = index_for(spec, self.document.track, pointer.at)
        before = self._point_before(index)
        at = pointer.snapped(anchor=before)
        if before is None or len(spec.points) == MAX_POINTS:
            return [Handle(at, "active")]
        course = _course(with_point(spec, index, at), range(index - 2, index + 2))
        if spec.closed:
            return [GuideLine(course, "faint"), Handle(at, "faint")]
        return [
            GuideLine(course),
            Handle(at, "active"),
            Caption(at, f"{abs(at - before):.0f} m"),
        ]


def _course(spec: TrackSpec, stretches: range) -> list[complex]:
    """Where some stretches of the road would run, were the click made."""
    try:
        center = center_line(spec)
    except SandboxError:
        return []
    count = len(spec.points)
    wanted = [n % count for n in stretches if spec.closed or 0 <= n < count][:count]
    ends = [*center.point_distances, center.length]
    distances = [np.linspace(ends[n], ends[n + 1], _PIECES_PER_STRETCH) for n in wanted]
    places, _ = center.at(np.concatenate(distances))
    return list(places.tolist())


class CornerTool(Tool):
    name = "Corner"
    key = "C"
    icon = "M4 21 V14 A10 10 0 0 1 14 4 H21 M14 14 L7 7 M14 14 H14.1"
    hints = (
        ("Click a point", "exact corner on or off"),
        ("Drag from it", "set the radius"),
        ("Click the road", "straight on or off"),
    )
    layer = ROAD

    def press(self, pointer: MapPointer) -> Drag | None:
        document, spec = self.document, self.document.spec
        if node := node_under(self.document, pointer, {ROAD}):
            return self._round(node)
        if spot := road_under(document.track, pointer):
            straight = not spec.points[spot.stretch].straight
            document.apply(
                "Make straight" if straight else "Make curved",
                spec=with_fields(spec, ROAD, [spot.stretch], straight=straight),
                selection=frozenset({Node(ROAD, spot.stretch)}),
            )
        return None

    def guides(self, pointer: MapPointer) -> list[Guide]:
        spec, track = self.document.spec, self.document.track
        if node := node_under(self.document, pointer, {ROAD}):
            radius = spec.points[node.item].radius
            text = f"Radius {radius:g} m" if radius else "Drag into the corner"
            return [Caption(pointer.at, text)]
        if track and (spot := road_under(track, pointer)):
            text = "Make curved" if spec.points[spot.stretch].straight else "Make straight"
            outline = GuideLine(stretch_outline(track, spot.stretch), closed=True)
            return [outline, Caption(pointer.at, text)]
        return []

    def _round(self, node: Node) -> Drag:
        document, spec = self.document, self.document.spec
        point = spec.points[node.item]
        drag = round_corner(document, node.item, lambda at: abs(at - position(point)))
        radius = None if point.radius else FIRST_RADIUS
        rounded = with_fields(spec, ROAD, [node.item], radius=radius)
        document.preview(spec=rounded, selection=frozenset({node}))
        return drag


class StartTool(Tool):
    name = "Start line"
    key = "S"
    icon = "M5 21 V4 H20 V14 H5 M10 4 V14 M15 4 V14 M5 9 H20"
    hints = (("Click the road", "put the line there"), ("Shift+R", "reverse the direction"))
    layer = ROAD

    def refusal(self) -> str | None:
        return None if self.document.spec.origin else super().refusal()

    def press(self, pointer: MapPointer) -> None:
        spec, track = self.document.spec, self.document.track
        if spec.origin and spec.closed:
            if spot := road_under(track, pointer):
                via, rank = via_of(self.document), rank_on_route(self.document, pointer)
                preview_via(self.document, [spot.middle, *via[rank:], *via[:rank]])
                self.document.commit("Move the start")
            return
        if not spec.closed:
            if track and (spot := road_under(track, pointer)):
                field, meters = _run_at(track, spot)
                self.document.apply("Move the line", spec=revised(spec, **{field: meters}))
            return
        if node := node_under(self.document, pointer, {ROAD}):
            first = node.item
        elif spot := road_under(self.document.track, pointer):
            first = spot.stretch + 1
            spec = with_point(spec, first, spot.middle)
        else:
            return
        self.document.apply("Move the start", spec=started_at(spec, first), selection=NOTHING)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        track = self.document.track
        if track is None or (spot := road_under(track, pointer)) is None:
            return []
        field, meters = _run_at(track, spot)
        if track.closed:
            distance, text = spot.distance, "Start here"
        elif field == "run_up":
            distance, text = meters, f"Start line, after a run-up of {meters:g} m"
        else:
            distance, text = track.length - meters, f"Finish line, with a run-out of {meters:g} m"
        return [GuideLine(edges_at(track, distance)), Caption(pointer.at, text)]


def _run_at(track: Track, spot: RoadSpot) -> tuple[str, float]:
    """The first half of an open road takes the start line, and the second the finish line."""
    field = "run_up" if spot.distance < track.length / 2 else "run_out"
    meters = min(spot.distance, track.length - spot.distance, limits(TrackSpec, field)[1])
    return field, meters // 1.0
