"""Pick another way through the track's roads, by clicking the places that it passes."""

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.editor.document import Document
from sandbox.editor.layout_edits import with_layout, with_new_layout
from sandbox.editor.layout_rows import layout_choice, layout_rows, main_layout_rows
from sandbox.editor.nodes import NOTHING, placed
from sandbox.editor.picking import road_under
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Button, Row
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Handle, Tool
from sandbox.track.arrays import vectors_of
from sandbox.track.layouts import road_map
from sandbox.track.routing import RoadMap
from sandbox.track.spec import Place, TrackSpec

_VERGE = 8.0
"""Meters from a road's center line that still count as pointing at it, at any zoom."""
_MOST_GUIDE_POINTS = 1500


class LayoutTool(Tool):
    name = "Layouts"
    key = "4"
    icon = "M8 5 H16 A7 7 0 0 1 16 19 H8 A7 7 0 0 1 8 5 M11 5 C15 8 15 16 11 19"
    hints = (
        ("Click roads", "the start, then places to pass"),
        ("Drag", "a place or the route"),
        ("Right-click", "delete a place"),
    )

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._mapped: tuple[TrackSpec, RoadMap] | None = None

    def refusal(self) -> str | None:
        is_ready = self.document.track and self.document.venue.has_road
        return None if is_ready else "A layout is a way through the track’s roads. Draw them first."

    def press(self, pointer: MapPointer) -> Drag | None:
        document, via, held = self.document, via_of(self.document), self._mark_under(pointer)
        at = self._on_road(pointer)
        if held is None and at is None:
            return None
        if held is not None:
            before, after = via[:held], via[held + 1 :]
        else:
            split = (
                rank_on_route(document, pointer)
                if road_under(document.track, pointer)
                else len(via)
            )
            before, after = via[:split], via[split:]
        wanted = via if held is not None or at is None else [*via, at]

        def move(pointer: MapPointer) -> list[Guide]:
            """Only the mark moves: in a town, finding the route takes too long for each frame."""
            nonlocal wanted
            at = self._on_road(pointer)
            wanted = via if at is None else [*before, at, *after]
            return [*self._route_line(), *_marks(wanted)]

        return Drag("Change the layout", move, lambda: preview_via(document, wanted))

    def delete(self, pointer: MapPointer) -> bool:
        via, held = via_of(self.document), self._mark_under(pointer)
        if held is not None:
            preview_via(self.document, via[:held] + via[held + 1 :])
            self.document.commit("Change the layout")
        return True

    def guides(self, pointer: MapPointer) -> list[Guide]:
        via, at = via_of(self.document), self._on_road(pointer)
        guides = self.route_guides()
        if at is not None and self._mark_under(pointer) is None:
            first = "Start a new layout here" if self.document.layout is None else "Start here"
            guides += [Handle(at, "active"), Caption(at, "Then pass here" if via else first)]
        return guides

    def options(self) -> list[Row]:
        document, index = self.document, self.document.layout
        if self.refusal():
            return []
        rows = main_layout_rows(document) if index is None else layout_rows(document, index)
        return [layout_choice(document), Button("New layout", self._add), *rows]

    def _add(self) -> None:
        venue = self.document.venue
        spec, index = with_new_layout(venue), len(venue.layouts)
        self.document.apply("New layout", spec=spec, layout=index, selection=NOTHING)

    def route_guides(self) -> list[Guide]:
        """What shows wherever the pointer is."""
        return [*self._route_line(), *_marks(via_of(self.document))]

    def _route_line(self) -> list[Guide]:
        track = self.document.track
        if track is None or track.spec.origin is None:
            return []
        places = track.line.places
        stride = max(2, len(places) // _MOST_GUIDE_POINTS)
        return [GuideLine([*places[::stride].tolist(), complex(places[-1])])]

    def _mark_under(self, pointer: MapPointer) -> int | None:
        touched = [
            (abs(at - pointer.at), n)
            for n, at in enumerate(via_of(self.document))
            if pointer.touches(at)
        ]
        return min(touched)[1] if touched else None

    def _on_road(self, pointer: MapPointer) -> complex | None:
        """The center line of the road that is pointed at."""
        venue = self.document.venue
        if self._mapped is None or self._mapped[0] is not venue:
            try:
                self._mapped = venue, road_map(venue)
            except SandboxError:
                return None
        roads = self._mapped[1]
        if cut := roads.nearest(pointer.at):
            at = roads.place_of(cut)
            if abs(at - pointer.at) <= max(_VERGE, pointer.reach):
                return complex(round(at.real, 1), round(at.imag, 1))
        return None


def via_of(document: Document) -> list[complex]:
    index = document.layout
    return [] if index is None else list(vectors_of(document.venue.layouts[index].via).tolist())


def preview_via(document: Document, via: list[complex]) -> None:
    """With the main road on show, this begins a layout."""
    places, venue, index = [placed(Place, at) for at in via], document.venue, document.layout
    if index is None:
        spec, index = with_new_layout(venue, via=places), len(venue.layouts)
    else:
        spec = with_layout(venue, index, via=places)
    document.preview(spec=spec, layout=index, selection=NOTHING)


def rank_on_route(document: Document, pointer: MapPointer) -> int:
    """How many of the layout's places come before the spot of its route that is pointed at."""
    track, via = document.track, via_of(document)
    if track is None or track.spec.origin is None or document.layout is None:
        return len(via)
    here, *others = (track.locate(at.real, at.imag)[0] for at in (pointer.at, *via[1:]))
    is_reversed = document.venue.layouts[document.layout].reverse
    return 1 + int(np.sum(np.greater(others, here) if is_reversed else np.less(others, here)))


def _marks(via: list[complex]) -> list[Guide]:
    labels = (Caption(at, str(number)) for number, at in enumerate(via, 1))
    return [*map(Handle, via), *labels]
